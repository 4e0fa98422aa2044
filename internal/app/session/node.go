// This file connects to a node, and keeps the facts of another chain out of the collection.

package session

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"cattery/chain"
	"cattery/internal/hint"
	"cattery/kitty"
)

var (
	errOffline  = hint.Errorf("the network is off (%s)", hint.Offline)
	errSample   = errors.New("the sample is generated, and has no chain behind it")
	errFileOnly = errors.New("this answer is from the file alone")
)

func (s *Session) whyNoChain() error {
	switch {
	case s.sample:
		return errSample
	case s.config.Offline:
		return errOffline
	}
	return nil
}

// AskedNoNode reports whether an error says only that there is no node to ask.
func AskedNoNode(err error) bool {
	return slices.ContainsFunc([]error{errOffline, errSample, errFileOnly, errImported}, func(reason error) bool {
		return errors.Is(err, reason)
	})
}

// Node returns the client that short questions share.
func (r *Reading) Node(ctx context.Context) (_ *chain.Client, err error) {
	if r.fileOnly {
		return nil, cmp.Or(r.WhyNoChain, errFileOnly)
	}
	s := r.session
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.client == nil {
		s.client, err = r.dial(ctx)
	}
	return s.client, err
}

// Node is [Reading.Node] for a change.
func (s *Session) Node(ctx context.Context) (*chain.Client, error) {
	return Get(ctx, s, func(r *Reading) (*chain.Client, error) { return r.Node(ctx) })
}

// Dial returns a client of its own for a long job, which must close it.
func (s *Session) Dial(ctx context.Context) (*chain.Client, error) {
	return Get(ctx, s, func(r *Reading) (*chain.Client, error) { return r.dial(ctx) })
}

// RecordChain notes a node's chain as the collection's, before facts from it are stored.
func (s *Session) RecordChain(ctx context.Context, node *chain.Client) error {
	served, err := node.Chain(ctx)
	if err != nil {
		return err
	}
	return s.Collection.SetChain(ctx, served)
}

// dial returns a new client, which refuses any node of another chain than the collection's.
func (r *Reading) dial(ctx context.Context) (*chain.Client, error) {
	if r.WhyNoChain != nil {
		return nil, r.WhyNoChain
	}
	config := r.session.config
	urls := config.RPCURLs
	if len(urls) == 0 {
		urls = config.DefaultURLs
	} else if urls[0] == "" {
		return nil, hint.With(hint.Usage.Errorf("ETH_RPC_URL is set but empty, so no node is named"),
			"give it your node's URL, or unset it to use the public nodes")
	}
	client, err := chain.Dial(urls, chain.Options{Chain: r.Chain, Version: config.Version})
	if err != nil || r.Chain.ID != 0 {
		return client, hint.Usage.Wrap(err)
	}
	if err := r.recognise(ctx, client); err != nil {
		client.Close()
		return nil, err
	}
	return client, nil
}

// recognise returns an error unless a node's chain fits a collection that has none on record, as
// one of format 1 has not. The node must know some of its kitties, which needs no old blocks.
func (r *Reading) recognise(ctx context.Context, node *chain.Client) error {
	const witnesses, deepestReorganisation = 8, 64
	last := r.LastSync
	known, err := r.Collection.Verified(witnesses)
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
	known = Where(known, func(k *kitty.Kitty) bool { return k.ID <= game.Supply })
	now, err := node.Kitties(ctx, kitty.IDs(known))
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
