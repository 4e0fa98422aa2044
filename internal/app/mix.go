// This file works out the very kitten that one block gives.

package app

import (
	"context"
	"encoding/hex"
	"fmt"
	"strings"

	"cattery/genetics"
	"cattery/internal/hint"
	"cattery/kitty"
)

// A MixRequest asks for the kitten that one block gives.
type MixRequest struct {
	Matron, Sire KittyRef
	TargetBlock  uint64
	BlockHash    kitty.Optional[[32]byte] // unknown to fetch it
}

// ParseMix reads the fields Kitty, which is the matron, Partner, TargetBlock and BlockHash.
func (a *App) ParseMix(in hint.Input) (r MixRequest, err error) {
	p := a.parser(in)
	if text := in[hint.BlockHash]; text != "" {
		hash, err := hex.DecodeString(strings.TrimPrefix(strings.ToLower(strings.TrimSpace(text)), "0x"))
		p.require(err == nil && len(hash) == len(r.BlockHash.Value), hint.BlockHash, "the block hash must be 64 hex digits")
		copy(r.BlockHash.Value[:], hash)
		r.BlockHash.Known = true
	}
	r.Matron, r.Sire, r.TargetBlock = p.kitty(hint.Kitty), p.kitty(hint.Partner), p.unsigned(hint.TargetBlock)
	return r, p.err
}

// Mix runs mixGenes on the given block.
func (a *App) Mix(ctx context.Context, r MixRequest) (Profile, error) {
	parents, err := a.kitties(ctx, r.Matron, r.Sire)
	if err != nil {
		return Profile{}, err
	}
	var notes Notes
	hash := r.BlockHash.Value
	if !r.BlockHash.Known {
		if hash, err = a.targetHash(ctx, r.TargetBlock, &notes); err != nil {
			return Profile{}, err
		}
	}
	p := a.profile(kitten(parents[0], parents[1], kitty.Block{Number: r.TargetBlock, Hash: hash}))
	p.Notes = notes
	return p, nil
}

func (a *App) targetHash(ctx context.Context, target uint64, notes *Notes) (hash [32]byte, err error) {
	node, err := a.node(ctx)
	if err != nil {
		return hash, hint.Withf(fmt.Errorf("cannot fetch the hash of block %d: %w", target, err),
			"give it with %s", hint.BlockHash)
	}
	block, err := node.Block(ctx, target)
	if err != nil {
		return hash, err
	}
	game, err := node.Game(ctx)
	_, last := genetics.SeedBlock(target, target+1)
	if err == nil && game.Block.Number >= last {
		notes.add("this is the kitten of a birth up to block %d, which has passed: "+
			"a later birth draws on another block", last)
	}
	return block.Hash, err
}

func kitten(matron, sire *kitty.Kitty, seed kitty.Block) *kitty.Kitty {
	generation := kittenGeneration(matron, sire)
	k := &kitty.Kitty{
		Genes:      genetics.Mix(matron.Genes, sire.Genes, seed.Number, seed.Hash),
		Generation: kitty.Optional[uint16]{Value: uint16(generation.Value), Known: generation.Known},
	}
	if matron.ID != 0 && sire.ID != 0 {
		k.Parents = kitty.Known(kitty.Parents{Matron: matron.ID, Sire: sire.ID})
	}
	return k
}
