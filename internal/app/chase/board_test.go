// These tests cover what the board must never do: stall, starve a chase, contradict itself, or work anything out twice.

package chase_test

import (
	"context"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"cattery/genetics"
	"cattery/internal/app/advise"
	"cattery/internal/app/apptest"
	"cattery/internal/app/chase"
	"cattery/internal/app/follow"
	"cattery/internal/app/session"
	"cattery/internal/devnet"
	"cattery/internal/hint"
	"cattery/internal/progress"
	"cattery/internal/sample"
	"cattery/internal/testkit"
	"cattery/kitty"
)

// drawn returns the board, and whether anything was simulated for it.
func drawn(
	t *testing.T, a *session.Session, draw func(context.Context, *session.Reading, string) (chase.Board, error),
) ([]chase.Chase, bool) {
	var simulated atomic.Bool
	ctx := testkit.OnStep(t.Context(), func(progress.Step) { simulated.Store(true) })
	return apptest.Look(t, a, func(r *session.Reading) (chase.Board, error) { return draw(ctx, r, "") }).Chases, simulated.Load()
}

func afterSync(ctx context.Context, r *session.Reading, _ string) (chase.Board, error) {
	return chase.Follow(ctx, r)
}

func start(t *testing.T, a *session.Session, name string, in hint.Input) hint.Notes {
	in[hint.Name] = name
	return testkit.Must(session.Do(t.Context(), a, in, chase.Parse, chase.Save))
}

func forSale(id kitty.ID, price string, fur ...uint8) kitty.Kitty {
	return testkit.Listed(testkit.FurKitty(id, fur...), kitty.Sale, testkit.Ether(price))
}

func TestFiguresAreWorkedOutOnceAndOnlyWhenAskedFor(t *testing.T) {
	t.Parallel()
	own, unrelated := ragdollCarriers(), forSale(8, "5", 4, 4, 4, 4)
	a := apptest.OpenSynced(t, append(own, unrelated, forSale(9, "5", 4, 4, 4, 4))...)
	start(t, a, "fluff", hint.Input{hint.Target: "ragdoll", hint.Market: "1"})
	moves, simulated := drawn(t, a, chase.Draw)
	if c := moves[0]; simulated || len(c.Now) != 1 || !c.LacksFigures || c.ExpectedBirths.Known {
		t.Fatalf("the first look gives %+v, and simulates: %v", c, simulated)
	}
	figured, simulated := drawn(t, a, chase.Figure)
	if c := figured[0]; !simulated || c.LacksFigures || !c.HasMovesOf(moves[0]) || !slices.Equal(c.Keep, moves[0].Keep) {
		t.Fatalf("with its figures it is %+v", c)
	}

	apptest.ApplySync(t, a, 101, append(own, unrelated)...) // A stranger cancels a listing.
	if after, simulated := drawn(t, a, afterSync); simulated || after[0].Changed || !after[0].Outdated {
		t.Errorf("the sync planned again: %+v", after[0])
	}
	again, simulated := drawn(t, a, chase.Figure)
	if simulated || again[0].Outdated || again[0].ExpectedBirths != figured[0].ExpectedBirths {
		t.Errorf("the same state was worked out again: %+v", again[0])
	}

	apptest.ApplySync(t, a, 102, append(own, forSale(7, "0.001", 15, 15, 15, 15))...)
	moves, _ = drawn(t, a, chase.Draw)
	if c := moves[0]; !slices.Contains(pairsOf(c), 7) || !c.Now[0].Unproven || !strings.Contains(c.Headline.String(), "if the figures") {
		t.Errorf("before its figures, a bargain gives %+v", c)
	}
	if c := chaseNamed(t, a, "fluff"); !slices.Contains(pairsOf(c), 7) || c.Now[0].Unproven {
		t.Errorf("with its figures, a bargain gives %+v", c)
	}
	apptest.WantNote(t, moves[0].Notes, "#7 meets the target itself")
	apptest.ApplySync(t, a, 103, append(own, unrelated)...) // Somebody else buys it.
	if after, simulated := drawn(t, a, afterSync); simulated || !after[0].Changed || slices.Contains(pairsOf(after[0]), 7) {
		t.Errorf("once the bargain is gone, the sync gives %+v", after[0])
	}
}

