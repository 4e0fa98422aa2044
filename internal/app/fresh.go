// This file reads kitties again that the file already has, for answers that depend on their present state.

package app

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"cattery/chain"
	"cattery/collection"
	"cattery/internal/display"
	"cattery/kitty"
)

// errNoChain says that nothing ties the collection to a chain: only files told of its kitties,
// and the user named no node. The default node is then not told of them.
var errNoChain = errors.New("no wallet has been synced, and no node was named")

// freshPatience is how long an answer that the file alone could give waits for a node, and
// freshPatiencePerKitty is added for each kitty to read.
const (
	freshPatience         = 10 * time.Second
	freshPatiencePerKitty = 5 * time.Millisecond
)

type patienceKey struct{}

// WithPatience returns a context in which an answer about particular kitties waits only so long for the node,
// before it goes by the file.
func WithPatience(ctx context.Context, patience time.Duration) context.Context {
	return context.WithValue(ctx, patienceKey{}, patience)
}

// current resolves references as [App.kitties] does, and gives each kitty as it is now if a
// node can be asked, which live reports. The notes say what has changed, or why the node gave no answer.
func (a *App) current(ctx context.Context, notes *Notes, refs ...KittyRef) (_ []*kitty.Kitty, live bool, _ error) {
	onFile := kittyIndex{}
	for _, ref := range refs {
		_, err := read(ctx, a, func(v *collection.View) ([]kitty.ID, error) { return onFile.load(v, ref.ID) })
		if err != nil {
			return nil, false, err
		}
	}
	kitties, err := a.kitties(ctx, refs...)
	if err != nil {
		return nil, false, err
	}
	var old []kitty.Kitty
	for _, k := range kitties {
		if onFile[k.ID] != nil && !slices.Contains(idsOf(old), k.ID) {
			old = append(old, *k)
		}
	}
	patience, _ := ctx.Value(patienceKey{}).(time.Duration)
	waiting, stop := context.WithTimeout(ctx, cmp.Or(patience, freshPatience))
	defer stop()
	fresh, err := a.reread(waiting, old)
	if isUsage(err) || ctx.Err() != nil {
		return nil, false, errors.Join(err, ctx.Err())
	} else if err != nil && !askedNoNode(err) {
		notes.add("the node could not be asked, so this is from the file: %v", err)
	}
	for i := range fresh {
		noteChange(&old[i], &fresh[i], notes)
		for _, k := range kitties {
			if k.ID == fresh[i].ID {
				*k = fresh[i]
			}
		}
	}
	return kitties, err == nil, nil
}

func isUsage(err error) bool {
	_, is := errors.AsType[UsageError](err)
	return is
}

// askedNoNode reports whether an error says only that there is no node to ask.
func askedNoNode(err error) bool {
	return errors.Is(err, errOffline) || errors.Is(err, errSample) || errors.Is(err, errNoChain)
}

// reread returns kitties from the file as they are on the chain now, in the same order and with
// what the user wrote. It remembers the strangers' kitties that a chain gave before. The user's
// own stay on record as they are, since only a sync can tell what came and went.
func (a *App) reread(ctx context.Context, old []kitty.Kitty) ([]kitty.Kitty, error) {
	if len(old) == 0 {
		return nil, nil
	}
	wallets, err := read(ctx, a, (*collection.View).Wallets)
	if err != nil {
		return nil, err
	}
	everRead := slices.ContainsFunc(old, func(k kitty.Kitty) bool { return k.Status.Known })
	if !a.config.Offline && !everRead && len(wallets) == 0 && slices.Equal(a.config.RPCURLs, []string{chain.DefaultURL}) {
		return nil, errNoChain
	}
	ctx, cancel := context.WithTimeout(ctx, freshPatience+time.Duration(len(old))*freshPatiencePerKitty)
	defer cancel()
	var fresh []kitty.Kitty
	node, err := a.node(ctx)
	if err == nil {
		fresh, err = node.Kitties(ctx, idsOf(old))
	}
	if errors.Is(err, context.DeadlineExceeded) {
		return nil, errors.New("it did not answer in time")
	} else if err != nil {
		return nil, err
	}
	var changed []kitty.Kitty
	for i := range fresh {
		now, then := &fresh[i], &old[i]
		if block := now.Status.Value.Block; block < then.Status.Value.Block {
			return nil, fmt.Errorf("it is at block %d, behind the last sync", block)
		}
		if then.Relation == kitty.Other && then.Status.Known && differs(then, now) {
			changed = append(changed, *now)
		}
		now.Relation, now.Name, now.Note, now.Tags = then.Relation, then.Name, then.Note, then.Tags
		if slices.ContainsFunc(wallets, func(w collection.WalletInfo) bool { return w.Address == now.Owner }) {
			now.Relation = kitty.Own
		} else if then.Relation == kitty.Own && !then.Owner.IsZero() && now.Owner != then.Owner {
			now.Relation = kitty.Other
		}
	}
	a.remember(ctx, node, changed)
	return fresh, nil
}

// differs reports whether anything has happened to a kitty between two readings.
func differs(then, now *kitty.Kitty) bool {
	status := then.Status.Value
	status.Block = now.Status.Value.Block
	sameAuction := then.Auction == now.Auction ||
		then.Auction != nil && now.Auction != nil && *then.Auction == *now.Auction
	return status != now.Status.Value || then.State() != now.State() || !sameAuction ||
		then.Owner != now.Owner || then.Genes != now.Genes
}

// noteChange says where the chain has overtaken the file in a way that the user may not expect.
func noteChange(then, now *kitty.Kitty, notes *Notes) {
	switch {
	case now.Genes.Kai() != then.Genes.Kai():
		notes.add("the chain gives %s other genes than the file did, and this answer uses the chain's: "+
			"a sync corrects them", now.ID)
	case then.Relation == kitty.Own && now.Relation != kitty.Own:
		notes.add("%s has moved to %s since the last sync", now.ID, now.Owner)
	case then.Auction != nil && now.Auction == nil:
		notes.add("%s is no longer at auction: it is %s", now.ID, display.State(now))
	}
}
