// This file works out everything that a kitten of one pair can show.

package advise

import (
	"cmp"
	"context"
	"math"
	"slices"

	"cattery/genetics"
	"cattery/internal/app/session"
	"cattery/internal/app/unsigned"
	"cattery/internal/breeding"
	"cattery/internal/breeding/rank"
	"cattery/internal/hint"
	"cattery/internal/nullable"
	"cattery/kitty"
)

// An OddsRequest asks what one pair can give.
type OddsRequest struct {
	Kitties [2]session.KittyRef
	Target  session.Target // may be none
	Pricing
}

// ParseOdds reads the fields Kitty and Partner, and any target, Match and pricing.
func ParseOdds(reading *session.Reading, in hint.Input) (OddsRequest, error) {
	p := reading.Parser(in)
	var r OddsRequest
	if in[hint.Target] != "" || in[hint.Without] != "" {
		r.Target = p.Target(session.Choice(p, hint.Match, "match by", rank.MatchAll, rank.MatchAny, rank.MatchCount))
	}
	r.Kitties, r.Pricing = [2]session.KittyRef{p.Kitty(hint.Kitty), p.Kitty(hint.Partner)}, parsePricing(p)
	return r, p.Err
}

// Odds is what one pair can give. The fields about a target are unknown without one.
type Odds struct {
	CanBreed kitty.Optional[bool]    `json:"can_breed"` // unknown if a kitty's parents are
	Kinship  *string                 `json:"kinship"`   // why they cannot
	Chance   kitty.Optional[float64] `json:"chance"`
	Outcomes []Outcome               `json:"outcomes"`

	MatronID       *kitty.ID                 `json:"matron"`
	SireID         *kitty.ID                 `json:"sire"`
	Generation     kitty.Optional[int]       `json:"generation"`
	Target         *string                   `json:"target"`
	Score          kitty.Optional[float64]   `json:"score"` // as in a ranking
	Shares         []session.Share           `json:"shares"`
	ExpectedBirths kitty.Optional[float64]   `json:"expected_births"`
	Births50       kitty.Optional[float64]   `json:"births_50"`
	Births90       kitty.Optional[float64]   `json:"births_90"`
	Fees           kitty.Optional[kitty.Wei] `json:"fees_wei"`
	Cost           kitty.Optional[kitty.Wei] `json:"cost_wei"` // the fees, and any hire or purchase
	Deal           *breeding.Deal            `json:"deal"`
	Calls          []unsigned.Call           `json:"calls"`  // package prepare fills these in
	Jewels         []KittenJewel             `json:"jewels"` // null without a census of both parents

	Matron *kitty.Kitty     `json:"-"`
	Sire   *kitty.Kitty     `json:"-"`
	Traits []genetics.Trait `json:"-"` // those that the target names a gene of
	Match  rank.Match       `json:"-"`
	Live   bool             `json:"-"` // the node has just given both kitties
	Notes  hint.Notes       `json:"-"`
}

// An Outcome is one gene that a kitten can show.
type Outcome struct {
	session.Gene
	Chance     float64  `json:"chance"`
	Mutation   bool     `json:"mutation"`        // some of the chance comes from one
	ByMutation float64  `json:"mutation_chance"` // that part
	Carries    float64  `json:"carries"`         // the chance of it in any slot
	Sources    []Source `json:"sources"`
	Wanted     bool     `json:"-"` // the target names it
}

// A Source is the part of an outcome's chance that comes from one slot of one
// parent, or for a mutation, from a slot of each.
type Source struct {
	Matron kitty.Optional[genetics.Slot] `json:"matron_slot"`
	Sire   kitty.Optional[genetics.Slot] `json:"sire_slot"`
	Chance float64                       `json:"chance"`
}

// String names the slots, as in "sire H1" and "matron P + sire H2".
func (s Source) String() string {
	matron, sire := "matron "+s.Matron.Value.String(), "sire "+s.Sire.Value.String()
	switch {
	case !s.Sire.Known:
		return matron
	case !s.Matron.Known:
		return sire
	}
	return matron + " + " + sire
}