func TestTheBoardHasThePlansFiguresForEachState(t *testing.T) {
	t.Parallel()
	kitties := sample.Family(1, 40, 20, 16)
	a := apptest.OpenSynced(t, kitties[1:]...)
	goal := hint.Input{hint.Target: "ragdoll cloudwhite", hint.Pace: "steady"}
	start(t, a, "fluff", goal)
	for block := range uint64(2) {
		p := testkit.Must(apptest.Ask(t, a, goal, advise.ParsePlan, advise.MakePlan))
		for _, from := range []string{"the simulation", "the file"} {
			c := chaseNamed(t, a, "fluff")
			if *c.Left != p.Outlook || !slices.Equal(c.Keep, p.Keep) {
				t.Errorf("from %s the board has %v and keeps %v, and the plan %v and %v", from, c.Left, c.Keep, p.Outlook, p.Keep)
			}
		}
		apptest.ApplySync(t, a, 101+block, kitties...)
	}
}

func TestASyncFreesAStuckChaseWithANewListing(t *testing.T) {
	t.Parallel()
	kitties := []kitty.Kitty{testkit.FurKitty(1, 4, 4, 4, 4), forSale(8, "5", 4, 4, 4, 4)}
	a := apptest.OpenSynced(t, kitties...)
	saveChase(t, a, "fluff", hint.Input{hint.Target: "ragdoll", hint.Market: "1"})
	carrier := forSale(9, "0.01", 15, 15, 15, 15)
	carrier.Auction.StartedAt = apptest.Time.Unix()
	apptest.ApplySync(t, a, 101, append(kitties, carrier)...)
	if after, _ := drawn(t, a, afterSync); !after[0].Changed || !slices.Contains(pairsOf(after[0]), 9) {
		t.Errorf("it is %+v", after[0])
	}
}

func TestAnOverdueMatronThatTheChaseDidNotAdviseIsOfferedHerBirth(t *testing.T) {
	t.Parallel()
	// Neither shows that the kitten is for this chase, since they lack its second cattribute.
	kitties := []kitty.Kitty{testkit.FurKitty(1, 15, 15, 15, 15), testkit.FurKitty(2, 4, 4, 4, 4), testkit.FurKitty(3, 4, 4, 4, 4)}
	kitties[2].Genes = kitties[2].Genes.With(genetics.Pattern, genetics.Quad{9, 9, 9, 9})
	kitties[0].Status.Value = kitty.Status{SiringWith: 2, NextActionAt: 90}
	a := apptest.OpenSynced(t, kitties...)
	c := saveChase(t, a, "fluff", hint.Input{hint.Target: "ragdoll PA09"})
	offers := apptest.RemediesIn(c.Headline)
	if c.Births != 0 || len(offers) != 1 || offers[0].Input[hint.Action] != "birth" || offers[0].Input[hint.Kitty] != "1" {
		t.Errorf("it says %q", c.Headline)
	}
}

func TestTwoChasesTakeTurnsWithTheKittiesThatBothNeed(t *testing.T) {
	t.Parallel()
	kitties := ragdollCarriers()
	a := apptest.OpenSynced(t, kitties...)
	start(t, a, "older", hint.Input{hint.Target: "ragdoll"})
	start(t, a, "newer", hint.Input{hint.Target: "ragdoll"})
	var turns []string
	for round := range uint64(4) {
		board, _ := drawn(t, a, afterSync)
		i := slices.IndexFunc(board, func(c chase.Chase) bool { return len(c.Now) > 0 })
		if waits := board[1-i].Headline.String(); !strings.Contains(waits, "this chase's turn") {
			t.Errorf("in round %d the other says %q", round, waits)
		}
		turns, kitties = append(turns, board[i].Name), append(kitties, kittenOf(board[i].Now[0], kitty.ID(3+round), 4, 4, 4, 4))
		apptest.ApplySync(t, a, 200+100*round, kitties...)
	}
	if want := []string{"older", "newer", "older", "newer"}; !slices.Equal(turns, want) {
		t.Errorf("the turns are %v", turns)
	}
}

