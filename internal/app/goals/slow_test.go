// This file finds the goals again by trying every pair and every listing, and by reading every family to its roots.

package goals_test

import (
	"slices"
	"testing"

	"cattery/collection/census"
	"cattery/genetics"
	"cattery/internal/app/apptest"
	"cattery/internal/app/goals"
	"cattery/internal/hint"
	"cattery/internal/sample"
	"cattery/internal/testkit"
	"cattery/kitty"
)

// A slowGoal is what a kitten must be, which kitties may be its parents, and which are as good to buy.
type slowGoal struct {
	target         genetics.Target
	parent, bought func(kitty.Kitty) bool
}

func anybody(kitty.Kitty) bool { return true }

// slowGoals lists what would be worth reaching in a game whose ids rise from 1, by target.
func slowGoals(catalog *genetics.Catalog, game, own []kitty.Kitty) map[string]slowGoal {
	all := map[string]slowGoal{}
	for _, r := range catalog.Recipes() {
		if state, _ := catalog.State(r, apptest.Time); state != genetics.RecipeClosed {
			target := testkit.Must(catalog.RecipeTarget(r))
			all[string(r.Kind)+":"+r.Key] = slowGoal{target, anybody, func(k kitty.Kitty) bool {
				return target.Matches(k.Genes) && k.Verdict(catalog, &r).Possible()
			}}
		}
	}
	for g := range genetics.AllGenes() {
		name := catalog.Name(g)
		if name == "" || name == "totesbasic" {
			continue
		}
		shows := func(k kitty.Kitty) bool { return k.Genes.Gene(g.Trait(), genetics.Primary) == g }
		if g.Tier() != genetics.Base && !slices.ContainsFunc(own, shows) {
			all[name] = slowGoal{testkit.Target(name), anybody, shows}
		}
		// The game is too small for any jewel to run out.
		discovered, inLine := map[kitty.ID]bool{}, map[kitty.ID]bool{}
		for _, k := range game {
			inherits := inLine[k.Parents.Value.Matron] || inLine[k.Parents.Value.Sire]
			discovered[k.ID] = k.ID > 100 && shows(k) && !inherits
			inLine[k.ID] = inherits || discovered[k.ID]
		}
		if g.EarnsJewels() {
			all["mewtation:"+name] = slowGoal{
				testkit.Target(name), func(k kitty.Kitty) bool { return !inLine[k.ID] }, func(k kitty.Kitty) bool { return discovered[k.ID] },
			}
		}
	}
	return all
}

func (g slowGoal) chance(a, b kitty.Kitty) float64 {
	if !kitty.CanBreed(&a, &b) || !g.parent(a) || !g.parent(b) {
		return 0
	}
	return g.target.Chance(a.Genes, b.Genes).Float64()
}

func (g slowGoal) bestChance(own, partners []kitty.Kitty) (best float64) {
	for _, a := range own {
		for _, b := range partners {
			best = max(best, g.chance(a, b))
		}
	}
	return best
}

func (g slowGoal) cheapest(market []kitty.Kitty) (buy goals.Listing) {
	for _, k := range market {
		if k.Auction.Kind == kitty.Sale && g.bought(k) && (buy.ID == 0 || k.Auction.EndPrice.Compare(buy.Price) < 0) {
			buy = goals.Listing{ID: k.ID, Price: k.Auction.EndPrice}
		}
	}
	return buy
}

func TestGoalsAgreeWithTryingEveryPair(t *testing.T) {
	game := sample.Family(4, 260, 130, 20)
	for i := range game {
		game[i].BirthTime = kitty.Known(apptest.Time.Unix())
	}
	known := slices.Clone(game[200:])
	own, market := known[:20], known[20:]
	for i := range market {
		market[i] = testkit.Listed(market[i], []kitty.AuctionKind{kitty.Sale, kitty.Siring}[i%2], kitty.WeiFromEther(float64(i%7+1)))
	}
	s := apptest.OpenSynced(t, known...)
	apptest.TakeCensus(t, s, game...)
	if slices.ContainsFunc(find(t, s, nil).All, func(g goals.Goal) bool { return g.Kind == goals.Jewel }) {
		t.Error("a census that may be incomplete promises a jewel")
	}
	db := testkit.Must(s.OpenCensus(t.Context()))
	apptest.Steps(t, db.Store(t.Context(), census.Sync{Supply: 260, Time: apptest.Time}, game), db.Count(t.Context()))

	for withMarket, partners := range map[string][]kitty.Kitty{"": own, "1": known} {
		slow, kinds, toBuy := slowGoals(apptest.Facts(t, s).Catalog, game, own), map[goals.Kind]bool{}, map[goals.Kind]bool{}
		for _, g := range find(t, s, hint.Input{hint.Market: withMarket}).All {
			want, worthIt := slow[g.Target]
			if !worthIt {
				t.Fatalf("%s is no goal, or is listed twice", g.Target)
			}
			if best := want.bestChance(own, partners); g.Chance != best || want.chance(*g.Matron, *g.Sire) != best {
				t.Errorf("%s: %s with %s is given %v, and the best is %v", g.Target, g.Matron.ID, g.Sire.ID, g.Chance, best)
			}
			if buy := want.cheapest(market); (g.Buy == nil) != (buy.ID == 0) || g.Buy != nil && (g.Buy.ID != buy.ID || g.Buy.Price != buy.Price) {
				t.Errorf("%s: the one to buy is %+v, want %+v", g.Target, g.Buy, buy)
			}
			kinds[g.Kind], toBuy[g.Kind] = true, toBuy[g.Kind] || g.Buy != nil
			delete(slow, g.Target)
		}
		for target, missed := range slow {
			if best := missed.bestChance(own, partners); best > 0 {
				t.Errorf("%s is left out, though a pair has a chance of %v", target, best)
			}
		}
		if !toBuy[goals.Jewel] || !kinds[goals.Fancy] || !toBuy[goals.Mutation] {
			t.Errorf("there are goals of %v, and listings for %v, so this tests too little", kinds, toBuy)
		}
	}
}
