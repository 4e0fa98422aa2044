// This file is the value command, to see what is notable about a kitty or the collection, and what others ask for it.

package main

import (
	"cmp"
	"strings"

	"github.com/urfave/cli/v2"

	"cattery/internal/app/session"
	"cattery/internal/app/value"
	"cattery/internal/display"
	"cattery/internal/hint"
)

func valueCommand() command {
	return command{
		name: "value", args: "[KITTY]", group: groupLooking, maxArgs: many, ask: runValue,
		summary: "see what is notable about a kitty, and what others ask for the like",
		help: "For each notable feature: how many such kitties are listed, and the cheapest. From those\n" +
			"come a range to ask, or a verdict on a listing's price. They are asking prices, not\n" +
			"sales, and need sync --market. With no kitty it sums up the collection, best first.",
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
	c.tell("%s%s", kittyName(v.Kitty), when(len(v.Notable()) == 0, " has no notable feature."))
	g := newGrid("Feature", "", ">Listed", "Others ask", "The cheapest, in ETH")
	for _, f := range v.Features {
		cheapest := mapped(f.Comparables, func(l value.Comparable) string {
			return l.ID.String() + " " + strings.TrimSuffix(display.Price(l.Price), " ETH")
		})
		g.add(display.Text(f.Label), f.Detail(), when(v.HasMarket, display.Count(f.Listings)),
			when(v.HasMarket, cmp.Or(f.Asking(), "too few")), strings.Join(cheapest, ", "))
	}
	c.draw(g)
	c.printf("\n")
	c.tell("%s", v.Conclusion())
	if v.Loss == nil {
		return nil
	}
	lost := v.Loss.Sentences()
	c.tell("If it went, you would lose%s", cmp.Or(when(len(lost) > 0, ":"),
		" no gene and no best carrier, and no chase needs it."))
	for _, sentence := range lost {
		c.tell("  %s", sentence)
	}
	return nil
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
	g := newGrid("Kitty", ">Gen", "Others ask", "Going by", "Notable")
	for _, best := range p.Best {
		asking := cmp.Or(best.Asking(), when(p.Priced > 0, "too few listed"))
		g.add(kittyName(best.Kitty), display.Generation(best.Kitty), asking, textCell(best.Basis),
			display.Text(strings.Join(best.Notable(), ", ")))
	}
	c.draw(g)
	c.tell("%s%s", when(len(p.Best) < p.Kitties, "The best "+display.Count(len(p.Best))+" of "), p.Summary())
	if p.Priced > 0 {
		c.tell("cattery value KITTY shows the comparables.")
	}
	return nil
}
