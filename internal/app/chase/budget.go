// This file weighs what a chase has spent and will spend against its budget.

package chase

import (
	"fmt"

	"cattery/internal/count"
	"cattery/internal/display"
	"cattery/internal/hint"
	"cattery/kitty"
)

// weighBudget gives the chance of finishing within the budget, from the costs
// of the simulated chases, and marks the moves that would pass it.
func (c *Chase) weighBudget(costs []float64, fee kitty.Optional[kitty.Wei]) {
	if !c.Budget.Known {
		return
	}
	if !fee.Known {
		c.Notes.Add("the budget cannot be weighed without the breeding fee: sync, or give %s", hint.Fee)
		return
	}
	const halfGwei = 0.5e-9 // so that rounding does not fail a chase that costs just the budget
	within := 0
	for _, cost := range costs {
		within += count.If(c.Spent.Ether()+cost <= c.Budget.Value.Ether()+halfGwei)
	}
	c.BudgetChance = kitty.Optional[float64]{Value: float64(within) / float64(max(len(costs), 1)), Known: len(costs) > 0}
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
		m.Warning = new(fmt.Sprintf("this would bring the chase %q to %s, over its budget of %s",
			c.Name, display.Price(total), display.Ether(c.Budget.Value)))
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
