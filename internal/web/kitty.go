// This file is the view /kitty/ID: one kitty's genes, partners and family, and the user's words about it.

package web

import (
	"cmp"
	"slices"
	"strings"

	"cattery"
	"cattery/collection"
	"cattery/genetics"
	"cattery/internal/app"
	"cattery/internal/hint"
)

type kittyView struct {
	page
	Profile app.Profile
	Family  *drawing
	Ranking *ranking
	Target  string // that the partners are for
	Draft   draft
}

// A draft is the text in the form for a kitty's name, tags and note.
type draft struct{ Name, Tags, Note string }

func (v *kittyView) load() error {
	profile, err := app.Ask(v.ctx, v.typed(), v.app.ParseShow, v.app.Show)
	if err != nil {
		return err
	}
	k := profile.Kitty
	v.Target, v.Draft = cmp.Or(v.Get("target"), v.rarest(k)), draft{k.Name, strings.Join(k.Tags, " "), k.Note}
	v.Profile, v.Notes, v.Title = profile, profile.Notes, v.Card(k).Title()
	if k.ID != 0 {
		tree, err := v.app.Tree(v.ctx, app.TreeRequest{Kitty: k.ID, Depth: familyDepth, NoFetch: !v.On("fetch")})
		if err != nil {
			return err
		}
		v.Family, v.Notes = v.drawFamily(tree.Root), append(v.Notes, tree.Notes...)
	}
	question := hint.Input{hint.Target: v.Target, hint.Parent: ref(k), hint.Top: "5"}
	partners, err := app.Ask(v.ctx, question, v.app.ParseRecommend, v.app.Recommend)
	if err != nil {
		return err
	}
	v.Ranking = &ranking{partners, &v.page, v.Target}
	for _, note := range partners.Notes {
		if !slices.ContainsFunc(v.Notes, func(n hint.Text) bool { return n.String() == note.String() }) {
			v.Notes = append(v.Notes, note)
		}
	}
	return nil
}

// rarest is the target to find partners for until the user gives one: the
// kitty's two cattributes of the highest tiers.
func (v *kittyView) rarest(k *cattery.Kitty) string {
	var shown []app.Gene
	for t := range genetics.Trait(genetics.NumTraits) {
		shown = append(shown, v.app.Gene(k.Genes.Gene(t, genetics.Primary)))
	}
	slices.SortStableFunc(shown, func(a, b app.Gene) int { return cmp.Compare(b.Tier, a.Tier) })
	return shown[0].Label() + " " + shown[1].Label()
}

// save writes only what the user changed in the form, so that it does not
// undo what the command line wrote since the page was loaded.
func (v *kittyView) save() error {
	text := func(name string) string { return strings.ReplaceAll(v.request.PostForm.Get(name), "\r\n", "\n") }
	changed := func(name string) cattery.Optional[string] {
		unchanged := v.request.PostForm.Has("old-"+name) && text(name) == text("old-"+name)
		return cattery.Optional[string]{Value: text(name), Known: v.request.PostForm.Has(name) && !unchanged}
	}
	id, err := v.app.ParseID(v.typed())
	if err != nil {
		return err
	}
	edit := collection.Edit{Name: changed("name"), Note: changed("note")}
	if changed("tags").Known {
		edit.Tag, edit.Untag = app.ParseTags(text("tags")), app.ParseTags(text("old-tags"))
	}
	saved, err := v.app.Annotate(v.ctx, id, edit)
	if err == nil {
		v.redirect = link("/kitty/"+digits(saved.ID), "saved", "1") + "#yours"
	} else if v.load() == nil {
		v.Draft = draft{text("name"), text("tags"), text("note")}
	}
	return err
}
