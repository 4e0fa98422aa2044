// This file is the sql command, to query the collection in read-only SQL.

package main

import (
	"encoding/csv"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/urfave/cli/v2"

	"cattery/collection"
	"cattery/collection/kittyfile"
	"cattery/internal/app"
	"cattery/internal/display"
)

// maxTableRows bounds the rows that are held to be aligned.
const maxTableRows = 100_000

func sqlCommand() command {
	return command{
		name: "sql", args: "QUERY", group: groupLooking, minArgs: 1, maxArgs: many, run: runSQL,
		summary: "query the collection in read-only SQL",
		help: "The view kitties has a row for each kitty, and genes one for each kitty, trait and slot.\n" +
			"A census adds game_kitties, game_genes, jewels, awards and more.",
		examples: []string{
			`cattery sql "SELECT generation, count(*) FROM kitties GROUP BY 1"`,
			`cattery sql "SELECT * FROM genes WHERE name = 'wingtips'"`,
		},
	}
}

func runSQL(ctx *cli.Context, c *console, a *app.App) error {
	query := joined(ctx, 0)
	defer c.notes(a.QueryNotes(query))
	switch {
	case c.json:
		return queryJSON(ctx, c, a, query)
	case c.csv:
		return queryCSV(ctx, c, a, query)
	default:
		return queryTable(ctx, c, a, query)
	}
}

func queryJSON(ctx *cli.Context, c *console, a *app.App, query string) error {
	array := jsonArray{c: c}
	var keys []string
	err := a.Query(ctx.Context, query, func(columns []string) error {
		for _, name := range columns {
			// An object cannot hold two columns of one name, as a join gives.
			key, _ := json.Marshal(name)
			for n := 2; slices.Contains(keys, string(key)); n++ {
				key, _ = json.Marshal(fmt.Sprintf("%s_%d", name, n))
			}
			keys = append(keys, string(key))
		}
		return nil
	}, func(row []collection.Value) error {
		object := []byte("{")
		for i, value := range row {
			encoded, err := json.Marshal(value)
			if err != nil {
				return err
			}
			object = fmt.Appendf(object, "%s%s:%s", when(i > 0, ","), keys[i], encoded)
		}
		return array.add(append(object, '}'))
	})
	if err == nil {
		array.end()
	}
	return err
}

func queryCSV(ctx *cli.Context, c *console, a *app.App, query string) error {
	w := csv.NewWriter(c.stdout)
	defer w.Flush()
	return a.Query(ctx.Context, query, func(columns []string) error {
		return w.Write(mapped(columns, kittyfile.SpreadsheetText))
	}, func(row []collection.Value) error {
		return w.Write(mapped(row, func(v collection.Value) string {
			if v.IsText() {
				return kittyfile.SpreadsheetText(v.String())
			}
			return v.String()
		}))
	})
}

func queryTable(ctx *cli.Context, c *console, a *app.App, query string) error {
	g := &grid{keepEmpty: true}
	err := a.Query(ctx.Context, query, func(columns []string) error {
		g.headers = mapped(columns, display.Text)
		return nil
	}, func(row []collection.Value) error {
		g.add(mapped(row, func(v collection.Value) string { return display.Text(v.String()) })...)
		if len(g.rows) == maxTableRows {
			c.draw(g)
			g.rows = nil
		}
		return c.stdout.Flush()
	})
	if err == nil {
		c.draw(g)
	}
	return err
}
