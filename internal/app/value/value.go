// This file says what is notable about a kitty or the whole collection, and what others ask for the like.

package value

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"

	"cattery/collection"
	"cattery/internal/app/session"
	"cattery/internal/appraisal"
	"cattery/internal/count"
	"cattery/internal/display"
	"cattery/internal/hint"
	"cattery/internal/nullable"
	"cattery/kitty"
)

// An Appraisal is one kitty's features, and the range of asking prices that follows from them.
type Appraisal struct {
	Kitty *kitty.Kitty `json:"-"`
	ID    *kitty.ID    `json:"id"` // null for a bare genome
	PriceRange
	Basis    *string   `json:"basis"`    // the label of the feature that gave the range
	Features []Feature `json:"features"` // the scarcest first
}

func (ap appraiser) appraisalOf(k *kitty.Kitty, features []appraisal.Feature, m *appraisal.Market) (Appraisal, error) {
	estimate := m.Estimate(features)
	described, err := ap.describe(k, features, m)
	result := Appraisal{k, nullable.Of(k.ID), priceRange(estimate.Value.Range, estimate.Known), nil, described}
	if estimate.Known {
		result.Basis = new(featureLabel(ap.Reading, estimate.Value.Basis))
	}
	return result, err
}

// Notable returns the labels of the notable features.
func (a Appraisal) Notable() (labels []string) {
	for _, f := range a.Features {
		if f.Notable && f.Number != nil && f.Kind != appraisal.Jewel {
			labels = append(labels, f.Label+" "+f.Detail())
		} else if f.Notable && f.Kind != appraisal.LowNumber {
			labels = append(labels, f.Label)
		}
	}
	return labels
}

// A Valuation is one kitty's appraisal, with a verdict if it is listed, and what would go with it if it is the user's.
type Valuation struct {
	Appraisal
	Market  kitty.AuctionKind         `json:"market"` // of the comparables: siring auctions for a kitty at one
	Price   kitty.Optional[kitty.Wei] `json:"current_price_wei"`
	Verdict *appraisal.Verdict        `json:"verdict"`
	Loss    *Loss                     `json:"loss"`
	Notes   hint.Notes                `json:"-"`

	HasMarket bool `json:"-"` // the market has been synced
}

// OfKitty appraises one kitty, by id or genome.
func OfKitty(ctx context.Context, reading *session.Reading, ref session.KittyRef) (v Valuation, err error) {
	kitties, _, err := reading.Resolve(ctx, session.Afresh, &v.Notes, ref)
	if err != nil {
		return v, err
	}
	k := kitties[0]
	v.Market, v.Price = kitty.Sale, reading.Price(k)
	if k.Auction != nil {
		v.Market = k.Auction.Kind
	}
	err = appraise(reading, &v.Notes, func(ap appraiser) error {
		features, err := ap.finder.Features(k)
		if err != nil {
			return err
		}
		market, synced, err := ap.comparables(slices.Values(features), v.Market, k.ID)
		if err != nil {
			return err
		}
		v.HasMarket = synced
		v.Appraisal, err = ap.appraisalOf(k, features, market)
		return err
	})
	if v.Price.Known && v.Low.Known {
		v.Verdict = nullable.Of(appraisal.Range{Low: v.Low.Value, High: v.High}.Judge(v.Price.Value))
	}
	v.noteDoubts(k)
	if err == nil && k.Relation == kitty.Own {
		v.Loss, err = lossOf(ctx, reading, k)
	}
	return v, err
}

func (v *Valuation) noteDoubts(k *kitty.Kitty) {
	if !k.Generation.Known || !k.KnowsCooldown() {
		v.Notes.Add("its generation or its cooldown is unknown, so a feature may be missing")
	}
	for _, f := range v.Features {
		otherSeller := func(c Comparable) bool { return c.Seller != f.Comparables[0].Seller }
		if v.Basis != nil && f.Label == *v.Basis && !slices.ContainsFunc(f.Comparables, otherSeller) {
			v.Notes.Add("the listings behind the range are all one seller's")
		}
	}
	if slices.ContainsFunc(v.Features, func(f Feature) bool {
		return f.Kind == appraisal.Fancy || f.Kind == appraisal.Purrstige || f.Kind == appraisal.Jewel
	}) {
		v.Notes.Add("fancies, purrstiges and jewels are worked out by the game's rules: the game's site is the authority")
	}
}

