package web

import (
	"slices"
	"strings"

	"cattery/internal/app"
)

// maxRows is the most pairs that a page draws.
const maxRows = 1000

func (s *server) pair(p *page) error {
	switch a, b := p.Get("a"), p.Get("b"); {
	case a == "" && b == "":
		return nil
	case a == "" || b == "":
		return app.Usagef("a pair needs two kitties")
	}
	odds, err := s.app.Odds(p.request.Context(), app.OddsRequest{
		Kitties: [2]string{p.Get("a"), p.Get("b")}, Target: p.Get("target"), Without: p.Get("without"), Pricing: app.Pricing{Fee: p.Get("fee")},
	})
	if err == nil {
		p.Pair, p.Notes = &odds, odds.Notes
	}
	return err
}

// Target joins the target that was typed with the recipe that was picked.
func (p *page) Target() string { return strings.TrimSpace(p.Get("target") + " " + p.Get("recipe")) }

// PairURL opens a pair with the target that it was ranked for.
func (p *page) PairURL(pair app.Pair) string {
	target := p.Target()
	if p.Kitty != nil {
		target = p.Kitty.Target
	}
	if p.Ranking.Contradictory {
		target = ""
	}
	without := ""
	if target != "" {
		without = p.Get("without")
	}
	return link("/pair", "a", ref(pair.Matron), "b", ref(pair.Sire), "target", target, "without", without, "fee", p.Get("fee"))
}

func (s *server) recommend(p *page) (err error) {
	if p.Recipes = s.app.Recipes(); p.Target() == "" {
		return nil
	}
	r := app.RecommendRequest{
		Target: p.Target(), Without: p.Get("without"), Match: p.Get("match"), Sort: p.Get("sort"), With: p.Get("with"), Only: p.Get("only"),
		Ready: p.On("ready"), Disjoint: p.On("disjoint"), Market: p.On("market"), MaxPrice: p.Get("max-price"),
		Pricing: app.Pricing{Fee: p.Get("fee"), GasPrice: p.Get("gas-price")},
	}
	if r.Top, err = p.numberOr("top", 10); err != nil {
		return err
	}
	if r.Top > maxRows {
		return app.Usagef("the page shows at most %d pairs; the recommend command gives more", maxRows)
	}
	if r.MaxGen, err = p.number("max-gen"); err != nil {
		return err
	}
	ranking, err := s.app.Recommend(p.request.Context(), r)
	if err == nil {
		p.Ranking, p.Notes = &ranking, ranking.Notes
	}
	return err
}

// AnySet reports whether any of the fields is filled in.
func (p *page) AnySet(names ...string) bool {
	return slices.ContainsFunc(names, func(name string) bool { return p.Get(name) != "" })
}

func (s *server) fancies(p *page) error {
	fancies, err := s.app.Fancies(p.request.Context())
	p.Fancies, p.Notes = fancies.All, fancies.Notes
	return err
}

func (s *server) due(p *page) error {
	due, err := s.app.Due(p.request.Context(), p.Get("target"))
	if err == nil {
		p.Due, p.Notes = &due, due.Notes
	}
	return err
}
