package rank

import (
	"cmp"
	"fmt"
	"math/big"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"cattery/genetics"
	"cattery/internal/breeding"
	"cattery/internal/testkit"
	"cattery/kitty"
)

var now = time.Unix(1_700_000_000, 0)

var target, ether, newKitty, listed = testkit.Target, testkit.Ether, testkit.FurKitty, testkit.Listed

func pick[T any](rng *rand.Rand, from ...T) T { return from[rng.IntN(len(from))] }

func plainGoals(q Query) ([]genetics.Target, error) {
	switch q.Match {
	case MatchAny:
		goal, err := q.Target.Any()
		return []genetics.Target{goal}, err
	case MatchCount:
		return q.Target.Terms()
	}
	return []genetics.Target{q.Target}, nil
}

// everyPair is the plain loop: each legal pair with a chance, in order. It shares
// nothing with the search but the figures of one pair, which have tests of their own.
func everyPair(own, market []kitty.Kitty, q Query) []breeding.Pair {
	goals := testkit.Must(plainGoals(q))
	var pairs []breeding.Pair
	meet := func(a *kitty.Kitty, others []kitty.Kitty) {
		for i := range others {
			var score genetics.Chance
			b := &others[i]
			for _, goal := range goals {
				score = score.Add(goal.Chance(a.Genes, b.Genes))
			}
			if kitty.CanBreed(a, b) && !score.IsZero() {
				pairs = append(pairs, q.Prices.Pair(a, b, q.Target.Chance(a.Genes, b.Genes), score))
			}
		}
	}
	if q.With != nil {
		if meet(q.With, own); q.With.Relation == kitty.Own {
			meet(q.With, market)
		}
	} else {
		for i := range own {
			meet(&own[i], own[i+1:])
			meet(&own[i], market)
		}
	}
	pairs = slices.DeleteFunc(pairs, func(p breeding.Pair) bool { return q.Deal != "" && p.Deal != q.Deal })
	ids := func(p *breeding.Pair) []kitty.ID {
		return []kitty.ID{min(p.Matron.ID, p.Sire.ID), max(p.Matron.ID, p.Sire.ID)}
	}
	slices.SortFunc(pairs, func(x, y breeding.Pair) int {
		switch {
		case q.Sort == ByCost && x.Cost != y.Cost:
			return x.Cost.Value.Compare(y.Cost.Value)
		case q.Sort == ByTime && x.Time != y.Time:
			return cmp.Compare(x.Time, y.Time)
		}
		return cmp.Or(y.Score.Compare(x.Score), x.Cost.Value.Compare(y.Cost.Value), cmp.Compare(x.Wait, y.Wait), x.Generation-y.Generation, slices.Compare(ids(&x), ids(&y)))
	})
	return pairs
}

func describe(p breeding.Pair) string {
	return fmt.Sprintf("%v x %v: score %v, wait %v, generation %d, cost %v, time %v", p.Matron.ID, p.Sire.ID, p.Score.Float64(), p.Wait, p.Generation, p.Cost.Value, p.Time)
}

func samePairs(t *testing.T, got, want []breeding.Pair) {
	t.Helper()
	for i := range min(len(got), len(want)) {
		if got[i] != want[i] {
			t.Fatalf("pair %d is\n%s, want\n%s", i+1, describe(got[i]), describe(want[i]))
		}
	}
	if len(got) != len(want) {
		t.Fatalf("got %d pairs, want %d", len(got), len(want))
	}
}

func mustRank(tb testing.TB, own, market []kitty.Kitty, q Query) Ranking {
	tb.Helper()
	ranking, err := Rank(tb.Context(), own, market, q)
	if err != nil {
		tb.Fatal(err)
	}
	return ranking
}

// A generator draws kitties and queries from a few genes, so that they have much to
// do with each other.
type generator struct {
	*rand.Rand
	values []uint8
	traits []genetics.Trait
}

