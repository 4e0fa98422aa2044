// This file weighs what a chase has spent and will spend against its budget, and says what would help if that is short.

package chase

import (
	"context"
	"fmt"
	"math"
	"slices"

	"cattery/internal/app/advise"
	"cattery/internal/app/session"
	"cattery/internal/breeding/plan"
	"cattery/internal/count"
	"cattery/internal/display"
	"cattery/internal/hint"
	"cattery/kitty"
)

const (
	shortBelow = 0.8 // a budget with a lower chance is short
	worthAWord = 0.1 // a saving must add this much to the chance, which is well over the simulation's error
)

// A saving is one changed setting, and what each simulated chase then costs in ETH.
type saving struct {
	Field        hint.Field
	Value, Words string
	Costs        []float64
}

// chanceWithin returns the share of some simulated chases that finish within what is left of the budget.
func (c *savedChase) chanceWithin(costs []float64) float64 {
	const halfGwei = 0.5e-9 // so that rounding does not fail a chase that costs just the budget
	within := 0
	for _, cost := range costs {
		within += count.If(c.spent.Ether()+cost <= c.request.Budget.Value.Ether()+halfGwei)
	}
	return float64(within) / float64(max(len(costs), 1))
}

// isShort reports whether the figures show that the budget may well run out.
func (c *savedChase) isShort() bool {
	figures := c.advice.Figures
	return c.request.Budget.Known && figures != nil && len(figures.Costs) > 0 && c.chanceWithin(figures.Costs) < shortBelow
}

// trySavings simulates the chase with each setting that might make it cheaper.
func (f *facts) trySavings(ctx context.Context, reading *session.Reading, c *savedChase) error {
	var savings []saving
	try := func(s saving, changed advise.PlanRequest) error {
		p, err := advise.MakePlan(ctx, reading, changed)
		s.Costs = p.CostSamples
		savings = append(savings, s)
		return err
	}
	if r := f.planRequest(c); r.Pace != plan.Cheap {
		r.Pace = plan.Cheap
		if err := try(saving{Field: hint.Pace, Value: string(plan.Cheap), Words: "at the cheap pace"}, r); err != nil {
			return err
		}
	}
	if r := f.planRequest(c); !r.Market && f.MarketSync.Known {
		r.Market = true
		if err := try(saving{Field: hint.Market, Value: "1", Words: "with the market"}, r); err != nil {
			return err
		}
	}
	figures := c.advice.Figures
	figures.Savings, figures.TriedSavings, figures.SavingsMarket, c.unsaved = savings, true, f.marketNow(), true
	return nil
}

// helpForBudget says what would raise the chance of a budget that is short.
func (c *savedChase) helpForBudget() (help hint.Notes) {
	changed := func(label string, f hint.Field, value string) hint.Remedy {
		return hint.Remedy{Label: label, Command: "chase", Input: c.request.asked.With(f, value).Input}
	}
	figures := c.advice.Figures
	for _, s := range figures.Savings {
		if chance := c.chanceWithin(s.Costs); chance >= c.chanceWithin(figures.Costs)+worthAWord {
			help.Add("%s, the budget is %s; %s", s.Words, enoughIn(chance, figures.gasWords()),
				changed("change to that", s.Field, s.Value))
		}
	}
	costs := slices.Sorted(slices.Values(figures.Costs))
	ninth := costs[(9*len(costs)+9)/10-1]
	if math.IsInf(ninth, 1) {
		help.Add("no budget makes this chase sure, since over a tenth of the simulated chases never arrive")
		return help
	}
	// It is rounded up to two digits, which is all that is known of it.
	enough := c.spent.Ether() + ninth
	decimals := max(0, 1-int(math.Floor(math.Log10(enough))))
	scale := math.Pow10(decimals)
	budget := fmt.Sprintf("%.*f", decimals, math.Ceil(enough*scale-1e-6)/scale)
	help.Add("a budget of %s ETH would be enough nine times in ten, %s; %s", budget, figures.gasWords(),
		changed("raise it", hint.Budget, budget))
	return help
}

// weighBudget gives the chance of finishing within the budget, and marks the moves that would pass it.
func weighBudget(chase *Chase, c *savedChase, fee kitty.Optional[kitty.Wei]) {
	if !chase.Budget.Known {
		return
	}
	if !fee.Known {
		chase.Notes.Add("the budget cannot be weighed without the breeding fee: sync, or give %s", hint.Fee)
		return
	}
	if figures := c.advice.Figures; figures != nil && len(figures.Costs) > 0 {
		chase.BudgetChance = kitty.Known(c.chanceWithin(figures.Costs))
	}
	if c.isShort() {
		chase.BudgetHelp = c.helpForBudget()
	}
	total := chase.Spent
	for i := range chase.Now {
		m := &chase.Now[i]
		if !m.BuyOnly {
			total = total.Add(fee.Value)
		}
		for _, d := range m.Deals {
			total = total.Add(d.Price)
		}
		if total.Compare(chase.Budget.Value) <= 0 {
			continue
		}
		m.Warning = new(fmt.Sprintf("this would bring the chase %q to %s, over its budget of %s",
			chase.Name, display.Price(total), display.Ether(chase.Budget.Value)))
		if i == len(chase.Now)-1 {
			chase.Headline = hint.Textf("%s. Warning: %s", chase.Headline, *m.Warning)
		}
	}
}

// BudgetOutlook words BudgetChance, or is "" if that is unknown.
func (c Chase) BudgetOutlook() string {
	return display.IfKnown(c.BudgetChance, func(chance float64) string { return enoughIn(chance, c.Gas) })
}

func enoughIn(chance float64, gas string) string {
	return fmt.Sprintf("enough in %d%% of simulated chases, %s", int(100*chance), gas)
}
