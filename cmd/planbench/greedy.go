// This file is the greedy breeder that plans are compared with.

package main

import (
	"cattery"
	"cattery/genetics"
)

// greedy is the baseline: it breeds the pair with the best chance of the target
// or, if none has any, the pair with the most target traits expected. It keeps
// every kitten, so it need only compare the new ones with its best pair so far.
type greedy struct {
	target genetics.Target
	odds   reckoner

	seen           int
	found          bool
	pair           [2]int
	chance, traits float64
}

// A reckoner gives the chance that a kitten meets a condition on one trait.
type reckoner func(c genetics.Condition, a, b genetics.Quad) float64

func exactOdds(c genetics.Condition, a, b genetics.Quad) float64 { return c.Odds(a, b).Float64() }

// simpleOdds reckons what shows as most breeders do: by the slot that each
// parent has the gene in, as if nothing mutated.
func simpleOdds(c genetics.Condition, a, b genetics.Quad) (chance float64) {
	shows, _ := c.Shows()
	for slot, passes := range [...]float64{48.0 / 128, 12.0 / 128, 3.0 / 128, 1.0 / 128} {
		for _, v := range [...]uint8{a[slot], b[slot]} {
			if shows.Has(v) {
				chance += passes
			}
		}
	}
	return chance
}

// next returns the pair to breed. The wallet may only have grown since the last call.
func (g *greedy) next(wallet []cattery.Kitty) (a, b *cattery.Kitty) {
	for ; g.seen < len(wallet); g.seen++ {
		for other := range g.seen {
			if cattery.CanBreed(&wallet[other], &wallet[g.seen]) {
				g.consider(wallet, other, g.seen)
			}
		}
	}
	if !g.found {
		return nil, nil
	}
	return &wallet[g.pair[0]], &wallet[g.pair[1]]
}

func (g *greedy) consider(wallet []cattery.Kitty, i, j int) {
	a, b := wallet[i].Genes, wallet[j].Genes
	var chance, traits float64
	for _, c := range g.target.Cases() {
		product, sum := 1.0, 0.0
		for _, condition := range c {
			odds := g.odds(condition, a.Quad(condition.Trait()), b.Quad(condition.Trait()))
			product, sum = product*odds, sum+odds
		}
		chance, traits = chance+product, max(traits, sum)
	}
	if !g.found || chance > g.chance || g.chance == 0 && traits > g.traits {
		g.found, g.pair, g.chance, g.traits = true, [2]int{i, j}, chance, traits
	}
}
