// This file prepares a kitty for the templates that draw it, in templates/parts/kitty.html.

package web

import (
	"cattery/genetics"
	"cattery/internal/app/session"
	"cattery/internal/display"
	"cattery/kitty"
)

// A card is a kitty with what the shared templates need to draw it.
type card struct {
	*kitty.Kitty
	page *page
}

// Card prepares a kitty for drawing.
func (p *page) Card(k *kitty.Kitty) card { return card{k, p} }

// Title returns the kitty's id, or what stands for one.
func (c card) Title() string {
	if c.ID == 0 {
		return "Genome"
	}
	return c.ID.String()
}

// URL returns the kitty's page.
func (c card) URL() string { return "/kitty/" + ref(c.Kitty) }

// Link is [card.URL] with the request's question, if it has one.
func (c card) Link() string {
	if c.page.target() == "" {
		return c.URL()
	}
	return c.page.Carry(c.URL())
}

// Price returns what the kitty costs now, or "".
func (c card) Price() string {
	if price := c.page.facts.Price(c.Kitty); price.Known {
		return display.Price(price.Value)
	}
	return ""
}

// PriceTrend says where a moving price is going, or "".
func (c card) PriceTrend() string { return c.page.facts.PriceTrend(c.Kitty) }

// Whose says whose the kitty is, and of the user's own, which wallet has it.
func (c card) Whose() string {
	switch {
	case c.Relation == kitty.Gone:
		return "once yours"
	case c.Relation != kitty.Own:
		return "not yours"
	case c.Owner.IsZero():
		return "yours"
	default:
		return "yours, " + kitty.Wallet{Address: c.Owner}.Label()
	}
}

// Quad returns the four genes of a trait.
func (c card) Quad(t genetics.Trait) (genes []session.Gene) {
	for _, v := range c.Genes.Quad(t) {
		genes = append(genes, c.page.facts.Gene(t.Gene(v)))
	}
	return genes
}

// Cattributes returns the named genes that the kitty shows.
func (c card) Cattributes() []session.Gene { return c.page.facts.Cattributes(c.Genes) }
