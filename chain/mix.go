// This file asks the game's GeneScience contract for trial births, to check cattery's genetics against.

package chain

import (
	"context"
	"fmt"

	"cattery/chain/internal/rpcpool"
	"cattery/chain/internal/scanner"
	"cattery/genetics"
	"cattery/kitty"
)

// A TrialBirth is what GeneScience made of two parents and a block.
type TrialBirth struct {
	Matron, Sire, Kitten genetics.Genome
	Seed                 kitty.Block
}

// seedAge is how far back the target of a trial birth lies: past the 6 blocks
// that the GeneScience of 2019 made callers wait, and well inside the 256 after
// which it would silently take another block.
const seedAge = 32

// MixGenes has the game's current GeneScience mix each matron and sire, through
// eth_call, and returns its address and the births in the order asked.
func (c *Client) MixGenes(
	ctx context.Context, parents [][2]genetics.Genome,
) (geneScience kitty.Address, births []TrialBirth, err error) {
	err = c.atLatest(ctx, func(at *scanner.Survey) error {
		geneScience = at.GeneScience
		seed, err := c.header(ctx, at.Block.Number-min(at.Block.Number, seedAge))
		if err != nil {
			return err
		}
		kittens, err := c.scanner.Mix(ctx, at, parents, uint64(seed.Number))
		if rpcpool.KindOf(err) == rpcpool.Reverted {
			return fmt.Errorf("the GeneScience at %s refuses to mix genes through eth_call", geneScience)
		} else if err != nil {
			return err
		}
		births = make([]TrialBirth, len(parents))
		for i, pair := range parents {
			births[i] = TrialBirth{Matron: pair[0], Sire: pair[1], Kitten: kittens[i], Seed: seed.block()}
		}
		return nil
	})
	return geneScience, births, err
}
