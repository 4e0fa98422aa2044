package plan

import (
	"fmt"
	"slices"
	"strings"

	"cattery"
	"cattery/genetics"
)

// explain says why the target is out of reach.
func (p *planner) explain(plan *Plan) {
	all := p.own.clone()
	for _, l := range p.market.listings {
		all.add(l.animal())
	}
	if missing := all.stock.missing(all.ways); len(missing) > 0 {
		plan.Missing, plan.Reason = p.ladders(&all.stock, missing)
		return
	}
	switch {
	case len(all.ways) == 0:
		plan.Reason = "no kitten can meet this target"
	case len(all.animals) < 2:
		plan.Reason = "it takes two kitties to breed"
	case len(all.stock.aims(all.ways, all.limit)) == 0:
		plan.Reason = fmt.Sprintf("the genes cannot reach a kitten of generation %d or lower", all.limit)
	case p.MaxGeneration.Known:
		plan.Reason = fmt.Sprintf("no way was found to bring the genes together by generation %d", all.limit)
	case len(p.Own) == 0:
		plan.Reason = "a hired sire needs a matron, and too few kitties are for sale"
	default:
		plan.Reason = "the kitties that would have to breed are too closely related: one unrelated kitty would open the way"
	}
}

// ladders adds to the missing genes the ingredients that are missing too, down
// to base genes, and says which mutates from which.
func (p *planner) ladders(s *stock, missing []genetics.Gene) ([]genetics.Gene, string) {
	name := func(g genetics.Gene) string { return p.Catalog.Labels([]genetics.Gene{g})[0] }
	var rungs []string
	for i := 0; i < len(missing); i++ {
		x, y, ok := missing[i].MutatesFrom()
		if !ok {
			continue
		}
		var from []string
		for _, g := range [...]genetics.Gene{x, y} {
			if s.obtain(g, noLimit).births < never {
				from = append(from, name(g)+" (within reach)")
			} else if from = append(from, name(g)); !slices.Contains(missing, g) {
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
		caveats = append(caveats, fmt.Sprintf("%d of %d simulated chases were cut off at %d births, so the figures are too low", n, total, maxBirths))
	}
	if n := tally[deadEnd]; n > 0 {
		caveats = append(caveats, fmt.Sprintf("%d of %d simulated chases ran out of mates or of sires to hire, and the figures leave them out", n, total))
	}
	if p.MaxGeneration.Known && slices.ContainsFunc(p.Own, func(k cattery.Kitty) bool { return !k.Generation.Known }) {
		caveats = append(caveats, "kitties of unknown generation are taken for generation 0")
	}
	return strings.Join(caveats, "; ")
}
