// This file says what is notable about a kitty, and what may be, for the marks on lists and for filters.

package session

import (
	"cmp"
	"context"
	"errors"

	"cattery/collection"
	"cattery/genetics"
	"cattery/internal/appraisal"
	"cattery/internal/hint"
	"cattery/kitty"
	"cattery/kitty/filter"
)

// Finder returns the finder of kitties' merits and features by this reading's catalog and census.
func (r *Reading) Finder() *appraisal.Finder {
	if r.finder == nil {
		r.finder = appraisal.NewFinder(r.Catalog, r.Census)
	}
	return r.finder
}

// Marks words what is notable about a kitty. It fails as [Reading.Standing] does.
func (r *Reading) Marks(k *kitty.Kitty) (marks []string) {
	features, err := r.Finder().Marks(k)
	r.failure = cmp.Or(r.failure, err)
	for _, f := range features {
		marks = append(marks, f.Label(r.Catalog))
	}
	return marks
}

// Doubts returns the ways in which a kitty may be notable that the record does not settle. It asks no node.
func (r *Reading) Doubts(k *kitty.Kitty) (appraisal.Doubts, error) {
	return r.Finder().Doubts(k, r.genesOnRecord)
}

// genesOnRecord is a look-up of one kitty's genes alone, which is quick enough to repeat for every parent of a collection.
func (r *Reading) genesOnRecord(id kitty.ID) (genes kitty.Optional[genetics.Genome], err error) {
	if r.Census != nil {
		if k, err := r.Census.Kitty(id); k.Known || err != nil {
			return kitty.Known(k.Value.Genes), err
		}
	}
	k, err := r.Collection.Kitty(id)
	if errors.Is(err, collection.ErrNotFound) {
		return genes, nil
	}
	return kitty.Known(k.Genes), err
}

// SettleDoubts says what would settle whether a kitty discovered a jewel, or was born in time for a fancy.
func (f *Facts) SettleDoubts() hint.Text {
	switch {
	case f.Sample && !f.HasCensus():
		return hint.Textf("for real kitties a census would settle that")
	case !f.HasCensus():
		return hint.Textf("a census of the whole game would settle that; %s", hint.TakeCensus)
	case f.censusExtent.Complete():
		return hint.Textf("a sync settles that for a new kitten, but where a recipe's dates are unsure only the game's site can")
	}
	return hint.Textf("a complete census would settle that; %s", hint.FinishCensus)
}

// judgeFor returns what a filter needs to know of kitties beyond their records. Its functions fail as
// [Reading.Standing] does.
func (r *Reading) judgeFor(f filter.Filter) (judge filter.Judge, err error) {
	judge.Jewels = r.jewelPositions
	judge.Discoveries = func(k *kitty.Kitty) (positions genetics.JewelPositions) {
		if r.Census != nil && r.failure == nil {
			positions, r.failure = r.Census.Discoveries(k)
		}
		return positions
	}
	judge.Notable = func(k *kitty.Kitty) bool {
		merits, err := r.Finder().Merits(k)
		r.failure = cmp.Or(r.failure, err)
		return merits.Notable()
	}
	judge.MayBeNotable = func(k *kitty.Kitty) bool {
		if judge.Notable(k) {
			return false
		} else if k.Relation != kitty.Own && !r.censusExtent.Complete() {
			return true // it would take long to look up the parents of a whole market, and few are on record
		}
		doubts, err := r.Doubts(k)
		r.failure = cmp.Or(r.failure, err)
		return doubts.Any()
	}
	if f.AsksForSpare() {
		judge.Spare, err = r.findSpare()
	}
	return judge, err
}

// A SpareFinder returns the ids of the user's spare kitties, in rising order.
type SpareFinder func(context.Context, *Reading) ([]kitty.ID, error)
