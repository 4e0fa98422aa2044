package appraisal

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"cattery/collection/census"
	"cattery/genetics"
	"cattery/internal/sample"
	"cattery/internal/testkit"
	"cattery/kitty"
)

// fakeCensus gives every kitty the same jewels, and its id as its number for Ducat.
type fakeCensus struct{ positions genetics.JewelPositions }

func (c fakeCensus) Positions(*kitty.Kitty) (kitty.Optional[genetics.JewelPositions], error) {
	return kitty.Known(c.positions), nil
}

func (fakeCensus) Awards(k *kitty.Kitty) ([]census.Award, error) {
	return []census.Award{{Kind: genetics.KindFancy, Key: "ducat", Number: int(k.ID) - 20_000}}, nil
}

// plain returns a kitty of generation 6 with nothing notable about it.
func plain(id kitty.ID) kitty.Kitty {
	k := kitty.Kitty{ID: id, Generation: kitty.Known[uint16](6)}
	for t := range genetics.Trait(genetics.NumTraits) {
		k.Genes = k.Genes.With(t, genetics.Quad{2, 3, 3, 3})
	}
	return k
}

func showing(k kitty.Kitty, genes ...genetics.Gene) kitty.Kitty {
	for _, g := range genes {
		k.Genes = k.Genes.With(g.Trait(), genetics.Quad{g.Value(), 3, 3, 4})
	}
	return k
}

func TestFeatures(t *testing.T) {
	ragdoll, burmilla := genetics.Fur.Gene(15), genetics.Fur.Gene(29)
	gen6 := Feature{Kind: Generation, From: 6, To: 7}
	founder, purebred, ducat := plain(1), plain(20_000), plain(20_011)
	founder.Generation, founder.Status = kitty.Known[uint16](0), kitty.Known(kitty.Status{})
	purebred.Genes = purebred.Genes.With(genetics.Fur, genetics.Quad{15, 15, 15, 15}).With(genetics.Secret, genetics.Quad{})
	for _, needs := range testkit.Must(genetics.Builtin().Recipe(genetics.KindFancy, "ducat")).Needs {
		ducat = showing(ducat, needs[0])
	}
	tally := &genetics.Tally{Kitties: 1000}
	for g := range genetics.AllGenes() {
		tally.Genes[g.Trait()][g.Value()].Shown = 6
	}
	tally.Genes[genetics.Fur][15].Shown = 5

	alone := NewFinder(genetics.Builtin(), nil)
	counted := NewFinder(genetics.Builtin().WithTally(tally), fakeCensus{})
	jewelled := NewFinder(genetics.Builtin(), fakeCensus{genetics.JewelPositions{genetics.Fur: 11}})
	for name, c := range map[string]struct {
		finder *Finder
		kitty  kitty.Kitty
		want   []Feature
	}{
		"plain":   {alone, plain(10_001), []Feature{gen6}},
		"low id":  {alone, plain(10_000), []Feature{{Kind: LowID, From: 1001, To: 10_000}, gen6}},
		"unknown": {alone, kitty.Kitty{Genes: plain(0).Genes}, nil},
		"founder": {alone, founder, []Feature{
			{Kind: Exclusive, Name: "Genesis"}, {Kind: LowID, From: 1, To: 100}, {Kind: VirginGen0}, {Kind: Gen0}, {Kind: Fast},
		}},
		"purebred":           {alone, purebred, []Feature{{Kind: Purebred, Gene: ragdoll}, gen6}},
		"high tier":          {alone, showing(plain(20_000), burmilla), []Feature{{Kind: RareGene, Gene: burmilla}, gen6}},
		"common uncounted":   {alone, showing(plain(20_000), ragdoll), []Feature{gen6}},
		"rare by the census": {counted, showing(plain(20_000), ragdoll), []Feature{{Kind: RareGene, Gene: ragdoll}, gen6}},
		"fancy":              {alone, ducat, []Feature{{Kind: Fancy, Name: "Du Cat"}, gen6}},
		"numbered fancy": {counted, ducat, []Feature{
			{Kind: LowNumber, Name: "Du Cat", From: 11, To: 100}, {Kind: Fancy, Name: "Du Cat"}, gen6,
		}},
		"jewel": {jewelled, showing(plain(20_000), ragdoll), []Feature{{Kind: Jewel, Gene: ragdoll, Jewel: genetics.Amethyst}, gen6}},
	} {
		if got := testkit.Must(c.finder.Features(&c.kitty)); !slices.Equal(got, c.want) {
			t.Errorf("%s:\n got %+v\nwant %+v", name, got, c.want)
		}
	}
}

