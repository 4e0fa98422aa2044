// This file explains why no pair has a chance of a target.

package app

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"cattery/genetics"
	"cattery/internal/breeding"
	"cattery/internal/display"
	"cattery/internal/hint"
	"cattery/kitty"
)

// A Gap is a gene that a target needs, and that no pair can give.
type Gap struct {
	Gene
	From         []Gene `json:"mutates_from"`
	Alternatives int    `json:"alternatives"` // other genes that would do
	Text         string `json:"text"`
}

// gaps words what is lacking. Nobody is the subject, such as "no kitty of yours".
func (a *App) gaps(found []breeding.Gap, nobody string) []Gap {
	gaps := []Gap{}
	for _, gap := range found {
		wanted := a.coded(append([]genetics.Gene{gap.Gene}, gap.Alternatives...), " or ")
		text := nobody + " carries " + wanted
		if gap.Carriers > 0 {
			text = "too few kitties carry " + wanted + ": both parents must pass it on"
		}
		switch {
		case gap.Gene.Tier() == genetics.Base:
			text += fmt.Sprintf("; %s is a base gene, so no mutation gives it", a.catalog.Label(gap.Gene))
		case gap.From == nil:
			text += "; no two other genes mutate into it"
		default:
			text += fmt.Sprintf("; %s mutates from %s", a.catalog.Label(gap.Gene), a.coded(gap.From, " with "))
			if len(gap.Lacking) > 0 {
				text += ", and none carries " + a.coded(gap.Lacking, " or ")
			}
		}
		gaps = append(gaps, Gap{a.Gene(gap.Gene), a.genes(gap.From), len(gap.Alternatives), text})
	}
	return gaps
}

// coded lists genes by name and code.
func (a *App) coded(genes []genetics.Gene, separator string) string {
	const most = 4
	var labels []string
	for _, g := range genes[:min(len(genes), most)] {
		label := g.String()
		if name := a.catalog.Name(g); name != "" {
			label = name + " (" + label + ")"
		}
		labels = append(labels, label)
	}
	if len(genes) > most {
		labels = append(labels, fmt.Sprintf("%d more", len(genes)-most))
	}
	return strings.Join(labels, separator)
}

// whyNot explains why no pair of the stock has a chance of the target, and
// returns the genes that it lacks.
func (a *App) whyNot(t Target, s stock, with *kitty.Kitty) (reasons Notes, lacking []Gene) {
	var extra []kitty.Kitty
	isWith := func(k kitty.Kitty) bool { return k.ID == with.ID }
	if with != nil && !slices.ContainsFunc(s.own, isWith) && !slices.ContainsFunc(s.market, isWith) {
		extra = append(extra, *with)
	}
	if s.ruledOut > 0 {
		reasons.add("the limits given rule out %s; what follows is about the rest", display.Plural(s.ruledOut, "kitty"))
	}
	switch {
	case len(s.own) == 0 && with == nil && len(s.market) > 0:
		reasons.add("none of your own kitties can be used, and a pair needs one")
		return reasons, nil
	case len(s.own)+len(s.market)+len(extra) < 2:
		reasons.add("there are not two kitties to breed")
		return reasons, nil
	}
	gaps := a.gaps(breeding.Gaps(t.Target, s.own, s.market, extra), s.nobody())
	if len(gaps) == 0 {
		reasons.add("the genes are there, but no two kitties that may breed have them all between them")
	}
	for _, gap := range gaps {
		lacking = append(lacking, gap.Gene)
		reasons.add("%s", gap.Text)
		if listed, ok := s.listedCarrier(gap.Gene); ok {
			reasons.add("%s", listed)
		}
	}
	return reasons, lacking
}

// waysToAPair says what would give a ranking that is empty a pair: another
// limit, the market, or a plan of several generations.
func (a *App) waysToAPair(ctx context.Context, r RecommendRequest, lacking []Gene) (Notes, error) {
	listings, err := a.onTheMarket(ctx, r.cache, lacking)
	if err != nil || r.asked.in == nil {
		return listings, err
	}
	ways, err := waysOut(r.asked, func(q question) (bool, error) {
		changed, err := a.ParseRecommend(q.with(hint.Top, "1").in)
		if err != nil {
			return false, err
		}
		changed.cache = r.cache
		rec, err := a.rankPairs(ctx, changed)
		return len(rec.Pairs) > 0, err
	})
	if err != nil || !r.Target.Possible() {
		return append(listings, ways...), err
	}
	further := newQuestion("plan", r.asked.in, planFields)
	for _, q := range []question{further, further.with(hint.Market, "1")} {
		ok, err := a.genesWithinReach(ctx, r.cache, q)
		if err != nil && !errors.Is(err, ErrNoMarket) {
			return nil, err
		}
		if ok {
			ways.add("%s", q.remedy("plan several generations ahead"))
		}
		if len(ways) > 0 {
			break
		}
	}
	return append(listings, ways...), nil
}

// genesWithinReach reports whether the kitties that a plan may use carry every
// gene of its target, or genes that mutate into them in time.
func (a *App) genesWithinReach(ctx context.Context, cache kittyCache, q question) (bool, error) {
	r, err := a.ParsePlan(q.in)
	if err != nil {
		return false, err
	}
	r.cache = cache
	s, err := a.stock(ctx, r.Limits)
	if err != nil {
		return false, err
	}
	s.narrow(r.Only, func(k *kitty.Kitty) bool { return !r.MaxGen.Known || int(k.Generation.Value) < r.MaxGen.Value })
	carried := carriedBy(s.own, s.market)
	var obtainable func(genetics.Gene) bool
	obtainable = func(g genetics.Gene) bool {
		x, y, mutant := g.MutatesFrom()
		return carried[g.Trait()].Has(g.Value()) || mutant && obtainable(x) && obtainable(y)
	}
	blocks := func(gap breeding.Gap) bool {
		return !obtainable(gap.Gene) && !slices.ContainsFunc(gap.Alternatives, obtainable)
	}
	enough := len(s.own) > 0 && len(s.own)+len(s.market) > 1
	return enough && !slices.ContainsFunc(breeding.Gaps(r.Target.Target, s.own, s.market), blocks), nil
}

// waysToAPlan says what would bring a target that is out of reach within it: another limit, or the market.
func (a *App) waysToAPlan(ctx context.Context, cache kittyCache, asked question, missing []Gene) (Notes, error) {
	listings, err := a.onTheMarket(ctx, cache, missing)
	if err != nil {
		return nil, err
	}
	ways, err := waysOut(asked, func(q question) (bool, error) {
		if ok, err := a.genesWithinReach(ctx, cache, q); !ok {
			return false, err
		}
		r, err := a.ParsePlan(q.in)
		if err != nil {
			return false, err
		}
		r.Compare, r.cache = false, cache
		p, err := a.Plan(ctx, r)
		return p.Reachable, err
	})
	if len(missing) > 0 && len(ways)+len(listings) == 0 {
		listings.add("no listing on the market carries a missing gene either")
	}
	return append(listings, ways...), err
}
