package appraisal

import (
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"cattery/genetics"
	"cattery/internal/count"
	"cattery/internal/sample"
	"cattery/internal/testkit"
	"cattery/kitty"
)

var uncounted = NewFinder(genetics.Builtin(), nil)

// plain returns a kitty of generation 6 with nothing notable about it, unless its id is.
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
	founder, purebred, ducat := plain(1), plain(20_000), plain(20_011)
	founder.Generation, founder.Status = kitty.Known[uint16](0), kitty.Known(kitty.Status{})
	purebred.Genes = purebred.Genes.With(genetics.Fur, genetics.Quad{15, 15, 15, 15}).With(genetics.Secret, genetics.Quad{})
	for _, needs := range testkit.Must(genetics.Builtin().Recipe(genetics.KindFancy, "ducat")).Needs {
		ducat = showing(ducat, needs[0])
	}
	for want, k := range map[string]kitty.Kitty{
		"generation 5 and up":                      plain(10_001),
		"*id 3,366 to 10,000, generation 5 and up": plain(10_000),
		"": {Genes: plain(0).Genes},
		"*exclusive Genesis, *virgin generation 0, *generation 0, *id 1 to 100, fast cooldown": founder,
		"purebred ragdoll, generation 5 and up":                                                purebred,
		"rare burmilla, generation 5 and up":                                                   showing(plain(20_000), genetics.Fur.Gene(29)),
		"*perhaps fancy Du Cat, generation 5 and up":                                           ducat,
	} {
		var got []string
		for _, f := range testkit.Must(uncounted.Features(&k)) {
			got = append(got, strings.Repeat("*", count.If(f.Notable()))+f.Label(genetics.Builtin()))
		}
		if strings.Join(got, ", ") != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

// The market keeps five listings of each feature and of each set of merits. The slow way keeps all, and sorts them.
func TestComparablesAndFloorsAreTheCheapest(t *testing.T) {
	listings, rng := sample.Family(1, 1000, 40, 31), rand.New(rand.NewPCG(1, 1))
	features, merits := make([][]Feature, len(listings)), make([]Merits, len(listings))
	for i := range listings {
		k := &listings[i]
		price := testkit.Ether("0.001").Times(float64(1 + rng.IntN(50)))
		k.ID, k.Owner[0] = k.ID*k.ID, byte(rng.IntN(8))
		k.Auction = &kitty.Auction{Kind: kitty.Sale, StartPrice: price.Times(9), EndPrice: price}
		features[i], merits[i] = testkit.Must(uncounted.Features(k)), testkit.Must(uncounted.Merits(k))
	}
	check := func(got Comparables, has func(i int) bool) {
		t.Helper()
		var all, want []Listing
		for i, k := range listings {
			if has(i) {
				all = append(all, Listing{k.ID, k.Auction.EndPrice, k.Owner})
			}
		}
		slices.SortStableFunc(all, func(a, b Listing) int { return a.Price.Compare(b.Price) })
		for _, l := range all {
			if len(want) < 5 && !slices.ContainsFunc(want, func(w Listing) bool { return w.Seller == l.Seller }) {
				want = append(want, l)
			}
		}
		if got.Count != len(all) || !slices.Equal(got.Cheapest, want) {
			t.Errorf("got %+v, want %+v of %d", got, want, len(all))
		}
	}
	for i := 0; i < len(listings); i += 13 {
		market, focused := uncounted.NewMarket(kitty.Sale, features[i]), uncounted.NewMarket(kitty.Sale, features[i])
		focused.Focus(merits[i])
		for j := range listings {
			if err := errors.Join(market.Add(&listings[j], time.Now()), focused.Add(&listings[j], time.Now())); err != nil {
				t.Fatal(err)
			}
		}
		for _, f := range features[i] {
			check(market.Of(f), func(j int) bool { return slices.Contains(features[j], f) })
			check(focused.Of(f), func(j int) bool { return slices.Contains(features[j], f) })
		}
		asGood := func(m Merits) bool { return m.AsGoodAs(merits[i]) }
		check(market.ForSale(asGood), func(j int) bool { return asGood(merits[j]) })
		if got, want := focused.ForSale(asGood).Cheapest[0], market.ForSale(asGood).Cheapest[0]; got != want {
			t.Errorf("with a focus the floor is %+v, and without %+v", got, want)
		}
	}
}

// ordinary returns the merits of a kitty that has none, with any changes.
func ordinary(changes ...func(*Merits)) Merits {
	m := Merits{idBand: len(idBands), generationBand: len(generationBands)}
	for _, change := range changes {
		change(&m)
	}
	return m
}

func discovered(jewel genetics.Jewel) func(*Merits) { return func(m *Merits) { m.Jewel = jewel } }
func ofGen0(m *Merits)                              { m.generationBand = 0 }
func mutated(m *Merits)                             { m.Tier = genetics.M2 }

func TestAsGoodAs(t *testing.T) {
	lapis, diamond := ordinary(discovered(genetics.Lapis), mutated), ordinary(discovered(genetics.Diamond))
	recipes := genetics.Builtin().Recipes()
	fancy := func(i int, unsure bool) Merits {
		return ordinary(func(m *Merits) { m.Fancy, m.UnsureOfAward = &recipes[i], unsure })
	}
	for name, pair := range map[string][2]Merits{ // the better one first
		"a diamond and a lapis with a mutation": {diamond, lapis},
		"a discoverer and a mutation":           {diamond, ordinary(mutated)},
		"a mutation and none":                   {ordinary(mutated), ordinary()},
		"a virgin and one that has bred":        {ordinary(ofGen0, func(m *Merits) { m.Virgin = true }), ordinary(ofGen0)},
		"a fancy and one that may be":           {fancy(0, false), fancy(0, true)},
	} {
		if !pair[0].AsGoodAs(pair[1]) || pair[1].AsGoodAs(pair[0]) {
			t.Errorf("%s are not in that order", name)
		}
	}
	if fancy(0, false).AsGoodAs(fancy(1, false)) || diamond.AsGoodAs(ordinary(ofGen0)) {
		t.Error("one notable feature stands in for another")
	}
}

var today = time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC)

