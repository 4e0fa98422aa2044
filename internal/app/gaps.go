// This file explains why no pair has a chance of a target.

package app

import (
	"fmt"
	"slices"
	"strings"

	"cattery"
	"cattery/genetics"
	"cattery/internal/breeding"
	"cattery/internal/display"
)

// A Gap is a gene that a target needs, and that no pair can give.
type Gap struct {
	Gene
	From         []Gene `json:"mutates_from"`
	Alternatives int    `json:"alternatives"` // other genes that would do
	Text         string `json:"text"`
}

func (a *App) gaps(found []breeding.Gap) []Gap {
	gaps := []Gap{}
	for _, gap := range found {
		wanted := a.coded(append([]genetics.Gene{gap.Gene}, gap.Alternatives...), " or ")
		text := "no kitty carries " + wanted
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
				text += ", and no kitty carries " + a.coded(gap.Lacking, " or ")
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

// whyNot explains why no pair of the stock has a chance of the target.
func (a *App) whyNot(t Target, s stock, with *cattery.Kitty, filtered int) (reasons Notes) {
	var extra []cattery.Kitty
	isWith := func(k cattery.Kitty) bool { return k.ID == with.ID }
	if with != nil && !slices.ContainsFunc(s.own, isWith) && !slices.ContainsFunc(s.market, isWith) {
		extra = append(extra, *with)
	}
	if filtered > 0 {
		reasons.add("the limits given rule out %s; what follows is about the rest", display.Plural(filtered, "kitty"))
	}
	if len(s.own) == 0 && with == nil || len(s.own)+len(s.market)+len(extra) < 2 {
		reasons.add("there are not two kitties to breed")
		return reasons
	}
	gaps := a.gaps(breeding.Gaps(t.Target, s.own, s.market, extra))
	if len(gaps) == 0 {
		reasons.add("the genes are there, but no two kitties that may breed have them all between them")
	}
	for _, gap := range gaps {
		reasons.add("%s", gap.Text)
		if listed, ok := s.listedCarrier(gap.Gene); ok {
			reasons.add("%s", listed)
		}
	}
	return reasons
}
