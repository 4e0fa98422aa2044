// This file estimates the births and the time that are left, and tells the network of time how slow a pool is.

package policy

import (
	"math"

	"cattery/genetics"
	"cattery/kitty"
)

// A usage says how much of the breeding to come will fall to a kitty or a pair. It goes by the fourth powers of the
// pairs' scores, which favour the best few, and by their squares.
type usage struct{ best, broad float64 }

func (u *usage) add(v, times usage) {
	u.best, u.broad = u.best+v.best*times.best, u.broad+v.broad*times.broad
}

func (u usage) over(v usage) usage {
	return usage{u.best / (v.best + tiny), u.broad / (v.broad + tiny)}
}

// A slowness measures one kitty's cooldown, generation and wait, each on two scales from about -1 to 1.
type slowness [6]float64

func slownessOf(c kitty.Cooldown, generation int, wait float64) slowness {
	g, rest := float64(min(generation, slowestGeneration)), c.Rest(0).Hours()
	return slowness{
		float64(c)/8 - 0.8, math.Sqrt(rest)/8 - 0.4, g/12 - 0.7, g*g/300 - 0.3, wait / (wait + 4*hour), math.Sqrt(wait/hour) / 8,
	}
}

// A Remainder is what is left of a chase: births to the aim if they are all that counts, and seconds to the target.
type Remainder struct{ Births, Seconds float64 }

// Add adds a multiple of another remainder.
func (r *Remainder) Add(s Remainder, times float64) {
	r.Births, r.Seconds = r.Births+times*s.Births, r.Seconds+times*s.Seconds
}

// remainder judges a prospect. It is the pair's, or the present pool's if the pair is nil.
func (c *Policy) remainder(st *State, next *prospect, p *pairing) Remainder {
	r := Remainder{Births: c.births.births(&next.features), Seconds: 1}
	if !st.pace.serial {
		r.Seconds = c.time.seconds(new(c.withTime(st, next, p)))
	}
	return r
}

// withTime adds to a prospect's features the slowness of the kitties that it would use, once the pair has bred.
func (c *Policy) withTime(st *State, next *prospect, p *pairing) features {
	s := next.features
	if s[featurePace] = st.pace.urgency/Steady.urgency - 1; c.rung {
		s[featureLadder] = math.Log(c.ladderBirths()) / 3
	}
	add := func(use usage, slow slowness) {
		for i, x := range slow {
			s[featureSlow+2*i] += use.best * x
			s[featureSlow+2*i+1] += use.broad * x
		}
		// Squares tell whether the breeding falls to a few kitties, and to slow ones.
		s[featureCrowd] += use.best * (use.best - 0.4) * 1.5
		s[featureCrowd+1] += use.broad * (use.broad - 0.2) * 2
		s[featureCrowd+2] += use.best * use.best * slow[1]
		s[featureCrowd+3] += use.broad * use.broad * slow[1] * 2
	}
	for i := range c.members {
		if m := &c.members[i]; p != nil && (m == p.a || m == p.b) {
			add(next.uses[i], slownessOf(m.CooldownIndex.Next(), m.generation(), st.pace.busy*st.rest(m.CooldownIndex)))
		} else {
			add(next.uses[i], m.slowness)
		}
	}
	if p != nil {
		add(next.uses[len(c.members)], slownessOf(p.kittenCooldown(), p.generation(), 0))
	}
	return s
}

// Luck returns how much more is left of the chase than was to be expected, if the next birth gives this kitten. The
// siblings are fair draws from the same parents; without any, only meeting the aim or missing it counts. Luck is zero on
// average, whatever the networks' errors.
func (c *Policy) Luck(st *State, kitten genetics.Genome, siblings []genetics.Genome) (luck Remainder) {
	due := &st.Pregnancies[0]
	if due.Kitten.Known || !st.HasAim() {
		return luck
	}
	c.survey(st, st.indexes[0])
	stake, p := c.left, parentsOf(due)
	if c.rung {
		stake.Seconds = 0 // The time is to the target.
	}
	if luck.Add(stake, c.exactChance(st, due.Matron, due.Sire)); c.meets(st.target, kitten) {
		luck.Add(stake, -1)
	}
	entrance := c.entranceFor(st, p)
	born := c.remainder(st, c.after(p, c.sampleOf(kitten), 1, entrance), p)
	for _, sibling := range siblings {
		luck.Add(born, 1/float64(len(siblings)))
		luck.Add(c.remainder(st, c.after(p, c.sampleOf(sibling), 1, entrance), p), -1/float64(len(siblings)))
	}
	return luck
}

// parentsOf returns the parents of a pregnancy as a pair outside any pool.
func parentsOf(p *Pregnancy) *pairing {
	return &pairing{a: &member{Kitty: &Kitty{Kitty: p.Matron}}, b: &member{Kitty: &Kitty{Kitty: p.Sire}}}
}
