// This file gives one kitty's estimate by a model, with what makes it and the sales that are most like it.

package appraisal

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"cattery/genetics"
	"cattery/kitty"
)

// An Estimate is what a kitty would sell for, to two figures. Eight sales in ten lie from Low to High.
type Estimate struct {
	Price, Low, High kitty.Wei
	Plain            kitty.Wei // the price of a kitty with no merit
	Factors          []Factor  // what Plain is multiplied by, the largest first
}

// A Factor is one thing that makes a price.
type Factor struct {
	Label string  `json:"label"`
	Times float64 `json:"times"`
}

// A Gap is why there is no estimate.
type Gap int

// The gaps. Those up to NoGildedSold are of kitties that can be worth a hundred times an ordinary one, or far more.
const (
	NoGap           Gap = iota
	NoExclusiveSold     // of the same name
	EditionUnpriced     // no sale says whether its kitty was a special edition or a shiny fancy
	NoFounderSold
	NoDiamondSold
	NoGildedSold
	FewSales
	NoPurrstigeSold
	UnknownGeneration
	UnsureOfAward
)

// DeservesALook reports whether the kitty is too rare for any figure but that of somebody who knows the market.
func (g Gap) DeservesALook() bool { return g != NoGap && g <= NoGildedSold }

func (m *Model) gap(merits Merits) Gap {
	noneSold := func(like func(Merits) bool) bool {
		return like(merits) && !slices.ContainsFunc(m.sales, func(s Sale) bool { return like(s.Merits) })
	}
	gap := NoGap
	switch {
	case merits.Exclusive != "" && noneSold(func(o Merits) bool { return o.Exclusive == merits.Exclusive }):
		gap = NoExclusiveSold
	case merits.Edition.Kind != "":
		gap = EditionUnpriced
	case noneSold(Merits.Founder):
		gap = NoFounderSold
	case noneSold(func(o Merits) bool { return o.Jewel == genetics.Diamond }):
		gap = NoDiamondSold
	case noneSold(func(o Merits) bool { return o.Jewel == genetics.Gilded }):
		gap = NoGildedSold
	case m.coefficients == nil:
		gap = FewSales
	case merits.UnknownGeneration:
		gap = UnknownGeneration
	case merits.UnsureOfAward:
		gap = UnsureOfAward
	case noneSold(func(o Merits) bool { return o.Purrstige != nil }):
		gap = NoPurrstigeSold
	}
	return gap
}

// A kitty that has been sold before tends to miss the model in the same way again. So its estimate moves by ownShare of
// that miss, of which no more than mostOwnMiss counts.
const ownShare, mostOwnMiss = 0.5, 1.5

// stepDoubt is how far eight steps in ten are taken to lie from their starts, as a logarithm. It widens the range of a
// kitty whose steps few sales have.
const stepDoubt = 0.9

// premiums returns a kitty's premiums, and for each the square of how far it may be off for want of sales.
func (m *Model) premiums(merits Merits) (p, doubts premiums) {
	for _, climbed := range merits.steps() {
		c := coefficient{value: climbed.start}
		if column := m.columns[climbed]; column != 0 {
			c = m.coefficients[column]
		}
		p[climbed.ladder] += c.value
		doubts[climbed.ladder] += stepDoubt * stepDoubt / (1 + c.support)
	}
	return p, doubts
}

// Estimate returns what the kitty with an id and some merits would sell for, or why that cannot be said.
func (m *Model) Estimate(id kitty.ID, merits Merits) (Estimate, Gap) {
	if gap := m.gap(merits); gap != NoGap {
		return Estimate{}, gap
	}
	logPrice, doubt := m.coefficients[0].value, 0.0
	e := Estimate{Plain: rounded(logPrice), Factors: []Factor{}}
	multiply := func(label string, logFactor float64) {
		logPrice += logFactor
		if times := twoFigures(math.Exp(logFactor)); times != 1 {
			e.Factors = append(e.Factors, Factor{label, times})
		}
	}
	p, doubts := m.premiums(merits)
	for ladder, share := range p.shares() {
		if doubt += share * share * doubts[ladder]; p[ladder] != 0 {
			multiply(merits.label(Ladder(ladder)), share*p[ladder])
		}
	}
	slices.SortStableFunc(e.Factors, func(a, b Factor) int { return cmp.Compare(b.Times, a.Times) })
	multiply("its own last sale", ownShare*min(max(m.lastMiss[id], -mostOwnMiss), mostOwnMiss))
	s := m.spreads[merits.Notable()]
	e.Price = rounded(logPrice)
	e.Low, e.High = rounded(logPrice-math.Sqrt(s.below*s.below+doubt)), rounded(logPrice+math.Sqrt(s.above*s.above+doubt))
	return e, NoGap
}

func twoFigures(v float64) float64 {
	v, _ = strconv.ParseFloat(strconv.FormatFloat(v, 'e', 1, 64), 64)
	return v
}

// rounded returns the amount whose ether have some logarithm, to two figures.
func rounded(logEther float64) kitty.Wei {
	return kitty.WeiFromEther(1).Times(math.Exp(logEther)).TwoFigures()
}

// Like returns the sales, the newest first, of the kitties that share what counts for most in a kitty's price, and words
// that. A kitty that is not notable is like every other such.
func (m *Model) Like(merits Merits) (like []Sale, label string) {
	alike, label := func(other Merits) bool { return !other.Notable() }, "no notable feature"
	if merits.Notable() {
		p, _ := m.premiums(merits)
		for ladder := range p {
			if !merits.notableOn(Ladder(ladder)) {
				p[ladder] = math.Inf(-1)
			}
		}
		lead := p.lead()
		height, name := merits.heights()[lead], merits.names()[lead]
		alike = func(other Merits) bool { return other.heights()[lead] == height && other.names()[lead] == name }
		label = merits.label(lead)
	}
	return slices.DeleteFunc(slices.Clone(m.sales), func(s Sale) bool { return !alike(s.Merits) }), label
}

// Nearest returns at most n sales: those of the kitty itself, and then those whose kitties differ least from it in what
// makes the price. Of equals the newest comes first.
func (m *Model) Nearest(id kitty.ID, merits Merits, n int) []Sale {
	const leastDifference = 0.01 // so that equal merits come before those that only have equal premiums
	own, _ := m.premiums(merits)
	distances := map[Merits]float64{}
	distance := func(s Sale) float64 {
		if s.Kitty == id {
			return -1
		}
		d, known := distances[s.Merits]
		if known {
			return d
		}
		p, _ := m.premiums(s.Merits)
		for ladder := range p {
			if name, other := merits.names()[ladder], s.Merits.names()[ladder]; name != other && name != "" && other != "" {
				d++ // another fancy is another thing, whatever it costs
			}
			if merits.heights()[ladder] != s.Merits.heights()[ladder] {
				d += leastDifference
			}
			d += math.Abs(own[ladder] - p[ladder])
		}
		distances[s.Merits] = d
		return d
	}
	nearest := slices.Clone(m.sales)
	slices.SortStableFunc(nearest, func(a, b Sale) int { return cmp.Compare(distance(a), distance(b)) })
	return nearest[:min(n, len(nearest))]
}

// A Verdict says how a price stands to an estimate's range.
type Verdict string

// The verdicts.
const (
	Cheap Verdict = "cheap"
	Fair  Verdict = "fair"
	Dear  Verdict = "dear"
)

// Judge returns the verdict on a price.
func (e Estimate) Judge(price kitty.Wei) Verdict {
	switch {
	case price.Compare(e.Low) < 0:
		return Cheap
	case price.Compare(e.High) > 0:
		return Dear
	}
	return Fair
}
