// This file stores and reads the family jewels that pedigree.go works out.

package census

import (
	"fmt"
	"slices"

	"cattery/genetics"
	"cattery/internal/sqlitefile"
	"cattery/kitty"
)

// A Jewel is one family jewel of one kitty.
type Jewel struct {
	Gene       genetics.Gene
	Position   int      // of the discoverer, from 1
	Discoverer kitty.ID // the kitty itself, or an ancestor
}

// Kind returns the kind of jewel that the position earns.
func (j Jewel) Kind() genetics.Jewel { return genetics.JewelAt(j.Position) }

// packedSize is the bytes that one kitty's positions take in the jewel table: 12 bits for each trait.
const packedSize = genetics.NumTraits * 12 / 8

func pack(to []byte, positions genetics.JewelPositions) {
	for t := 0; t < genetics.NumTraits; t, to = t+2, to[3:] {
		pair := uint32(positions[t])<<12 | uint32(positions[t+1])
		to[0], to[1], to[2] = byte(pair>>16), byte(pair>>8), byte(pair)
	}
}

func unpack(from []byte) (positions genetics.JewelPositions) {
	for t := 0; t < genetics.NumTraits; t, from = t+2, from[3:] {
		pair := uint32(from[0])<<16 | uint32(from[1])<<8 | uint32(from[2])
		positions[t], positions[t+1] = uint16(pair>>12), uint16(pair&0xfff)
	}
	return positions
}

// jewelBatch returns a row of the jewel table, which is all zeros if it has not been written.
func (t *tx) jewelBatch(batch kitty.ID) ([]byte, error) {
	switch packed, err := t.blob("SELECT positions FROM jewel WHERE batch = ?", batch); {
	case err != nil:
		return nil, err
	case packed == nil:
		return make([]byte, idsPerBatch*packedSize), nil
	case len(packed) != idsPerBatch*packedSize:
		return nil, t.Explain(fmt.Errorf("the jewels of batch %d: %w", batch, sqlitefile.ErrDamaged))
	default:
		return packed, nil
	}
}

// saveJewels stores the jewels and the discoveries of the ids from first to last.
func (t *tx) saveJewels(family *pedigree, found *discoverers, first, last kitty.ID) error {
	for batch := first / idsPerBatch; batch <= last/idsPerBatch; batch++ {
		packed, err := t.jewelBatch(batch)
		if err != nil {
			return err
		}
		for id := max(first, batch*idsPerBatch); id <= last && id/idsPerBatch == batch; id++ {
			pack(packed[id%idsPerBatch*packedSize:], family.positions(id))
		}
		if err := t.ExecPrepared("REPLACE INTO jewel VALUES (?, ?)", batch, packed); err != nil {
			return err
		}
	}
	for g := range genetics.AllGenes() {
		for i, id := range found[g.Trait()][g.Value()] {
			if id < first || id > last {
				continue
			}
			if err := t.ExecPrepared("INSERT INTO discovery VALUES (?, ?, ?, ?)", g.Trait(), g.Value(), i+1, id); err != nil {
				return err
			}
		}
	}
	return nil
}

func (t *tx) discoverers() (*discoverers, error) {
	found := new(discoverers)
	var trait, value, id integer
	const query = "SELECT trait, value, kitty_id FROM discovery ORDER BY trait, value, position"
	err := t.EachInto(query, []any{&trait, &value, &id}, func() error {
		g, err := geneAt(trait.Value, value.Value)
		found[g.Trait()][g.Value()] = append(found[g.Trait()][g.Value()], kitty.ID(id.Value))
		return err
	})
	return found, err
}

// Positions returns a kitty's jewels in brief. They are unknown unless [View.Covers] the kitty. It is quickest for
// rising ids.
func (v *View) Positions(k *kitty.Kitty) (kitty.Optional[genetics.JewelPositions], error) {
	if covered, err := v.Covers(k); !covered {
		return kitty.Optional[genetics.JewelPositions]{}, err
	}
	positions, err := v.positions(k.ID)
	return kitty.Known(positions), err
}

func (v *View) positions(id kitty.ID) (_ genetics.JewelPositions, err error) {
	if v.packed == nil || v.packedBatch != id/idsPerBatch {
		v.packedBatch = id / idsPerBatch
		if v.packed, err = v.tx.jewelBatch(v.packedBatch); err != nil {
			return genetics.JewelPositions{}, err
		}
	}
	return unpack(v.packed[id%idsPerBatch*packedSize:]), nil
}

// Jewels returns a kitty's jewels, the best first. There are none unless [View.Covers] the kitty.
func (v *View) Jewels(k *kitty.Kitty) (jewels []Jewel, err error) {
	positions, err := v.Positions(k)
	for t, position := range positions.Value {
		if position > 0 {
			jewels = append(jewels, Jewel{Gene: k.Genes.Gene(genetics.Trait(t), genetics.Primary), Position: int(position)})
		}
	}
	if err != nil {
		return nil, err
	}
	return jewels, v.completeJewels(jewels)
}

// Heritage returns the jewels that a kitten of the two kitties inherits for whichever of their genes it shows: for each
// gene, the best that either of them or any ancestor has. The best comes first. They are known only if
// [View.Covers] both parents.
func (v *View) Heritage(matron, sire *kitty.Kitty) (jewels []Jewel, known bool, err error) {
	wanted := make([]bool, v.tx.extent.CountedTo+1)
	for _, parent := range []*kitty.Kitty{matron, sire} {
		if covered, err := v.Covers(parent); !covered {
			return nil, false, err
		}
		wanted[parent.ID] = true
	}
	var best [genetics.NumTraits][genetics.NumValues]uint16
	err = v.tx.eachAncestor(wanted, func(k *kitty.Kitty) error {
		positions, err := v.positions(k.ID)
		for t, position := range positions {
			known := &best[t][k.Genes.Quad(genetics.Trait(t))[genetics.Primary]]
			if position > 0 && (*known == 0 || position < *known) {
				*known = position
			}
		}
		return err
	})
	if err != nil {
		return nil, false, err
	}
	for g := range genetics.AllGenes() {
		if position := best[g.Trait()][g.Value()]; position > 0 {
			jewels = append(jewels, Jewel{Gene: g, Position: int(position)})
		}
	}
	return jewels, true, v.completeJewels(jewels)
}

// completeJewels gives each jewel its discoverer, and sorts them.
func (v *View) completeJewels(jewels []Jewel) error {
	for i, jewel := range jewels {
		ids, err := v.discoverersOf(jewel.Gene)
		if err != nil {
			return err
		} else if jewel.Position > len(ids) {
			return v.Explain(fmt.Errorf("the discoverers of %s: %w", jewel.Gene, sqlitefile.ErrDamaged))
		}
		jewels[i].Discoverer = ids[jewel.Position-1]
	}
	slices.SortStableFunc(jewels, func(a, b Jewel) int { return a.Position - b.Position })
	return nil
}
