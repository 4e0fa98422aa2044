// This file brings the figures up to date with the kitties: genes, jewels, litters and awards.

package census

import (
	"context"
	"errors"
	"slices"

	"cattery/genetics"
	"cattery/internal/progress"
	"cattery/kitty"
)

// idsPerStep is how many ids are counted in one transaction. It bounds the write-ahead log, and the work that an
// interruption loses. It is a variable for tests.
var idsPerStep kitty.ID = 1 << 17

// errOvertaken says that another process wrote to the file in the middle of a count.
var errOvertaken = errors.New("the count was overtaken")

// Count brings the figures up to date with the kitties and with the catalog's recipes. It counts only the new kitties,
// unless an older one has been added or changed.
func (db *DB) Count(ctx context.Context) error {
	for {
		if err := db.countOnce(ctx); !errors.Is(err, errOvertaken) {
			return err
		}
	}
}

func (db *DB) countOnce(ctx context.Context) error {
	if err := db.FollowCatalog(ctx); err != nil {
		return err
	}
	var (
		family   *pedigree
		found    *discoverers
		extent   Extent
		revision int64
	)
	err := db.read(ctx, func(t *tx) (err error) {
		if extent, revision = t.extent, t.revision; extent.CountedTo == extent.HighestID {
			return nil
		}
		progress.Report(ctx, "counting", extent.CountedTo, extent.HighestID)
		if found, err = t.discoverers(); err != nil {
			return err
		}
		family, err = t.pedigreeOfUncounted()
		return err
	})
	if err != nil || family == nil {
		return err
	}
	if err := family.giveJewels(ctx, extent.CountedTo+1, found); err != nil {
		return err
	}
	for done := extent.CountedTo; done < extent.HighestID; revision++ {
		first, last := done+1, min(done+idsPerStep, extent.HighestID)
		err := db.write(ctx, func(t *tx) error {
			if t.revision != revision {
				return errOvertaken
			}
			if err := t.saveJewels(family, found, first, last); err != nil {
				return err
			}
			return t.countKitties(db.catalog, found, first, last)
		})
		if err != nil {
			return err
		}
		done = last
		progress.Report(ctx, "counting", done, extent.HighestID)
	}
	return nil
}

// pedigreeOfUncounted loads the kitties that are still to be counted, and their ancestors.
func (t *tx) pedigreeOfUncounted() (*pedigree, error) {
	family, isParent := newPedigree(t.extent.HighestID), make([]bool, t.extent.HighestID+1)
	add := func(k *kitty.Kitty) error {
		family.add(k)
		isParent[k.Parents.Value.Matron], isParent[k.Parents.Value.Sire] = true, true
		return nil
	}
	if err := t.each(t.extent.CountedTo+1, t.extent.HighestID, add); err != nil {
		return nil, err
	}
	err := t.eachAncestor(isParent[:t.extent.CountedTo+1], add)
	slices.Sort(family.ids)
	return family, err
}

// countKitties adds the ids from first to last to the counts of genes, to the litters and to the awards.
func (t *tx) countKitties(catalog *genetics.Catalog, found *discoverers, first, last kitty.ID) error {
	genes, _, err := t.genes(catalog)
	if err != nil {
		return err
	}
	recipes, current, err := t.recipes(catalog)
	if err != nil {
		return err
	}
	if !current {
		return errOvertaken
	}
	children := litters{}
	err = t.each(first, last, func(k *kitty.Kitty) error {
		countGenes(genes, k.Genes)
		children.add(k)
		return t.award(recipes, k)
	})
	if err != nil {
		return err
	}
	for g := range genetics.AllGenes() {
		genes[g.Trait()][g.Value()].Discoverers, _ = slices.BinarySearch(found[g.Trait()][g.Value()], last+1)
	}
	t.extent.CountedTo = last
	return errors.Join(t.saveGenes(catalog, genes), t.saveRecipes(recipes), t.saveLitters(children))
}

// forgetCounts clears the figures, so that the next count starts from the first kitty. Jewels and numbers depend on all
// the kitties before, so they cannot be mended in the middle.
func (t *tx) forgetCounts() error {
	t.extent.CountedTo = 0
	return t.Exec(`DELETE FROM discovery; DELETE FROM jewel; DELETE FROM litter; DELETE FROM award;
		UPDATE recipe SET born = 0, last_id = 0;
		UPDATE gene SET shown = 0, carried = 0, purebred = 0, discoverers = 0`)
}

// FollowCatalog stores the catalog's names, and counts the recipes that are new or changed in it. It writes only if
// there are any.
func (db *DB) FollowCatalog(ctx context.Context) error {
	current := false
	err := db.View(ctx, func(v *View) (err error) {
		_, current, err = v.Tally()
		return err
	})
	if err != nil || current {
		return err
	}
	return db.write(ctx, func(t *tx) error {
		genes, _, err := t.genes(db.catalog)
		if err != nil {
			return err
		}
		if err := t.saveGenes(db.catalog, genes); err != nil {
			return err
		}
		return t.replaceChangedRecipes(db.catalog)
	})
}
