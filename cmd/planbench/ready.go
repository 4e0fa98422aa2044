// This file is the breeder that plans are compared with: one who always breeds the best pairs that are ready.

package main

import (
	"cattery/genetics"
	"cattery/internal/breeding/plan"
	"cattery/kitty"
)

// A readyBreeder keeps so many pregnancies going, as somebody would with recommend --ready --disjoint. It takes the ready
// pair with the best chance of the target or, if none has any, with the most target traits expected. The faster kitty
// is the matron.
type readyBreeder struct {
	target      genetics.Target
	pregnancies int
	scores      [][]float64 // of each kitty with each earlier one; negative for kin
}

// advise may only be given a wallet that has grown at its end since the last call.
func (b *readyBreeder) advise(wallet []kitty.Kitty, expected []plan.Pregnancy) (pairs [][2]*kitty.Kitty, wait float64, err error) {
	for i := len(b.scores); i < len(wallet); i++ {
		row := make([]float64, i)
		for j := range row {
			row[j] = b.score(&wallet[j], &wallet[i])
		}
		b.scores = append(b.scores, row)
	}
	busy := make([]bool, len(wallet))
	rests := func(i int, seconds float64) {
		busy[i] = seconds > 0
		if busy[i] && (wait == 0 || seconds < wait) {
			wait = seconds
		}
	}
	for i := range wallet {
		rests(i, wallet[i].Wait().Seconds())
	}
	for len(expected)+len(pairs) < b.pregnancies {
		best, pair := -1.0, [2]int{}
		for i, row := range b.scores {
			for j := 0; j < i && !busy[i]; j++ {
				if row[j] > best && !busy[j] {
					best, pair = row[j], [2]int{i, j}
				}
			}
		}
		if best < 0 {
			break
		}
		for _, i := range pair {
			rests(i, wallet[i].Cooldown().Rest(0).Seconds())
		}
		matron, sire := kitty.Roles(&wallet[pair[0]], &wallet[pair[1]])
		pairs = append(pairs, [2]*kitty.Kitty{matron, sire})
	}
	return pairs, wait, nil
}

func (b *readyBreeder) score(x, y *kitty.Kitty) float64 {
	if !kitty.CanBreed(x, y) {
		return -1
	}
	var chance, traits float64
	for _, c := range b.target.Cases() {
		product, sum := 1.0, 0.0
		for _, condition := range c {
			odds := condition.Odds(x.Genes.Quad(condition.Trait()), y.Genes.Quad(condition.Trait())).Float64()
			product, sum = product*odds, sum+odds
		}
		chance, traits = chance+product, max(traits, sum)
	}
	if chance > 0 {
		return chance
	}
	return traits * 1e-100 // below any chance
}
