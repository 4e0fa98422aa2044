// This file says what the collection would lose with a kitty, and which kitties can all go without loss.

package value

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"cattery/collection"
	"cattery/internal/app/browse"
	"cattery/internal/app/chase"
	"cattery/internal/app/session"
	"cattery/internal/appraisal"
	"cattery/internal/count"
	"cattery/internal/display"
	"cattery/internal/hint"
	"cattery/internal/nullable"
	"cattery/kitty"
)

// A Loss is what would go with one of the user's kitties.
type Loss struct {
	Genes    []LostGene `json:"genes"`  // of which it is the best carrier
	Chases   []string   `json:"chases"` // that need it
	Pregnant bool       `json:"pregnant"`
	Tags     []string   `json:"tags"`

	written bool // it has a nickname or a note
}

// A LostGene is a gene that would lose its best carrier. The chances are as in [GeneCount].
type LostGene struct {
	session.Gene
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
	if l.written {
		sentences = append(sentences, "a kitty that you named or wrote a note on")
	}
	return sentences
}

// carriers ranks the carriers among the user's kitties. Those at auction may go at any moment, so they do not count,
// but for the one that is asked about.
func carriers(v *collection.View, askedAbout kitty.ID) (*appraisal.Carriers, error) {
	all := new(appraisal.Carriers)
	return all, v.Each(collection.Own, func(k *kitty.Kitty) error {
		if !k.AtAuction() || k.ID == askedAbout {
			all.Add(k)
		}
		return nil
	})
}

func lossOf(ctx context.Context, reading *session.Reading, k *kitty.Kitty) (*Loss, error) {
	chases, err := chase.Needs(ctx, reading)
	if err != nil {
		return nil, err
	}
	all, err := carriers(reading.Collection, k.ID)
	if err != nil {
		return nil, err
	}
	loss := &Loss{
		Genes: []LostGene{}, Chases: append([]string{}, chases[k.ID]...),
		Pregnant: k.State() == kitty.StatePregnant, Tags: append([]string{}, k.Tags...), written: k.Name != "" || k.Note != "",
	}
	for _, g := range all.BestAt(k) {
		two := all[g.Trait()][g.Value()]
		loss.Genes = append(loss.Genes, LostGene{
			Gene: reading.Gene(g), label: reading.Catalog.DistinctLabel(g), Passes: two.Best.Passes.Float64(),
			Next: nullable.Of(two.Next.ID), NextPasses: two.Next.Passes.Float64(),
		})
	}
	return loss, nil
}

// Spares are kitties that can all be sold together, by rising id.
type Spares struct {
	browse.Listing
	Kept []Kept // why the others are not among them
}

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

// Spare finds the user's kitties that nothing depends on. Every gene's best carrier stays, so selling any or all of
// them takes nothing from the rest.
func Spare(ctx context.Context, reading *session.Reading, window session.Window) (s Spares, err error) {
	var notes hint.Notes
	spare, kept, err := sortOut(ctx, reading, &notes)
	if err != nil {
		return s, err
	}
	s.Listing = browse.ListingOf(reading, session.Within(window, spare), len(spare))
	s.Notes = notes
	for _, reason := range slices.Sorted(maps.Keys(kept)) {
		s.Kept = append(s.Kept, Kept{reason, kept[reason]})
	}
	return s, nil
}

// SpareIDs is the [session.SpareFinder] that answers the filter "is:spare".
func SpareIDs(ctx context.Context, reading *session.Reading) ([]kitty.ID, error) {
	spare, _, err := sortOut(ctx, reading, new(hint.Notes))
	return spare, err
}

// sortOut returns the spare kitties, and counts the others by why they are kept.
func sortOut(ctx context.Context, reading *session.Reading, notes *hint.Notes) (spare []kitty.ID, kept map[string]int, err error) {
	chases, err := chase.Needs(ctx, reading)
	if err != nil {
		return nil, nil, err
	}
	all, err := carriers(reading.Collection, 0)
	if err != nil {
		return nil, nil, err
	}
	kept, unknown := map[string]int{}, 0
	err = reading.Collection.Each(collection.Own, func(k *kitty.Kitty) error {
		reason, err := whyKeep(reading, k, all, len(chases[k.ID]) > 0)
		if reason != "" || err != nil {
			kept[reason]++
			return err
		}
		unknown += count.If(k.State() == kitty.StateUnknown)
		spare = append(spare, k.ID)
		return nil
	})
	if len(spare)+len(kept) == 0 {
		session.NoteEmpty(notes)
	}
	if n := kept[mayBeNotable]; n > 0 {
		notes.Add("%s may have discovered a jewel or be otherwise notable: %s", display.Plural(n, "kitty"), reading.SettleDoubts())
	}
	if unknown > 0 {
		notes.Add("state unknown for %s here, so check that none is pregnant: a sync reads it", display.Plural(unknown, "kitty"))
	}
	reading.NoteCensus(notes, "")
	return spare, kept, cmp.Or(err, reading.NoteAge(notes, false))
}

const mayBeNotable = "that may be notable"

// whyKeep returns the first reason for which a kitty is not spare, or "".
func whyKeep(reading *session.Reading, k *kitty.Kitty, all *appraisal.Carriers, inChase bool) (string, error) {
	merits, err := reading.Finder().Merits(k)
	switch {
	case err != nil:
		return "", err
	case k.AtAuction():
		return "already at auction", nil
	case len(k.Tags) > 0 || k.Name != "" || k.Note != "":
		return "with a tag, a nickname or a note", nil
	case k.State() == kitty.StatePregnant:
		return "pregnant", nil
	case inChase:
		return "for a chase", nil
	case merits.Notable():
		return "notable", nil
	case len(all.BestAt(k)) > 0:
		return "as the best carrier of a gene", nil
	}
	if doubts, err := reading.Doubts(k); doubts.Any() || err != nil {
		return mayBeNotable, err
	}
	return "", nil
}
