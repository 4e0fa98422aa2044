// This file is the wallets command, to list the wallets that sync refreshes.

package main

import (
	"github.com/urfave/cli/v2"

	"cattery/internal/app/browse"
	"cattery/internal/app/session"
	"cattery/internal/display"
)

func walletsCommand() command {
	return command{
		name: "wallets", ask: runWallets,
		summary:  "list the wallets that sync refreshes",
		help:     "Lists each wallet with its kitties at the last sync, those at auction included.",
		examples: []string{"cattery wallets"},
	}
}

func runWallets(_ *cli.Context, c *console, reading *session.Reading) error {
	wallets, err := browse.ListWallets(reading)
	if err != nil {
		return err
	}
	defer c.notes(wallets.Notes)
	if c.json || c.csv {
		return writeRows(c, wallets.All)
	}
	if len(wallets.All) == 0 {
		c.tell("No wallets yet. Add one with: cattery sync WALLET")
	}
	g := newGrid("Address", "Name", ">Kitties")
	for _, w := range wallets.All {
		g.add(w.Address.String(), textCell(w.Name), display.Count(w.Kitties))
	}
	c.draw(g)
	return nil
}
