// This file sums up what the user's kitties are worth, and gives the floors that collectors follow.

package value

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"cattery/collection"
	"cattery/internal/app/session"
	"cattery/internal/appraisal"
	"cattery/internal/count"
	"cattery/internal/display"
	"cattery/internal/hint"
	"cattery/kitty"
)

// A Portfolio sums up the user's kitties.
type Portfolio struct {
	Kitties      int `json:"kitties"`
	Notable      int `json:"notable"`
	MayBeNotable int `json:"may_be_notable"` // of the others
	Priced       int `json:"priced"`         // that have an estimate
	Figures          // the sums of theirs

	LookAt []kitty.ID  `json:"look_at"` // those that are too rare for an estimate, and so are not in the sums
	Best   []Appraisal `json:"best"`    // the best first
	Floors []Floor     `json:"floors"`  // none unless the market has been synced
	Sales  Evidence    `json:"sales"`
	Notes  hint.Notes  `json:"-"`

	basis string // see [Appraiser.Basis]
}

// A Floor is the cheapest stranger's kitty for sale of a sort that collectors follow.
type Floor struct {
	Label    string                    `json:"label"`
	Listings int                       `json:"listings"`
	Price    kitty.Optional[kitty.Wei] `json:"floor_wei"`
	Kitty    *kitty.ID                 `json:"kitty"`

	OneSeller bool `json:"one_seller"` // there are several listings, and one seller has them all
}

// defaultBest is how many kitties a portfolio shows unless it is told.
const defaultBest = 20

// ParsePortfolio reads the field Limit: how many kitties to show, or 0 for all.
func ParsePortfolio(reading *session.Reading, in hint.Input) (int, error) {
	p := reading.Parser(in)
	limit := p.Limit(defaultBest)
	return limit, p.Err
}

// A holding is as much of one of the user's kitties as putting them in order needs.
type holding struct {
	id            kitty.ID
	look, notable bool
	unproven      bool // it is notable only for an award that it may not have got
	estimate      kitty.Optional[kitty.Wei]
}

// urgency puts first the kitties to be looked at, and then the other notable ones that have no estimate.
func (h holding) urgency() int { return count.If(h.look) + count.If(h.notable && !h.estimate.Known) }

// sumUp gives the totals of all the user's kitties, and lists them with the best first.
func (ap *Appraiser) sumUp() (p Portfolio, holdings []holding, err error) {
	p = Portfolio{LookAt: []kitty.ID{}, Best: []Appraisal{}, Floors: []Floor{}, Sales: ap.Evidence, basis: ap.Basis()}
	err = ap.reading.Collection.Each(collection.Own, func(k *kitty.Kitty) error {
		w, err := ap.Estimate(k)
		holdings = append(holdings, holding{k.ID, w.Look, w.Notable, w.merits.NotableOnlyIfAwarded(), w.Estimate})
		p.add(k.ID, w)
		return err
	})
	for _, sum := range []*kitty.Wei{&p.Estimate.Value, &p.Low.Value, &p.High.Value} {
		*sum = sum.TwoFigures()
	}
	slices.SortStableFunc(holdings, func(a, b holding) int {
		return cmp.Or(b.urgency()-a.urgency(), b.estimate.Value.Compare(a.estimate.Value))
	})
	return p, holdings, err
}

// Totals gives a portfolio's counts and sums, which need no market, and the notable kitties: the best first, and last
// those that are so only if they got an award.
func (ap *Appraiser) Totals() (p Portfolio, notable []kitty.ID, err error) {
	p, holdings, err := ap.sumUp()
	slices.SortStableFunc(holdings, func(a, b holding) int { return count.If(a.unproven) - count.If(b.unproven) })
	for _, h := range holdings {
		if h.notable {
			notable = append(notable, h.id)
		}
	}
	return p, notable, err
}

