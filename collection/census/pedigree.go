// This file applies the game's rule for family jewels. For each cattribute:
//
//   - A kitty discovers it by showing it when no ancestor has a jewel for it.
//     Discoverers take the positions 1 to 500, in the order of their ids.
//   - Any other kitty that shows it takes the best position among its ancestors,
//     even across generations that did not show it.
//   - Kitties 1 to 100 have no jewels.

package census

import (
	"context"
	"slices"

	"cattery/genetics"
	"cattery/kitty"
)

// FirstIDWithJewels is the id after the founders, which have none.
const FirstIDWithJewels = 101

// noPosition is worse than the position of any jewel.
const noPosition = genetics.LastJewelPosition + 1

// discoverers holds, for each gene, its discoverers' ids in the order of their
// positions, which is also rising order.
type discoverers [genetics.NumTraits][genetics.NumValues][]kitty.ID

// A pedigree is some kitties together with all of their ancestors that the
// census has. Its slices are indexed by id, and a parent's id is always lower
// than its child's.
type pedigree struct {
	ids       []kitty.ID // of its kitties, rising
	parents   []kitty.Parents
	primaries [genetics.NumTraits][]primary
}

// A primary is the value of a kitty's primary gene in its low five bits, and
// above them its position for that gene. Two million kitties fit in 49 MB.
type primary uint16

func (p primary) value() uint8     { return uint8(p % genetics.NumValues) }
func (p primary) position() uint16 { return uint16(p / genetics.NumValues) }

func newPedigree(highest kitty.ID) *pedigree {
	p := &pedigree{ids: make([]kitty.ID, 0, highest), parents: make([]kitty.Parents, highest+1)}
	for t := range p.primaries {
		p.primaries[t] = make([]primary, highest+1)
	}
	return p
}

func (p *pedigree) add(k *kitty.Kitty) {
	p.ids, p.parents[k.ID] = append(p.ids, k.ID), k.Parents.Value
	for t := range genetics.Trait(genetics.NumTraits) {
		p.primaries[t][k.ID] = primary(k.Genes.Quad(t)[genetics.Primary])
	}
}

// positions returns a kitty's jewels, once giveJewels has run.
func (p *pedigree) positions(id kitty.ID) (positions genetics.JewelPositions) {
	for t := range positions {
		positions[t] = p.primaries[t][id].position()
	}
	return positions
}

// giveJewels works out the jewels of the kitties from id first on, and adds the
// discoverers among them to found, which holds all those with lower ids.
func (p *pedigree) giveJewels(ctx context.Context, first kitty.ID, found *discoverers) error {
	start, _ := slices.BinarySearch(p.ids, first)
	best := slices.Repeat([]uint16{noPosition}, len(p.parents)) // which stays for id 0 and for a parent that the census lacks
	for t := range genetics.Trait(genetics.NumTraits) {
		var shown genetics.ValueSet
		for _, id := range p.ids[start:] {
			shown |= 1 << p.primaries[t][id].value()
		}
		for value := range shown.All() {
			if err := ctx.Err(); err != nil {
				return err
			}
			if gene := t.Gene(value); gene.EarnsJewels() {
				found[t][value] = p.passDown(gene, first, found[t][value], best)
			}
		}
	}
	return nil
}

// passDown applies the rule for one gene in one pass from the oldest kitty to
// the newest, and returns the gene's discoverers. Invariant: for each id passed,
// best holds the best position of that kitty and its ancestors, or noPosition.
func (p *pedigree) passDown(gene genetics.Gene, first kitty.ID, found []kitty.ID, best []uint16) []kitty.ID {
	primaries := p.primaries[gene.Trait()]
	for _, id := range p.ids {
		position := min(best[p.parents[id].Matron], best[p.parents[id].Sire])
		if primaries[id].value() == gene.Value() {
			if position == noPosition && id >= max(first, FirstIDWithJewels) && len(found) < genetics.LastJewelPosition {
				found = append(found, id)
			}
			if index, discovered := slices.BinarySearch(found, id); discovered {
				position = uint16(index + 1)
			}
			if position != noPosition {
				primaries[id] += primary(position * genetics.NumValues)
			}
		}
		best[id] = position
	}
	return found
}
