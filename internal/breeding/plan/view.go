package plan

import (
	"cmp"
	"slices"

	"cattery/genetics"
)

// A view is the herd reduced to what matters for one aim.
type view struct {
	aim
	factors []factor // those of the wants, then those of the riders
	wanted  int      // how many are of the wants
	groups  []group

	strengths []strength                   // by animal, then by factor
	ranked    []entry                      // the animals that may breed, best first
	champions [][roomy + 1][3]championList // by factor, slack, and gene or ingredient
}

// An entry is a place in some list, with its worth.
type entry struct {
	index int
	worth float64
}

func byWorth(a, b entry) int { return cmp.Or(cmp.Compare(b.worth, a.worth), a.index-b.index) }

// keepBest adds e to a list of the best entries, which never outgrows its capacity.
func keepBest(list []entry, e entry) []entry {
	if len(list) < cap(list) {
		list = append(list, e)
	} else if e.worth <= list[len(list)-1].worth {
		return list
	}
	i := len(list) - 1
	for ; i > 0 && list[i-1].worth < e.worth; i-- {
		list[i] = list[i-1]
	}
	list[i] = e
	return list
}

// A championList holds the best carriers of one gene, however poor otherwise.
// An unused entry is worth 0.
type championList [2]entry

func newView(a aim) *view {
	v := &view{aim: a, factors: factorsOf(a.wants)}
	v.wanted = len(v.factors)
	v.groups = groupsOf(v.factors)
	v.factors = append(v.factors, factorsOf(a.riders)...)
	v.champions = make([][roomy + 1][3]championList, v.wanted)
	return v
}

func (v *view) serves(a aim) bool {
	return v.rung == a.rung && v.paired == a.paired && v.limit == a.limit && slices.Equal(v.wants, a.wants) && slices.Equal(v.riders, a.riders)
}

func (v *view) clone() *view {
	c := *v
	c.strengths, c.ranked, c.champions = slices.Clone(v.strengths), slices.Clone(v.ranked), slices.Clone(v.champions)
	return &c
}

func (v *view) of(animal int) []strength {
	return v.strengths[animal*len(v.factors):][:len(v.factors)]
}

// slack returns how many generations may follow a kitten of the animal.
func (v *view) slack(a *animal) int { return min(v.limit-1-a.generation(), roomy) }

// riderFloor keeps riders from outweighing the rung that they ride on.
const riderFloor = 1.5

// catchUp takes in the animals that are new since the last call.
func (v *view) catchUp(animals []animal) {
	seen := len(v.strengths) / len(v.factors)
	for i := seen; i < len(animals); i++ {
		a := &animals[i]
		for f := range v.factors {
			v.strengths = append(v.strengths, v.factors[f].strength(a.Genes.Quad(v.factors[f].trait)))
		}
		if a.spent || v.slack(a) < 0 {
			continue
		}
		e := entry{i, v.solo(v.of(i))}
		for f, s := range v.of(i)[:v.wanted] {
			for part, worth := range [...]float64{s.gene, s.x, s.y} {
				keepBest(v.champions[f][v.slack(a)][part][:], entry{i, worth * (1 + 1e-3*e.worth)})
			}
		}
		at := len(v.ranked)
		if seen > 0 {
			at, _ = slices.BinarySearchFunc(v.ranked, e, byWorth)
		}
		v.ranked = slices.Insert(v.ranked, at, e)
	}
	if seen == 0 {
		slices.SortFunc(v.ranked, byWorth)
	}
}

// solo scores a kitty with an indifferent mate.
func (v *view) solo(strengths []strength) float64 {
	score := 1.0
	for f, s := range strengths {
		worth := v.factors[f].alone(s)
		if f < v.wanted {
			score *= worth + plainMate
		} else {
			score *= (worth + riderFloor) / (1 + riderFloor)
		}
	}
	return score
}

// supply returns what the herd adds to a factor.
func (v *view) supply(f int) supply {
	var parts [3]float64
	for part := range parts {
		var best championList
		for slack := range v.champions[f] {
			for _, e := range v.champions[f][slack][part] {
				keepBest(best[:], e)
			}
		}
		parts[part] = 0.6*best[0].worth + 0.4*best[1].worth
	}
	return v.factors[f].supplyOf(strength{gene: parts[0], x: parts[1], y: parts[2]})
}

// chance returns the exact chance that a kitten meets the aim.
func (v *view) chance(target genetics.Target, a, b *animal) float64 {
	if !v.rung {
		return target.Chance(a.Genes, b.Genes).Float64()
	}
	w := v.wants[0]
	odds := genetics.Shows(a.Genes.Quad(w.trait), b.Genes.Quad(w.trait))
	var sum genetics.Odds
	for value := range w.values.All() {
		sum += odds[value]
	}
	return sum.Float64()
}
