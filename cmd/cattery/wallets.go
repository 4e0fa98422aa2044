// This file is the wallets command, to list the wallets that sync refreshes.

package main

import (
	"github.com/urfave/cli/v2"

	"cattery/internal/app"
	"cattery/internal/display"
)

func walletsCommand() command {
	return command{
		name: "wallets", group: groupKeeping, run: runWallets,
		summary:  "list the wallets that sync refreshes",
		help:     "Lists each wallet with its kitties at the last sync, those at auction included.",
		examples: []string{"cattery wallets"},
	}
}

func runWallets(ctx *cli.Context, c *console, a *app.App) error {
	overview, err := a.Overview(ctx.Context)
	if err != nil {
		return err
	}
	defer c.notes(overview.Notes)
	if c.json || c.csv {
		return writeRows(c, overview.Wallets)
	}
	if len(overview.Wallets) == 0 {
		c.tell("No wallets yet. Add one with: cattery sync WALLET")
	}
	g := newGrid("Address", "Name", ">Kitties")
	for _, w := range overview.Wallets {
		g.add(w.Address.String(), textCell(w.Name), display.Count(w.Kitties))
	}
	c.draw(g)
	return nil
}
