// This file ranks pairs by their chance of a target.

package advise

import (
	"context"

	"cattery/internal/app/session"
	"cattery/internal/breeding"
	"cattery/internal/breeding/rank"
	"cattery/internal/display"
	"cattery/internal/hint"
	"cattery/internal/nullable"
	"cattery/kitty"
)

// DefaultTop is how many pairs are ranked unless the user says otherwise.
const DefaultTop = 10

// A RecommendRequest asks for the best pairs.
type RecommendRequest struct {
	Target   session.Target
	Sort     rank.Sort
	Top      int
	With     *Partner // may be nil
	Ready    bool     // only parents that can breed now
	Disjoint bool
	Deal     breeding.Deal // only hires, or only purchases; "" for any pair
	Limits

	Asked Question
}

// A Partner is one of the parents of every pair. It need not pass the request's filter.
type Partner struct {
	session.KittyRef
	Kitty *kitty.Kitty // nil until it has been looked up
}

// ParseRecommend reads a target, the field Match, and all that [ParseSearch] does.
func ParseRecommend(reading *session.Reading, in hint.Input) (RecommendRequest, error) {
	p := reading.Parser(in)
	target := p.Target(session.Choice(p, hint.Match, "match by", rank.MatchAll, rank.MatchAny, rank.MatchCount))
	r := ParseSearch(p, in, DefaultTop)
	r.Target = target
	return r, p.Err
}

// ParseSearch reads a request but for its target: limits, and the fields Sort, Top, Parent, Ready, Disjoint and Deal.
func ParseSearch(p *session.Parser, in hint.Input, defaultTop int) RecommendRequest {
	r := RecommendRequest{
		Sort:  session.Choice(p, hint.Sort, "sort by", rank.ByChance, rank.ByCost, rank.ByTime),
		Top:   p.UpTo(hint.Top, rank.MaxTop, defaultTop),
		Ready: p.On(hint.Ready), Disjoint: p.On(hint.Disjoint), Limits: parseLimits(p),
		Asked: NewQuestion("recommend", in, recommendFields),
	}
	if deal := session.Choice(p, hint.Deal, "deal by", "any", breeding.Hire, breeding.Buy); deal != "any" {
		r.Deal = deal
		p.Require(r.Market, hint.Deal, "%s needs %s", hint.Deal, hint.Market)
	}
	if in[hint.Parent] != "" {
		p.Require(!r.Disjoint, hint.Disjoint, "%s uses each kitty once, so it cannot go with %s", hint.Disjoint, hint.Parent)
		r.With = &Partner{KittyRef: p.Kitty(hint.Parent)}
	}
	return r
}

// A Pair is a matron and a sire, and what breeding them is worth.
type Pair struct {
	MatronID       *kitty.ID                 `json:"matron"` // null for a bare genome
	SireID         *kitty.ID                 `json:"sire"`
	Chance         float64                   `json:"chance"` // of the whole target
	ExpectedBirths float64                   `json:"expected_births"`
	Score          float64                   `json:"score"`
	Generation     kitty.Optional[int]       `json:"generation"`
	Wait           float64                   `json:"wait_seconds"`
	Time           float64                   `json:"expected_seconds"`
	Fees           kitty.Optional[kitty.Wei] `json:"fees_wei"`
	Cost           kitty.Optional[kitty.Wei] `json:"cost_wei"`
	Deal           *breeding.Deal            `json:"deal"`
	Price          kitty.Optional[kitty.Wei] `json:"price_wei"`
	NeedsApproval  bool                      `json:"needs_approval"`
	Shares         []session.Share           `json:"shares"`

	Matron *kitty.Kitty `json:"-"`
	Sire   *kitty.Kitty `json:"-"`
}

