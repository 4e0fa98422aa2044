package app

import (
	"context"
	"encoding/hex"
	"fmt"
	"strings"

	"cattery"
	"cattery/genetics"
	"cattery/internal/hint"
)

// A MixRequest asks for the kitten that one block gives.
type MixRequest struct {
	Matron, Sire string
	TargetBlock  uint64
	BlockHash    string // "" to fetch it
}

// Mix runs mixGenes on the given block.
func (a *App) Mix(ctx context.Context, r MixRequest) (Profile, error) {
	var hash [32]byte
	if r.BlockHash != "" {
		bytes, err := hex.DecodeString(strings.TrimPrefix(strings.ToLower(strings.TrimSpace(r.BlockHash)), "0x"))
		if err != nil || len(bytes) != len(hash) {
			return Profile{}, Usagef("the block hash must be 64 hex digits")
		}
		hash = [32]byte(bytes)
	}
	parents, err := a.kitties(ctx, r.Matron, r.Sire)
	if err != nil {
		return Profile{}, err
	}
	var notes Notes
	if r.BlockHash == "" {
		if hash, err = a.targetHash(ctx, r.TargetBlock, &notes); err != nil {
			return Profile{}, err
		}
	}
	p := a.profile(kitten(parents[0], parents[1], cattery.Block{Number: r.TargetBlock, Hash: hash}))
	p.Notes = notes
	return p, nil
}

func (a *App) targetHash(ctx context.Context, target uint64, notes *Notes) (hash [32]byte, err error) {
	node, err := a.node()
	if err != nil {
		return hash, hint.With(fmt.Errorf("cannot fetch the hash of block %d: %w", target, err), "give it with --block-hash")
	}
	block, err := node.Block(ctx, target)
	if err != nil {
		return hash, err
	}
	game, err := node.Game(ctx)
	if _, last := genetics.SeedBlock(target, target+1); err == nil && game.Block.Number >= last {
		notes.add("this is the kitten of a birth up to block %d, which has passed: a later birth draws on another block", last)
	}
	return block.Hash, err
}

func kitten(matron, sire *cattery.Kitty, seed cattery.Block) *cattery.Kitty {
	generation := kittenGeneration(matron, sire)
	k := &cattery.Kitty{
		Genes:      genetics.Mix(matron.Genes, sire.Genes, seed.Number, seed.Hash),
		Generation: cattery.Optional[uint16]{Value: uint16(generation.Value), Known: generation.Known},
	}
	if matron.ID != 0 && sire.ID != 0 {
		k.Parents = cattery.Known(cattery.Parents{Matron: matron.ID, Sire: sire.ID})
	}
	return k
}