// Conclusion words the range and the verdict, or why there is none.
func (v Valuation) Conclusion() string {
	listed := ""
	if v.Price.Known {
		listed = fmt.Sprintf("Listed for %s at %s. ", v.Market, display.Price(v.Price.Value))
	}
	switch {
	case !v.HasMarket:
		return listed + "No figure: the market has not been synced."
	case len(v.Features) == 0:
		return listed + "No figure: its generation is unknown, so there is nothing to compare it by."
	case !v.Low.Known:
		return listed + fmt.Sprintf("No figure: %s has fewer than %d comparable listings.",
			v.Features[0].Label, appraisal.MinComparables)
	}
	asking := fmt.Sprintf("%s, going by %s", v.Asking(), *v.Basis)
	if !v.High.Known {
		asking += fmt.Sprintf("; %s may be worth more, but too few are listed to tell", v.Features[0].Label)
	}
	switch {
	case v.Verdict != nil:
		return listed + fmt.Sprintf("That is %s: others ask %s.", *v.Verdict, asking)
	case v.Price.Known || v.Kitty.Relation != kitty.Own:
		return listed + "Others ask " + asking + "."
	}
	return "Ask " + asking + "."
}

// A Portfolio sums up the user's kitties. Its range is the sum of those that have one, with the lower end in place of
// an upper one that is unknown.
type Portfolio struct {
	Kitties int `json:"kitties"`
	Notable int `json:"notable"`
	Priced  int `json:"priced"` // that have a range
	PriceRange
	Best  []Appraisal `json:"best"` // the best first
	Notes hint.Notes  `json:"-"`
}

// defaultBest is how many kitties a portfolio shows unless it is told.
const defaultBest = 20

// ParsePortfolio reads the field Limit: how many kitties to show, or 0 for all.
func ParsePortfolio(reading *session.Reading, in hint.Input) (int, error) {
	p := reading.Parser(in)
	limit := p.Limit(defaultBest)
	return limit, p.Err
}

// A holding is one of the user's kitties while they are being put in order.
type holding struct {
	id       kitty.ID
	features []appraisal.Feature
	rank     int // of its scarcest feature
	notable  bool
	unpriced bool // that feature stands out, and has no range
	low      kitty.Wei
}

// OfCollection appraises all the user's kitties against the sale auctions.
func OfCollection(_ context.Context, reading *session.Reading, limit int) (p Portfolio, err error) {
	p.Best = []Appraisal{}
	err = appraise(reading, &p.Notes, func(ap appraiser) error {
		var holdings []holding
		wanted := map[appraisal.Feature]bool{}
		err := ap.Collection.Each(collection.Own, func(k *kitty.Kitty) error {
			features, err := ap.finder.Features(k)
			holdings = append(holdings, holding{id: k.ID, features: features})
			for _, f := range features {
				wanted[f] = true
			}
			return err
		})
		if err != nil {
			return err
		}
		if len(holdings) == 0 {
			session.NoteEmpty(&p.Notes)
			return nil
		}
		market, _, err := ap.comparables(maps.Keys(wanted), kitty.Sale, 0)
		if err != nil {
			return err
		}
		for i := range holdings {
			p.add(&holdings[i], market)
		}
		slices.SortStableFunc(holdings, func(a, b holding) int {
			return cmp.Or(count.If(b.unpriced)-count.If(a.unpriced), count.If(b.notable)-count.If(a.notable), b.low.Compare(a.low),
				cmp.Compare(a.rank, b.rank), len(b.features)-len(a.features))
		})
		for _, h := range holdings[:min(cmp.Or(limit, len(holdings)), len(holdings))] {
			k, err := ap.Collection.Kitty(h.id)
			if err != nil {
				return err
			}
			best, err := ap.appraisalOf(&k, h.features, market)
			if err != nil {
				return err
			}
			p.Best = append(p.Best, best)
		}
		return nil
	})
	return p, err
}

// add counts a kitty, and sets what it is sorted by.
func (p *Portfolio) add(h *holding, market *appraisal.Market) {
	p.Kitties++
	estimate := market.Estimate(h.features)
	if len(h.features) > 0 && h.features[0].Notable() {
		p.Notable++
		h.notable, h.rank = true, h.features[0].Rank()
		h.unpriced = h.rank <= appraisal.Standout && !estimate.Value.High.Known
	}
	if estimate.Known {
		p.Priced++
		h.low = estimate.Value.Low
		p.Low = kitty.Known(p.Low.Value.Add(h.low))
		p.High = kitty.Known(p.High.Value.Add(cmp.Or(estimate.Value.High, kitty.Known(h.low)).Value))
	}
}

// Summary words the totals.
func (p Portfolio) Summary() string {
	summary := fmt.Sprintf("%s, %s of them notable.", display.Plural(p.Kitties, "kitty"), display.Count(p.Notable))
	if p.Priced > 0 {
		summary += fmt.Sprintf(" For the %s with enough comparables, others ask %s in all.",
			display.Count(p.Priced), p.Asking())
	}
	return summary
}
