// This file is the view /ledger: the ether that the game has cost and earned, and the same as a CSV file.

package web

import (
	"errors"
	"fmt"
	"slices"

	"cattery/internal/app/follow"
	"cattery/internal/app/ledger"
	"cattery/internal/app/session"
	"cattery/internal/hint"
)

// ledgerRows is how many entries or kitties one page shows.
const ledgerRows = 200

type ledgerView struct {
	page
	Ledger    *ledger.Ledger
	OnMainnet bool // so a block explorer knows the transactions
	// One page of the entries, newest first, or of the kitties.
	Entries []ledger.Entry
	Kitties []ledger.KittyAccount
	Pager   pager
}

func (v *ledgerView) load(reading *session.Reading) error {
	report, err := session.Ask(v.ctx, reading, v.typed(), ledger.Parse, ledger.Read)
	if err != nil {
		return err
	}
	if v.On("csv") {
		v.out.Header().Set("Content-Type", "text/csv; charset=utf-8")
		v.out.Header().Set("Content-Disposition", `attachment; filename="`+report.FileName()+`"`)
		v.sent = true
		return report.WriteCSV(v.out)
	}
	v.Ledger, v.Notes, v.OnMainnet = &report, report.Notes, reading.Chain.IsMainnet()
	if v.Pager, err = v.pager(reading, ledgerRows); err != nil {
		return err
	}
	switch report.By {
	case ledger.ByEntry:
		slices.Reverse(report.Entries)
		v.Entries = session.Within(v.Pager.window, report.Entries)
		v.fit(&v.Pager, len(report.Entries))
	case ledger.ByKitty:
		v.Kitties = session.Within(v.Pager.window, report.Kitties)
		v.fit(&v.Pager, len(report.Kitties))
	}
	return nil
}

// change records a price, or else reaches back.
func (v *ledgerView) change() error {
	if !v.On("price") {
		return v.reachBack()
	}
	id, err := session.Do(v.ctx, v.session, v.typed(), ledger.ParseDeal, ledger.RecordDeal)
	if err != nil {
		return errors.Join(err, v.read(v.load))
	}
	v.redirect = link("/ledger", "kitty", fmt.Sprint(uint32(id)))
	return nil
}

// reachBack starts a sync that reads the logs since a date.
func (v *ledgerView) reachBack() error {
	request, err := session.Parse(v.ctx, v.session, v.typed(), ledger.Parse)
	if err == nil && request.Since.IsZero() {
		err = hint.Usage.Errorf("give the date to read back to, such as 2024-01-31")
	}
	if err == nil {
		err = v.startSync(follow.SyncRequest{Since: request.Since})
	}
	if err != nil {
		return errors.Join(err, v.read(v.load))
	}
	v.redirect = "/ledger"
	return nil
}
