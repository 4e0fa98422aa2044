// This file finds the kitties that a collection's genes depend on.

package appraisal

import (
	"cattery/genetics"
	"cattery/internal/breeding"
	"cattery/kitty"
)

// A Carrier is a kitty that has a gene, and the chance that a kitten shows the gene from it, mutations aside.
type Carrier struct {
	ID     kitty.ID // 0 for none
	Passes genetics.Odds
}

// Carriers holds the best carrier of every gene and the next best. Of equals, the one that was added first is better.
type Carriers [genetics.NumTraits][genetics.NumValues]struct{ Best, Next Carrier }

// Add counts a kitty's genes.
func (c *Carriers) Add(k *kitty.Kitty) {
	for t := range c {
		quad := k.Genes.Quad(genetics.Trait(t))
		for value := range quad.Values().All() {
			carrier, two := Carrier{k.ID, Passes(quad, value)}, &c[t][value]
			if carrier.Passes > two.Best.Passes {
				two.Best, two.Next = carrier, two.Best
			} else if carrier.Passes > two.Next.Passes {
				two.Next = carrier
			}
		}
	}
}

// BestAt returns the genes of which a kitty is the best carrier.
func (c *Carriers) BestAt(k *kitty.Kitty) (genes []genetics.Gene) {
	for t := range genetics.Trait(genetics.NumTraits) {
		for value := range k.Genes.Quad(t).Values().All() {
			if c[t][value].Best.ID == k.ID {
				genes = append(genes, t.Gene(value))
			}
		}
	}
	return genes
}

// Passes returns the chance that a kitten shows a gene from a parent with these four, mutations aside.
func Passes(quad genetics.Quad, value uint8) (odds genetics.Odds) {
	for slot, v := range quad {
		if v == value {
			odds += breeding.PassOn(genetics.Slot(slot))
		}
	}
	return odds
}
