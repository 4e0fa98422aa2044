package plan

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"testing"

	"cattery"
	"cattery/genetics"
	"cattery/internal/sample"
	"cattery/internal/testkit"
)

func target(text string) genetics.Target { return testkit.Must(genetics.Builtin().ParseTarget(text)) }

// quick makes a plan from fewer chases than users get.
func quick(t *testing.T, r Request) Plan {
	t.Helper()
	r.Route, r.Effort = true, cmp.Or(r.Effort, 0.06)
	return testkit.Must(Make(t.Context(), r))
}

func purebred(v uint8) genetics.Quad { return genetics.Quad{v, v, v, v} }

// filler is a gene that the tests never ask for, nor the one that it mutates with.
const filler = 14

// founder returns a kitty of generation 0 that is purebred for the given genes,
// and for the filler in other traits.
func founder(id cattery.ID, codes ...string) cattery.Kitty {
	k := cattery.Kitty{ID: id, Generation: cattery.Known[uint16](0), Parents: cattery.Known(cattery.Parents{})}
	for t := range genetics.Trait(genetics.NumTraits) {
		k.Genes = k.Genes.With(t, purebred(filler))
	}
	for _, code := range codes {
		g := testkit.Must(genetics.ParseGene(code))
		k.Genes = k.Genes.With(g.Trait(), purebred(g.Value()))
	}
	return k
}

func childOf(k cattery.Kitty, matron, sire cattery.ID) cattery.Kitty {
	k.Generation, k.Parents = cattery.Known[uint16](1), cattery.Known(cattery.Parents{Matron: matron, Sire: sire})
	return k
}

func ether(amount string) cattery.Wei { return testkit.Must(cattery.ParseAmount(amount, "eth")) }

func listed(k cattery.Kitty, kind cattery.AuctionKind, price string) cattery.Kitty {
	k.Auction = &cattery.Auction{Kind: kind, StartPrice: ether(price), EndPrice: ether(price)}
	return k
}

// follow plays a user who asks for the next pair after each birth. It checks the
// rules of breeding, and returns the births that the target took.
func follow(t *testing.T, r Request, seed uint64) int {
	t.Helper()
	rng := rand.New(rand.NewPCG(seed, 9))
	r.Own = slices.Clone(r.Own)
	for births := 1; births <= 400; births++ {
		next := testkit.Must(new(Adviser).Next(t.Context(), r)).Next
		if next == nil {
			t.Fatalf("no pair for birth %d", births)
		}
		matron, sire := next.Matron, next.Sire
		if why := cattery.Kinship(matron.Kitty, sire.Kitty); why != "" {
			t.Fatalf("%s and %s are %s", matron.Kitty.ID, sire.Kitty.ID, why)
		}
		kitten := sample.Kitten(rng, cattery.ID(10000+births), matron.Kitty, sire.Kitty)
		if r.MaxGeneration.Known && int(kitten.Generation.Value) > r.MaxGeneration.Value {
			t.Fatalf("a kitten of generation %d", kitten.Generation.Value)
		}
		if r.Target.Matches(kitten.Genes) {
			return births
		}
		r.Own = append(r.Own, kitten)
	}
	t.Fatalf("%s was not reached", r.Target)
	return 0
}
