// This file gives a plan's figures with their margins, and says which paces cannot be told apart by their cost.

package advise

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/dustin/go-humanize/english"

	"cattery/internal/breeding/plan"
	"cattery/internal/display"
	"cattery/internal/hint"
	"cattery/kitty"
)

// An Outlook is what the whole chase is expected to take at one pace.
type Outlook struct {
	Pace    plan.Pace                 `json:"pace"`
	Births  float64                   `json:"expected_births"`
	Cost    kitty.Optional[kitty.Wei] `json:"cost_wei"`
	Seconds float64                   `json:"seconds"`
	Margin  Margin                    `json:"margin"`
}

// A Margin says how far the chance of the simulation may have put each mean from the true one, 19 times in 20.
type Margin struct {
	Births  float64                   `json:"births"`
	Cost    kitty.Optional[kitty.Wei] `json:"cost_wei"`
	Seconds float64                   `json:"seconds"`
}

// BirthsText gives the births to the digits that are known.
func (o Outlook) BirthsText() string { return display.Estimate(o.Births, o.Margin.Births) }

// CostText gives the cost to the digits that are known.
func (o Outlook) CostText() string {
	if !o.Cost.Known {
		return "?"
	}
	return display.Estimate(o.Cost.Value.Ether(), o.Margin.Cost.Value.Ether()) + " ETH"
}

// TimeText gives the time to the digits that are known.
func (o Outlook) TimeText() string { return display.EstimatedSeconds(o.Seconds, o.Margin.Seconds) }

// String gives all three figures.
func (o Outlook) String() string {
	births := o.BirthsText() + " births"
	if births == "1 births" {
		births = "1 birth"
	}
	if o.Cost.Known {
		births += ", " + o.CostText()
	}
	return births + " and " + o.TimeText()
}

// A Spread describes the outcomes of the simulated chases.
type Spread[T float64 | kitty.Wei] struct {
	Mean   T `json:"mean"`
	Median T `json:"median"`
	P90    T `json:"p90"`
}

func (p *Plan) setFigures(made plan.Plan, asked Question) {
	p.Outlook, p.ExpectedBirths = p.outlook(made.Outlook), kitty.Known(made.Births.Mean)
	p.Births = &Spread[float64]{made.Births.Mean, made.Births.Median, made.Births.P90}
	p.Seconds = &Spread[float64]{made.Seconds.Mean, made.Seconds.Median, made.Seconds.P90}
	if p.Fee.Known {
		p.Cost = &Spread[kitty.Wei]{p.cost(made.Ether.Mean).Value, p.cost(made.Ether.Median).Value, p.cost(made.Ether.P90).Value}
	}
	for _, o := range made.Paces {
		p.Paces = append(p.Paces, p.outlook(o))
	}
	p.Ties = ties(made.Paces, made.Pace, asked)
	if made.Shopping != nil {
		p.Market = p.marketAdvice(made)
	}
	if made.Refused != nil {
		p.Notes.Add("it looked worthwhile to %s, but the simulated chases show no saving, so the plan does without",
			dealWords(dealsOf(made.Refused...)))
	}
}

func (p *Plan) outlook(o plan.Outlook) Outlook {
	margin := Margin{o.Births.Margin, p.cost(o.Ether.Margin), o.Seconds.Margin}
	return Outlook{o.Pace, o.Births.Mean, p.cost(o.Ether.Mean), o.Seconds.Mean, margin}
}

// ties says which paces are not known to cost more than a slower one, and points to the quickest of them.
func ties(paces []plan.Outlook, chosen plan.Pace, asked Question) (ties hint.Notes) {
	for len(paces) > 0 {
		n, names := 1, []string{string(paces[0].Pace)}
		for ; n < len(paces); n++ {
			more, within := paces[n].Cost().Over(paces[0].Cost())
			if more > within {
				break
			}
			names = append(names, string(paces[n].Pace))
		}
		tied := paces[:n]
		if paces = paces[n:]; n == 1 {
			continue
		}
		quickest := slices.MinFunc(tied, func(a, b plan.Outlook) int { return cmp.Compare(a.Seconds.Mean, b.Seconds.Mean) })
		same := "The paces " + english.WordSeries(names, "and") + " cost the same within the error"
		text := fmt.Sprintf("%s, and %s is the %s", same, quickest.Pace, english.PluralWord(n-1, "quicker", "quickest"))
		if more, within := quickest.Cost().Over(tied[0].Cost()); more < -within {
			text = fmt.Sprintf("Here %s is both cheaper and quicker than %s", quickest.Pace, tied[0].Pace)
		}
		// A gain in time counts only if the table shows it too.
		slower := func(o plan.Outlook) bool {
			more, within := o.Seconds.Over(quickest.Seconds)
			return more > max(within, quickest.Seconds.Margin)
		}
		switch {
		case !slices.ContainsFunc(tied, slower):
			ties.Add("%s, and take about as long.", same)
		case quickest.Pace == chosen:
			ties.Add("%s.", text)
		default:
			ties.Add("%s", asked.With(hint.Pace, string(quickest.Pace)).remedy(text))
		}
	}
	return ties
}

// CostLabel names the plan's costs, for the head of a column.
func (p *Plan) CostLabel() string {
	if p.WithGas {
		return "Cost with gas"
	}
	return "Cost before gas"
}

// FiguresNote says what the table of paces is, and how much longer an unlucky chase takes.
func (p *Plan) FiguresNote() string {
	limit := display.Rough(p.Births.P90) + " " + english.PluralWord(int(p.Births.P90), "birth", "")
	if p.Cost != nil {
		limit += ", " + display.Rough(p.Cost.P90.Ether()) + " ETH"
	}
	return fmt.Sprintf("These are averages of simulated chases that plan again after each birth, as you should, and ± is how "+
		"well each average is known. One chase varies far more: at this pace, nine in ten of the %s chases took "+
		"at most %s and %s.",
		display.Count(len(p.Samples)), limit, display.RoughSeconds(p.Seconds.P90))
}
