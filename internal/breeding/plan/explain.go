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

// everybody returns a state of the user's kitties and all the listings.
func (p *planner) everybody() *policy.State {
	all := p.ownState(p.Pace)
	for _, l := range p.market.Listings {
		all.Add(l.Kitty())
	}
	return all
}

// birthMayHelp reports whether the genes for the target would be there if the kittens on the way had all their parents'.
func (p *planner) birthMayHelp() bool {
	all := p.everybody()
	for _, e := range all.Pregnancies {
		all.Add(policy.NewKitty(e.Matron))
		all.Add(policy.NewKitty(e.Sire))
	}
	return all.HasAim()
}

// outOfReach says why the target is out of reach.
func (p *planner) outOfReach() Advice {
	advice, all := Advice{Have: p.have()}, p.everybody()
	if missing := all.Missing(); len(missing) > 0 {
		advice.Missing, advice.Reason = p.ladders(all, missing)
		return advice
	}
	switch {
	case len(all.Ways) == 0:
		advice.Reason = "no kitten can meet this target"
	case len(all.Kitties) < 2:
		advice.Reason = "it takes two kitties to breed"
	case !all.HasAim():
		advice.Reason = fmt.Sprintf("the genes cannot reach a kitten of generation %d or lower", p.MaxGeneration.Value)
	case p.MaxGeneration.Known:
		advice.Reason = fmt.Sprintf("no way was found to bring the genes together by generation %d", p.MaxGeneration.Value)
	case len(p.Own) == 0:
		advice.Reason = "a hired sire needs a matron, and too few kitties are for sale"
	default:
		advice.Reason = "the kitties that would have to breed are too closely related: one unrelated kitty would open the way"
	}
	return advice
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

func (p *planner) caveats(ended [endings]int) string {
	var caveats []string
	total := ended[reached] + ended[cutOff] + ended[deadEnd]
	if n := ended[cutOff]; n > 0 {
		caveats = append(caveats, fmt.Sprintf(
			"%d of %d simulated chases were too long to follow to the end, so the figures are too low", n, total))
	}
	if n := ended[deadEnd]; n > 0 {
		caveats = append(caveats, fmt.Sprintf(
			"%d of %d simulated chases ran out of mates or of sires to hire, and the figures leave them out", n, total))
	}
	if p.MaxGeneration.Known && slices.ContainsFunc(p.Own, func(k kitty.Kitty) bool { return !k.Generation.Known }) {
		caveats = append(caveats, "kitties of unknown generation are taken for generation 0")
	}
	return strings.Join(caveats, "; ")
}
