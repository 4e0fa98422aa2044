// This file is the closed loop: it plays the game, with its cooldowns, for a breeder who is asked what to do at every event.
// It shares no code with the planner's own simulator, so that each checks the other.

package main

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"cattery/internal/breeding/plan"
	"cattery/internal/sample"
	"cattery/kitty"
)

// cutOff is the births after which a chase is given up, and counted as that many.
const cutOff = 300

// A breeder names the pairs to breed now, matron first, and how many seconds to wait then. A birth ends the wait.
// It gives up by naming neither.
type breeder func(wallet []kitty.Kitty, expected []plan.Pregnancy) (pairs [][2]*kitty.Kitty, wait float64, err error)

// An outcome is how one chase went. Every pregnancy that was started counts as a birth.
type outcome struct {
	births  int
	hours   float64
	reached bool
}

// A game is a wallet at one block.
type game struct {
	wallet []kitty.Kitty
	block  uint64
	lastID kitty.ID
}

// add takes in a kitty that is ready, with the cooldown of its generation.
func (g *game) add(k kitty.Kitty) {
	k.Relation = kitty.Own
	k.Status = kitty.Known(kitty.Status{Block: g.block, Cooldown: kitty.CooldownAtBirth(k.Generation.Value)})
	g.wallet, g.lastID = append(g.wallet, k), max(g.lastID, k.ID, k.Parents.Value.Matron, k.Parents.Value.Sire)
}

func (g *game) breed(matron, sire *kitty.Kitty) error {
	if !kitty.CanBreed(matron, sire) || matron.Wait() > 0 || sire.Wait() > 0 {
		return fmt.Errorf("%s and %s were to breed, but are kin or not ready", matron.ID, sire.ID)
	}
	for _, k := range [...]*kitty.Kitty{matron, sire} {
		s := &k.Status.Value
		s.NextActionAt, s.Cooldown = g.block+uint64(s.Cooldown.Rest(0)/kitty.BlockTime), s.Cooldown.Next()
	}
	matron.Status.Value.SiringWith = sire.ID
	return nil
}

// expected returns the pregnancies, the soonest due first.
func (g *game) expected() (all []plan.Pregnancy) {
	for i := range g.wallet {
		if id := g.wallet[i].Status.Value.SiringWith; id != 0 {
			sire := slices.IndexFunc(g.wallet, func(k kitty.Kitty) bool { return k.ID == id })
			all = append(all, plan.Pregnancy{Matron: &g.wallet[i], Sire: &g.wallet[sire]})
		}
	}
	slices.SortStableFunc(all, func(a, b plan.Pregnancy) int { return int(a.Matron.Wait() - b.Matron.Wait()) })
	return all
}

// pass lets some seconds go by, but stops at the next birth.
func (g *game) pass(seconds float64) {
	if expected := g.expected(); len(expected) > 0 {
		seconds = min(seconds, expected[0].Matron.Wait().Seconds())
	}
	g.block += uint64(math.Ceil(seconds / kitty.BlockTime.Seconds()))
	for i := range g.wallet {
		g.wallet[i].Status.Value.Block = g.block
	}
}

// chase plays one chase. Kittens are born as soon as they are due.
func chase(c *benchCase, advise breeder, rng *rand.Rand) (o outcome, err error) {
	g := game{block: 1}
	for _, k := range c.wallet {
		g.add(k)
	}
	for o.births < cutOff {
		pairs, wait, err := advise(g.wallet, g.expected())
		if err != nil || len(pairs) == 0 && wait == 0 {
			return outcome{cutOff, o.hours, false}, err
		}
		for _, pair := range pairs {
			if err := g.breed(pair[0], pair[1]); err != nil {
				return o, fmt.Errorf("%s: %w", c.text, err)
			}
			o.births++
		}
		g.pass(wait)
		o.hours = float64(g.block-1) * kitty.BlockTime.Hours()
		var kittens []kitty.Kitty
		for _, p := range g.expected() {
			if s := &p.Matron.Status.Value; s.NextActionAt <= g.block {
				g.lastID++
				s.SiringWith, kittens = 0, append(kittens, sample.Kitten(rng, g.lastID, p.Matron, p.Sire))
			}
		}
		for _, kitten := range kittens {
			if c.target.Matches(kitten.Genes) {
				o.reached = true
				return o, nil
			}
			g.add(kitten)
		}
	}
	return o, nil
}
