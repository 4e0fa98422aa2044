package app

import (
	"context"
	"slices"
	"strings"

	"cattery"
	"cattery/internal/breeding"
	"cattery/internal/breeding/rank"
	"cattery/internal/display"
)

// A RecommendRequest asks for the best pairs.
type RecommendRequest struct {
	Target, Without string
	Match           string // all (or ""), any or count
	Sort            string // chance (or ""), cost or time
	Top             int
	With            string                // one of the parents
	Only            string                // a filter that the parents must pass, With aside
	Ready           bool                  // only parents that can breed now
	MaxGen          cattery.Optional[int] // of the kitten
	Disjoint        bool
	Market          bool
	MaxPrice        string // in ETH
	Pricing
}

// A Pair is a matron and a sire, and what breeding them is worth.
type Pair struct {
	MatronID       *cattery.ID                   `json:"matron"` // null for a bare genome
	SireID         *cattery.ID                   `json:"sire"`
	Chance         float64                       `json:"chance"` // of the whole target
	ExpectedBirths float64                       `json:"expected_births"`
	Score          float64                       `json:"score"`
	Generation     cattery.Optional[int]         `json:"generation"`
	Wait           float64                       `json:"wait_seconds"`
	Time           float64                       `json:"expected_seconds"`
	Fees           cattery.Optional[cattery.Wei] `json:"fees_wei"`
	Cost           cattery.Optional[cattery.Wei] `json:"cost_wei"`
	Deal           *breeding.Deal                `json:"deal"`
	Price          cattery.Optional[cattery.Wei] `json:"price_wei"`
	NeedsApproval  bool                          `json:"needs_approval"`
	Shares         []Share                       `json:"shares"`

	Matron *cattery.Kitty `json:"-"`
	Sire   *cattery.Kitty `json:"-"`
}

func (g goal) pair(p breeding.Pair) Pair {
	return Pair{
		MatronID: orNull(p.Matron.ID), SireID: orNull(p.Sire.ID), Matron: p.Matron, Sire: p.Sire,
		Chance: p.Chance.Float64(), Score: p.Score.Float64(), ExpectedBirths: p.ExpectedBirths,
		Generation: kittenGeneration(p.Matron, p.Sire), Wait: p.Wait.Seconds(), Time: p.Time.Seconds(),
		Fees: p.Fees, Cost: p.Cost, Deal: orNull(p.Deal), Price: cattery.Optional[cattery.Wei]{Value: p.Price, Known: p.Deal != ""},
		NeedsApproval: p.NeedsApproval, Shares: g.shares(p.Matron, p.Sire),
	}
}

func kittenGeneration(a, b *cattery.Kitty) cattery.Optional[int] {
	return cattery.Optional[int]{Value: cattery.KittenGeneration(a, b), Known: a.Generation.Known && b.Generation.Known}
}