// DescribePair gives a pair as the answers have it.
func DescribePair(t session.Target, p breeding.Pair) Pair {
	return Pair{
		MatronID: nullable.Of(p.Matron.ID), SireID: nullable.Of(p.Sire.ID), Matron: p.Matron, Sire: p.Sire,
		Chance: p.Chance.Float64(), Score: p.Score.Float64(), ExpectedBirths: p.ExpectedBirths,
		Generation: kittenGeneration(p.Matron, p.Sire), Wait: p.Wait.Seconds(), Time: p.Time.Seconds(),
		Fees: p.Fees, Cost: p.Cost, Deal: nullable.Of(p.Deal),
		Price:         kitty.Optional[kitty.Wei]{Value: p.Price, Known: p.Deal != ""},
		NeedsApproval: p.NeedsApproval, Shares: t.Shares(p.Matron, p.Sire),
	}
}

func kittenGeneration(a, b *kitty.Kitty) kitty.Optional[int] {
	return kitty.Optional[int]{
		Value: kitty.KittenGeneration(a, b), Known: a.Generation.Known && b.Generation.Known,
	}
}

// Remarks says what must be done before the pair can breed.
func (p Pair) Remarks() (remarks []string) {
	for _, k := range []*kitty.Kitty{p.Matron, p.Sire} {
		if p.Deal != nil && k.Auction != nil && k.Relation != kitty.Own {
			remarks = append(remarks, string(*p.Deal)+" "+k.ID.String()+" for "+display.Price(p.Price.Value))
		}
		if k.State() == kitty.StatePregnant {
			remarks = append(remarks, k.ID.String()+" is pregnant")
		}
	}
	if p.NeedsApproval {
		remarks = append(remarks, "needs your other wallet's approval")
	}
	return remarks
}

// A Recommendation is the best pairs for a target.
type Recommendation struct {
	Target        string // how it was read
	Match         rank.Match
	Sort          rank.Sort
	Disjoint      bool
	Costed        bool // a pair's Cost can be more than its Fees, or is what is ranked
	Contradictory bool // no kitten can meet all of the terms, though it can some
	Pairs         []Pair
	WhyNot        hint.Notes // if there are no pairs
	Notes         hint.Notes

	lacking []session.Gene // if there are no pairs
}

// Successes returns the expected successes from one birth of every pair.
func (r Recommendation) Successes() (sum float64) {
	for _, p := range r.Pairs {
		sum += p.Score
	}
	return sum
}

// Recommend ranks the legal pairs that have a chance of the target.
// If there are none, it says why, and what would give one.
func Recommend(ctx context.Context, reading *session.Reading, r RecommendRequest) (Recommendation, error) {
	rec, err := rankPairs(ctx, reading, r)
	if err != nil || len(rec.Pairs) > 0 {
		return rec, err
	}
	ways, err := waysToAPair(ctx, reading, r, rec.lacking)
	rec.WhyNot = append(rec.WhyNot, orGoals(ways)...)
	return rec, err
}