// PairOdds works out everything that a kitten of two kitties can show.
func PairOdds(ctx context.Context, reading *session.Reading, r OddsRequest) (o Odds, err error) {
	t := r.Target
	o.Notes = reading.TargetNotes(t)
	kitties, found, err := reading.Resolve(ctx, session.Afresh, &o.Notes, r.Kitties[:]...)
	if err != nil {
		return o, err
	}
	if t, err = reading.ForKittenOf(t, kitties[0], kitties[1], &o.Notes); err != nil {
		return o, err
	}
	reading.NoteAgeOf(&o.Notes, kitties...)
	prices := r.prices(reading, &o.Notes)
	pair, err := rank.Evaluate(kitties[0], kitties[1], rank.Query{Target: t.Target, Match: t.Match, Prices: prices})
	if err != nil {
		return o, err
	}
	o.Matron, o.Sire, o.Live = pair.Matron, pair.Sire, found.WhyNot == nil
	o.MatronID, o.SireID, o.Generation = nullable.Of(o.Matron.ID), nullable.Of(o.Sire.ID), kittenGeneration(o.Matron, o.Sire)
	o.Outcomes, o.Shares, o.Calls = outcomes(reading, o.Matron.Genes, o.Sire.Genes, t.Target), []session.Share{}, []unsigned.Call{}
	if o.MatronID != nil && o.SireID != nil {
		if err := addKittenJewels(reading, &o); err != nil {
			return o, err
		}
		o.Kinship = nullable.Of(kitty.Kinship(o.Matron, o.Sire))
		o.CanBreed = kitty.Optional[bool]{
			Value: o.Kinship == nil, Known: o.Kinship != nil || o.Matron.Parents.Known && o.Sire.Parents.Known,
		}
		if !o.CanBreed.Known {
			o.Notes.Add("a kitty's parents are unknown, so kinship cannot be checked")
		}
	}
	o.Deal = nullable.Of(pair.Deal)
	if pair.Deal == breeding.Hire {
		o.Notes.Add(hireNote)
	}
	if !t.Given() {
		return o, nil
	}
	score := pair.Score.Float64()
	o.Target, o.Chance, o.Score, o.Match = &t.Words, kitty.Known(pair.Chance.Float64()), kitty.Known(score), t.Match
	o.Shares, o.Traits = t.Shares(o.Matron, o.Sire), session.TraitsOf(t.Genes())
	if score > 0 {
		o.ExpectedBirths, o.Fees, o.Cost = kitty.Known(pair.ExpectedBirths), pair.Fees, pair.Cost
	}
	if score > 0 && t.Match != rank.MatchCount { // a count is no chance
		o.Births50, o.Births90 = kitty.Known(birthsFor(score, 0.5)), kitty.Known(birthsFor(score, 0.9))
	}
	return o, nil
}

// birthsFor is the fewest births n with 1 - (1-chance)ⁿ ≥ confidence.
func birthsFor(chance, confidence float64) float64 {
	return max(1, math.Ceil(math.Log1p(-confidence)/math.Log1p(-chance)))
}

// outcomes lists what can show, by trait and then the likeliest first.
func outcomes(reading *session.Reading, matron, sire genetics.Genome, target genetics.Target) (all []Outcome) {
	wanted := target.Genes()
	for t := range genetics.Trait(genetics.NumTraits) {
		m, s := matron.Quad(t), sire.Quad(t)
		var byValue [genetics.NumValues]Outcome
		for path := range genetics.Paths(m, s) {
			byValue[path.Value].add(path)
		}
		carries, start := genetics.Carries(m, s), len(all)
		for v, o := range byValue {
			if gene := t.Gene(uint8(v)); o.Chance > 0 {
				o.Gene, o.Carries, o.Wanted = reading.Gene(gene), carries[v].Float64(), slices.Contains(wanted, gene)
				slices.SortStableFunc(o.Sources, func(x, y Source) int { return cmp.Compare(y.Chance, x.Chance) })
				all = append(all, o)
			}
		}
		slices.SortStableFunc(all[start:], func(x, y Outcome) int { return cmp.Compare(y.Chance, x.Chance) })
	}
	return all
}

func (o *Outcome) add(path genetics.Path) {
	var from Source
	if path.Source != genetics.FromSire {
		from.Matron = kitty.Known(path.Matron)
	}
	if path.Source != genetics.FromMatron {
		from.Sire = kitty.Known(path.Sire)
	}
	i := slices.IndexFunc(o.Sources, func(s Source) bool { return s.Matron == from.Matron && s.Sire == from.Sire })
	if i < 0 {
		i, o.Sources = len(o.Sources), append(o.Sources, from)
	}
	o.Sources[i].Chance += path.Odds.Float64()
	o.Chance += path.Odds.Float64()
	if path.Source == genetics.FromMutation {
		o.Mutation, o.ByMutation = true, o.ByMutation+path.Odds.Float64()
	}
}
