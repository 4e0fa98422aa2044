// This file is the export command, to write the collection as CSV or JSON.

package main

import (
	"github.com/urfave/cli/v2"

	"cattery/internal/app/browse"
	"cattery/internal/app/session"
)

func exportCommand() command {
	return command{
		name: "export", ask: runExport,
		summary: "write the collection as CSV or JSON",
		help: "Writes the kitties that are or were yours, and any other that you named, tagged or\n" +
			"noted, to standard output. The CSV is safe in a spreadsheet, and import reads both back.",
		examples: []string{"cattery export > kitties.csv", "cattery export --json > kitties.json"},
	}
}

func runExport(ctx *cli.Context, c *console, reading *session.Reading) error {
	return browse.Export(reading, c.stdout, c.json)
}
