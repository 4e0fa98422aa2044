package chain

import (
	"context"
	"fmt"

	"cattery"
	"cattery/genetics"
)

// A Birth is what GeneScience made of two parents and a block.
type Birth struct {
	Matron, Sire, Kitten genetics.Genome
	Seed                 cattery.Block
}

// seedAge is how far back the target of a trial birth lies: past the 6 blocks
// that GeneScience has made callers wait since 2019, and well inside the 256
// after which it would silently take another block.
const seedAge = 32

// MixGenes has the game's current GeneScience mix each matron and sire, through
// eth_call, and returns its address and the births in the order asked.
func (c *Client) MixGenes(ctx context.Context, parents [][2]genetics.Genome) (geneScience cattery.Address, births []Birth, err error) {
	err = c.atLatest(ctx, func(s *survey) error {
		geneScience = s.science
		seed, err := c.header(ctx, s.Block.Number-min(s.Block.Number, seedAge))
		if err != nil {
			return err
		}
		births = make([]Birth, len(parents))
		for i, pair := range parents {
			births[i] = Birth{Matron: pair[0], Sire: pair[1], Seed: seed.block()}
		}
		err = drain(ctx, c, mixing(s, births), between(0, cattery.ID(len(births))))
		if kindOf(err) == reverted {
			return fmt.Errorf("the GeneScience at %s refuses to mix genes through eth_call", geneScience)
		}
		return err
	})
	if err != nil {
		return geneScience, nil, err
	}
	return geneScience, births, nil
}

// mixing is the chore of filling in the kittens. It numbers the births from 1.
func mixing(s *survey, births []Birth) chore[[]word] {
	return chore[[]word]{
		scan: scan{job: mixJob, block: s.Block, contract: s.science}, batch: 200,
		items: func(batch spans) (words []word) {
			for i := range batch.ids {
				b := &births[i-1]
				words = append(words, word(b.Matron), word(b.Sire), numberWord(b.Seed.Number))
			}
			return words
		},
		decode: func(r *reply, done spans) (kittens []word) {
			for range done.count() {
				kittens = append(kittens, r.next(32))
			}
			return kittens
		},
		keep: func(kittens []word, done spans) error {
			for i := range done.ids {
				births[i-1].Kitten, kittens = genetics.Genome(kittens[0]), kittens[1:]
			}
			return nil
		},
	}
}
