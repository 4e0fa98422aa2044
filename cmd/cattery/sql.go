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
	"cattery/internal/app/browse"
	"cattery/internal/app/session"
	"cattery/internal/display"
	"cattery/internal/hint"
)

// maxTableRows bounds the rows that are held to be aligned.
const maxTableRows = 100_000

func sqlCommand() command {
	return command{
		name: "sql", args: "QUERY", minArgs: 1, maxArgs: many, ask: runSQL,
		summary: "query the collection in read-only SQL",
		help: "The view kitties has a row for each kitty, and genes one for each kitty, trait and slot.\n" +
			"A census adds game_kitties, game_slots, game_genes, jewels, awards and more.",
		examples: []string{
			`cattery sql "SELECT generation, count(*) FROM kitties GROUP BY 1"`,
			`cattery sql "SELECT * FROM genes WHERE name = 'wingtips'"`,
		},
	}
}

func runSQL(ctx *cli.Context, c *console, reading *session.Reading) error {
	var notes hint.Notes
	run := func(columns func([]string) error, row func([]collection.Value) error) (err error) {
		notes, err = browse.Query(ctx.Context, reading, joined(ctx, 0), columns, row)
		return err
	}
	defer func() { c.notes(notes) }()
	switch {
	case c.json:
		return queryJSON(c, run)
	case c.csv:
		return queryCSV(c, run)
	default:
		return queryTable(c, run)
	}
}

// A query calls columns once, and then row for each row of its result.
type query func(columns func([]string) error, row func([]collection.Value) error) error

func queryJSON(c *console, run query) error {
	array := jsonArray{c: c}
	var keys []string
	err := run(func(columns []string) error {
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

func queryCSV(c *console, run query) error {
	w := csv.NewWriter(c.stdout)
	defer w.Flush()
	return run(func(columns []string) error {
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

func queryTable(c *console, run query) error {
	g := &grid{keepEmpty: true}
	err := run(func(columns []string) error {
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