// soldAround returns n sales of different kitties, two a day up to some days ago, whose prices scatter around one.
func soldAround(rng *rand.Rand, n int, merits Merits, ether float64, daysAgo int) (sales []Sale) {
	for i := range n {
		price := kitty.WeiFromEther(ether * math.Exp(0.5*rng.NormFloat64()))
		at := today.AddDate(0, 0, -daysAgo-i/2)
		sales = append(sales, Sale{kitty.SaleRecord{Kitty: kitty.ID(1 + rng.IntN(1<<30)), At: at, Price: price}, merits})
	}
	return sales
}

func fit(groups ...[]Sale) *Model {
	sales := slices.Concat(groups...)
	slices.SortStableFunc(sales, func(a, b Sale) int { return b.At.Compare(a.At) })
	return Fit(sales)
}

func wantAbout(t *testing.T, name string, m *Model, merits Merits, ether float64) Estimate {
	t.Helper()
	e, gap := m.Estimate(0, merits)
	if ratio := e.Price.Ether() / ether; gap != NoGap || ratio < 0.7 || ratio > 1/0.7 {
		t.Errorf("%s: got %v ETH and gap %d, want about %v ETH", name, e.Price.Ether(), gap, ether)
	}
	return e
}

func TestAModelFindsThePricesThatSalesWereDrawnAround(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 2))
	common, gen0 := soldAround(rng, 400, ordinary(), 0.02, 0), soldAround(rng, 40, ordinary(ofGen0), 0.1, 0)
	model := fit(common, gen0)
	wantAbout(t, "generation 0, which fetches far less than in 2019", model, ordinary(ofGen0), 0.1)
	e, held := wantAbout(t, "ordinary", model, ordinary(), 0.02), 0
	for _, s := range soldAround(rng, 1000, ordinary(), 0.02, 0) {
		held += count.If(e.Judge(s.Price) == Fair)
	}
	if held < 750 || held > 930 || e.Judge(kitty.Wei{}) != Cheap || e.Judge(testkit.Ether("1")) != Dear {
		t.Errorf("%d of 1,000 later sales lie in %+v", held, e)
	}
	unsold := wantAbout(t, "an amethyst, by its start", model, ordinary(discovered(genetics.Amethyst)), 0.02*12)
	if width := func(e Estimate) float64 { return e.High.Ether() / e.Low.Ether() }; width(unsold) < 2*width(e) {
		t.Errorf("the range without a sale is %+v, and with many %+v", unsold, e)
	}

	wantAbout(t, "after a few wild prices", fit(common, soldAround(rng, 20, ordinary(), 100, 0)), ordinary(), 0.02)
	toAndFro := soldAround(rng, 500, ordinary(), 5, 0)
	for i := range toAndFro {
		toAndFro[i].Kitty = 7
	}
	passed := fit(common, toAndFro)
	wantAbout(t, "after one kitty was passed to and fro", passed, ordinary(), 0.02)
	if own, _ := passed.Estimate(7, ordinary()); own.Price.Compare(e.Price) <= 0 || own.Price.Ether() > 0.05 {
		t.Errorf("the kitty that was passed is put at %v ETH", own.Price.Ether())
	}
	fallen := fit(soldAround(rng, 120, ordinary(), 0.004, 0), soldAround(rng, 600, ordinary(), 0.02, 61))
	wantAbout(t, "two months after a fall", fallen, ordinary(), 0.004)
}

