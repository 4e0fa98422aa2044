// This file is the view /genes: each trait's mutation ladder, marked with what the user has.

package web

import (
	"fmt"

	"cattery/genetics"
	"cattery/internal/app/advise"
	"cattery/internal/app/browse"
	"cattery/internal/app/session"
	"cattery/internal/display"
)

type genesView struct {
	page
	Ladders []ladder
}

// A ladder is one trait's genes from base to M4, each beside the two that mutate into it.
type ladder struct {
	Trait genetics.Trait
	Tiers [genetics.M4 + 1][]rung
}

type rung struct {
	session.Gene
	Kind   string // shown, hidden, reachable, listed or lacking
	Mark   string
	Figure string
	Detail string
}

func (v *genesView) load(reading *session.Reading) error {
	counts, err := browse.CountGenes(v.ctx, reading, nil)
	if err != nil {
		return err
	}
	mutations, err := session.Ask(v.ctx, reading, v.typed(), advise.ParseMutations, advise.FindMutations)
	if err != nil {
		return err
	}
	chance := map[genetics.Gene]float64{}
	for _, m := range mutations.All {
		chance[m.Code] = m.ByMutation
	}
	v.Notes, v.Ladders = mutations.Notes, make([]ladder, genetics.NumTraits)
	reading.NoteCensus(&v.Notes, "how rare each gene is")
	for _, g := range counts.Genes {
		if g.Tier <= genetics.M4 {
			l := &v.Ladders[g.Trait]
			r := newRung(g, chance[g.Code])
			if g.GeneInGame != nil {
				r.Detail += fmt.Sprintf("; in the game, %s show it and %s carry it", display.Count(g.InGame), display.Count(g.CarriedInGame))
			}
			l.Trait, l.Tiers[g.Tier] = g.Trait, append(l.Tiers[g.Tier], r)
		}
	}
	return nil
}

func newRung(g browse.GeneCount, mutation float64) rung {
	detail := fmt.Sprintf("%d show it and %d hide it", g.ShownAtHome, g.HiddenAtHome)
	switch {
	case g.ShownAtHome > 0:
		return rung{g.Gene, "shown", "●", display.Count(g.ShownAtHome), detail}
	case g.HiddenAtHome > 0:
		return rung{g.Gene, "hidden", "◐", display.Count(g.HiddenAtHome), detail}
	case mutation > 0:
		return rung{g.Gene, "reachable", "★", display.Percent(mutation), "one mutation away"}
	case g.Carried > 0:
		return rung{g.Gene, "listed", "◇", display.Count(g.Carried), "only in your kitties at auction"}
	}
	return rung{g.Gene, "lacking", "○", "", "lacking"}
}
