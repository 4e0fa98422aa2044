// This file is the view /kitty/ID: one kitty's genes, partners and family, and the user's words about it.

package web

import (
	"cmp"
	"slices"
	"strings"

	"cattery/genetics"
	"cattery/internal/app/advise"
	"cattery/internal/app/browse"
	"cattery/internal/app/session"
	"cattery/internal/hint"
	"cattery/kitty"
)

type kittyView struct {
	page
	Profile     session.Profile
	Target      string // that the partners are for
	Ranking     *ranking
	Family      *drawing
	FamilyNotes hint.Notes
	Writing     writingForm
}

func (v *kittyView) load(reading *session.Reading) error {
	profile, err := session.Ask(v.ctx, reading, v.typed(), session.ParseKitty, browse.Show)
	if err != nil {
		return err
	}
	k := profile.Kitty
	v.Target = cmp.Or(v.target(), v.rarest(k))
	v.Writing = writingForm{Wanted: browse.WritingOf(k), Seen: browse.WritingOf(k)}
	v.Profile, v.Notes, v.Title = profile, profile.Notes, strings.TrimSpace(v.Card(k).Title()+" "+k.Name)
	if k.ID != 0 {
		tree, err := browse.FamilyTree(v.ctx, reading, browse.TreeRequest{Kitty: k.ID, Depth: familyDepth, DepthDown: 1, NoFetch: !v.On("fetch")})
		if err != nil {
			return err
		}
		v.Family, v.FamilyNotes = v.drawFamily(tree.Root), v.unshown(tree.Notes)
	}
	question := v.typed()
	question[hint.Target], question[hint.Parent], question[hint.Top], question[hint.Disjoint] = v.Target, ref(k), "5", ""
	request, err := advise.ParseRecommend(reading, question)
	var partners advise.Recommendation
	if err == nil {
		request.With.Kitty = k // so that the node is not asked for it again
		partners, err = advise.Recommend(v.ctx, reading, request)
	}
	if err != nil {
		v.ProblemAt = "partners"
		return err
	}
	partners.Notes = v.unshown(partners.Notes)
	v.Ranking = &ranking{partners, &v.page, v.Target}
	return nil
}

// unshown returns those of a part's notes that the view does not have already. Any on age join the view's.
func (v *kittyView) unshown(notes hint.Notes) hint.Notes {
	v.Notes.Merge(notes.Take(hint.OnAge))
	return slices.DeleteFunc(notes, v.Notes.Has)
}

// rarest is the target to find partners for until the user gives one: the
// kitty's two cattributes of the highest tiers.
func (v *kittyView) rarest(k *kitty.Kitty) string {
	var shown []session.Gene
	for t := range genetics.Trait(genetics.NumTraits) {
		shown = append(shown, v.facts.Gene(k.Genes.Gene(t, genetics.Primary)))
	}
	slices.SortStableFunc(shown, func(a, b session.Gene) int { return cmp.Compare(b.Tier, a.Tier) })
	return shown[0].Label() + " " + shown[1].Label()
}
