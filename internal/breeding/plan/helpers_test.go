package plan

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"testing"

	"cattery/genetics"
	"cattery/internal/sample"
	"cattery/internal/testkit"
	"cattery/kitty"
)

func target(text string) genetics.Target { return testkit.Must(genetics.Builtin().ParseTarget(text)) }

// quick makes a plan from fewer chases than users get.
func quick(t *testing.T, r Request) Plan {
	t.Helper()
	r.Route, r.Effort = true, cmp.Or(r.Effort, 0.15)
	return testkit.Must(Make(t.Context(), r))
}

func purebred(v uint8) genetics.Quad { return genetics.Quad{v, v, v, v} }

// filler is a gene that the tests never ask for, nor the one that it mutates with.
const filler = 14

// founder returns a kitty of generation 0 that is purebred for the given genes,
// and for the filler in other traits.
func founder(id kitty.ID, codes ...string) kitty.Kitty {
	k := kitty.Kitty{ID: id, Generation: kitty.Known[uint16](0), Parents: kitty.Known(kitty.Parents{})}
	for t := range genetics.Trait(genetics.NumTraits) {
		k.Genes = k.Genes.With(t, purebred(filler))
	}
	for _, code := range codes {
		g := testkit.Must(genetics.ParseGene(code))
		k.Genes = k.Genes.With(g.Trait(), purebred(g.Value()))
	}
	return k
}

// withCopies gives a kitty FU00 in some slots.
func withCopies(k kitty.Kitty, slots ...genetics.Slot) kitty.Kitty {
	q := k.Genes.Quad(genetics.Fur)
	for _, slot := range slots {
		q[slot] = 0
	}
	k.Genes = k.Genes.With(genetics.Fur, q)
	return k
}

func childOf(k kitty.Kitty, matron, sire kitty.ID) kitty.Kitty {
	k.Generation, k.Parents = kitty.Known[uint16](1), kitty.Known(kitty.Parents{Matron: matron, Sire: sire})
	return k
}

func ether(amount string) kitty.Wei { return testkit.Must(kitty.ParseAmount(amount, "eth")) }

func listed(k kitty.Kitty, kind kitty.AuctionKind, price string) kitty.Kitty {
	k.Auction = &kitty.Auction{Kind: kind, StartPrice: ether(price), EndPrice: ether(price)}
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
		if why := kitty.Kinship(matron.Kitty, sire.Kitty); why != "" {
			t.Fatalf("%s and %s are %s", matron.Kitty.ID, sire.Kitty.ID, why)
		}
		kitten := sample.Kitten(rng, kitty.ID(10000+births), matron.Kitty, sire.Kitty)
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
