// This file says which pairs can be asked for, and in which orders.

package rank

import (
	"errors"
	"fmt"

	"cattery/genetics"
	"cattery/internal/breeding"
	"cattery/kitty"
)

// A Match says how a target's terms make up a pair's score.
type Match string

// The ways to match. The zero Match is MatchAll.
const (
	MatchAll   Match = "all"   // the chance that every term holds
	MatchAny   Match = "any"   // the chance that at least one does
	MatchCount Match = "count" // the expected number that do
)

// A Sort says which pairs come first.
type Sort string

// The orders. The zero Sort is ByChance.
const (
	ByChance Sort = "chance" // the highest Score
	ByCost   Sort = "cost"   // the lowest Cost
	ByTime   Sort = "time"   // the shortest Time
)

// MaxTop is the most pairs that one query may ask for.
const MaxTop = 100_000

// errNoFee is the error for ranking by cost without knowing the birth fee.
var errNoFee = errors.New("cannot sort by cost: the birth fee is not known")

// A Query says which pairs are wanted.
type Query struct {
	Target genetics.Target // with all its terms, whatever the Match
	Match  Match
	Sort   Sort
	Top    int // the most pairs to return

	// With keeps only the pairs with this kitty, which may be anybody's. It pairs
	// with the market only if it is the user's own.
	With *kitty.Kitty

	// Disjoint asks for the batch that uses no kitty twice and has the most successes:
	// for each birth, or if Sort says so, for the same ether or time spent on each pair.
	// It does not go with With.
	Disjoint bool

	// Deal, unless it is zero, keeps only the pairs that are a hire, or only those that are a purchase.
	Deal breeding.Deal

	Prices breeding.Prices
}

func (q *Query) check() error {
	switch {
	case q.Top < 0 || q.Top > MaxTop:
		return fmt.Errorf("cannot rank %d pairs: the most is %d", q.Top, MaxTop)
	case q.Sort == ByCost && !q.Prices.Fee.Known:
		return errNoFee
	case q.Sort != "" && q.Sort != ByChance && q.Sort != ByCost && q.Sort != ByTime:
		return fmt.Errorf("no order %q: the orders are chance, cost and time", q.Sort)
	}
	return nil
}

// goals returns the targets whose chances add up to a pair's score.
func (q *Query) goals() ([]genetics.Target, error) {
	switch q.Match {
	case "", MatchAll:
		return []genetics.Target{q.Target}, nil
	case MatchAny:
		target, err := q.Target.AnyByTrait()
		return []genetics.Target{target}, err
	case MatchCount:
		return q.Target.Terms()
	}
	return nil, fmt.Errorf("no match %q: the ways to match are all, any and count", q.Match)
}
