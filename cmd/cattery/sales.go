// This file is the sales command, to search the sales on record and to add more.

package main

import (
	"github.com/urfave/cli/v2"

	"cattery/internal/app/follow"
	"cattery/internal/app/session"
	"cattery/internal/app/value"
	"cattery/internal/display"
	"cattery/internal/hint"
	"cattery/kitty/filter"
)

func salesCommand() command {
	return command{
		name: "sales", args: "[FILTER...]", maxArgs: many, grammar: filter.Filters, run: runSales,
		summary: "list real sales, the newest first",
		help: "These are what value goes by. A FILTER is as for list, and price: is the price of the sale.\n" +
			"A file of sales has the columns id, sold_at and price_eth. If any row is wrong, none is added.",
		examples: []string{"cattery sales", "cattery sales gen:0 --limit 20"},
		flags: []cli.Flag{
			&cli.StringFlag{Name: "since", Usage: "only sales from this `DATE` on; a node is asked for those not yet read"},
			&cli.GenericFlag{
				Name: "from", Value: &words{}, Usage: "add the sales in this `FILE` and any after it; - is standard input",
			},
			&cli.BoolFlag{Name: "forget-files", Usage: "first delete the sales that files gave"},
			&cli.StringFlag{Name: "limit", Usage: "at most `N` sales", DefaultText: "all"},
		},
	}
}

func runSales(ctx *cli.Context, c *console, s *session.Session) error {
	files, forget := *ctx.Generic("from").(*words), ctx.Bool("forget-files")
	in := input(ctx, hint.Input{})
	if len(files) > 0 {
		files = append(files, ctx.Args().Slice()...)
	} else {
		text, err := filterArgs(ctx, s.BareFacts().Catalog)
		if err != nil {
			return err
		}
		in[hint.Filter] = text
	}
	request, err := session.Parse(ctx.Context, s, in, value.ParseSales)
	if err != nil {
		return err
	}
	if !request.Since.IsZero() {
		notes, err := follow.ReadSalesSince(ctx.Context, s, request.Since)
		if c.endProgress(); err != nil {
			return err
		}
		defer c.notes(notes)
	}
	if len(files) > 0 || forget {
		changed, err := value.ImportSales(ctx.Context, s, value.SalesFiles{Names: files, Open: c.open, Replace: forget})
		if err != nil {
			return err
		}
		c.tell("%s", changed.Summary())
		if c.notes(changed.Notes); !c.json && !c.csv {
			return nil
		}
	}
	return s.Read(ctx.Context, func(reading *session.Reading) error {
		list, err := session.Ask(ctx.Context, reading, in, value.ParseSales, value.ListSales)
		if err != nil {
			return err
		}
		defer c.notes(list.Notes)
		if c.json || c.csv {
			return writeRows(c, list.Sales)
		}
		c.draw(salesGrid("Kitty", list.Sales))
		c.tell("%s%s", when(len(list.Sales) < len(list.Matches), display.Count(len(list.Sales))+" of "), list.Summary())
		return nil
	})
}

func salesGrid(heading string, sales []value.Sale) *grid {
	columns := value.SaleColumns()
	g := newGrid(append([]string{heading}, headers(columns)...)...)
	for _, sale := range sales {
		g.rows = append(g.rows, appendCells([]string{sale.ID.String()}, columns, sale))
	}
	return g
}
