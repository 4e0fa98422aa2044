// This file says why a target is out of reach.

package plan

import (
	"fmt"
	"slices"
	"strings"

	"cattery/genetics"
	"cattery/internal/breeding/plan/policy"
	"cattery/kitty"
)

// explain says why the target is out of reach.
func (p *planner) explain(plan *Plan) {
	all := p.ownState(p.Pace)
	for _, l := range p.market.Listings {
		all.Add(l.Kitty())
	}
	if missing := all.Missing(); len(missing) > 0 {
		plan.Missing, plan.Reason = p.ladders(all, missing)
		return
	}
	switch {
	case len(all.Ways) == 0:
		plan.Reason = "no kitten can meet this target"
	case len(all.Kitties) < 2:
		plan.Reason = "it takes two kitties to breed"
	case !all.HasAim():
		plan.Reason = fmt.Sprintf("the genes cannot reach a kitten of generation %d or lower", p.MaxGeneration.Value)
	case p.MaxGeneration.Known:
		plan.Reason = fmt.Sprintf("no way was found to bring the genes together by generation %d", p.MaxGeneration.Value)
	case len(p.Own) == 0:
		plan.Reason = "a hired sire needs a matron, and too few kitties are for sale"
	default:
		plan.Reason = "the kitties that would have to breed are too closely related: one unrelated kitty would open the way"
	}
}

// ladders adds to the missing genes the ingredients that are missing too, down
// to base genes, and says which mutates from which.
func (p *planner) ladders(s *policy.State, missing []genetics.Gene) ([]genetics.Gene, string) {
	name := func(g genetics.Gene) string { return p.Catalog.Labels([]genetics.Gene{g})[0] }
	var rungs []string
	for i := 0; i < len(missing); i++ {
		x, y, ok := missing[i].MutatesFrom()
		if !ok {
			continue
		}
		var from []string
		for _, g := range [...]genetics.Gene{x, y} {
			if s.CanObtain(g) {
				from = append(from, name(g)+" (within reach)")
				continue
			}
			from = append(from, name(g))
			if !slices.Contains(missing, g) {
				missing = append(missing, g)
			}
		}
		rungs = append(rungs, name(missing[i])+" mutates from "+strings.Join(from, " and "))
	}
	if len(rungs) == 0 {
		return missing, ""
	}
	return missing, "a mutation can be had from a carrier, or bred from its two ingredients: " + strings.Join(rungs, "; ")
}

func (p *planner) caveats(tally [endings]int) string {
	var caveats []string
	total := tally[reached] + tally[cutOff] + tally[deadEnd]
	if n := tally[cutOff]; n > 0 {
		caveats = append(caveats, fmt.Sprintf(
			"%d of %d simulated chases were too long to follow to the end, so the figures are too low", n, total))
	}
	if n := tally[deadEnd]; n > 0 {
		caveats = append(caveats, fmt.Sprintf(
			"%d of %d simulated chases ran out of mates or of sires to hire, and the figures leave them out", n, total))
	}
	if p.MaxGeneration.Known && slices.ContainsFunc(p.Own, func(k kitty.Kitty) bool { return !k.Generation.Known }) {
		caveats = append(caveats, "kitties of unknown generation are taken for generation 0")
	}
	return strings.Join(caveats, "; ")
}