func TestABetterJewelIsNeverPutLower(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 3))
	lapis, diamond := ordinary(discovered(genetics.Lapis)), ordinary(discovered(genetics.Diamond))
	model := fit(soldAround(rng, 50, ordinary(), 0.01, 0), soldAround(rng, 20, lapis, 1, 0), soldAround(rng, 3, diamond, 0.1, 0))
	low, _ := model.Estimate(0, lapis)
	if high, gap := model.Estimate(0, diamond); gap != NoGap || high.Price.Compare(low.Price) < 0 {
		t.Errorf("a lapis is put at %v ETH, and a diamond at %v", low.Price.Ether(), high.Price.Ether())
	}
	if like, label := model.Like(diamond); len(like) != 3 || label != "diamond discoverer" {
		t.Errorf("%d sales are of its like, %s", len(like), label)
	}
	if nearest := model.Nearest(0, diamond, 4); nearest[2].Merits != diamond || nearest[3].Merits != lapis {
		t.Errorf("the nearest sales are %+v", nearest)
	}
}

func TestThinEvidenceGivesNoFigure(t *testing.T) {
	rng := rand.New(rand.NewPCG(4, 4))
	common := soldAround(rng, 50, ordinary(), 0.01, 0)
	exclusive := func(name string) Merits { return ordinary(func(m *Merits) { m.Exclusive = name }) }
	others := slices.Concat(common, soldAround(rng, 1, exclusive("Furlin"), 5, 0))
	for want, merits := range map[Gap]Merits{
		NoExclusiveSold: exclusive("Genesis"), NoFounderSold: ordinary(ofGen0, func(m *Merits) { m.idBand = 0 }),
		NoDiamondSold: ordinary(discovered(genetics.Diamond)), NoGildedSold: ordinary(discovered(genetics.Gilded)),
		NoPurrstigeSold: ordinary(func(m *Merits) { m.Purrstige = &genetics.Recipe{Name: "Lit"} }),
	} {
		if _, gap := fit(others).Estimate(0, merits); gap != want {
			t.Errorf("%+v: got gap %d, want %d", merits, gap, want)
		}
		if _, gap := fit(others, soldAround(rng, 1, merits, 1, 0)).Estimate(0, merits); gap != NoGap {
			t.Errorf("%+v: got gap %d after a like sale", merits, gap)
		}
	}
	for _, n := range []int{0, MinSales - 1} {
		if _, gap := fit(common[:n]).Estimate(0, ordinary()); gap != FewSales {
			t.Errorf("%d sales give gap %d", n, gap)
		}
	}
}
