// This file is the history command, to list what syncs and imports changed.

package main

import (
	"github.com/urfave/cli/v2"

	"cattery/internal/app/ledger"
	"cattery/internal/app/session"
	"cattery/internal/display"
	"cattery/internal/hint"
)

func historyCommand() command {
	return command{
		name: "history", args: "[KITTY]", maxArgs: 1, ask: runHistory,
		summary: "list what has happened to your kitties",
		help: "Lists births, breedings, listings, sales, purchases, hires and transfers, and the genes,\n" +
			"mutations and recipe matches that were new to the collection, newest first. A kitty's\n" +
			"own history includes its sirings and its kittens' births.",
		examples: []string{"cattery history", "cattery history 1001"},
		flags:    []cli.Flag{&cli.StringFlag{Name: "limit", Usage: "at most `N` events", DefaultText: "all"}},
	}
}

func runHistory(ctx *cli.Context, c *console, reading *session.Reading) error {
	events, err := session.Ask(ctx.Context, reading, input(ctx, hint.Input{hint.Kitty: ctx.Args().First()}), ledger.ParseHistory, ledger.History)
	if err != nil {
		return err
	}
	if c.json || c.csv {
		return writeRows(c, events)
	}
	if len(events) == 0 && ctx.NArg() > 0 {
		c.tell("Nothing is on record of that kitty.")
	} else if len(events) == 0 {
		c.tell("Nothing has happened yet.")
	}
	g := newGrid("When (UTC)", ">Block", "Event", "Kitty", "Detail")
	for _, e := range events {
		at, block := e.When()
		g.add(at.Format("2006-01-02 15:04"), when(block.Known, display.Count(block.Value)),
			e.What(), e.Subject(), display.Text(e.Label))
	}
	c.draw(g)
	return nil
}
