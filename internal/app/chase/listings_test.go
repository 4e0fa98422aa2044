package chase_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"cattery/internal/app/apptest"
	"cattery/internal/app/chase"
	"cattery/internal/app/session"
	"cattery/internal/hint"
	"cattery/internal/testkit"
	"cattery/kitty"
)

// withMovingPrice returns a collection whose one listing, #7, goes from one price to another in a day, and its clock.
func withMovingPrice(t *testing.T, from, to string) (*session.Session, *time.Time) {
	now := apptest.Time
	a := apptest.Open(t, session.Config{DB: t.TempDir() + "/cattery.db", Offline: true, Now: func() time.Time { return now }})
	listed := forSale(7, from, 4, 15, 15, 15)
	listed.Auction.EndPrice, listed.Auction.StartedAt, listed.Auction.Duration = testkit.Ether(to), now.Unix(), 86400
	apptest.ApplySync(t, a, 100, testkit.FurKitty(1, 15, 15, 4, 4), testkit.FurKitty(2, 4, 4, 4, 4), listed)
	start(t, a, "fluff", hint.Input{hint.Target: "pure:ragdoll", hint.Market: "1", hint.Budget: "3"})
	apptest.Import(t, a, fmt.Sprintf("id,gen,genes\n3,0,%s\n4,0,%[1]s\n", testkit.FurKitty(3, 4, 4, 4, 4).Genes))
	return a, &now
}

func TestAPurchaseIsWithdrawnOnceItsPriceHasRisen(t *testing.T) {
	t.Parallel()
	a, now := withMovingPrice(t, "0.001", "200")
	if c := chaseNamed(t, a, "fluff"); !slices.Contains(pairsOf(c), 7) {
		t.Fatalf("at first it says %s", c.Headline)
	}
	*now = now.Add(30 * time.Minute)
	if after, _ := drawn(t, a, afterSync); slices.Contains(pairsOf(after[0]), 7) || len(after[0].Shopping) > 0 {
		t.Errorf("at 4 ETH it says %s, and %v", after[0].Headline, after[0].Shopping)
	}
}

func TestFiguresFollowAFallingPrice(t *testing.T) {
	t.Parallel()
	a, now := withMovingPrice(t, "4", "0")
	if c := chaseNamed(t, a, "fluff"); slices.Contains(pairsOf(c), 7) {
		t.Fatalf("at first it says %s", c.Headline)
	}
	*now = now.Add(24*time.Hour - 216*time.Second)
	apptest.WantNote(t, chaseNamed(t, a, "fluff").Shopping, "buy #7 for 0.01 ETH")
	*now = now.Add(time.Second)
	if _, simulated := drawn(t, a, chase.Figure); simulated {
		t.Error("a second later the figures were worked out again")
	}
	*now = now.Add(107 * time.Second)
	apptest.WantNote(t, chaseNamed(t, a, "fluff").Shopping, "buy #7 for 0.005 ETH")
}

func TestAPurchaseIsBredWhateverBecomesOfTheRunnerUp(t *testing.T) {
	t.Parallel()
	own, bought := testkit.FurKitty(1, 4, 4, 4, 4), testkit.FurKitty(7, 4, 15, 4, 4)
	a := apptest.OpenSynced(t, own, forSale(7, "0.001", 4, 15, 4, 4), forSale(8, "0.002", 4, 15, 4, 4))
	before := saveChase(t, a, "fluff", hint.Input{hint.Target: "ragdoll", hint.Market: "1"})
	apptest.WantNote(t, before.Shopping, "runner-up is to buy #8")
	for block, market := range [][]kitty.Kitty{{forSale(8, "0.002", 4, 15, 4, 4)}, {forSale(9, "0.001", 15, 15, 15, 15)}} {
		apptest.ApplySync(t, a, 101+uint64(block), append(market, own, bought)...)
		if c := chaseNamed(t, a, "fluff"); !c.HasMovesOf(before) || len(c.Now[0].Deals) > 0 {
			t.Errorf("with %s on offer it says %s", market[0].ID, c.Headline)
		}
	}
}

func TestHelpForABudgetFollowsTheMarket(t *testing.T) {
	t.Parallel()
	a := apptest.OpenSynced(t, ragdollCarriers()...)
	saveChase(t, a, "fluff", hint.Input{hint.Target: "ragdoll", hint.Budget: "0.02"})
	for block, listed := range []kitty.Kitty{forSale(9, "0.001", 15, 15, 15, 15), forSale(8, "5", 4, 4, 4, 4)} {
		apptest.ApplySync(t, a, 101+uint64(block), append(ragdollCarriers(), listed)...)
		if help := fmt.Sprint(chaseNamed(t, a, "fluff").BudgetHelp); strings.Contains(help, "with the market") != (listed.ID == 9) {
			t.Errorf("with %s on offer it says %s", listed.ID, help)
		}
	}
}

func TestAPurchaseThatMeetsTheTargetIsTheWholeMove(t *testing.T) {
	t.Parallel()
	a := apptest.OpenSynced(t, append(ragdollCarriers(), forSale(7, "0.001", 15, 15, 15, 15))...)
	c := saveChase(t, a, "fluff", hint.Input{hint.Target: "ragdoll", hint.Market: "1", hint.Budget: "0.002"})
	if c.Headline.String() != "buy #7 for 0.001 ETH" || len(c.Now[0].Actions()) != 1 || c.Now[0].Subject().ID != 7 {
		t.Errorf("it says %s, with %v", c.Headline, c.Now[0].Actions())
	}
	if c.ExpectedBirths != kitty.Known(0.0) || c.ExpectedCost.Value != testkit.Ether("0.001") || c.BudgetChance.Value != 1 {
		t.Errorf("%s is left, and the budget is %s", c.Left, c.BudgetOutlook())
	}
}
