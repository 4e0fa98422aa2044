// This file is the sync command, to read your wallets' kitties from Ethereum.

package main

import (
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"cattery/internal/app/follow"
	"cattery/internal/app/session"
	"cattery/internal/display"
	"cattery/internal/hint"
)

func syncCommand() command {
	return command{
		name: "sync", args: "[WALLET...]", group: groupStart, maxArgs: many, run: runSync,
		summary: "read your wallets' kitties from Ethereum",
		help: "Adds the wallets named, by address or ENS name, and refreshes all that are known.\n" +
			"A new wallet takes a sweep of the whole game; an interrupted sweep goes on next time.",
		examples: []string{"cattery sync yourname.eth", "cattery sync --market", "cattery sync -r http://localhost:8545"},
		flags: []cli.Flag{
			&cli.BoolFlag{Name: "market", Usage: "also read everything that is for sale or for sire"},
			&cli.BoolFlag{Name: "full", Usage: "sweep the whole game, even if nothing calls for it"},
		},
	}
}

func runSync(ctx *cli.Context, c *console, s *session.Session) error {
	synced, err := session.Do(ctx.Context, s, input(ctx, hint.Input{hint.Wallet: joined(ctx, 0)}), follow.ParseSync, follow.Sync)
	c.endProgress()
	if err != nil {
		return err
	}
	defer c.notes(synced.Notes)
	defer func() {
		for _, news := range synced.Chases {
			c.tell("%s", word(news))
		}
	}()
	if c.json || c.csv {
		return writeObject(c, synced)
	}
	c.printf("%s\n", synced.Summary())
	for _, change := range synced.Changes() {
		const most = 12
		items := slices.Clone(change.Items[:min(len(change.Items), most)])
		if more := len(change.Items) - most; more > 0 {
			items = append(items, "and "+display.Count(more)+" more in cattery history")
		}
		c.printf("  %s: %s\n", change.Kind, strings.Join(items, ", "))
	}
	return nil
}