// Remarks says what must be done before the pair can breed.
func (p Pair) Remarks() (remarks []string) {
	for _, k := range []*cattery.Kitty{p.Matron, p.Sire} {
		if p.Deal != nil && k.Auction != nil && k.Relation != cattery.Own {
			remarks = append(remarks, string(*p.Deal)+" "+k.ID.String()+" for "+display.Ether(p.Price.Value))
		}
		if k.State() == cattery.StatePregnant {
			remarks = append(remarks, k.ID.String()+" is pregnant")
		}
	}
	if p.NeedsApproval {
		remarks = append(remarks, "needs approveSiring")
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
	WhyNot        []string // if there are no pairs
	Notes         Notes
}

// Successes returns the expected successes from one birth of every pair.
func (r Recommendation) Successes() (sum float64) {
	for _, p := range r.Pairs {
		sum += p.Score
	}
	return sum
}

// Recommend ranks the legal pairs that have a chance of the target.
func (a *App) Recommend(ctx context.Context, r RecommendRequest) (rec Recommendation, err error) {
	g, err := a.goal(r.Target, r.Without, r.Match, &rec.Notes)
	if err != nil {
		return rec, err
	}
	rec.Target, rec.Match, rec.Contradictory = g.reading, g.match, !g.target.Possible()
	query := rank.Query{Target: g.target, Match: g.match, Sort: rank.Sort(strings.ToLower(r.Sort)), Top: r.Top, Disjoint: r.Disjoint}
	if err := r.check(query.Sort); err != nil {
		return rec, err
	}
	rec.Sort, rec.Disjoint, rec.Costed = query.Sort, r.Disjoint, r.GasPrice != "" || query.Sort == rank.ByCost
	only, err := a.filter(r.Only)
	if err != nil {
		return rec, err
	}
	if r.With != "" {
		if query.With, err = a.partnerFor(ctx, r, &rec.Notes); err != nil {
			return rec, err
		}
	}
	s, err := a.stock(ctx, stockRequest{r.Pricing, r.Market, r.MaxPrice})
	if err != nil {
		return rec, err
	}
	ruledOut := s.narrow(only, r.fits)
	rec.Notes, query.Prices = append(rec.Notes, s.notes...), s.prices
	if query.Sort == rank.ByCost && !s.prices.Fee.Known {
		return rec, usageHint("sync, or give --fee", "sorting by cost needs the breeding fee")
	}
	if query.With != nil && !r.fits(query.With) {
		rec.WhyNot = []string{r.With + " is itself ruled out by --ready or --max-gen"}
		return rec, nil
	}
	ranking, err := rank.Rank(ctx, s.own, s.market, query)
	if err != nil {
		return rec, err
	}
	for _, p := range ranking.Pairs {
		rec.Pairs = append(rec.Pairs, g.pair(p))
		rec.Costed = rec.Costed || p.Deal != ""
	}
	switch {
	case len(rec.Pairs) == 0:
	case g.match == rank.MatchAny:
		rec.Notes.add("births, fees, cost and time are for a kitten with any of the terms; the chance is that of all")
	case g.match == rank.MatchCount:
		rec.Notes.add("births, fees, cost and time are for each term that is met; the chance is that of all")
	}
	if ranking.Approximate {
		rec.Notes.add("this batch is approximate: a better one may exist")
	}
	if len(rec.Pairs) == 0 {
		rec.WhyNot = a.whyNot(g, s, query.With, ruledOut)
	}
	return rec, nil
}

func (r RecommendRequest) check(sort rank.Sort) error {
	switch {
	case !slices.Contains([]rank.Sort{"", rank.ByChance, rank.ByCost, rank.ByTime}, sort):
		return Usagef("cannot sort by %q: choose chance, cost or time", r.Sort)
	case r.Top < 1 || r.Top > rank.MaxTop:
		return Usagef("--top must be from 1 to %d", rank.MaxTop)
	case r.Disjoint && r.With != "":
		return Usagef("--disjoint uses each kitty once, so it cannot go with --with")
	}
	return checkMaxGen(r.MaxGen)
}

func checkMaxGen(maxGen cattery.Optional[int]) error {
	if maxGen.Known && maxGen.Value < 1 {
		return Usagef("--max-gen is the kitten's generation, which is at least 1")
	}
	return nil
}

func (r RecommendRequest) fits(k *cattery.Kitty) bool {
	return (!r.Ready || k.Wait() == 0) && (!r.MaxGen.Known || int(k.Generation.Value) < r.MaxGen.Value)
}

func (a *App) partnerFor(ctx context.Context, r RecommendRequest, notes *Notes) (*cattery.Kitty, error) {
	kitties, err := a.kitties(ctx, r.With)
	if err != nil {
		return nil, err
	}
	k := kitties[0]
	switch {
	case k.ID == 0:
		notes.add("a bare genome has no family, so kinship cannot be checked")
	case k.Relation == cattery.Own && k.Auction != nil:
		// Ranked as it will be once the auction is cancelled.
		k.Auction = nil
		notes.add("%s is at auction, and cannot breed until you cancel that", k.ID)
	case k.Relation != cattery.Own && k.Auction == nil:
		notes.add("%s is not yours, and is not known to be at auction: its holder must call approveSiring", k.ID)
	}
	if k.Relation != cattery.Own && k.Status.Known {
		notes.add("the state of %s is as read at block %d", k.ID, k.Status.Value.Block)
	}
	return k, nil
}

func (a *App) whyNot(g goal, s stock, with *cattery.Kitty, filtered int) (reasons []string) {
	var extra []cattery.Kitty
	isWith := func(k cattery.Kitty) bool { return k.ID == with.ID }
	if with != nil && !slices.ContainsFunc(s.own, isWith) && !slices.ContainsFunc(s.market, isWith) {
		extra = append(extra, *with)
	}
	if filtered > 0 {
		reasons = append(reasons, "the limits given rule out "+display.Plural(filtered, "kitty")+"; what follows is about the rest")
	}
	if len(s.own) == 0 && with == nil || len(s.own)+len(s.market)+len(extra) < 2 {
		return append(reasons, "there are not two kitties to breed")
	}
	gaps := a.gaps(g.target, s.own, s.market, extra)
	if len(gaps) == 0 {
		return append(reasons, "the genes are there, but no two kitties that may breed have them all between them")
	}
	for _, gap := range gaps {
		reasons = append(reasons, gap.Text)
		if listed, ok := s.listedCarrier(gap.Gene); ok {
			reasons = append(reasons, listed)
		}
	}
	return reasons
}
