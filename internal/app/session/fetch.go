// This file is the last step of a look-up: it reads kitties from the node, and remembers them.

package session

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"cattery/chain"
	"cattery/collection"
	"cattery/internal/progress"
	"cattery/kitty"
)

// errImported says that some kitties were not asked about. A file's kitties may be those of a wallet that the user has
// not chosen to show, so a look-up names them only to a node that the user has named.
var errImported = errors.New("only a sync names imported kitties to the public nodes")

// Patience is how long an answer that the file alone could give waits for a node, and
// patiencePerKitty is added for each kitty to read.
const (
	Patience         = 10 * time.Second
	patiencePerKitty = 5 * time.Millisecond
)

type patienceKey struct{}

// WithPatience returns a context that has another time in place of [Patience].
func WithPatience(ctx context.Context, patience time.Duration) context.Context {
	return context.WithValue(ctx, patienceKey{}, patience)
}

// findOnChain puts the node's word on some kitties in place of the record's, and returns why it could not for all.
func (r *Reading) findOnChain(ctx context.Context, f *Found, ids []kitty.ID) (whyNot error) {
	if r.WhyNoChain == nil && len(r.session.config.RPCURLs) == 0 {
		rest, err := r.Collection.WithoutImported(ids)
		if len(rest) == 0 || err != nil {
			return cmp.Or(err, errImported)
		} else if len(rest) < len(ids) {
			ids, whyNot = rest, errImported
		}
	}
	if f.Missing() == nil {
		patience, _ := ctx.Value(patienceKey{}).(time.Duration)
		waiting, stop := context.WithTimeout(ctx, cmp.Or(patience, Patience)+time.Duration(len(ids))*patiencePerKitty)
		defer stop()
		ctx = waiting
	}
	fresh, err := r.fetch(ctx, ids)
	if errors.Is(err, context.DeadlineExceeded) {
		return errors.New("it did not answer in time")
	}
	for i := range fresh {
		if then := f.Stored[fresh[i].ID]; then != nil && fresh[i].Status.Value.Block < then.Status.Value.Block {
			return fmt.Errorf("it is at block %d, behind the last sync", fresh[i].Status.Value.Block)
		}
	}
	var news []kitty.Kitty
	for i := range fresh {
		now, then := &fresh[i], f.Stored[fresh[i].ID]
		if then == nil || then.Relation == kitty.Other && then.Status.Known && differs(then, now) {
			news = append(news, *now)
		}
		r.relate(now, then)
		f.Kitties[now.ID], f.Live[now.ID] = now, now
	}
	r.Remember(news)
	return cmp.Or(err, whyNot)
}

// fetch reads kitties from the node. An id that the game lacks is an error, but does not hide the others.
func (r *Reading) fetch(ctx context.Context, ids []kitty.ID) ([]kitty.Kitty, error) {
	node, err := r.Node(ctx)
	if err != nil {
		return nil, err
	}
	fresh, whyNot := node.Kitties(ctx, ids)
	if !errors.Is(whyNot, chain.ErrNoKitty) || len(ids) == 1 {
		return fresh, whyNot
	}
	game, err := node.Game(ctx)
	if err != nil {
		return nil, err
	}
	fresh, err = node.Kitties(ctx, slices.DeleteFunc(ids, func(id kitty.ID) bool { return id > game.Supply }))
	return fresh, cmp.Or(err, whyNot)
}

// relate says what a kitty from the node is to the user, and gives it what the user wrote on its record, which may be nil.
func (r *Reading) relate(now, then *kitty.Kitty) {
	if then != nil {
		now.Relation, now.Name, now.Note, now.Tags = then.Relation, then.Name, then.Note, then.Tags
		now.Deals = then.Deals
	}
	if r.IsWallet(now.Owner) {
		now.Relation = kitty.Own
	} else if now.Relation == kitty.Own && !then.Owner.IsZero() && now.Owner != then.Owner {
		now.Relation = kitty.Other
	}
}

// differs reports whether anything has happened to a kitty between two blocks.
func differs(then, now *kitty.Kitty) bool {
	status := then.Status.Value
	status.Block = now.Status.Value.Block
	sameAuction := then.Auction == now.Auction ||
		then.Auction != nil && now.Auction != nil && *then.Auction == *now.Auction
	return status != now.Status.Value || then.State() != now.State() || !sameAuction ||
		then.Owner != now.Owner || then.Genes != now.Genes
}

// Remember keeps kitties that the reading's node gave: for its later look-ups, and afterwards in the collection.
func (r *Reading) Remember(kitties []kitty.Kitty) {
	if len(kitties) == 0 {
		return
	}
	for i := range kitties {
		r.fetched[kitties[i].ID] = &kitties[i]
	}
	r.Afterwards(func(ctx context.Context, db *collection.DB) error {
		var changes collection.Changes
		err := r.session.RecordChain(ctx, r.session.client)
		if err == nil {
			changes, err = db.Remember(ctx, kitties)
		}
		if err != nil {
			return fmt.Errorf("could not remember the fetched kitties: %w", err)
		}
		for _, note := range changes.Notes {
			progress.From(ctx).Note(note)
		}
		return nil
	})
}
