// This file says what the listings that a plan takes are worth, and which would be the next best.

package advise

import (
	"fmt"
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
		verdict := "which is a close call"
		if s.Without.Ether.Mean > made.Ether.Mean {
			verdict = "which saves about " + display.Ether(m.Saves.Value)
		}
		say("The plan is to %s, %s: without the market it would take %s.", dealWords(m.Deals), verdict, m.Without.words())
	}
	if len(s.RunnerUp) > 0 {
		m.RunnerUp = &RunnerUp{dealsOf(s.RunnerUp...), p.outlook(s.RunnerUpOutlook)}
		say("The runner-up is to %s, and takes %s in all.", dealWords(m.RunnerUp.Deals), m.RunnerUp.words())
	}
	return m
}

func (o *Outlook) words() string {
	births := display.Number(o.Births) + " births"
	if o.Cost.Known {
		births += ", " + display.Ether(o.Cost.Value)
	}
	return births + " and " + display.Seconds(o.Seconds)
}

func dealWords(deals []Deal) string {
	var words []string
	for _, d := range deals {
		words = append(words, fmt.Sprintf("%s %s for %s", d.Deal, d.Kitty, display.Price(d.Price)))
	}
	return strings.Join(words, " and ")
}
