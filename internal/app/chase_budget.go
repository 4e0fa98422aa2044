// This file puts breedings and spending down to their chases, and weighs them against a budget.

package app

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"time"

	"cattery"
	"cattery/collection"
	"cattery/internal/display"
	"cattery/internal/hint"
)

// chaseBooks is what it takes to say which chase a breeding was for.
type chaseBooks struct {
	chases  []*savedChase
	advised []collection.AdvisedPair
}

func (a *App) chaseBooks(v *collection.View) (b chaseBooks, err error) {
	chases, err := v.Chases()
	if err != nil || len(chases) == 0 {
		return b, err
	}
	for _, stored := range chases {
		c := &savedChase{Chase: stored}
		c.request, c.broken = a.ParseChase(settingsOf(stored))
		b.chases = append(b.chases, c)
	}
	b.advised, err = v.AdvisedPairs()
	return b, err
}

// adviser returns the chase that last advised all of the kitties as one pair before a block, or 0.
func (b *chaseBooks) adviser(block uint64, kitties ...cattery.ID) int64 {
	for _, p := range slices.Backward(b.advised) {
		outside := func(id cattery.ID) bool { return id != p.Parents.Matron && id != p.Parents.Sire }
		if p.Block < block && !slices.ContainsFunc(kitties, outside) {
			return p.Chase
		}
	}
	return 0
}

// chaseOf returns the chase that a breeding counts for, or 0. That is the one
// that advised the pair. If none did, it is the oldest that was running at the
// time, and whose whole target the pair can give.
func (f *chaseFacts) chaseOf(pair cattery.Parents, block uint64, at time.Time) int64 {
	adviser, matron, sire := f.books.adviser(block, pair.Matron, pair.Sire), f.kitties[pair.Matron], f.kitties[pair.Sire]
	for _, c := range f.books.chases {
		if c.ID == adviser && c.wasRunning(block, at) {
			return c.ID
		}
	}
	ended := slices.ContainsFunc(f.books.chases, func(c *savedChase) bool { return c.ID == adviser })
	if adviser != 0 && !ended || matron == nil || sire == nil {
		return 0 // The chase that advised it was removed, or nothing is known of the pair.
	}
	for _, c := range f.books.chases {
		if c.wasRunning(block, at) && !at.Before(c.Saved) && c.request.Plan.Target.Chance(matron.Genes, sire.Genes).Float64() > 0 {
			return c.ID
		}
	}
	return 0
}

// wasRunning reports whether a block lies between the chase's start and its
// success. For a chase that is older than every sync, the time decides.
func (c *savedChase) wasRunning(block uint64, at time.Time) bool {
	began := block > c.StartBlock && (c.StartBlock > 0 || !at.Before(c.Saved))
	return began && (!c.ReachedBlock.Known || block <= c.ReachedBlock.Value)
}

// tally counts each chase's births and spending.
func (f *chaseFacts) tally() {
	for _, c := range f.books.chases {
		missing := f.advisedBirths(c) - c.births
		if missing > 0 {
			c.births, c.estimated = c.births+missing, true
			c.spent = c.spent.Add(f.fee(c).Value.Times(float64(missing)))
		}
	}
}

// fee is what a breeding will be charged, or failing that what the user said.
func (f *chaseFacts) fee(c *savedChase) cattery.Optional[cattery.Wei] {
	return cmp.Or(f.stock.prices.Fee, c.request.Plan.Fee)
}

// advisedBirths counts the kittens and pregnancies of the pairs that the chase
// advised. It stands in for the books where they have gaps.
func (f *chaseFacts) advisedBirths(c *savedChase) (births int) {
	advised := func(matron, sire cattery.ID) bool { return f.books.adviser(math.MaxUint64, matron, sire) == c.ID }
	for k := range f.everOwned {
		births += count(c.isOlderThan(k) && advised(k.Parents.Value.Matron, k.Parents.Value.Sire))
		births += count(k.Relation == cattery.Own && pregnant(k) && advised(k.ID, k.Status.Value.SiringWith))
	}
	return births
}

// weighBudget gives the chance of finishing within the budget, from the costs
// of the simulated chases, and marks the moves that would pass it.
func (c *Chase) weighBudget(costs []float64, fee cattery.Optional[cattery.Wei]) {
	if !c.Budget.Known {
		return
	}
	if !fee.Known {
		c.Notes.add("the budget cannot be weighed without the breeding fee: sync, or give %s", hint.Fee)
		return
	}
	const halfGwei = 0.5e-9 // so that rounding does not fail a chase that costs just the budget
	within := 0
	for _, cost := range costs {
		within += count(c.Spent.Ether()+cost <= c.Budget.Value.Ether()+halfGwei)
	}
	c.BudgetChance = cattery.Optional[float64]{Value: float64(within) / float64(max(len(costs), 1)), Known: len(costs) > 0}
	total := c.Spent
	for i := range c.Now {
		m := &c.Now[i]
		total = total.Add(fee.Value)
		for _, d := range m.Deals {
			total = total.Add(d.Price)
		}
		if total.Compare(c.Budget.Value) <= 0 {
			continue
		}
		m.Warning = new(overBudget(c.Name, total, c.Budget.Value))
		if i == len(c.Now)-1 {
			c.Headline = hint.Textf("%s. Warning: %s", c.Headline, *m.Warning)
		}
	}
}

// BudgetOutlook words BudgetChance, or is "" if that is unknown.
func (c Chase) BudgetOutlook() string {
	if !c.BudgetChance.Known {
		return ""
	}
	return fmt.Sprintf("enough in %d%% of simulated chases", int(100*c.BudgetChance.Value))
}

func overBudget(name string, total, budget cattery.Wei) string {
	return fmt.Sprintf("this would bring the chase %q to %s, over its budget of %s",
		name, display.Ether(total), display.Ether(budget))
}
