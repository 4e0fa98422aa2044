// This file says what the collection would lose with a kitty, and which kitties can all go without loss.

package app

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"cattery/collection"
	"cattery/internal/appraisal"
	"cattery/internal/display"
	"cattery/internal/nullable"
	"cattery/kitty"
)

// A Loss is what would go with one of the user's kitties.
type Loss struct {
	Genes    []LostGene `json:"genes"`  // of which it is the best carrier
	Chases   []string   `json:"chases"` // that need it
	Pregnant bool       `json:"pregnant"`
	Tags     []string   `json:"tags"`
}

// A LostGene is a gene that would lose its best carrier. The chances are as in [GeneCount].
type LostGene struct {
	Gene
	Passes     float64   `json:"chance"`
	Next       *kitty.ID `json:"next_carrier"` // null if the gene would be lost
	NextPasses float64   `json:"next_chance"`

	label string
}

// Sentences words a loss, with the worst first. There are none if nothing would be lost.
func (l *Loss) Sentences() (sentences []string) {
	if l.Pregnant {
		sentences = append(sentences, "the kitten that it is carrying")
	}
	for _, name := range l.Chases {
		sentences = append(sentences, "a kitty that the chase "+name+" needs")
	}
	var only, best, equalled []string
	for _, g := range l.Genes {
		switch {
		case g.Next == nil:
			only = append(only, g.label)
		case g.NextPasses < g.Passes:
			best = append(best, fmt.Sprintf("%s (%s; next is %s with %s)",
				g.label, display.Percent(g.Passes), g.Next, display.Percent(g.NextPasses)))
		default:
			equalled = append(equalled, g.label)
		}
	}
	add := func(words string, items []string) {
		if len(items) > 0 {
			sentences = append(sentences, words+strings.Join(items, ", "))
		}
	}
	add("your only carrier of ", only)
	add("your best carrier of ", best)
	add("one of your equal best carriers of ", equalled)
	add("a kitty that you tagged ", l.Tags)
	return sentences
}

// atAuction includes a kitty that only a file calls listed.
func atAuction(k *kitty.Kitty) bool {
	return k.State() == kitty.StateForSale || k.State() == kitty.StateForSire
}

// carriers ranks the carriers among the user's kitties. Those at auction may go at any moment, so they do not count,
// but for the one that is asked about.
func carriers(v *collection.View, askedAbout kitty.ID) (*appraisal.Carriers, error) {
	all := new(appraisal.Carriers)
	return all, v.Each(collection.Own, func(k *kitty.Kitty) error {
		if !atAuction(k) || k.ID == askedAbout {
			all.Add(k)
		}
		return nil
	})
}

// chasesNeeding returns the names of the chases that keep each kitty.
func (a *App) chasesNeeding(ctx context.Context) (map[kitty.ID][]string, error) {
	board, err := a.Chases(ctx, "", nil)
	names := map[kitty.ID][]string{}
	for _, chase := range board.Chases {
		for _, id := range chase.Keep {
			names[id] = append(names[id], chase.Name)
		}
	}
	return names, err
}

func (a *App) loss(ctx context.Context, k *kitty.Kitty) (*Loss, error) {
	chases, err := a.chasesNeeding(ctx)
	if err != nil {
		return nil, err
	}
	all, err := read(ctx, a, func(v *collection.View) (*appraisal.Carriers, error) { return carriers(v, k.ID) })
	if err != nil {
		return nil, err
	}
	loss := &Loss{
		Genes: []LostGene{}, Chases: append([]string{}, chases[k.ID]...),
		Pregnant: k.State() == kitty.StatePregnant, Tags: append([]string{}, k.Tags...),
	}
	for _, g := range all.BestAt(k) {
		two := all[g.Trait()][g.Value()]
		loss.Genes = append(loss.Genes, LostGene{
			Gene: a.Gene(g), label: a.Catalog().DistinctLabel(g), Passes: two.Best.Passes.Float64(),
			Next: nullable.Of(two.Next.ID), NextPasses: two.Next.Passes.Float64(),
		})
	}
	return loss, nil
}

