package plan

import (
	"math/rand/v2"
	"slices"
	"testing"

	"cattery/genetics"
	"cattery/internal/sample"
	"cattery/internal/testkit"
	"cattery/kitty"
)

// greedyBirths plays a breeder who always takes the pair with the best exact chance or, if none has any, with the
// most traits expected. It keeps every kitten, and gives up after 300 births.
func greedyBirths(rng *rand.Rand, target genetics.Target, own []kitty.Kitty) int {
	kitties := slices.Clone(own)
	var best float64
	var pair [2]int
	for seen := 0; ; {
		for ; seen < len(kitties); seen++ {
			for other := range seen {
				a, b := &kitties[other], &kitties[seen]
				chance, traits := 1.0, 0.0
				for _, c := range target.Cases()[0] {
					odds := c.Odds(a.Genes.Quad(c.Trait()), b.Genes.Quad(c.Trait())).Float64()
					chance, traits = chance*odds, traits+odds
				}
				if score := chance + 1e-12*traits; score > best && kitty.CanBreed(a, b) {
					best, pair = score, [2]int{other, seen}
				}
			}
		}
		kitten := sample.Kitten(rng, kitty.ID(len(kitties)+1), &kitties[pair[0]], &kitties[pair[1]])
		kitties = append(kitties, kitten)
		if target.Matches(kitten.Genes) || len(kitties) == len(own)+300 {
			return len(kitties) - len(own)
		}
	}
}

// Without its value network, the policy loses much of its lead over the greedy breeder.
func TestFewerBirthsThanTheGreedyBreeder(t *testing.T) {
	const wallets, chases = 3, 24
	want, rng := target("FU01 PA02 EC03 ES04 BC05"), rand.New(rand.NewPCG(1, 1))
	var planned, greedy int
	for seed := range uint64(wallets) {
		own := sample.Family(seed, 30, 30, 16)
		p := newPlanner(&Request{Target: want, Own: own, Pace: Serial})
		for _, c := range testkit.Must(p.simulate(t.Context(), p.open(p.Pace, p.market), 0, chases, fairDraw)) {
			planned += c.births
			greedy += greedyBirths(rng, want, own)
		}
	}
	ratio := float64(planned) / float64(greedy)
	t.Logf("%d births against %d", planned, greedy)
	if ratio > 0.7 {
		t.Errorf("the plan takes %.2f of the greedy breeder's births", ratio)
	}
}

// An M3 from base genes takes seven mutations, each from one or two carriers that are soon worn out. While they rest,
// only useless pairs are ready, and a hasty pace must not keep breeding those.
func TestHasteDoesNotWasteBirthsOnALongLadder(t *testing.T) {
	const chases = 32 // A few unlucky chases make most of the time.
	own := sample.Family(3, 40, 40, 16)
	total := func(pace Pace) (births int, seconds float64) {
		p := newPlanner(&Request{Target: target("FU28"), Own: own, Pace: pace})
		for _, c := range testkit.Must(p.simulate(t.Context(), p.open(p.Pace, p.market), 0, chases, fairDraw)) {
			births, seconds = births+c.births, seconds+c.seconds
		}
		return births, seconds
	}
	serialBirths, serialSeconds := total(Serial)
	for pace, share := range map[Pace]float64{Cheap: 1, Steady: 0.5, Fast: 0.5} {
		births, seconds := total(pace)
		if float64(births) > 1.4*float64(serialBirths) || seconds > share*serialSeconds {
			t.Errorf("%s takes %d births and %.0f seconds, against %d and %.0f", pace, births, seconds, serialBirths, serialSeconds)
		}
	}
}