// OfCollection appraises all the user's kitties, and shows the best of them, or all if limit is 0.
func OfCollection(ctx context.Context, reading *session.Reading, limit int) (Portfolio, error) {
	ap, err := NewAppraiser(ctx, reading)
	if err != nil {
		return Portfolio{}, err
	}
	p, holdings, err := ap.sumUp()
	if err != nil {
		return p, err
	}
	if err := p.addBest(ap, session.Within(session.Window{Limit: limit}, holdings)); err != nil {
		return p, err
	}
	p.addFloors(ap)
	if p.Kitties == 0 {
		session.NoteEmpty(&p.Notes)
	} else if p.MayBeNotable > 0 {
		p.Notes.Add("%s may be notable, and far dearer than any figure here: %s",
			display.Plural(p.MayBeNotable, "kitty"), reading.SettleDoubts())
	}
	return p, ap.Note(&p.Notes)
}

func (p *Portfolio) add(id kitty.ID, w Worth) {
	p.Kitties++
	p.Notable += count.If(w.Notable)
	p.MayBeNotable += count.If(!w.Notable && len(w.MayBe) > 0)
	if w.Look {
		p.LookAt = append(p.LookAt, id)
	}
	if w.Estimate.Known {
		p.Priced++
		p.Figures = Figures{
			Estimate: kitty.Known(p.Estimate.Value.Add(w.Estimate.Value)),
			Low:      kitty.Known(p.Low.Value.Add(w.Low.Value)), High: kitty.Known(p.High.Value.Add(w.High.Value)),
		}
	}
}

// addBest reads the market for the features of some kitties, and appraises them.
func (p *Portfolio) addBest(ap *Appraiser, best []holding) error {
	kitties, features := make([]kitty.Kitty, len(best)), make([][]appraisal.Feature, len(best))
	for i, h := range best {
		var err error
		if kitties[i], err = ap.reading.Collection.Kitty(h.id); err != nil {
			return err
		}
		if features[i], err = ap.reading.Finder().Features(&kitties[i]); err != nil {
			return err
		}
	}
	if err := ap.readMarket(ap.reading.Finder().NewMarket(kitty.Sale, slices.Concat(features...)), 0); err != nil {
		return err
	}
	for i := range kitties {
		a, err := ap.appraise(&kitties[i], features[i])
		if err != nil {
			return err
		}
		p.Best = append(p.Best, a)
	}
	return nil
}

func (p *Portfolio) addFloors(ap *Appraiser) {
	if !ap.reading.MarketSync.Known {
		return
	}
	for _, group := range appraisal.Groups {
		if group.NeedsCensus && !ap.reading.HasCensus() {
			continue
		}
		found := ap.market.ForSale(group.Has)
		floor := Floor{Label: group.Label, Listings: found.Count, OneSeller: found.Count > 1 && len(found.Cheapest) == 1}
		if found.Count > 0 {
			floor.Price, floor.Kitty = kitty.Known(found.Cheapest[0].Price), &found.Cheapest[0].ID
		}
		p.Floors = append(p.Floors, floor)
	}
	if !ap.reading.HasCensus() {
		p.Notes.AddOn(hint.OnFloors, "the floors of discoverers and fancies are unknown: %s", ap.reading.SettleDoubts())
	}
}

// Summary words the totals.
func (p Portfolio) Summary() (sentences []string) {
	say := func(format string, args ...any) { sentences = append(sentences, fmt.Sprintf(format, args...)) }
	if p.MayBeNotable > 0 {
		say("%s: %s notable, and %s more that may be.",
			display.Plural(p.Kitties, "kitty"), display.Count(p.Notable), display.Count(p.MayBeNotable))
	} else {
		say("%s, %s of them notable.", display.Plural(p.Kitties, "kitty"), display.Count(p.Notable))
	}
	if p.Priced > 0 {
		which := "In all"
		if p.Priced < p.Kitties {
			which = "For the " + display.Count(p.Priced) + " with a figure"
		}
		say("%s, %s (%s), going by %s.", which, p.About(), p.Range(), p.basis)
	}
	if len(p.LookAt) > 0 {
		names := make([]string, len(p.LookAt))
		for i, id := range p.LookAt {
			names[i] = id.String()
		}
		say("Too rare for a figure, and left out of any total: %s. Have them looked at before you sell.",
			strings.Join(names, ", "))
	}
	return sentences
}
