// This file scores and ranks every kitty of a state for one aim, and keeps that up to date as kittens are born.

package policy

import (
	"cmp"
	"slices"

	"cattery/genetics"
	"cattery/kitty"
)

// An aimIndex holds what each kitty of a state is worth for one aim.
type aimIndex struct {
	aim
	factors []factor // those of the wants, then those of the extras
	wanted  int      // how many are of the wants
	groups  []group

	strengths []strength                      // by kitty, then by factor
	solos     []float64                       // by kitty: its score with an average mate
	ranked    []entry                         // the kitties that may breed, best first, by their genes and their speed
	strongest [numStrongest]entry             // the best by their genes alone; an unused entry is worth 0
	carriers  [][maxSlack + 1][3]bestCarriers // by factor, slack, and gene or ingredient
}

// An entry is a place in some list, with its worth.
type entry struct {
	index int
	worth float64
}

func byWorth(a, b entry) int { return cmp.Or(cmp.Compare(b.worth, a.worth), a.index-b.index) }

// keepBest adds e to a list of the best entries, in place of the worst. An unused entry is worth 0.
func keepBest(list []entry, e entry) {
	if e.worth <= list[len(list)-1].worth {
		return
	}
	i := len(list) - 1
	for ; i > 0 && list[i-1].worth < e.worth; i-- {
		list[i] = list[i-1]
	}
	list[i] = e
}

// bestCarriers holds the best carriers of one gene, however poor otherwise.
type bestCarriers [2]entry

func newAimIndex(a aim) *aimIndex {
	v := &aimIndex{aim: a, factors: factorsOf(a.wants)}
	v.wanted = len(v.factors)
	v.groups = groupsOf(v.factors)
	v.factors = append(v.factors, factorsOf(a.extras)...)
	v.carriers = make([][maxSlack + 1][3]bestCarriers, v.wanted)
	return v
}

func (v *aimIndex) serves(a aim) bool {
	return v.rung == a.rung && v.paired == a.paired && v.limit == a.limit &&
		slices.Equal(v.wants, a.wants) && slices.Equal(v.extras, a.extras)
}

func (v *aimIndex) clone() *aimIndex {
	c := *v
	c.strengths, c.ranked, c.carriers = slices.Clone(v.strengths), slices.Clone(v.ranked), slices.Clone(v.carriers)
	c.solos = slices.Clone(v.solos)
	return &c
}

func (v *aimIndex) of(place int) []strength {
	return v.strengths[place*len(v.factors):][:len(v.factors)]
}

// slack returns how many generations may follow a kitten of the kitty.
func (v *aimIndex) slack(a *Kitty) int { return min(v.limit-1-a.generation(), maxSlack) }

// extraFloor keeps extras from outweighing the rung itself.
const extraFloor = 1.5

// update takes in the kitties that are new since the last call, and ranks them all by their cooldowns of now.
func (v *aimIndex) update(st *State) {
	for i := len(v.solos); i < len(st.Kitties); i++ {
		a := &st.Kitties[i]
		for f := range v.factors {
			v.strengths = append(v.strengths, v.factors[f].strength(a.Genes.Quad(v.factors[f].Trait)))
		}
		e := entry{i, v.solo(v.of(i))}
		if v.solos = append(v.solos, e.worth); a.goneHome || v.slack(a) < 0 {
			continue
		}
		for f, s := range v.of(i)[:v.wanted] {
			for part, worth := range [...]float64{s.gene, s.x, s.y} {
				keepBest(v.carriers[f][v.slack(a)][part][:], entry{i, worth * (1 + 1e-3*e.worth)})
			}
		}
		keepBest(v.strongest[:], e)
		v.ranked = append(v.ranked, e)
	}
	for i := range v.ranked {
		e := &v.ranked[i]
		e.worth = v.solos[e.index] * st.speedOf(&st.Kitties[e.index])
	}
	slices.SortFunc(v.ranked, byWorth)
}

// solo scores a kitty with an average mate.
func (v *aimIndex) solo(strengths []strength) float64 {
	score := 1.0
	for f, s := range strengths {
		worth := v.factors[f].alone(s)
		if f < v.wanted {
			score *= worth + averageMate
		} else {
			score *= (worth + extraFloor) / (1 + extraFloor)
		}
	}
	return score
}

// supply returns what the state's kitties add to a factor.
func (v *aimIndex) supply(f int) supply {
	var parts [3]float64
	for part := range parts {
		var best bestCarriers
		for slack := range v.carriers[f] {
			for _, e := range v.carriers[f][slack][part] {
				keepBest(best[:], e)
			}
		}
		parts[part] = 0.6*best[0].worth + 0.4*best[1].worth
	}
	return v.factors[f].supplyOf(strength{gene: parts[0], x: parts[1], y: parts[2]})
}

// chance returns the exact chance that a kitten meets the aim.
func (v *aimIndex) chance(target genetics.Target, a, b *kitty.Kitty) float64 {
	if !v.rung {
		return target.Chance(a.Genes, b.Genes).Float64()
	}
	w := v.wants[0]
	odds := genetics.Shows(a.Genes.Quad(w.Trait), b.Genes.Quad(w.Trait))
	var sum genetics.Odds
	for value := range w.Values.All() {
		sum += odds[value]
	}
	return sum.Float64()
}

// meets reports whether a kitten meets the aim.
func (v *aimIndex) meets(target genetics.Target, genes genetics.Genome) bool {
	if v.rung {
		return v.wants[0].Holds(genes.Quad(v.wants[0].Trait))
	}
	return target.Matches(genes)
}
