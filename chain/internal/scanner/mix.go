// This file is the job that calls GeneScience's mixGenes for many pairs.

package scanner

import (
	"context"

	"cattery/chain/internal/idset"
	"cattery/genetics"
	"cattery/kitty"
)

// Mix returns the kitten that GeneScience makes of each matron and sire, for a target block.
func (s *Scanner) Mix(
	ctx context.Context, at *Survey, parents [][2]genetics.Genome, target uint64,
) ([]genetics.Genome, error) {
	kittens := make([]genetics.Genome, len(parents))
	// Batches are sets of ids, so the pairs are numbered from 1 as if they were kitties.
	return kittens, batchedScan[[]word]{
		scan: scan{job: mixJob, block: at.Block, contract: at.GeneScience}, batch: 200,
		items: func(batch idset.Set) []byte {
			var words []word
			for i := range batch.All {
				words = append(words, word(parents[i-1][0]), word(parents[i-1][1]), numberWord(target))
			}
			return joinWords(words)
		},
		decode: func(r *reply, done idset.Set) (genes []word) {
			for range done.Count() {
				genes = append(genes, r.next(32))
			}
			return genes
		},
		keep: func(genes []word, done idset.Set) error {
			for i := range done.All {
				kittens[i-1], genes = genetics.Genome(genes[0]), genes[1:]
			}
			return nil
		},
	}.run(ctx, s, idset.Between(0, kitty.ID(len(parents))))
}