// startGame starts a devnet on which each kitty has the owner at the same place, and opens an empty collection.
func startGame(t *testing.T, owners []kitty.Address, kitties ...kitty.Kitty) (*devnet.Node, *session.Session) {
	for i := range kitties {
		kitties[i].Owner = owners[i]
	}
	node := devnet.ForTest(t, devnet.Config{Kitties: kitties})
	return node, apptest.OpenOnline(t, t.TempDir(), node.URL())
}

func syncWallets(t *testing.T, a *session.Session, addresses ...kitty.Address) {
	r := follow.SyncRequest{Market: true}
	for _, address := range addresses {
		r.Wallets = append(r.Wallets, kitty.Wallet{Address: address})
	}
	testkit.Must(follow.Sync(t.Context(), a, r))
}

var first, second, stranger = devnet.Players["A"], devnet.Players["B"], devnet.Players["C"]

func TestOnlyAKittyThatCameDuringTheChaseReachesIt(t *testing.T) {
	t.Parallel()
	node, a := startGame(t, []kitty.Address{first, first, second, stranger},
		append(ragdollCarriers(), testkit.FurKitty(3, 15, 4, 4, 4), testkit.FurKitty(4, 15, 4, 4, 4))...)
	syncWallets(t, a, first)
	start(t, a, "fluff", hint.Input{hint.Target: "ragdoll"})
	apptest.Steps(t, node.Mine(1))
	syncWallets(t, a, second)
	apptest.Steps(t, node.Transfer(3, first))
	syncWallets(t, a)
	board, _ := drawn(t, a, chase.Draw)
	if board[0].State != chase.Active {
		t.Fatalf("with a second wallet it is %s", board[0].Headline)
	}
	apptest.WantNote(t, board[0].Notes, "#3 met the target before this chase began")
	apptest.Steps(t, node.Transfer(4, second))
	syncWallets(t, a)
	if c := chaseNamed(t, a, "fluff"); c.State != chase.Reached || *c.ReachedBy != 4 {
		t.Errorf("after a gift it is %s", c.Headline)
	}
}

func TestAPurchaseGoesToTheMatesWalletAndIsThenBred(t *testing.T) {
	t.Parallel()
	node, a := startGame(t, []kitty.Address{first, second, stranger, stranger},
		testkit.FurKitty(1, 4, 4, 4, 4), testkit.FurKitty(2, 4, 15, 4, 4),
		testkit.FurKitty(3, 4, 15, 4, 4), testkit.FurKitty(4, 15, 15, 15, 15))
	list := func(id kitty.ID) error {
		price := testkit.Ether("0.001")
		return node.List(id, kitty.Auction{Kind: kitty.Sale, StartPrice: price, EndPrice: price, Duration: 60})
	}
	apptest.Steps(t, list(3))
	syncWallets(t, a, first, second)
	before := saveChase(t, a, "fluff", hint.Input{hint.Target: "ragdoll", hint.Market: "1"})
	if buy := before.Now[0].Actions()[0].Input; buy[hint.Kitty] != "3" || buy[hint.From] != second.String() {
		t.Fatalf("the first action is %v", buy)
	}
	apptest.Steps(t, node.Buy(3, second), list(4))
	syncWallets(t, a)
	after := chaseNamed(t, a, "fluff")
	if !after.HasMovesOf(before) || len(after.Now[0].Deals) > 0 || after.Now[0].NeedsApproval || len(after.Shopping) > 0 {
		t.Errorf("after the purchase it says %s, and %v", after.Headline, after.Shopping)
	}
}

func TestAShortBudgetSaysWhatWouldHelp(t *testing.T) {
	t.Parallel()
	// The two give ragdoll one time in five, and the listing with either of them more than half the time.
	a := apptest.OpenSynced(t, append(ragdollCarriers(), forSale(9, "0.001", 15, 15, 15, 15))...)
	c := saveChase(t, a, "fluff", hint.Input{hint.Target: "ragdoll", hint.Budget: "0.02"})
	for _, way := range []string{"with the market", "nine times in ten"} {
		helped := saveChase(t, a, "fluff", apptest.RemediesIn(apptest.WantNote(t, c.BudgetHelp, way))[0].Input)
		if helped.BudgetChance.Value < c.BudgetChance.Value+0.3 {
			t.Errorf("%s takes the chance from %v to %v", way, c.BudgetChance.Value, helped.BudgetChance.Value)
		}
	}
	if c = chaseNamed(t, a, "fluff"); c.BudgetChance.Value < 0.9 || len(c.BudgetHelp) > 0 {
		t.Errorf("the raised budget has the chance %v, and %v", c.BudgetChance.Value, c.BudgetHelp)
	}
}

