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
	seen   int
	found  bool
	pair   [2]int
	chance genetics.Chance
	traits genetics.Odds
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
	if chance := g.target.Chance(a, b); chance.Compare(g.chance) > 0 {
		g.found, g.pair, g.chance = true, [2]int{i, j}, chance
	}
	if !g.chance.IsZero() {
		return
	}
	for _, c := range g.target.Cases() {
		var traits genetics.Odds
		for _, condition := range c {
			traits += condition.Odds(a.Quad(condition.Trait()), b.Quad(condition.Trait()))
		}
		if !g.found || traits > g.traits {
			g.found, g.pair, g.traits = true, [2]int{i, j}, traits
		}
	}
}
