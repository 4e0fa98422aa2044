// This file says who discovered a cattribute, how sure that is, and who descends from a discoverer.

package census

import (
	"database/sql"
	"encoding/json"
	"fmt"
	"slices"

	"cattery/genetics"
	"cattery/internal/sqlitefile"
	"cattery/kitty"
)

// discoverersOf returns a gene's discoverers in the order of their positions, which is also rising order.
func (v *View) discoverersOf(g genetics.Gene) ([]kitty.ID, error) {
	ids := &v.discoverers[g.Trait()][g.Value()]
	if *ids != nil || !g.EarnsJewels() {
		return *ids, nil
	}
	// One list takes far less time to hand to Go than 500 rows.
	const query = "SELECT json_group_array(kitty_id) FROM discovery WHERE trait = ? AND value = ?"
	err := v.tx.EachPrepared(query, func(rows *sql.Rows) error {
		var list []byte
		if rows.Scan(&list) != nil || json.Unmarshal(list, ids) != nil {
			return fmt.Errorf("the discoverers of %s: %w", g, sqlitefile.ErrDamaged)
		}
		return nil
	}, g.Trait(), g.Value())
	slices.Sort(*ids)
	return *ids, err
}

// Discoveries returns the jewels that a kitty discovered itself. There are none unless [View.Covers] the kitty.
func (v *View) Discoveries(k *kitty.Kitty) (positions genetics.JewelPositions, err error) {
	for t := range genetics.Trait(genetics.NumTraits) {
		ids, err := v.discoverersOf(k.Genes.Gene(t, genetics.Primary))
		if err != nil {
			return positions, err
		}
		if len(ids) == 0 || k.ID > ids[len(ids)-1] {
			continue // as most kitties are newer than the last discoverer
		}
		if i, found := slices.BinarySearch(ids, k.ID); found {
			positions[t] = uint16(i + 1)
		}
	}
	if positions == (genetics.JewelPositions{}) {
		return positions, nil
	}
	if covered, err := v.Covers(k); !covered {
		return genetics.JewelPositions{}, err
	}
	return positions, nil
}

// WholeTo returns the id up to which the census is known to lack no kitty, and has counted them all. Jewels depend only
// on the kitties before, so up to there they are those of a complete census.
func (e Extent) WholeTo() kitty.ID {
	if e.Kitties == int(e.HighestID) {
		return e.CountedTo
	}
	return min(e.ReadTo, e.CountedTo)
}

// SettlesDiscovery reports whether a complete census could not make a kitty the discoverer of a cattribute that it shows,
// unless this one does too. Beyond [Extent.WholeTo], a missing ancestor can pass an heir off as a discoverer, who then
// takes the position of a true one. So there it is no proof that a kitty has no jewel.
func (v *View) SettlesDiscovery(k *kitty.Kitty, shown genetics.Gene) (bool, error) {
	whole := v.tx.extent.WholeTo()
	ids, err := v.discoverersOf(shown)
	if err != nil {
		return false, err
	}
	if len(ids) == genetics.LastJewelPosition && ids[len(ids)-1] <= whole && k.ID > ids[len(ids)-1] {
		return true, nil
	}
	positions, err := v.Positions(k)
	return positions.Known && (k.ID <= whole || positions.Value[shown.Trait()] > 0), err
}

// Heirs marks, by id, the discoverers of some genes and all their descendants. No kitten of theirs can discover all of
// those genes. The mark for genes[i] is bit i mod 64. The slice ends at the highest id that has been counted.
func (v *View) Heirs(genes []genetics.Gene) ([]uint64, error) {
	last := v.tx.extent.CountedTo
	heirs, first := make([]uint64, last+1), last+1
	for i, g := range genes {
		ids, err := v.discoverersOf(g)
		if err != nil {
			return nil, err
		}
		for _, id := range ids {
			heirs[min(id, last)] |= 1 << (i % 64)
			first = min(first, id)
		}
	}
	return heirs, v.tx.each(first, last, func(k *kitty.Kitty) error {
		heirs[k.ID] |= heirs[k.Parents.Value.Matron] | heirs[k.Parents.Value.Sire]
		return nil
	})
}

// Line returns a shortest line of descent from an ancestor down to a kitty, with both of them, or nil if there is none.
func (v *View) Line(ancestor, descendant kitty.ID) ([]kitty.ID, error) {
	childOf := map[kitty.ID]kitty.ID{descendant: 0}
	for level := []kitty.ID{descendant}; len(level) > 0; {
		if _, reached := childOf[ancestor]; reached {
			break
		}
		var parents []kitty.ID
		err := v.EachOf(level, func(k *kitty.Kitty) error {
			for _, parent := range []kitty.ID{k.Parents.Value.Matron, k.Parents.Value.Sire} {
				// A kitty that is older than the ancestor cannot descend from it.
				if _, seen := childOf[parent]; !seen && parent >= ancestor {
					childOf[parent], parents = k.ID, append(parents, parent)
				}
			}
			return nil
		})
		if err != nil {
			return nil, err
		}
		level = parents
	}
	var line []kitty.ID
	if _, reached := childOf[ancestor]; reached {
		for id := ancestor; id != 0; id = childOf[id] {
			line = append(line, id)
		}
	}
	return line, nil
}
