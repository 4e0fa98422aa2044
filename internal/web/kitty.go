package web

import (
	"cmp"
	"slices"
	"strings"

	"cattery"
	"cattery/genetics"
	"cattery/internal/app"
)

type kittyView struct {
	app.Profile
	Family *drawing
	Target string // that the partners are for
	Draft  draft
}

// A draft is the text in the form for a kitty's name, tags and note.
type draft struct{ Name, Tags, Note string }

func (s *server) kitty(p *page) error {
	ctx := p.request.Context()
	profile, err := s.app.Show(ctx, p.request.PathValue("id"))
	if err != nil {
		return err
	}
	k := profile.Kitty
	v := &kittyView{Profile: profile, Target: cmp.Or(p.Get("target"), s.rarest(k)), Draft: draft{k.Name, strings.Join(k.Tags, " "), k.Note}}
	p.Kitty, p.Notes, p.Title = v, profile.Notes, p.Card(k).Title()
	if k.ID != 0 {
		tree, err := s.app.Tree(ctx, app.TreeRequest{Kitty: ref(k), Depth: familyDepth, NoFetch: !p.On("fetch")})
		if err != nil {
			return err
		}
		v.Family, p.Notes = p.drawFamily(tree.Root), append(p.Notes, tree.Notes...)
	}
	partners, err := s.app.Recommend(ctx, app.RecommendRequest{Target: v.Target, With: ref(k), Top: 5})
	if err != nil {
		return err
	}
	p.Ranking = &partners
	for _, note := range partners.Notes {
		if !slices.Contains(p.Notes, note) {
			p.Notes = append(p.Notes, note)
		}
	}
	return nil
}

// rarest is the target to find partners for until the user gives one: the
// kitty's two cattributes of the highest tiers.
func (s *server) rarest(k *cattery.Kitty) string {
	var shown []app.Gene
	for t := range genetics.Trait(genetics.NumTraits) {
		shown = append(shown, s.app.Gene(k.Genes.Gene(t, genetics.Primary)))
	}
	slices.SortStableFunc(shown, func(a, b app.Gene) int { return cmp.Compare(b.Tier, a.Tier) })
	return shown[0].Label() + " " + shown[1].Label()
}

// annotate saves only what the user changed in the form, so that it does not
// undo what the command line wrote since the page was loaded.
func (s *server) annotate(p *page) error {
	text := func(name string) string { return strings.ReplaceAll(p.request.PostForm.Get(name), "\r\n", "\n") }
	changed := func(name string) cattery.Optional[string] {
		unchanged := p.request.PostForm.Has("old-"+name) && text(name) == text("old-"+name)
		return cattery.Optional[string]{Value: text(name), Known: p.request.PostForm.Has(name) && !unchanged}
	}
	edit := app.Edit{Name: changed("name"), Note: changed("note")}
	if changed("tags").Known {
		edit.Add, edit.Remove = text("tags"), text("old-tags")
	}
	saved, err := s.app.Annotate(p.request.Context(), p.request.PathValue("id"), edit)
	if err == nil {
		p.redirect = link("/kitty/"+digits(saved.ID), "saved", "1") + "#yours"
	} else if s.kitty(p) == nil {
		p.Kitty.Draft = draft{text("name"), text("tags"), text("note")}
	}
	return err
}
