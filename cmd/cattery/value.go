// This file is the value command, to see what a kitty or the collection is worth.

package main

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/urfave/cli/v2"

	"cattery/internal/app/session"
	"cattery/internal/app/value"
	"cattery/internal/appraisal"
	"cattery/internal/display"
	"cattery/internal/hint"
)

func valueCommand() command {
	return command{
		name: "value", args: "[KITTY]", maxArgs: many, ask: runValue,
		summary: "see what a kitty is worth, by real sales",
		help: "Gives an estimate with its range, what makes the price, the nearest sales, and the cheapest\n" +
			"kitty for sale that is as good. With no kitty it sums up the collection, best first, and\n" +
			"gives the floors that collectors follow. sync --all reads all that it needs.",
		examples: []string{"cattery value", "cattery value 1001"},
		flags: []cli.Flag{
			&cli.StringFlag{Name: "limit", Usage: "with no kitty, show the best `N`; 0 for all",
				DefaultText: "20"},
		},
	}
}

func runValue(ctx *cli.Context, c *console, reading *session.Reading) error {
	if ctx.NArg() == 0 {
		return runPortfolio(ctx, c, reading)
	}
	in, err := kittyArgs(ctx, hint.Kitty)
	if err != nil {
		return err
	} else if in[hint.Target] != "" || ctx.IsSet("limit") {
		return hint.Usage.Errorf("value takes one kitty, or none and %s", hint.Limit)
	}
	v, err := session.Ask(ctx.Context, reading, in, session.ParseKitty, value.OfKitty)
	if err != nil {
		return err
	}
	defer c.notes(v.Notes)
	if c.json || c.csv {
		return writeReport(c, v, v.Features)
	}
	c.printf("%s\n", kittyName(v.Kitty))
	for _, sentence := range append([]string{v.Conclusion()}, v.Facts()...) {
		c.tell("%s", sentence)
	}
	factors := newGrid("What makes the price", ">")
	if v.Plain.Known {
		factors.add("a plain kitty", etherCell(v.Plain))
	}
	for _, f := range v.Factors {
		factors.add(display.Text(f.Label), "× "+strconv.FormatFloat(f.Times, 'f', -1, 64))
	}
	for _, g := range []*grid{factors, salesGrid("Nearest sales", v.Nearest), featuresGrid(v)} {
		c.printf("%s", when(len(g.rows) > 0, "\n"))
		c.draw(g)
	}
	if v.Loss == nil {
		return nil
	}
	lost := v.Loss.Sentences()
	c.printf("\nIf it went, you would lose%s\n", cmp.Or(when(len(lost) > 0, ":"),
		" no gene and no best carrier, and no chase needs it."))
	for _, sentence := range lost {
		c.tell("  %s", sentence)
	}
	return nil
}

func featuresGrid(v value.Valuation) *grid {
	g := newGrid("Feature", "", ">Listed", "The cheapest of each seller, in ETH")
	for _, f := range v.Features {
		cheapest := mapped(f.Comparables, func(l appraisal.Listing) string {
			return l.ID.String() + " " + strings.TrimSuffix(display.Price(l.Price), " ETH")
		})
		g.add(display.Text(f.Label), f.Detail(), when(v.HasMarket, display.Count(f.Listings)), strings.Join(cheapest, ", "))
	}
	return g
}

func runPortfolio(ctx *cli.Context, c *console, reading *session.Reading) error {
	p, err := session.Ask(ctx.Context, reading, input(ctx, hint.Input{}), value.ParsePortfolio, value.OfCollection)
	if err != nil {
		return err
	}
	defer c.notes(p.Notes)
	if c.json || c.csv {
		return writeReport(c, p, p.Best)
	}
	for _, sentence := range p.Summary() {
		c.tell("%s", sentence)
	}
	columns := value.AppraisalColumns()
	best := newGrid(append([]string{"Kitty"}, headers(columns)...)...)
	for _, a := range p.Best {
		best.rows = append(best.rows, appendCells([]string{kittyName(a.Kitty)}, columns, a))
	}
	c.printf("%s", when(len(p.Best) > 0, "\n"))
	c.draw(best)
	if len(p.Best) < p.Kitties {
		c.tell("These are the best %s; --limit 0 shows all.", display.Count(len(p.Best)))
	}
	floors := newGrid("For sale", ">Floor", "Kitty", ">Listed", "")
	for _, f := range p.Floors {
		floors.add(f.Label, priceCell(f.Price), idCell(f.Kitty), display.Count(f.Listings), when(f.OneSeller, "all one seller's"))
	}
	c.printf("%s", when(len(p.Floors) > 0, "\n"))
	c.draw(floors)
	return nil
}