func TestANameInUseKeepsItsBudgetAndSaysWhatItDrops(t *testing.T) {
	t.Parallel()
	a := apptest.OpenSynced(t, ragdollCarriers()...)
	start(t, a, "fluff", hint.Input{hint.Target: "ragdoll", hint.Budget: "0.5", hint.MaxGen: "3"})
	notes := start(t, a, "Fluff", hint.Input{hint.Target: "ragdoll"})
	apptest.WantNote(t, notes, "keeps its budget of 0.5 ETH")
	apptest.WantNote(t, notes, "no longer has "+hint.MaxGen.String())
	if board, _ := drawn(t, a, chase.Draw); board[0].Budget != kitty.Known(testkit.Ether("0.5")) {
		t.Errorf("the budget is %v", board[0].Budget)
	}
	start(t, a, "fluff", hint.Input{hint.Target: "ragdoll", hint.Budget: "None"})
	if board, _ := drawn(t, a, chase.Draw); board[0].Budget.Known {
		t.Errorf("the budget is still %v", board[0].Budget)
	}
}

func TestAChaseForAnyJewelSaysNothingAtLength(t *testing.T) {
	t.Parallel()
	family := sample.Family(1, 12, 12, 16)
	for i := range family {
		family[i].Relation, family[i].Status = kitty.Own, kitty.Optional[kitty.Status]{}
	}
	for _, own := range [][]kitty.Kitty{family[:10], nil} {
		a := apptest.OpenSynced(t, own...)
		censusOfKitties(t, a, family...)
		start(t, a, "diamond", hint.Input{hint.Target: "mewtation:diamond"})
		start(t, a, "rare", hint.Input{hint.Target: "jewel:FU30/PA30/EC30/ES30/BC30/HC30/AC30/MO30"})
		apptest.ApplySync(t, a, 101, slices.Concat(own, family[10:10+len(own)/5])...)
		board, _ := drawn(t, a, chase.Draw)
		for _, c := range board {
			said := slices.Concat(hint.Notes{c.Headline}, c.Reasons, c.Notes)
			for _, v := range c.Kittens {
				said.Add("%s", v.Holds())
			}
			for _, m := range c.Now {
				said.Add("%s", m.Hope)
			}
			for _, line := range said {
				if len(line.String()) > 400 {
					t.Errorf("%s says %q", c.Name, line)
				}
			}
		}
	}
}

func TestAMoveWaitsForItsFiguresOnlyIfTheTargetMayBeOutOfReach(t *testing.T) {
	t.Parallel()
	// The first two can give one copy of fur 16, but their kittens can breed neither with them nor with each other.
	for _, tt := range []struct {
		kitties  kitty.ID
		in       hint.Input
		unproven bool
		state    chase.State
	}{
		{2, hint.Input{hint.Target: "pure:FU16"}, true, chase.Stuck},
		{2, hint.Input{hint.Target: "FU16"}, false, chase.Active},
		{6, hint.Input{hint.Target: "pure:FU16"}, false, chase.Active},
		{6, hint.Input{hint.Target: "pure:FU16", hint.MaxGen: "3"}, true, chase.Stuck},
	} {
		kitties := []kitty.Kitty{testkit.FurKitty(1, 0, 0, 4, 4), testkit.FurKitty(2, 1, 1, 4, 4)}
		for id := range tt.kitties - 2 {
			kitties = append(kitties, testkit.FurKitty(id+3, 4, 4, 4, 4))
		}
		a := apptest.OpenSynced(t, kitties...)
		start(t, a, "fluff", tt.in)
		if board, _ := drawn(t, a, chase.Draw); len(board[0].Now) == 0 || board[0].Now[0].Unproven != tt.unproven {
			t.Errorf("%+v: at first it says %s", tt, board[0].Headline)
		}
		if c := chaseNamed(t, a, "fluff"); c.State != tt.state {
			t.Errorf("%+v: with its figures it says %s", tt, c.Headline)
		}
	}
}
