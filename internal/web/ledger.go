// This file is the view /ledger: the ether that the game has cost and earned, and the same as a CSV file.

package web

import (
	"errors"
	"slices"
	"strconv"

	"cattery/internal/app"
	"cattery/internal/display"
)

// ledgerRows is how many entries or kitties one page shows.
const ledgerRows = 200

type ledgerView struct {
	page
	Ledger    *app.Ledger
	OnMainnet bool // so a block explorer knows the transactions
	// One page of the entries, newest first, or of the kitties, and the links to the pages beside it.
	Entries        []app.LedgerEntry
	Kitties        []app.KittyAccount
	Previous, Next string
}

func (v *ledgerView) load() error {
	request, err := v.app.ParseLedger(v.typed())
	if err != nil {
		return err
	}
	request.NoFetch = true // a GET changes nothing
	ledger, err := v.app.Ledger(v.ctx, request)
	if err != nil {
		return err
	}
	if v.On("csv") {
		v.out.Header().Set("Content-Type", "text/csv; charset=utf-8")
		v.out.Header().Set("Content-Disposition", `attachment; filename="cattery-ledger.csv"`)
		v.sent = true
		return ledger.WriteCSV(v.out)
	}
	v.Ledger, v.Notes, v.OnMainnet = &ledger, ledger.Notes, v.app.OnMainnet(v.ctx)
	switch ledger.By {
	case app.ByEntry:
		slices.Reverse(ledger.Entries)
		v.Entries = pageOfLedger(v, ledger.Entries)
	case app.ByKitty:
		v.Kitties = pageOfLedger(v, ledger.Kitties)
	}
	return nil
}

func pageOfLedger[T any](v *ledgerView, rows []T) []T {
	pages := max(1, (len(rows)+ledgerRows-1)/ledgerRows)
	n, _ := strconv.Atoi(v.Get("page"))
	n = min(max(n, 1), pages)
	if n > 1 {
		v.Previous = v.With("page", strconv.Itoa(n-1))
	}
	if n < pages {
		v.Next = v.With("page", strconv.Itoa(n+1))
	}
	return rows[(n-1)*ledgerRows : min(n*ledgerRows, len(rows))]
}

// reachBack starts a sync that reads the logs since a date.
func (v *ledgerView) reachBack() error {
	request, err := v.app.ParseLedger(v.typed())
	if err == nil && request.Since.IsZero() {
		err = app.Usagef("give the date to read back to, such as 2024-01-31")
	}
	if err == nil {
		err = v.startSync(app.SyncRequest{Since: request.Since})
	}
	if err != nil {
		return errors.Join(err, v.load())
	}
	v.redirect = "/ledger"
	return nil
}

// Wallet writes an entry's wallet.
func (v *ledgerView) Wallet(e app.LedgerEntry) string { return display.ShortAddress(e.Wallet) }