// The market narrows its search and keeps five listings. The slow way finds every feature of all, and sorts them.
func TestComparablesAreTheCheapestWithTheFeature(t *testing.T) {
	finder := NewFinder(genetics.Builtin(), fakeCensus{genetics.JewelPositions{genetics.Fur: 7}})
	listings, rng := sample.Family(1, 2000, 40, 31), rand.New(rand.NewPCG(1, 1))
	all := map[Feature][]Listing{}
	for i := range listings {
		k := &listings[i]
		price := testkit.Ether("0.001").Times(float64(1 + rng.IntN(50)))
		k.Auction = &kitty.Auction{StartPrice: price.Times(9), EndPrice: price}
		for _, f := range testkit.Must(finder.Features(k)) {
			all[f] = append(all[f], Listing{ID: k.ID, Price: price})
		}
	}
	for i := 0; i < len(listings); i += 97 {
		features := testkit.Must(finder.Features(&listings[i]))
		market := finder.NewMarket(slices.Values(features))
		for j := range listings {
			if err := market.Add(&listings[j], time.Now()); err != nil {
				t.Fatal(err)
			}
		}
		for _, f := range features {
			want := slices.SortedStableFunc(slices.Values(all[f]), func(a, b Listing) int { return a.Price.Compare(b.Price) })
			if got := market.Of(f); got.Count != len(want) || !slices.Equal(got.Cheapest, want[:min(len(want), 5)]) {
				t.Errorf("%+v: got %+v of %d listings", f, got, len(want))
			}
		}
	}
}

func TestEstimate(t *testing.T) {
	features := []Feature{{Kind: Fancy}, {Kind: Purebred}, {Kind: Generation}}
	for want, prices := range map[string][3]string{
		"fancy 5 to 7":      {"5 6 7 8 900", "1 2 3", "1 1 1"},
		"purebred 6 to 7":   {"5 6 7", "6 7 900", "1 1 1"},
		"generation 8 to 9": {"5 6 7", "", "8 9 9 10"},
		"fancy 5 to 6":      {"5 6 7", "800 900", ""},
		"purebred 1 to ?":   {"500 600", "1 2 3", "1 1 1"},
		"none":              {"500 600", "1 2", "1 1 1"},
	} {
		market := NewFinder(genetics.Builtin(), nil).NewMarket(slices.Values(features))
		for i, f := range features {
			for price := range strings.FieldsSeq(prices[i]) {
				c := market.byFeature[f]
				c.Count, c.Cheapest = c.Count+1, append(c.Cheapest, Listing{Price: testkit.Must(kitty.ParseWei(price))})
			}
		}
		got := "none"
		if e := market.Estimate(features); e.Known && e.Value.High.Known {
			got = fmt.Sprint(e.Value.Basis.Kind, " ", e.Value.Low, " to ", e.Value.High.Value)
		} else if e.Known {
			got = fmt.Sprint(e.Value.Basis.Kind, " ", e.Value.Low, " to ?")
		}
		if got != want {
			t.Errorf("%q: got %s, want %s", prices, got, want)
		}
	}
}

func TestJudge(t *testing.T) {
	whole, open := Range{testkit.Ether("2"), kitty.Known(testkit.Ether("3"))}, Range{Low: testkit.Ether("2")}
	for price, want := range map[string][2]Verdict{"1.9": {Cheap, Cheap}, "2": {Fair, ""}, "3": {Fair, ""}, "3.1": {Dear, ""}} {
		if got := [2]Verdict{whole.Judge(testkit.Ether(price)), open.Judge(testkit.Ether(price))}; got != want {
			t.Errorf("at %s: got %q, want %q", price, got, want)
		}
	}
}
