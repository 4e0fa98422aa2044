// This file is the spare command, to list kitties that can all be sold without loss.

package main

import (
	"github.com/urfave/cli/v2"

	"cattery/internal/app/session"
	"cattery/internal/app/value"
)

func spareCommand() command {
	return command{
		name: "spare", ask: runSpare,
		summary: "list kitties that can all be sold without loss",
		help: "They can go together without losing a gene or its best carrier, or setting a chase back.\n" +
			"None is pregnant, at auction or notable, or may be notable. A tag, a nickname or a note\n" +
			"keeps a kitty off the list too.",
		examples: []string{"cattery spare"},
	}
}

func runSpare(ctx *cli.Context, c *console, reading *session.Reading) error {
	spares, err := value.Spare(ctx.Context, reading, session.Window{})
	if err != nil {
		return err
	}
	defer c.notes(spares.Notes)
	if c.json || c.csv {
		return c.writeListing(reading, spares.Listing)
	}
	c.drawListing(reading, spares.Listing)
	c.tell("%s", spares.Summary())
	return nil
}
