package web

import (
	"fmt"
	"html/template"
	"strconv"
	"strings"
	"time"

	"cattery"
	"cattery/genetics"
	"cattery/internal/app"
	"cattery/internal/display"
)

var funcs = template.FuncMap{
	"percent": display.Percent, "number": display.Number, "whole": display.Whole, "expectation": display.Expectation,
	"count": display.Count[int], "plural": display.Plural, "ether": display.Ether, "seconds": display.Seconds,
	"generation": display.Generation, "cooldown": display.Cooldown, "state": display.State,
	"exclusive": cattery.Exclusive, "join": strings.Join, "link": link, "ref": ref, "digits": digits,
	"inc":   func(n int) int { return n + 1 },
	"date":  func(unix int64) string { return time.Unix(unix, 0).UTC().Format(time.DateOnly) },
	"width": func(chance float64) string { return fmt.Sprintf("%.2f%%", max(chance*100, 0.5)) },
	"traits": func() (all []genetics.Trait) {
		for t := range genetics.Trait(genetics.NumTraits) {
			all = append(all, t)
		}
		return all
	},
}

func digits(id cattery.ID) string { return strconv.FormatUint(uint64(id), 10) }

// ref is how a URL names a kitty: by id, or a bare genome by its genes.
func ref(k *cattery.Kitty) string {
	if k.ID == 0 {
		return k.Genes.String()
	}
	return digits(k.ID)
}

// A card is a kitty with what the shared templates need to draw it.
type card struct {
	*cattery.Kitty
	page *page
}

// Card prepares a kitty for drawing.
func (p *page) Card(k *cattery.Kitty) card { return card{k, p} }

// Title returns the kitty's id, or what stands for one.
func (c card) Title() string {
	if c.ID == 0 {
		return "Genome"
	}
	return c.ID.String()
}

// URL returns the kitty's page.
func (c card) URL() string { return "/kitty/" + ref(c.Kitty) }

// Price returns what the kitty costs now, or "".
func (c card) Price() string {
	if price := c.page.app.Price(c.Kitty); price.Known {
		return display.Ether(price.Value)
	}
	return ""
}

// Quad returns the four genes of a trait.
func (c card) Quad(t genetics.Trait) (genes []app.Gene) {
	for _, v := range c.Genes.Quad(t) {
		genes = append(genes, c.page.app.Gene(t.Gene(v)))
	}
	return genes
}

// Cattributes returns the named genes that the kitty shows.
func (c card) Cattributes() []app.Gene { return c.page.app.Cattributes(c.Genes) }

// A field is one input of a form.
type field struct {
	Name, Label, Placeholder, Value string
	Grammar                         app.Grammar // what completes it, if anything
	On                              bool
	Options                         []string
}

// Field describes a text input or a checkbox.
func (p *page) Field(name, label, placeholder string) field {
	grammar := map[string]app.Grammar{"q": app.Filters, "only": app.Filters, "target": app.Targets, "without": app.Targets}[name]
	return field{Name: name, Label: label, Placeholder: placeholder, Value: p.Get(name), Grammar: grammar, On: p.On(name)}
}

// Choice describes a menu.
func (p *page) Choice(name, label string, options ...string) field {
	return field{Name: name, Label: label, Value: p.Get(name), Options: options}
}
