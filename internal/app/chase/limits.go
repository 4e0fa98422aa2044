// This file says what a chase allows and what its advice rests on, for the gate that every call passes.

package chase

import (
	"cattery/genetics"
	"cattery/internal/app/session"
	"cattery/kitty"
)

// Limits are what the user asked of a chase, and where it stood at the last sync.
type Limits struct {
	Name             string
	Target           genetics.Target
	MaxPrice, Budget kitty.Optional[kitty.Wei]
	Spent            kitty.Wei

	Advised bool            // the chase itself advised the action, which is otherwise the user's own choice
	Moves   []kitty.Parents // the pairs that it advises to breed now
	Kitties session.Index   // those of the moves, and the matrons that carry its kittens

	Weighed map[kitty.ID]kitty.Wei // the highest price at which each listing of the moves is still advised
}

// LimitsFor returns the limits of the running chase that a breeding would count for, or with a nil sire, a purchase. It
// is nil if there is no such chase. It plans nothing.
func LimitsFor(reading *session.Reading, k, sire *kitty.Kitty) (*Limits, error) {
	f, err := readFacts(reading)
	if err != nil || len(f.books.chases) == 0 {
		return nil, err
	}
	next := f.Block() + 1
	c := f.books.chaseFor(next, reading.ChainNow, k.ID)
	adviser := c
	if sire != nil {
		for _, parent := range []*kitty.Kitty{k, sire} {
			if f.kitties[parent.ID] == nil {
				f.kitties[parent.ID] = parent
			}
		}
		c, adviser = f.chaseOf(next, reading.ChainNow, k.ID, sire.ID), f.books.chaseFor(next, reading.ChainNow, k.ID, sire.ID)
	}
	if c == nil || c.winner != 0 {
		return nil, nil
	}
	limits := f.limitsOf(c)
	limits.Advised = c == adviser
	return limits, nil
}

func (f *facts) limitsOf(c *savedChase) *Limits {
	r := c.request
	l := &Limits{
		Name: c.Name, Target: r.Plan.Target.Target, MaxPrice: r.Plan.MaxPrice, Budget: r.Budget, Spent: c.spent,
		Advised: true, Kitties: session.Index{}, Weighed: map[kitty.ID]kitty.Wei{},
	}
	for _, listed := range c.advice.Listings {
		if c.advice.takes(listed) {
			_, l.Weighed[listed.Kitty] = f.priceRange(listed)
		}
	}
	for _, pair := range c.advice.Now {
		if matron, sire := f.kitties[pair.Matron], f.kitties[pair.Sire]; matron != nil && sire != nil && f.winningBuy(c, pair) == nil {
			l.Moves = append(l.Moves, kitty.Parents{Matron: matron.ID, Sire: sire.ID})
			l.Kitties[matron.ID], l.Kitties[sire.ID] = matron, sire
		}
	}
	for i := range f.AtHome {
		if k := &f.AtHome[i]; f.carriesFor(c, k) {
			l.Kitties[k.ID] = k
		}
	}
	return l
}

// carriesFor reports whether a kitty is pregnant by a breeding that counts for a chase.
func (f *facts) carriesFor(c *savedChase, k *kitty.Kitty) bool {
	return k.Status.Known && k.Pregnant() &&
		f.chaseOf(max(f.Block(), c.StartBlock+1), f.ChainNow, k.ID, k.Status.Value.SiringWith) == c
}
