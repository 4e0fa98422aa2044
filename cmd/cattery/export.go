// This file is the export command, to write the collection as CSV or JSON.

package main

import (
	"github.com/urfave/cli/v2"

	"cattery/collection"
	"cattery/internal/app"
)

func exportCommand() command {
	return command{
		name: "export", group: groupKeeping, run: runExport,
		summary: "write the collection as CSV or JSON",
		help: "Writes the kitties that are or were yours, and any other that you named, tagged or\n" +
			"noted, to standard output. The CSV is safe in a spreadsheet, and import reads both back.",
		examples: []string{"cattery export > kitties.csv", "cattery export --json > kitties.json"},
	}
}

func runExport(ctx *cli.Context, c *console, a *app.App) error {
	kitties, err := a.Export(ctx.Context)
	if err != nil {
		return err
	}
	if c.json {
		return collection.WriteJSON(c.stdout, kitties, a.Catalog())
	}
	return collection.WriteCSV(c.stdout, kitties, a.Catalog())
}