func rankPairs(ctx context.Context, reading *session.Reading, r RecommendRequest) (rec Recommendation, err error) {
	t := r.Target
	rec = Recommendation{
		Target: t.Words, Match: t.Match, Contradictory: !t.Possible(), Sort: r.Sort, Disjoint: r.Disjoint,
		Costed: r.GasPrice.Known || r.Sort == rank.ByCost, Notes: reading.TargetNotes(t),
	}
	query := rank.Query{Target: t.Target, Match: t.Match, Sort: r.Sort, Top: r.Top, Disjoint: r.Disjoint, Deal: r.Deal}
	if r.With != nil {
		if query.With, err = partnerFor(ctx, reading, r.With, &rec.Notes); err != nil {
			return rec, err
		}
		if t, err = reading.ForKittenOf(t, query.With, query.With, &rec.Notes); err != nil {
			return rec, err
		} else if query.Target = t.Target; !t.Possible() && !rec.Contradictory {
			rec.WhyNot.Add("no kitten of %s can be the discoverer", r.With.Typed)
			return rec, nil
		}
	}
	s, err := readStock(reading, r.Limits)
	if err == nil {
		err = s.dropHeirs(reading, t)
	}
	if err != nil {
		return rec, err
	}
	s.narrow(r.Only, r.fits)
	rec.Notes, query.Prices = append(rec.Notes, s.notes...), s.prices
	if r.Sort == rank.ByCost && !s.prices.Fee.Known {
		return rec, errNoFee
	}
	if query.With != nil && !r.fits(query.With) {
		limit := hint.MaxGen
		if r.Ready && query.With.Wait() > 0 {
			limit = hint.Ready
		}
		rec.WhyNot.Add("%s is itself ruled out by %s", r.With.Typed, limit)
		return rec, nil
	}
	ranking, err := rank.Rank(ctx, s.own, s.market, query)
	if err != nil {
		return rec, err
	}
	for _, p := range ranking.Pairs {
		rec.Pairs = append(rec.Pairs, DescribePair(t, p))
		rec.Costed = rec.Costed || p.Deal != ""
	}
	switch {
	case len(rec.Pairs) == 0:
	case t.Match == rank.MatchAny:
		rec.Notes.Add("births, fees, cost and time are for a kitten with any of the terms; the chance is that of all")
	case t.Match == rank.MatchCount:
		rec.Notes.Add("births, fees, cost and time are for each term that is met; the chance is that of all")
	}
	if ranking.Approximate {
		rec.Notes.Add("this batch is approximate: a better one may exist")
	}
	if len(rec.Pairs) == 0 {
		rec.WhyNot, rec.lacking = whyNot(reading, t, s, query.With)
	}
	return rec, nil
}

var errNoFee = hint.Withf(hint.Usage.Errorf("sorting by cost needs the breeding fee"), "sync, or give %s", hint.Fee)

// A Search is the kitties that a request allows as parents, and its query but for the target.
type Search struct {
	Own, Market []kitty.Kitty
	Query       rank.Query
}

// NewSearch prepares a request for many targets, and adds to the notes what qualifies all their rankings.
func NewSearch(ctx context.Context, reading *session.Reading, r RecommendRequest, notes *hint.Notes) (Search, error) {
	s, err := readStock(reading, r.Limits)
	if err != nil {
		return Search{}, err
	} else if r.Sort == rank.ByCost && !s.prices.Fee.Known {
		return Search{}, errNoFee
	}
	s.narrow(r.Only, r.fits)
	search := Search{s.own, s.market, rank.Query{Sort: r.Sort, Deal: r.Deal, Prices: s.prices}}
	if r.With != nil {
		search.Query.With, err = partnerFor(ctx, reading, r.With, notes)
		if err == nil && !r.fits(search.Query.With) {
			search.Own, search.Market = nil, nil
		}
	}
	notes.Merge(s.notes)
	return search, err
}

func (r RecommendRequest) fits(k *kitty.Kitty) bool {
	return (!r.Ready || k.Wait() == 0) && (!r.MaxGen.Known || int(k.Generation.Value) < r.MaxGen.Value)
}

func partnerFor(ctx context.Context, reading *session.Reading, partner *Partner, notes *hint.Notes) (*kitty.Kitty, error) {
	if partner.Kitty == nil {
		kitties, _, err := reading.Resolve(ctx, session.Afresh, notes, partner.KittyRef)
		if err != nil {
			return nil, err
		}
		partner.Kitty = kitties[0]
	}
	k := new(*partner.Kitty)
	switch {
	case k.ID == 0:
		notes.Add("a bare genome has no family, so kinship cannot be checked")
	case k.Relation == kitty.Own && k.Auction != nil:
		// Ranked as it will be once the auction is cancelled.
		k.Auction = nil
		notes.Add("%s is at auction, and cannot breed until you cancel that", k.ID)
	case k.Relation != kitty.Own && k.Auction == nil:
		notes.Add("%s is not yours, and is not known to be at auction: its holder must approve the breeding", k.ID)
	}
	if k.Relation != kitty.Own && k.Status.Known {
		notes.AddOn(hint.OnAge, "the state of %s is as read at block %d", k.ID, k.Status.Value.Block)
	}
	return k, nil
}
