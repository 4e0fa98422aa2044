// This file says which kitties are heirs to a jewel, so that no kitten of theirs can discover it.

package goals

import (
	"slices"

	"cattery/genetics"
	"cattery/internal/app/session"
	"cattery/kitty"
)

// A lineage traces families through the census, and reads each ancestor once. That is quickest for a few kitties. For a
// whole market it is quicker to scan the census.
type lineage struct {
	reading *session.Reading
	traced  map[kitty.ID]geneSet
	scanned map[genetics.Gene]heirs
	failure error // the first that isHeir met
}

// heirs are the kitties that have one bit set in their marks, which go by id.
type heirs struct {
	marks []uint64
	bit   int
}

func newLineage(reading *session.Reading) *lineage {
	return &lineage{reading: reading, traced: map[kitty.ID]geneSet{}, scanned: map[genetics.Gene]heirs{}}
}

// scan finds all the heirs to the jewels among some goals.
func (l *lineage) scan(goals []Goal) error {
	var genes []genetics.Gene
	for _, g := range goals {
		if g.Kind == Jewel {
			genes = append(genes, g.gene)
		}
	}
	for some := range slices.Chunk(genes, 64) {
		marks, err := l.reading.Census.Heirs(some)
		if err != nil {
			return err
		}
		for bit, gene := range some {
			l.scanned[gene] = heirs{marks, bit}
		}
	}
	return nil
}

func (l *lineage) isHeir(k *kitty.Kitty, g genetics.Gene) bool {
	if h := l.scanned[g]; k.ID != 0 && int(k.ID) < len(h.marks) {
		return h.marks[k.ID]>>h.bit&1 == 1
	}
	jewels, err := l.jewelsOf(k)
	if l.failure == nil {
		l.failure = err
	}
	return jewels.has(g)
}

// jewelsOf returns the cattributes that a kitty or an ancestor has discovered, or may have for all that the census knows.
// No kitten of that kitty can discover those.
func (l *lineage) jewelsOf(k *kitty.Kitty) (jewels geneSet, err error) {
	if !k.Parents.Known {
		return everyGene, nil
	}
	if covered, err := l.reading.Census.Covers(k); err != nil {
		return jewels, err
	} else if !covered {
		jewels = shownBy(k)
	}
	positions, err := l.reading.Census.Discoveries(k)
	if err != nil {
		return jewels, err
	}
	for t, position := range positions {
		if position > 0 {
			jewels[t] = shownBy(k)[t]
		}
	}
	for _, id := range []kitty.ID{k.Parents.Value.Matron, k.Parents.Value.Sire} {
		inherited, err := l.jewelsOfID(id)
		if err != nil {
			return jewels, err
		}
		jewels.addAll(inherited)
	}
	return jewels, nil
}

func (l *lineage) jewelsOfID(id kitty.ID) (geneSet, error) {
	if jewels, traced := l.traced[id]; traced || id == 0 {
		return jewels, nil
	}
	k, err := l.reading.Census.Kitty(id) // one that it lacks has no known parents
	if err == nil {
		l.traced[id], err = l.jewelsOf(&k.Value)
	}
	return l.traced[id], err
}
