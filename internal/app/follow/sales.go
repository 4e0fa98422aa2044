// This file records the sales of the game's auction: those that each sync has seen, and older ones on request.

package follow

import (
	"context"
	"time"

	"cattery/chain"
	"cattery/internal/app/session"
	"cattery/internal/appraisal"
	"cattery/internal/hint"
	"cattery/kitty"
)

// planSales has every sync record its own sales, and one of All read whatever is missing of the last year's.
func planSales(reading *session.Reading, r SyncRequest) (stagePlan, error) {
	plan := stagePlan{wanted: true}
	if !r.All {
		return plan, nil
	}
	unread, err := reading.UnreadSales()
	if len(unread) > 0 || !reading.LastSync.Known {
		plan.share = 1
	}
	return plan, err
}

func syncSales(ctx context.Context, j *job) (err error) {
	keep := func(read kitty.SalesRead) error {
		err := j.session.Collection.SaveSales(ctx, read)
		if err == nil {
			j.synced.Sales += len(read.Sales)
		}
		return err
	}
	if j.previous != nil {
		err = j.node.SalesBetween(ctx, j.previous, j.stored, keep)
	}
	if last := j.stored.Game.Block; j.request.All { // which makes up for any failure so far
		err = readSales(ctx, j.session, j.node, last.Time.Add(-appraisal.Span), last, keep)
	}
	return err
}

// readSales reads the sales from a time up to a block that have not been read yet.
func readSales(
	ctx context.Context, s *session.Session, node *chain.Client, since time.Time, last kitty.Block,
	keep func(kitty.SalesRead) error,
) error {
	read, err := session.Get(ctx, s, func(r *session.Reading) ([]kitty.SaleSpan, error) { return r.Collection.SaleSpans() })
	unread := chain.UnreadSales(read, since, last)
	if err != nil || len(unread) == 0 {
		return err
	}
	return node.ReadSales(ctx, unread, keep)
}

// ReadSalesSince asks a node for the sales from a time on that have not been read. What is on record can be listed
// without them, so if no node gives them, that is only a note.
func ReadSalesSince(ctx context.Context, s *session.Session, since time.Time) (notes hint.Notes, err error) {
	node, err := s.Dial(ctx)
	var game kitty.Game
	if err == nil {
		defer node.Close()
		game, err = node.Game(ctx)
	}
	if err == nil {
		err = s.RecordChain(ctx, node)
	}
	if err == nil {
		keep := func(read kitty.SalesRead) error { return s.Collection.SaveSales(ctx, read) }
		err = readSales(ctx, s, node, since, game.Block, keep)
	}
	if hint.CodeOf(err) == hint.Usage && !session.AskedNoNode(err) {
		return nil, err
	} else if err != nil {
		notes.Add("the chain's sales were not all read: %v", err)
	}
	return notes, ctx.Err()
}
