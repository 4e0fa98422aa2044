// This file connects to a node, and keeps the facts of another chain out of the collection.

package app

import (
	"context"
	"errors"
	"fmt"

	"cattery/chain"
	"cattery/collection"
	"cattery/internal/hint"
	"cattery/kitty"
)

var (
	errOffline = hint.Errorf("the network is off (%s)", hint.Offline)
	errSample  = errors.New("the sample is generated, and has no chain behind it")
)

// WhyNoChain says why no node may be asked, or returns nil if one may.
func (a *App) WhyNoChain() error {
	switch {
	case a.sample:
		return errSample
	case a.config.Offline:
		return errOffline
	}
	return nil
}

// OnMainnet reports whether the collection is on record as Ethereum mainnet's.
func (a *App) OnMainnet(ctx context.Context) bool {
	recorded, err := read(ctx, a, (*collection.View).Chain)
	return err == nil && recorded.IsMainnet()
}

// node returns the client that short questions share.
func (a *App) node(ctx context.Context) (_ *chain.Client, err error) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.client == nil {
		a.client, err = a.dial(ctx)
	}
	return a.client, err
}

// dial returns a new client, which refuses any node of another chain than the collection's.
func (a *App) dial(ctx context.Context) (*chain.Client, error) {
	if err := a.WhyNoChain(); err != nil {
		return nil, err
	}
	recorded, err := read(ctx, a, (*collection.View).Chain)
	if err != nil {
		return nil, err
	}
	client, err := chain.Dial(a.config.RPCURLs, chain.Options{Chain: recorded})
	if err != nil || recorded.ID != 0 {
		return client, usage(err)
	}
	if err := a.recognise(ctx, client); err != nil {
		client.Close()
		return nil, err
	}
	return client, nil
}

// recognise returns an error unless a node's chain fits a collection that has none on record, as
// one of format 1 has not. The node must know some of its kitties, which needs no old blocks.
func (a *App) recognise(ctx context.Context, node *chain.Client) error {
	const witnesses, deepestReorganisation = 8, 64
	known, err := read(ctx, a, func(v *collection.View) ([]kitty.Kitty, error) { return v.Verified(witnesses) })
	if err != nil {
		return err
	}
	last, err := read(ctx, a, (*collection.View).LastSync)
	if err != nil || len(known) == 0 && !last.Known {
		return err
	}
	served, err := node.Chain(ctx)
	// Mainnet may correct the kitties that were merely looked up elsewhere.
	if err != nil || served.IsMainnet() && (!last.Known || len(known) == 0) {
		return err
	}
	game, err := node.Game(ctx)
	if err != nil {
		return err
	}
	known = keep(known, func(k *kitty.Kitty) bool { return k.ID <= game.Supply })
	now, err := node.Kitties(ctx, idsOf(known))
	if err != nil {
		return err
	}
	fits := false
	for i := range now {
		fits = fits || now[i].Genes == known[i].Genes && now[i].BirthTime == known[i].BirthTime
	}
	// A development chain may have a copy of real kitties, but it also has all its blocks.
	switch synced := last.Value.Game.Block; {
	case served.IsMainnet() || !last.Known:
	case synced.Number > game.Block.Number+deepestReorganisation:
		fits = false
	case !fits && synced.Number <= game.Block.Number:
		block, err := node.Block(ctx, synced.Number)
		if err != nil {
			return err
		}
		fits = block.Hash == synced.Hash
	}
	if fits {
		return nil
	}
	return hint.Withf(fmt.Errorf("the node serves %s, but the collection was read from another chain", served),
		"give a node of the collection's chain with %s, or another file with %s", hint.RPCURL, hint.DB)
}

func idsOf(kitties []kitty.Kitty) []kitty.ID {
	ids := make([]kitty.ID, len(kitties))
	for i := range kitties {
		ids[i] = kitties[i].ID
	}
	return ids
}

// remember stores kitties that a node gave. A read-only collection can still answer the
// question, so a failure is only reported.
func (a *App) remember(ctx context.Context, node *chain.Client, kitties []kitty.Kitty) {
	if len(kitties) == 0 {
		return
	}
	served, err := node.Chain(ctx)
	if err == nil {
		err = a.db.SetChain(ctx, served)
	}
	if err == nil {
		err = a.db.Remember(ctx, kitties, a.config.Notify)
	}
	if err != nil && a.config.Notify != nil {
		a.config.Notify("could not remember the fetched kitties: " + err.Error())
	}
}
