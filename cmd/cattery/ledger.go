// This file is the ledger command, to list the ether that the game has cost and earned.

package main

import (
	"slices"

	"github.com/urfave/cli/v2"

	"cattery/internal/app"
	"cattery/internal/display"
	"cattery/internal/hint"
)

func ledgerCommand() command {
	return command{
		name: "ledger", args: "[KITTY]", group: groupKeeping, maxArgs: 1, run: runLedger,
		summary: "list the ether that the game has cost and earned",
		help: "Lists prices, the auctions' cuts, breeding fees, fees earned by giving birth, and gas,\n" +
			"oldest first, with totals. Each sync keeps the books, which begin at a wallet's first one.",
		examples: []string{
			"cattery ledger", "cattery ledger --since 2024-01-01", "cattery ledger --year 2025 --csv >2025.csv",
			"cattery ledger --by kitty",
		},
		flags: []cli.Flag{
			&cli.IntFlag{Name: "year", Base: 10, Usage: "only the year `N`, in UTC", DefaultText: "all"},
			&cli.StringFlag{Name: "since", Usage: "sync, read older logs back to `DATE`, and list from then on"},
			&cli.StringFlag{Name: "by", Value: "entry", Usage: "a row for each `GROUP`: entry, kind, year or kitty"},
		},
	}
}

func runLedger(ctx *cli.Context, c *console, a *app.App) error {
	request, err := a.ParseLedger(input(ctx, hint.Input{hint.Kitty: ctx.Args().First()}))
	if err != nil {
		return err
	}
	request.Progress = c.progress
	ledger, err := a.Ledger(ctx.Context, request)
	c.endProgress()
	if err != nil {
		return err
	}
	defer c.notes(ledger.Notes)
	switch {
	case c.csv:
		return ledger.WriteCSV(c.stdout)
	case c.json && ledger.By == app.ByEntry:
		return writeRows(c, ledger.Entries)
	case c.json && ledger.By == app.ByKitty:
		return writeRows(c, ledger.Kitties)
	case c.json:
		return writeRows(c, ledger.Totals())
	case len(ledger.Entries) == 0:
		c.tell("The books have no such entry.")
	case ledger.By == app.ByKitty:
		drawKittyAccounts(c, ledger.Kitties)
	case ledger.By == app.ByEntry:
		drawEntries(c, ledger.Entries)
		c.printf("\n")
		drawTotals(c, slices.Concat(ledger.Kinds, ledger.Years), ledger.Total)
	default:
		drawTotals(c, ledger.Totals(), ledger.Total)
	}
	return nil
}

func drawEntries(c *console, entries []app.LedgerEntry) {
	several := slices.ContainsFunc(entries, func(e app.LedgerEntry) bool { return e.Wallet != entries[0].Wallet })
	g := newGrid("When (UTC)", "Wallet", "Kind", "Kitty", ">Gross", ">Cut", ">Gas", ">Net ETH", "Detail")
	for _, e := range entries {
		g.add(e.At.Format("2006-01-02 15:04"), when(several, display.ShortAddress(e.Wallet)), string(e.Kind),
			idCell(e.Kitty), e.Gross.Cell(), e.Cut.Cell(), e.Gas.Cell(), e.Net.Cell(), e.Detail)
	}
	c.draw(g)
}

func drawTotals(c *console, totals []app.Total, all app.Total) {
	g := newGrid("Total", ">Entries", ">Paid", ">Earned", ">Cut", ">Gas", ">Net ETH", ">Unknown")
	for _, t := range append(totals, all) {
		g.add(t.Label(), display.Count(t.Entries), t.Paid.Cell(), t.Earned.Cell(), t.Cut.Cell(), t.Gas.Cell(),
			t.Net.Rounded(), when(t.Unknown > 0, display.Count(t.Unknown)))
	}
	c.draw(g)
}

func drawKittyAccounts(c *console, accounts []app.KittyAccount) {
	g := newGrid("Kitty", ">Cost", ">Proceeds", ">Net ETH", "Detail")
	for _, k := range accounts {
		g.add(k.Kitty.String(), k.Cost.Cell(), k.Proceeds.Cell(), k.Net.Rounded(),
			when(!k.Complete, "its full cost is not in the books"))
	}
	c.draw(g)
}
