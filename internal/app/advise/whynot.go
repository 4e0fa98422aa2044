// This file explains why no pair has a chance of a target.

package advise

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"cattery/genetics"
	"cattery/internal/app/session"
	"cattery/internal/breeding"
	"cattery/internal/display"
	"cattery/internal/hint"
	"cattery/kitty"
)

// A Gap is a gene that a target needs, and that no pair can give.
type Gap struct {
	session.Gene
	From         []session.Gene `json:"mutates_from"`
	Alternatives int            `json:"alternatives"` // other genes that would do
	Text         string         `json:"text"`
}

// wordGaps words what is lacking. Nobody is the subject, such as "no kitty of yours".
func wordGaps(reading *session.Reading, found []breeding.Gap, nobody string) []Gap {
	gaps := []Gap{}
	for _, gap := range found {
		wanted := coded(reading, append([]genetics.Gene{gap.Gene}, gap.Alternatives...), " or ")
		text := nobody + " carries " + wanted
		switch {
		case gap.Carriers > 0:
			text = whyNotPurebred(gap, wanted)
		case gap.Gene.Tier() == genetics.Base:
			text += fmt.Sprintf("; %s is a base gene, so no mutation gives it", reading.Catalog.Label(gap.Gene))
		case gap.From == nil:
			text += "; no two other genes mutate into it"
		default:
			text += fmt.Sprintf("; %s mutates from %s", reading.Catalog.Label(gap.Gene), coded(reading, gap.From, " with "))
			if len(gap.Lacking) > 0 {
				text += ", and none carries " + coded(reading, gap.Lacking, " or ")
			}
		}
		gaps = append(gaps, Gap{reading.Gene(gap.Gene), reading.Genes(gap.From), len(gap.Alternatives), text})
	}
	return gaps
}

// whyNotPurebred words a gap whose gene is there, but cannot fill all four slots of one kitten.
func whyNotPurebred(gap breeding.Gap, gene string) string {
	copies := display.Plural(gap.Copies, "copy")
	text := fmt.Sprintf("%s carry %s, but none has more than %s", display.Plural(gap.Carriers, "kitty"), gene, copies)
	if gap.Carriers == 1 {
		text = fmt.Sprintf("only 1 kitty carries %s, and it has %s", gene, copies)
	}
	return text + ", and no pair's copies can fill all four slots of a kitten; breed for more copies first"
}

// coded lists genes by name and code.
func coded(reading *session.Reading, genes []genetics.Gene, separator string) string {
	const most = 4
	var labels []string
	for _, g := range genes[:min(len(genes), most)] {
		label := g.String()
		if name := reading.Catalog.Name(g); name != "" {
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
func whyNot(reading *session.Reading, t session.Target, s stock, with *kitty.Kitty) (reasons hint.Notes, lacking []session.Gene) {
	var extra []kitty.Kitty
	isWith := func(k kitty.Kitty) bool { return k.ID == with.ID }
	if with != nil && !slices.ContainsFunc(s.own, isWith) && !slices.ContainsFunc(s.market, isWith) {
		extra = append(extra, *with)
	}
	if s.ruledOut > 0 {
		reasons.Add("the limits given rule out %s; what follows is about the rest", display.Plural(s.ruledOut, "kitty"))
	}
	switch {
	case len(s.own) == 0 && with == nil && len(s.market) > 0:
		reasons.Add("none of your own kitties can be used, and a pair needs one")
		return reasons, nil
	case len(s.own)+len(s.market)+len(extra) < 2:
		reasons.Add("there are not two kitties to breed")
		return reasons, nil
	}
	gaps := wordGaps(reading, breeding.Gaps(t.Target, s.own, s.market, extra), s.nobody())
	if len(gaps) == 0 {
		reasons.Add("the genes are there, but no two kitties that may breed have them all between them")
	}
	for _, gap := range gaps {
		lacking = append(lacking, gap.Gene)
		reasons.Add("%s", gap.Text)
		if listed, ok := s.listedCarrier(gap.Gene); ok {
			reasons.Add("%s", listed)
		}
	}
	return reasons, lacking
}

// waysToAPair says what would give a ranking that is empty a pair: another
// limit, the market, or a plan of several generations.
func waysToAPair(ctx context.Context, reading *session.Reading, r RecommendRequest, lacking []session.Gene) (hint.Notes, error) {
	listings, err := onTheMarket(reading, lacking)
	if err != nil || r.Asked.Input == nil {
		return listings, err
	}
	ways, err := waysOut(r.Asked, func(q Question) (bool, error) {
		changed, err := ParseRecommend(reading, q.With(hint.Top, "1").Input)
		if err != nil {
			return false, err
		}
		if changed.With != nil {
			changed.With = r.With // which has been looked up already
		}
		rec, err := rankPairs(ctx, reading, changed)
		return len(rec.Pairs) > 0, err
	})
	if err != nil || !r.Target.Possible() {
		return append(listings, ways...), err
	}
	further := NewQuestion("plan", r.Asked.Input, PlanFields)
	for _, q := range []Question{further, further.With(hint.Market, "1")} {
		ok, err := genesWithinReach(reading, q)
		if err != nil && !errors.Is(err, session.ErrNoMarket) {
			return nil, err
		}
		if ok {
			ways.Add("%s", q.remedy("plan several generations ahead"))
		}
		if len(ways) > 0 {
			break
		}
	}
	return append(listings, ways...), nil
}

// genesWithinReach reports whether the kitties that a plan may use carry every
// gene of its target, or genes that mutate into them in time.
func genesWithinReach(reading *session.Reading, q Question) (bool, error) {
	r, err := ParsePlan(reading, q.Input)
	if err != nil {
		return false, err
	}
	s, err := readStock(reading, r.Limits)
	if err == nil {
		err = s.dropHeirs(reading, r.Target)
	}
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

// WaysToAPlan says what would bring a target that is out of reach within it: another limit, or the market.
func WaysToAPlan(ctx context.Context, reading *session.Reading, asked Question, missing []session.Gene) (hint.Notes, error) {
	listings, err := onTheMarket(reading, missing)
	if err != nil {
		return nil, err
	}
	ways, err := waysOut(asked, func(q Question) (bool, error) {
		if ok, err := genesWithinReach(reading, q); !ok {
			return false, err
		}
		r, err := ParsePlan(reading, q.Input)
		if err != nil {
			return false, err
		}
		r.Compare = false
		p, err := MakePlan(ctx, reading, r)
		return p.Reachable, err
	})
	return orGoals(append(listings, ways...)), err
}
