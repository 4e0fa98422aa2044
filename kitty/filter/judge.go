// This file has what a filter must be told of kitties beyond their records, and the terms that rest on an appraisal.

package filter

import (
	"slices"

	"cattery/genetics"
	"cattery/kitty"
)

// A Judge tells what takes a census or an appraisal to know. All its functions must be set.
type Judge struct {
	Jewels       func(*kitty.Kitty) kitty.Optional[genetics.JewelPositions] // inherited or not
	Discoveries  func(*kitty.Kitty) genetics.JewelPositions                 // the jewels that it discovered itself
	Notable      func(*kitty.Kitty) bool
	MayBeNotable func(*kitty.Kitty) bool // although it is not known to be
	Spare        []kitty.ID              // in rising order; it is needed only if [Filter.AsksForSpare]
}

// WithJudge returns the filter with a judge. Without one, no kitty has jewels, or is notable or spare.
func (f Filter) WithJudge(judge Judge) Filter {
	context := *f.given()
	context.judge, f.context = &judge, &context
	return f
}

func readNotable(*genetics.Catalog, string, string) (criterion, error) {
	return criterion{
		holds: func(k *kitty.Kitty, given *filterContext) bool { return given.judge != nil && given.judge.Notable(k) },
		unknown: func(k *kitty.Kitty, given *filterContext) bool {
			return given.judge == nil || given.judge.MayBeNotable(k)
		},
		ofAwards: true,
	}, nil
}

func readSpare(*genetics.Catalog, string, string) (criterion, error) {
	return criterion{holds: func(k *kitty.Kitty, given *filterContext) (spare bool) {
		if given.judge != nil {
			_, spare = slices.BinarySearch(given.judge.Spare, k.ID)
		}
		return spare
	}}, nil
}
