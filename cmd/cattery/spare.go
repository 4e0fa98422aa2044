// This file is the spare command, to list kitties that can all be sold without loss.

package main

import (
	"slices"

	"github.com/urfave/cli/v2"

	"cattery/internal/app"
	"cattery/internal/display"
)

func spareCommand() command {
	return command{
		name: "spare", group: groupLooking, run: runSpare,
		summary: "list kitties that can all be sold without loss",
		help: "They can go together without losing a gene or its best carrier, or setting a chase back.\n" +
			"None is tagged, pregnant, at auction or notable. Tag a kitty to keep it off the list.",
		examples: []string{"cattery spare"},
	}
}

func runSpare(ctx *cli.Context, c *console, a *app.App) error {
	spares, err := a.Spare(ctx.Context, app.SpareRequest{})
	if err != nil {
		return err
	}
	defer c.notes(spares.Notes)
	if c.json || c.csv {
		return c.writeKitties(a, slices.Values(spares.Kitties), spares.StandingOf)
	}
	g := newGrid("Kitty", ">Gen", "State", "Cooldown", "Cattributes")
	for _, k := range spares.Kitties {
		g.add(kittyName(k), display.Generation(k), display.State(k), display.Cooldown(k), c.cattributes(a, k.Genes))
	}
	c.draw(g)
	c.tell("%s", spares.Summary())
	return nil
}
