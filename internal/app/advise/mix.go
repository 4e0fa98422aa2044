// This file works out the very kitten that one block gives.

package advise

import (
	"context"
	"encoding/hex"
	"fmt"
	"strings"

	"cattery/genetics"
	"cattery/internal/app/session"
	"cattery/internal/hint"
	"cattery/kitty"
)

// A MixRequest asks for the kitten that one block gives.
type MixRequest struct {
	Matron, Sire session.KittyRef
	TargetBlock  uint64
	BlockHash    kitty.Optional[[32]byte] // unknown to fetch it
}

// ParseMix reads the fields Kitty, which is the matron, Partner, TargetBlock and BlockHash.
func ParseMix(reading *session.Reading, in hint.Input) (r MixRequest, err error) {
	p := reading.Parser(in)
	if text := in[hint.BlockHash]; text != "" {
		hash, err := hex.DecodeString(strings.TrimPrefix(strings.ToLower(strings.TrimSpace(text)), "0x"))
		p.Require(err == nil && len(hash) == len(r.BlockHash.Value), hint.BlockHash, "the block hash must be 64 hex digits")
		copy(r.BlockHash.Value[:], hash)
		r.BlockHash.Known = true
	}
	r.Matron, r.Sire, r.TargetBlock = p.Kitty(hint.Kitty), p.Kitty(hint.Partner), p.Unsigned(hint.TargetBlock)
	return r, p.Err
}

// Mix runs mixGenes on the given block.
func Mix(ctx context.Context, reading *session.Reading, r MixRequest) (session.Profile, error) {
	var notes hint.Notes
	parents, _, err := reading.Resolve(ctx, session.Anywhere, &notes, r.Matron, r.Sire)
	if err != nil {
		return session.Profile{}, err
	}
	hash := r.BlockHash.Value
	if !r.BlockHash.Known {
		if hash, err = targetHash(ctx, reading, r.TargetBlock, &notes); err != nil {
			return session.Profile{}, err
		}
	}
	p := reading.Profile(kitten(parents[0], parents[1], kitty.Block{Number: r.TargetBlock, Hash: hash}))
	p.Notes = notes
	return p, nil
}

func targetHash(ctx context.Context, reading *session.Reading, target uint64, notes *hint.Notes) (hash [32]byte, err error) {
	node, err := reading.Node(ctx)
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
		notes.Add("this is the kitten of a birth up to block %d, which has passed: "+
			"a later birth draws on another block", last)
	}
	return block.Hash, err
}

// A Forecast is the kitten that a birth in the next block gives.
type Forecast struct {
	Kitten    *kitty.Kitty
	SeedBlock uint64 // whose hash decides it
	LastBlock uint64 // in which a birth still gives it
}

// Foretell asks the node for the hash that decides the kitten of a matron whose [kitty.Kitty.KittenIsFixed].
func Foretell(ctx context.Context, reading *session.Reading, matron, sire *kitty.Kitty) (Forecast, error) {
	node, err := reading.Node(ctx)
	if err != nil {
		return Forecast{}, err
	}
	status := matron.Status.Value
	number, last := genetics.SeedBlock(status.TargetBlock(), status.Block+1)
	seed, err := node.Block(ctx, number)
	return Forecast{kitten(matron, sire, seed), number, last}, err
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
