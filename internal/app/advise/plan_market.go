// This file says what the listings that a plan takes are worth, and which would be the next best.

package advise

import (
	"fmt"
	"math"
	"strings"

	"cattery/internal/breeding/plan"
	"cattery/internal/display"
	"cattery/kitty"
)

// MarketAdvice sets the listings that a plan takes against the alternatives.
type MarketAdvice struct {
	Deals    []Deal                    `json:"deals"`
	Without  *Outlook                  `json:"without"`   // with no listing at all; null if the target is then out of reach
	Saves    kitty.Optional[kitty.Wei] `json:"saves_wei"` // against Without; 0 if the simulated chases show no saving
	RunnerUp *RunnerUp                 `json:"runner_up"`

	Sentences []string `json:"-"` // all of this in words
}

// A RunnerUp is the best listings if the first choice is not to be had.
type RunnerUp struct {
	Deals []Deal `json:"deals"`
	Outlook
}

func (p *Plan) marketAdvice(made plan.Plan) *MarketAdvice {
	s := made.Shopping
	m := &MarketAdvice{Deals: dealsOf(s.Deals...)}
	say := func(format string, args ...any) { m.Sentences = append(m.Sentences, fmt.Sprintf(format, args...)) }
	if s.Without == nil {
		say("The plan is to %s. Without the market the target is out of reach.", dealWords(m.Deals))
	} else {
		m.Without, m.Saves = new(p.outlook(*s.Without)), p.cost(max(0, s.Without.Ether.Mean-made.Ether.Mean))
		verdict := "whose saving is too small to be sure of"
		if saves, within := s.Without.Cost().Over(made.Cost()); saves > within && m.Saves.Known {
			verdict = "which saves " + display.Estimate(saves, within) + " ETH"
		} else if made.SurerThan(s.Without) {
			verdict = "which makes the chase surer"
		}
		say("The plan is to %s, %s: without the market it would take %s%s.", dealWords(m.Deals), verdict, m.Without,
			unfinished(s.Without))
	}
	if len(s.RunnerUp) > 0 {
		m.RunnerUp = &RunnerUp{dealsOf(s.RunnerUp...), p.outlook(s.RunnerUpOutlook)}
		verdict := ""
		if more, within := s.RunnerUpOutlook.Cost().Over(made.Cost()); math.Abs(more) <= within {
			verdict = ", which costs the same within the error"
		}
		say("The runner-up is to %s%s: it takes %s in all%s.", dealWords(m.RunnerUp.Deals), verdict, m.RunnerUp.Outlook,
			unfinished(&s.RunnerUpOutlook))
	}
	return m
}

func unfinished(o *plan.Outlook) string {
	if o.Unfinished == 0 {
		return ""
	}
	return ", or more, since some such chases did not finish"
}

func dealWords(deals []Deal) string {
	var words []string
	for _, d := range deals {
		words = append(words, fmt.Sprintf("%s %s for %s", d.Deal, d.Kitty, display.Price(d.Price)))
	}
	return strings.Join(words, " and ")
}
