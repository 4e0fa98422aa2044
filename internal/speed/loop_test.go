package speed

import (
	"cmp"
	"slices"
	"testing"

	"cattery/genetics"
	"cattery/internal/breeding"
	"cattery/internal/breeding/rank"
	"cattery/internal/sample"
	"cattery/internal/testkit"
	"cattery/kitty"
)

// The loop that ranking is measured against. It is as quick as a loop over every
// pair is likely to be written: it takes only targets of one gene a trait, works
// out each kitty's weights once, multiplies floats, drops a pair as soon as it
// falls below the last of the best, and only then looks at kinship and ties.

// The weights of a kitty for one gene: how often it offers the gene, the gene
// that mutates it away, and the two that mutate into it.
type weights struct{ gene, away, even, odd float64 }

func weigh(k *kitty.Kitty, g genetics.Gene) (w weights) {
	even, odd, mutant := g.MutatesFrom()
	for slot, v := range k.Genes.Quad(g.Trait()) {
		switch front := [...]float64{48, 12, 3, 1}[slot] / 64; {
		case v == g.Value():
			w.gene += front
		case v == g.Value()^1:
			w.away += front
		case mutant && v == even.Value():
			w.even += front
		case mutant && v == odd.Value():
			w.odd += front
		}
	}
	return w
}

func mutationRate(v uint8) float64 {
	if v < 24 {
		return 0.25
	}
	return 0.125
}

type looped struct {
	a, b   *kitty.Kitty
	chance float64
}

func (p looped) compare(q looped) int {
	return cmp.Or(cmp.Compare(q.chance, p.chance), cmp.Compare(max(p.a.Wait(), p.b.Wait()), max(q.a.Wait(), q.b.Wait())),
		kitty.KittenGeneration(p.a, p.b)-kitty.KittenGeneration(q.a, q.b), cmp.Compare(p.a.ID, q.a.ID), cmp.Compare(p.b.ID, q.b.ID))
}

// loop takes kitties by rising id.
func loop(kitties []kitty.Kitty, genes []genetics.Gene) (best []looped) {
	all := make([]weights, 0, len(kitties)*len(genes))
	for i := range kitties {
		for _, g := range genes {
			all = append(all, weigh(&kitties[i], g))
		}
	}
	// With one parent fixed, the chance is linear in the other's weights.
	type line struct {
		base  float64
		slope weights
	}
	lines, bar := make([]line, len(genes)), 1e-300
	for i := range kitties {
		for t, g := range genes {
			w, lose, gain := all[i*len(genes)+t], mutationRate(g.Value())/2, mutationRate(2*(g.Value()%16))
			lines[t] = line{w.gene / 2, weights{0.5 - lose*w.away, -lose * w.gene, gain * w.odd, gain * w.even}}
		}
	partners:
		for j := i + 1; j < len(kitties); j++ {
			chance := 1.0
			for t, ws := 0, all[j*len(lines):][:len(lines)]; t < len(ws); t++ {
				l, w := &lines[t], &ws[t]
				if chance *= l.base + l.slope.gene*w.gene + l.slope.away*w.away + l.slope.even*w.even + l.slope.odd*w.odd; chance < bar {
					continue partners
				}
			}
			if p := (looped{&kitties[i], &kitties[j], chance}); kitty.CanBreed(p.a, p.b) && (len(best) < top || p.compare(best[top-1]) < 0) {
				at, _ := slices.BinarySearchFunc(best, p, looped.compare)
				if best = slices.Insert(best, at, p); len(best) >= top {
					best, bar = best[:top], best[top-1].chance
				}
			}
		}
	}
	return best
}

func agree(tb testing.TB, got []breeding.Pair, want []looped) {
	tb.Helper()
	if !slices.EqualFunc(got, want, func(p breeding.Pair, l looped) bool {
		return min(p.Matron.ID, p.Sire.ID) == l.a.ID && max(p.Matron.ID, p.Sire.ID) == l.b.ID
	}) {
		tb.Fatalf("Rank and the loop disagree:\n%v\n%v", got, want)
	}
}

func TestLoopAgreesWithRank(t *testing.T) {
	kitties := sample.Family(1, 2000, 1000, genetics.NumValues)
	for _, c := range targets {
		q := rank.Query{Target: target(c.text), Top: top}
		agree(t, testkit.Must(rank.Rank(t.Context(), kitties, nil, q)).Pairs, loop(kitties, q.Target.Genes()))
	}
}