// Spares are kitties that can all be sold together.
type Spares struct {
	Kitties []*kitty.Kitty
	Total   int    // before the request's offset and limit
	Kept    []Kept // why the others are not among them
	Notes   Notes

	standings map[kitty.ID]*Standing
}

// StandingOf gives the standing of one of the kitties, which is nil without a census.
func (s Spares) StandingOf(k *kitty.Kitty) *Standing { return s.standings[k.ID] }

// Kept counts the kitties that stay for one reason. Each is counted under the first that applies.
type Kept struct {
	Reason  string
	Kitties int
}

// Summary words the totals.
func (s Spares) Summary() string {
	summary := "No kitty is spare."
	if s.Total > 0 {
		summary = display.Plural(s.Total, "kitty") +
			" can go without losing a gene or its best carrier, or setting a chase back."
	}
	var kept []string
	for _, k := range s.Kept {
		kept = append(kept, display.Count(k.Kitties)+" "+k.Reason)
	}
	if len(kept) > 0 {
		summary += " Kept: " + strings.Join(kept, ", ") + "."
	}
	return summary
}

// A SpareRequest asks for some of the spare kitties, by rising id.
type SpareRequest struct {
	Offset int
	Limit  int // 0 for no limit
}

// Spare finds the user's kitties that nothing depends on. Every gene's best carrier stays, so selling any or all of
// them takes nothing from the rest.
func (a *App) Spare(ctx context.Context, r SpareRequest) (s Spares, err error) {
	chases, err := a.chasesNeeding(ctx)
	if err != nil {
		return s, err
	}
	err = a.appraise(ctx, &s.Notes, func(ap appraiser) error {
		all, err := carriers(ap.view, 0)
		if err != nil {
			return err
		}
		s.standings = map[kitty.ID]*Standing{}
		kept, unknown := map[string]int{}, 0
		err = ap.view.Each(collection.Own, func(k *kitty.Kitty) error {
			reason, err := ap.whyKeep(k, all, len(chases[k.ID]) > 0)
			if reason != "" || err != nil {
				kept[reason]++
				return err
			}
			unknown += count(k.State() == kitty.StateUnknown || !k.Generation.Known)
			if s.Total >= r.Offset && (r.Limit == 0 || len(s.Kitties) < r.Limit) {
				s.Kitties = append(s.Kitties, new(*k))
				s.standings[k.ID], err = a.standing(ap.game, k)
			}
			s.Total++
			return err
		})
		for _, reason := range slices.Sorted(maps.Keys(kept)) {
			s.Kept = append(s.Kept, Kept{reason, kept[reason]})
		}
		if s.Total+len(kept) == 0 {
			s.Notes.addEmpty()
		}
		if unknown > 0 {
			s.Notes.add("state or generation unknown for %s here, "+
				"so check that none is pregnant, fast or of generation 0: a sync reads it", display.Plural(unknown, "kitty"))
		}
		return cmp.Or(err, a.noteAge(ap.view, false, &s.Notes))
	})
	return s, err
}

// whyKeep returns the first reason for which a kitty is not spare, or "".
func (ap appraiser) whyKeep(k *kitty.Kitty, all *appraisal.Carriers, inChase bool) (string, error) {
	switch {
	case atAuction(k):
		return "already at auction", nil
	case len(k.Tags) > 0:
		return "tagged", nil
	case k.State() == kitty.StatePregnant:
		return "pregnant", nil
	case inChase:
		return "for a chase", nil
	case len(all.BestAt(k)) > 0:
		return "as the best carrier of a gene", nil
	}
	features, err := ap.finder.Features(k)
	if slices.ContainsFunc(features, appraisal.Feature.Notable) {
		return "notable", err
	}
	return "", err
}
