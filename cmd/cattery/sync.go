// This file is the sync command, to read your wallets' kitties from Ethereum.

package main

import (
	"cmp"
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
		name: "sync", args: "[WALLET...]", maxArgs: many, run: runSync,
		summary: "read your kitties from Ethereum; with --all, the market, the census and sales too",
		help: "Adds the wallets named, by address or ENS name, and refreshes all that are known and any imported\n" +
			"kitties. A new wallet takes a sweep of the whole game. With --all, your kitties are stored first and\n" +
			"the rest follows. Whatever is interrupted goes on next time. A first sync ends with the status.",
		examples: []string{"cattery sync yourname.eth --all", "cattery sync", "cattery sync -r http://localhost:8545"},
		flags: []cli.Flag{
			&cli.BoolFlag{Name: "all", Usage: "also read the market, the census and a year's sales, for prices, rarity and jewels"},
			&cli.BoolFlag{Name: "market", Usage: "also read everything that is for sale or for sire"},
			&cli.BoolFlag{Name: "full", Usage: "sweep the whole game, and read the books' logs again"},
		},
	}
}

func runSync(ctx *cli.Context, c *console, s *session.Session) error {
	request, err := session.Parse(ctx.Context, s, input(ctx, hint.Input{hint.Wallet: joined(ctx, 0)}), follow.ParseSync)
	if err != nil {
		return err
	}
	isFirst, err := session.Get(ctx.Context, s, func(reading *session.Reading) (bool, error) {
		return len(request.Wallets) > 0 && len(reading.Wallets) == 0 || !reading.LastSync.Known ||
			request.All && !reading.MarketSync.Known, nil
	})
	if err != nil {
		return err
	}
	if err := c.sync(ctx, s, request); err != nil || !isFirst || c.json || c.csv {
		return err
	}
	c.printf("\n")
	return s.Read(ctx.Context, func(reading *session.Reading) error { return runStatus(ctx, c, reading) })
}

// sync carries out a request, and tells what it found.
func (c *console) sync(ctx *cli.Context, s *session.Session, request follow.SyncRequest) error {
	var shown follow.Synced
	request.Early = func(early follow.Synced) {
		c.endProgress()
		c.tellWallets(early)
		c.notes(early.Notes)
		shown = early
	}
	synced, err := follow.Sync(ctx.Context, s, request)
	c.endProgress()
	if !synced.Stored() {
		return err
	}
	// Notes and events are only ever added to, so those that are new come last.
	defer c.notes(synced.Notes[len(shown.Notes):])
	synced.Events = synced.Events[len(shown.Events):]
	if c.json || c.csv {
		err = cmp.Or(err, writeObject(c, synced))
	} else {
		if !shown.Stored() || len(synced.Events) > 0 {
			c.tellWallets(synced)
		}
		c.tell("%s", strings.Join(synced.Details(), " "))
	}
	for _, news := range synced.Chases {
		c.tell("%s", word(news))
	}
	return err
}

func (c *console) tellWallets(synced follow.Synced) {
	c.tell("%s", synced.Summary())
	for _, change := range synced.Changes() {
		const most = 12
		items := slices.Clone(change.Items[:min(len(change.Items), most)])
		if more := len(change.Items) - most; more > 0 {
			items = append(items, "and "+display.Count(more)+" more in cattery history")
		}
		c.tell("  %s: %s", change.Kind, strings.Join(items, ", "))
	}
}
