package rank

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"cattery/genetics"
	"cattery/internal/breeding"
	"cattery/internal/sample"
	"cattery/kitty"
)

// hardCases are collections in which nearly every pair ties or is illegal. Each
// changes the ith of n kitties, which starts as a purebred FU00.
var hardCases = map[string]func(k *kitty.Kitty, i, n int, rng *rand.Rand){
	"identical purebreds": func(*kitty.Kitty, int, int, *rand.Rand) {},
	"tied but for wait": func(k *kitty.Kitty, _, n int, rng *rand.Rand) {
		k.Status = kitty.Known(kitty.Status{NextActionAt: uint64(rng.IntN(n))})
	},
	"tied but for generation": func(k *kitty.Kitty, i, n int, _ *rand.Rand) {
		k.Generation = kitty.Known(uint16(int64(n-i) * 1000 / int64(n)))
	},
	"wait against generation against id": func(k *kitty.Kitty, i, n int, rng *rand.Rand) {
		wait := rng.IntN(50)
		k.Status = kitty.Known(kitty.Status{NextActionAt: uint64(wait), Cooldown: kitty.Cooldown(13 - wait/4)})
		k.Generation = kitty.Known(uint16((50-wait)*10 + (n-i)*10/n))
	},
	"one family": func(k *kitty.Kitty, _, n int, _ *rand.Rand) { setParents(k, n+1, n+2) },
	"half siblings and three strangers": func(k *kitty.Kitty, i, n int, _ *rand.Rand) {
		if i < n-3 {
			setParents(k, n+1, n+2+i)
		}
	},
	"three families, all kin": func(k *kitty.Kitty, i, n int, _ *rand.Rand) { setParents(k, n+1+i%3, n+1+(i+1)%3) },
	"varied siblings and poor strangers": func(k *kitty.Kitty, i, n int, rng *rand.Rand) {
		if k.Genes = sample.Genome(rng, 3); i%10 > 0 {
			setParents(k, n+1, n+2)
		} else {
			k.Genes = k.Genes.With(genetics.Fur, purebred(9))
		}
	},
	"mutation only between kin": func(k *kitty.Kitty, i, n int, _ *rand.Rand) {
		k.Genes = k.Genes.With(genetics.Fur, purebred(uint8(i%2)))
		parents := [4][2]int{{1, 2}, {1, 3}, {3, 4}, {2, 4}}[i%4]
		setParents(k, n+parents[0], n+parents[1])
	},
	"purebred in different traits": func(k *kitty.Kitty, i, _ int, rng *rand.Rand) {
		k.Genes = sample.Genome(rng, 4).With(genetics.Trait(i%3), purebred(0))
		k.Generation = kitty.Known(uint16(rng.IntN(20)))
	},
}

func setParents(k *kitty.Kitty, matron, sire int) {
	k.Parents = kitty.Known(kitty.Parents{Matron: kitty.ID(matron), Sire: kitty.ID(sire)})
}

func hardCase(name string, n int) []kitty.Kitty {
	rng := rand.New(rand.NewPCG(1, 2))
	kitties := make([]kitty.Kitty, n)
	for i := range kitties {
		kitties[i] = newKitty(kitty.ID(i+1), 0, 0, 0, 0)
		hardCases[name](&kitties[i], i, n, rng)
	}
	return kitties
}

func hardQueries() []Query {
	prices := breeding.Prices{Fee: kitty.Known(ether("0.008"))}
	return []Query{
		{Target: target("FU00"), Top: 20},
		{Target: target("FU16"), Top: 20},
		{Target: target("FU00 PA00 EC00"), Top: 20, Sort: ByTime},
		{Target: target("FU00 PA00 EC00"), Top: 20, Match: MatchAny},
		{Target: target("FU00 PA00 EC00"), Top: 20, Match: MatchCount, Sort: ByCost, Prices: prices},
		{Target: target("carries:FU00"), Top: 20},
	}
}

func TestHardCasesEqualPlainLoop(t *testing.T) {
	for name := range hardCases {
		t.Run(name, func(t *testing.T) {
			own := hardCase(name, 120)
			for _, q := range hardQueries() {
				want := everyPair(own, nil, q)
				samePairs(t, mustRank(t, own, nil, q).Pairs, want[:min(q.Top, len(want))])
			}
		})
	}
}

// Steps are counted, not timed. The plain loop would take 10,000 for each kitty.
func TestHardCasesTakeFewSteps(t *testing.T) {
	const n = 20_000
	for name := range hardCases {
		t.Run(name, func(t *testing.T) {
			own := hardCase(name, n)
			for _, q := range hardQueries() {
				for _, q.Disjoint = range []bool{false, true} {
					r := mustRank(t, own, nil, q)
					if r.steps > 5*n || r.Approximate {
						t.Errorf("%s %v, disjoint %v: %d steps for %d kitties, approximate %v", q.Match, q.Target, q.Disjoint, r.steps, n, r.Approximate)
					}
				}
			}
		})
	}
}

func TestThousandsOfIdenticalPurebreds(t *testing.T) {
	own := hardCase("identical purebreds", 5000)
	// Kitty 1 has 4,999 partners, and then it is kitty 2's turn.
	for i, p := range mustRank(t, own, nil, Query{Target: target("FU00"), Top: 6000}).Pairs {
		matron, sire := kitty.ID(1), kitty.ID(i+2)
		if i >= 4999 {
			matron, sire = 2, kitty.ID(i-4999+3)
		}
		if p.Matron.ID != matron || p.Sire.ID != sire || p.Chance != certain {
			t.Fatalf("pair %d is %s, want %v x %v", i+1, describe(p), matron, sire)
		}
	}
}

func TestTheCheaperDealWinsATie(t *testing.T) {
	own := []kitty.Kitty{newKitty(1, 0, 0, 0, 0)}
	var market []kitty.Kitty
	for i := range 20_000 {
		market = append(market, listed(newKitty(kitty.ID(2+i), 0, 0, 0, 0), kitty.Siring, ether(fmt.Sprint(30_000-i, "gwei"))))
	}
	r := mustRank(t, own, market, Query{Target: target("FU00"), Top: 2})
	if r.Pairs[0].Sire.ID != 20_001 || r.Pairs[1].Sire.ID != 20_000 || r.steps > 1000 {
		t.Errorf("got %s and %s in %d steps", describe(r.Pairs[0]), describe(r.Pairs[1]), r.steps)
	}
}

// A looser bound changes no result, so only a count of the work notices it. With
// the budgets switched off, these searches take ten times the steps allowed, and more.
func TestBudgetsKeepASearchOfManyTraitsShort(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 3))
	own := make([]kitty.Kitty, 5000)
	for i := range own {
		own[i] = kitty.Kitty{ID: kitty.ID(i + 1), Genes: sample.Genome(rng, 8), Relation: kitty.Own}
	}
	for match, most := range map[Match]int{MatchAll: 6000, MatchCount: 2000} {
		q := Query{Target: target("FU00 PA02 EC04 ES06 BC00 HC02 AC04"), Match: match, Top: 20}
		if steps := mustRank(t, own, nil, q).steps; steps > most {
			t.Errorf("%s: %d steps, want at most %d", match, steps, most)
		}
	}
}
