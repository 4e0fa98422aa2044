// This file brings the books up to date after a sync.

package follow

import (
	"context"
	"errors"
	"slices"
	"time"

	"cattery/chain"
	"cattery/collection"
	"cattery/internal/app/ledger"
	"cattery/internal/app/session"
	"cattery/internal/books"
	"cattery/internal/hint"
)

// keepBooks follows a sync that has been stored at a time, and returns its events with what the books add to them. The
// books have their own place on the chain, so if they fail here, the sync stands and the next one brings them up.
func keepBooks(
	ctx context.Context, s *session.Session, node *chain.Client, request chain.BooksRequest, noticed []collection.Event, at time.Time,
) (_ []collection.Event, notes hint.Notes) {
	if len(request.Current.Wallets) == 0 {
		return noticed, nil
	}
	err := s.Read(ctx, func(reading *session.Reading) (err error) {
		periods := reading.Collection.WorkingPeriods
		if request.Full || !request.Since.IsZero() {
			periods = reading.Collection.Periods
		}
		if request.Periods, err = periods(); err == nil {
			request.Sent, err = reading.Collection.Unentered()
		}
		return err
	})
	var update books.Update
	if err == nil {
		update, err = node.Books(ctx, request)
	}
	var events []collection.Event
	if err == nil {
		events, err = s.Collection.SaveBooks(ctx, request.Periods, update, noticed, at)
	}
	if err != nil {
		if !errors.Is(err, collection.ErrStale) {
			notes.Add("the books were not brought up to date, which the next sync will do: %s", hint.Message(err))
		}
		return noticed, notes
	}
	isNewGap := func(p books.Period) bool {
		return p.Lacks == books.LacksLogs && p.Last == update.Block && len(request.Periods) > 0 &&
			request.Periods[len(request.Periods)-1].Last < p.Last
	}
	if i := slices.IndexFunc(update.Periods, isNewGap); i >= 0 && request.Since.IsZero() {
		ledger.NoteGaps(&notes, update.Periods[i:i+1])
	}
	return events, notes
}
