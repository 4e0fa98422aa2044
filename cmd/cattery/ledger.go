// This file is the ledger command, to list the ether that the game has cost and earned.

package main

import (
	"slices"

	"github.com/urfave/cli/v2"

	"cattery/internal/app/follow"
	"cattery/internal/app/ledger"
	"cattery/internal/app/session"
	"cattery/internal/display"
	"cattery/internal/hint"
)

func ledgerCommand() command {
	return command{
		name: "ledger", args: "[KITTY]", maxArgs: 1, run: runLedger,
		summary: "list the ether that the game has cost and earned",
		help: "Lists prices, the auctions' cuts, breeding fees, fees earned by giving birth, and gas,\n" +
			"oldest first, with totals. Each sync keeps the books, which begin at a wallet's first one.\n" +
			"For a kitty that came or went elsewhere, or before then, give the price yourself: an amount,\n" +
			"\"gift\", or \"unknown\" to take it back. It counts unless the chain has that price.",
		examples: []string{
			"cattery ledger", "cattery ledger --since 2024-01-01", "cattery ledger --by kitty",
			"cattery ledger 1001 --paid 0.25 --on 2017-12-05", "cattery ledger --year 2025 --csv --layout koinly >2025.csv",
		},
		flags: []cli.Flag{
			&cli.StringFlag{Name: "year", Usage: "only the year `N`, in UTC", DefaultText: "all"},
			&cli.StringFlag{Name: "since", Usage: "sync, read older logs back to `DATE`, and list from then on"},
			&cli.StringFlag{Name: "by", Value: "entry", Usage: "a row for each `GROUP`: entry, kind, year or kitty"},
			&cli.StringFlag{Name: "layout", Value: "cattery", Usage: "write CSV in the layout `NAME`: cattery or koinly"},
			&cli.StringFlag{Name: "paid", Usage: "record that you paid `ETH` for the kitty"},
			&cli.StringFlag{Name: "received", Usage: "record that you received `ETH` for the kitty"},
			&cli.StringFlag{Name: "on", Usage: "the `DATE` of that price", DefaultText: "that of its transfer"},
		},
	}
}

func runLedger(ctx *cli.Context, c *console, s *session.Session) error {
	in := input(ctx, hint.Input{hint.Kitty: ctx.Args().First()})
	request, err := session.Parse(ctx.Context, s, in, ledger.Parse)
	if err == nil && request.Koinly && !c.csv {
		err = hint.Usage.Errorf("%s needs --csv", hint.Layout)
	}
	if err == nil && slices.ContainsFunc([]string{"paid", "received", "on"}, ctx.IsSet) {
		_, err = session.Do(ctx.Context, s, in, ledger.ParseDeal, ledger.RecordDeal)
	}
	if err != nil {
		return err
	}
	var synced follow.Synced
	if !request.Since.IsZero() && s.BareFacts().WhyNoChain == nil {
		synced, err = follow.Sync(ctx.Context, s, follow.SyncRequest{Since: request.Since})
		c.endProgress()
		if err != nil {
			return err
		}
	}
	report, err := session.Get(ctx.Context, s, func(reading *session.Reading) (ledger.Ledger, error) {
		return ledger.Read(ctx.Context, reading, request)
	})
	if err != nil {
		return err
	}
	if request.Koinly {
		report.Notes.Merge(report.KoinlyNotes)
	}
	defer c.notes(append(synced.Notes, report.Notes...))
	switch {
	case c.csv:
		return report.WriteCSV(c.stdout)
	case c.json && report.By == ledger.ByEntry:
		return writeRows(c, report.Entries)
	case c.json && report.By == ledger.ByKitty:
		return writeRows(c, report.Kitties)
	case c.json:
		return writeRows(c, report.Totals())
	case len(report.Entries) == 0:
		c.tell("The books have no such entry.")
	case report.By == ledger.ByKitty:
		drawKittyAccounts(c, report.Kitties)
	case report.By == ledger.ByEntry:
		drawEntries(c, report.Entries)
		c.printf("\n")
		drawTotals(c, slices.Concat(report.Kinds, report.Years), report.Total)
	default:
		drawTotals(c, report.Totals(), report.Total)
	}
	return nil
}

func drawEntries(c *console, entries []ledger.Entry) {
	several := slices.ContainsFunc(entries, func(e ledger.Entry) bool { return e.ShortWallet() != entries[0].ShortWallet() })
	g := newGrid("When (UTC)", "Wallet", "Kind", "Kitty", ">Gross", ">Cut", ">Gas", ">Net ETH", "Detail")
	for _, e := range entries {
		g.add(e.When("2006-01-02 15:04"), when(several, e.ShortWallet()), string(e.Kind),
			idCell(e.Kitty), e.Gross.Cell(), e.Cut.Cell(), e.Gas.Cell(), e.Net.Cell(), e.Detail)
	}
	c.draw(g)
}

func drawTotals(c *console, totals []ledger.Total, all ledger.Total) {
	g := newGrid("Total", ">Entries", ">Paid", ">Earned", ">Cut", ">Gas", ">Net ETH", ">Unknown")
	for _, t := range append(totals, all) {
		g.add(t.Label(), display.Count(t.Entries), t.Paid.Cell(), t.Earned.Cell(), t.Cut.Cell(), t.Gas.Cell(),
			t.Net.Rounded(), when(t.Unknown > 0, display.Count(t.Unknown)))
	}
	c.draw(g)
}

func drawKittyAccounts(c *console, accounts []ledger.KittyAccount) {
	g := newGrid("Kitty", ">Cost", ">Proceeds", ">Net ETH")
	for _, k := range accounts {
		g.add(k.Kitty.String(), k.Cost.Cell(), k.Proceeds.Cell(), k.Net.Rounded())
	}
	c.draw(g)
}