func newGenerator(seed int) generator {
	w := generator{Rand: rand.New(rand.NewPCG(uint64(seed), 7))}
	w.values = pick(w.Rand, []uint8{0, 1, 16}, []uint8{0, 1, 2, 3, 16, 17, 24}, []uint8{28, 29, 30, 31, 24, 25}, []uint8{4, 6, 9, 12})
	for _, t := range w.Perm(genetics.NumTraits)[:pick(w.Rand, 1, 2, 3, 4, 7, 12)] {
		w.traits = append(w.traits, genetics.Trait(t))
	}
	return w
}

// kitties returns some in shuffled order, with clones, families and waits that tie.
func (w generator) kitties(n int, first kitty.ID) []kitty.Kitty {
	clones, pure, parents, resting := pick(w.Rand, 0, 0.3, 0.9), pick(w.Rand, 0, 0.3, 0.9), pick(w.Rand, 3, 8, 1000), w.Float64()
	kitties := make([]kitty.Kitty, n)
	for i := range kitties {
		k := &kitties[i]
		k.ID, k.Relation, k.Generation = first+kitty.ID(i), kitty.Own, kitty.Known(uint16(w.IntN(4)*w.IntN(9)))
		for _, t := range w.traits {
			q := genetics.Quad{pick(w.Rand, w.values...), pick(w.Rand, w.values...), pick(w.Rand, w.values...), pick(w.Rand, w.values...)}
			if w.Float64() < pure {
				q = purebred(q[0])
			}
			k.Genes = k.Genes.With(t, q)
		}
		if i > 0 && w.Float64() < clones {
			k.Genes = kitties[w.IntN(i)].Genes
		}
		if w.IntN(10) > 0 {
			k.Parents = kitty.Known(kitty.Parents{Matron: kitty.ID(1 + w.IntN(parents)), Sire: kitty.ID(1 + w.IntN(parents))})
		}
		if w.Float64() < resting {
			k.Status = kitty.Known(kitty.Status{Block: 100, NextActionAt: pick[uint64](w.Rand, 0, 101, 105, 9000), Cooldown: kitty.Cooldown(w.IntN(14))})
		}
	}
	w.Shuffle(n, func(i, j int) { kitties[i], kitties[j] = kitties[j], kitties[i] })
	return kitties
}

func (w generator) market(n int) []kitty.Kitty {
	market := w.kitties(n, 5000)
	for i := range market {
		price := kitty.WeiFromBig(big.NewInt(pick(w.Rand, 0, 8e15, 16e15, w.Int64N(1e17))))
		market[i] = listed(market[i], pick(w.Rand, kitty.Sale, kitty.Siring), price)
	}
	return market
}

func (w generator) query() Query {
	gene := func(t genetics.Trait) string { return t.Gene(pick(w.Rand, w.values...)).String() }
	var words []string
	for range 1 + w.IntN(len(w.traits)+1) {
		t := pick(w.Rand, w.traits...)
		word := gene(t)
		for w.IntN(5) == 0 {
			word += "/" + gene(pick(w.Rand, t, pick(w.Rand, w.traits...)))
		}
		words = append(words, word)
	}
	for range pick(w.Rand, 0, 0, 1, 2) {
		words[w.IntN(len(words))] = pick(w.Rand, "carries:", "pure:") + gene(pick(w.Rand, w.traits...)) + pick(w.Rand, "", "", "/"+gene(w.traits[0]))
	}
	q := Query{
		Match: pick(w.Rand, "", MatchAll, MatchAny, MatchCount), Sort: pick(w.Rand, "", ByChance, ByCost, ByTime), Top: pick(w.Rand, 1, 3, 20, 200, MaxTop),
		Prices: breeding.Prices{Fee: kitty.Known(ether("0.008")), GasPrice: kitty.Optional[kitty.Wei]{Value: ether("20gwei"), Known: w.IntN(2) == 0}, Now: now},
	}
	var err error
	if q.Target, err = genetics.Builtin().ParseTarget(strings.Join(words, " ")); err == nil && w.IntN(4) == 0 {
		q.Target, err = genetics.Builtin().Without(q.Target, gene(pick(w.Rand, w.traits...))+" "+gene(w.traits[0]))
	}
	if err == nil {
		_, err = plainGoals(q)
	}
	if err != nil { // too many alternatives
		return w.query()
	}
	return q
}
