// These tests cover the gate, for the calls of an action, of a chase's board and of a pair's odds alike.

package prepare_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"cattery/collection"
	"cattery/genetics"
	"cattery/internal/app/advise"
	"cattery/internal/app/apptest"
	"cattery/internal/app/chase"
	"cattery/internal/app/follow"
	"cattery/internal/app/prepare"
	"cattery/internal/app/session"
	"cattery/internal/app/unsigned"
	"cattery/internal/app/value"
	"cattery/internal/devnet"
	"cattery/internal/hint"
	"cattery/internal/testkit"
	"cattery/kitty"
)

// furGame has kitties that differ only in their fur, which is purebred. Those with a value of 14 are ragamuffins.
func furGame(furs ...uint8) devnet.Config {
	var config devnet.Config
	for i, fur := range furs {
		k := testkit.FurKitty(kitty.ID(i+1), fur, fur, fur, fur)
		k.Owner = walletA
		config.Kitties = append(config.Kitties, k)
	}
	return config
}

func (p player) chase(settings hint.Input) {
	settings[hint.Name] = "goal"
	testkit.Must(session.Do(p.t.Context(), p.Session, settings, chase.Parse, chase.Save))
}

func (p player) tag(id kitty.ID, tag string) {
	p.check(p.Collection.Annotate(p.t.Context(), id, collection.Edit{Tag: []string{tag}}))
}

// moves returns the moves of the only chase, with their calls.
func (p player) moves(anyway bool) []chase.Move {
	return apptest.Look(p.t, p.Session, func(r *session.Reading) ([]chase.Move, error) {
		board := testkit.Must(chase.Figure(p.t.Context(), r, ""))
		return board.Chases[0].Now, prepare.TryMoves(p.t.Context(), r, &board, anyway)
	})
}

func (p player) odds(a, b kitty.ID, target string) advise.Odds {
	in := hint.Input{hint.Kitty: a.String(), hint.Partner: b.String(), hint.Target: target}
	return testkit.Must(apptest.Ask(p.t, p.Session, in, advise.ParseOdds, prepare.PairOdds))
}

func wantMoveBlocked(t *testing.T, m chase.Move, kinds ...unsigned.BlockerKind) {
	t.Helper()
	for _, kind := range kinds {
		if len(m.Calls) > 0 || !slices.ContainsFunc(m.Blockers, func(b unsigned.Blocker) bool { return b.Kind == kind }) {
			t.Errorf("%s: got %d calls and %v, want %s", m, len(m.Calls), m.Blockers, kind)
		}
	}
}

func breedLine(m chase.Move) string { return fmt.Sprintf("breed %s %s", m.Matron, m.Sire) }

func TestARelistingDoesNotPassForTheAdvisedPrice(t *testing.T) {
	t.Parallel()
	for kind, line := range map[kitty.AuctionKind]string{kitty.Sale: "buy 2", kitty.Siring: "breed 1 2"} {
		config := furGame(0, 14)
		config.Kitties[1].Owner, config.Kitties[1].Auction = walletC, new(listing(kind, "0.007", "0.007", 60))
		p := newPlayer(t, config, walletA)
		relist := func(price string) { p.check(p.chain.Cancel(2), p.chain.List(2, listing(kind, price, price, 60))) }
		relist("0.006")
		p.wantAllowed(line)
		relist("0.01")
		p.wantGuarded(line, "over-price", "would cost 0.01 ETH where you were shown 0.007 ETH")

		p.chase(hint.Input{hint.Target: "ragamuffin", hint.Market: "1", hint.MaxPrice: "0.05", hint.Budget: "0.2"})
		relist("5")
		p.sync()
		wantMoveBlocked(t, p.moves(false)[0], "over-price", "over-budget")
		if m := p.moves(true)[0]; len(m.Calls) != 1 || !strings.Contains(m.String(), "for 5 ETH") {
			t.Errorf("anyway, %s has %d calls", m, len(m.Calls))
		}
		// Once the user has been shown the new price, the chase's own limits still hold.
		for range 2 {
			if calls := p.odds(1, 2, "").Calls; len(calls) > 0 {
				t.Errorf("odds gives %+v", calls)
			}
		}
		p.wantGuarded(line, "over-price", "over the highest price of the chase")
		p.wantGuarded(line, "over-budget", "over its budget of 0.2 ETH")
	}
}

func TestAPriceThatHasRisenSinceTheChaseWeighedItGetsNoCall(t *testing.T) {
	t.Parallel()
	config := furGame(0, 14)
	config.Kitties[1].Owner = walletC
	p := newPlayer(t, config, walletA)
	p.check(p.chain.List(2, listing(kitty.Sale, "0.1", "2", 86400)))
	testkit.Must(follow.Sync(t.Context(), p.Session, follow.SyncRequest{Market: true}))
	p.chase(hint.Input{hint.Target: "ragamuffin", hint.Market: "1", hint.Budget: "3"})
	if m := p.moves(false)[0]; len(m.Calls) != 1 {
		t.Fatalf("got %+v", m)
	}
	p.check(p.chain.Mine(100))
	p.wantGuarded("buy 2", "over-price", "advised it only up to")
}

func TestABudgetCountsNoBreedingForAPurchaseThatEndsTheChase(t *testing.T) {
	t.Parallel()
	config := furGame(0, 14)
	config.Kitties[1].Owner, config.Kitties[1].Auction = walletC, new(listing(kitty.Sale, "0.1", "0.1", 60))
	p := newPlayer(t, config, walletA)
	p.chase(hint.Input{hint.Target: "ragamuffin", hint.Market: "1", hint.Budget: "0.105"})
	if m := p.moves(false)[0]; len(m.Calls) != 1 {
		t.Errorf("got %+v", m)
	}
	p.wantAllowed("buy 2")
}

func TestASireThatWasYoursIsNotHiredUnawares(t *testing.T) {
	t.Parallel()
	p := newPlayer(t, furGame(0, 0), walletA)
	p.check(p.chain.Transfer(2, walletC), p.chain.List(2, listing(kitty.Siring, "5", "5", 60)))
	p.wantGuarded("breed 1 2", "over-price", "was yours at the last sync")
}

func TestAChaseThatTheChainHasOvertakenGivesNoCall(t *testing.T) {
	t.Parallel()
	p := newPlayer(t, furGame(14, 0), walletA)
	p.chase(hint.Input{hint.Target: "pure:ragamuffin"})
	move := p.moves(false)[0]
	if len(move.Calls) != 1 || !move.Calls[0].Tried {
		t.Fatalf("got %+v", move)
	}
	p.send(prepare.Prepared{Calls: move.Calls})
	wantMoveBlocked(t, p.moves(false)[0], "pregnant")

	testkit.Must(p.chain.GiveBirth(move.Matron))
	wantMoveBlocked(t, p.moves(true)[0], "stale")
	p.wantBlocked(breedLine(move)+" anyway=1", "stale", "has bred since the last sync")
	if odds := p.odds(1, 2, ""); len(odds.Calls) > 0 {
		t.Errorf("odds gives %+v", odds.Calls)
	}
	p.sync()
	p.wantAllowed(breedLine(move))
}

func TestABudgetHoldsAllOfAChasesMoves(t *testing.T) {
	t.Parallel()
	// The kitties are slow enough for a chase in a hurry to breed several pairs at once.
	config := furGame(0, 1, 0, 1, 0, 1)
	for i := range config.Kitties {
		config.Kitties[i].Status = kitty.Known(kitty.Status{Cooldown: 5})
	}
	p := newPlayer(t, config, walletA)
	// It is enough for one breeding, with its gas.
	settings := hint.Input{hint.Target: "FU16", hint.Pace: "fast", hint.Budget: "0.012"}
	p.chase(settings)
	moves := p.moves(false)
	if len(moves) < 2 || len(moves[0].Calls) != 1 {
		t.Fatalf("got %+v", moves)
	}
	wantMoveBlocked(t, moves[1], "over-budget")
	second := breedLine(moves[1])
	p.wantAllowed(second)

	payment := p.handOver(breedLine(moves[0]))
	p.wantGuarded(second, "over-budget", "for the chase's other moves")
	p.check(prepare.ReportPayment(t.Context(), p.Session, payment.Payment, prepare.WalletReport{Refused: true}))
	p.wantAllowed(second)
	p.send(prepare.Prepared{Calls: moves[0].Calls})
	p.wantGuarded(second, "over-budget", "for the chase's other moves")

	settings[hint.Budget] = "1"
	p.chase(settings)
	p.wantAllowed(second)
	testkit.Must(p.chain.GiveBirth(moves[0].Matron))
	p.wantBlocked(second+" anyway=1", "stale", "since the last sync")
}

func TestAClosedRecipeGetsNoCall(t *testing.T) {
	t.Parallel()
	config := furGame(0, 0)
	for _, need := range testkit.Must(genetics.Builtin().ParseTarget("fancy:dracula")).Recipes()[0].Needs {
		for i := range config.Kitties {
			config.Kitties[i].Genes = config.Kitties[i].Genes.With(need[0].Trait(), genetics.Quad{need[0].Value()})
		}
	}
	p := newPlayer(t, config, walletA)
	p.wantAllowed("breed 1 2")
	if odds := p.odds(1, 2, "fancy:dracula"); len(odds.Calls) > 0 {
		t.Errorf("odds gives %+v", odds.Calls)
	}
	p.chase(hint.Input{hint.Target: "fancy:dracula"})
	move := p.moves(false)[0]
	wantMoveBlocked(t, move, "closed")
	p.wantGuarded(breedLine(move), "closed", "earns nothing")
}

func TestWhatIsNeededStays(t *testing.T) {
	t.Parallel()
	p := newPlayer(t, furGame(14, 14, 0), walletA, walletB)
	p.chase(hint.Input{hint.Target: "ragamuffin"})
	p.tag(3, "keep")
	for _, line := range []string{"sell 1 1", "offer 1 1", "transfer 1 " + walletC.String()} {
		p.wantGuarded(line, "needed", `the chase "goal" needs #1`)
	}
	p.wantGuarded("sell 3 1", "needed", "tagged #3")
	p.wantGuarded("transfer each=all recipient="+walletC.String(), "needed", "tagged #3")
	p.wantAllowed("offer 3 1")
	p.wantAllowed("transfer each=all recipient=" + walletB.String())
}

func TestNothingIsListedFarTooLow(t *testing.T) {
	t.Parallel()
	// The kitties from 50,001 up are plain, and their like has sold for 0.02 ETH.
	config := devnet.RecordedGame()
	config.Kitties[2].Auction = new(listing(kitty.Sale, "3", "3", 60))
	sales := "id,sold_at,price_eth\n"
	for id := kitty.ID(50_001); id <= 50_030; id++ {
		k := testkit.FurKitty(id, 0, 0, 0, 0)
		k.Owner, k.Generation, k.Parents = walletA, kitty.Known[uint16](8), kitty.Known(kitty.Parents{Matron: 50_001, Sire: 4})
		if id == 50_030 {
			k.Genes = testkit.FurKitty(id, 22, 0, 0, 0).Genes
		}
		config.Kitties = append(config.Kitties, k)
		sales += fmt.Sprintf("%d,%s,0.02\n", id, time.Now().AddDate(0, -4, 0).Format(time.DateOnly))
	}
	p := newPlayer(t, config, walletA)
	p.wantGuarded("offer 50002 0.00001", "underpriced", "less than the gas")
	p.wantGuarded("sell 50002 0.1 to=0", "underpriced", "for nothing")
	p.wantGuarded("sell 4 0.2", "underpriced", "under a tenth of the floor")
	p.wantAllowed("sell 50002 0.001")
	_, err := apptest.Ask(t, p.Session, prepareInput("sell 50002"), prepare.Parse, prepare.Prepare)
	apptest.WantUsage(t, err, hint.Price, "has no estimate")

	testkit.Must(value.ImportSales(t.Context(), p.Session, value.SalesFiles{Names: []string{"sales.csv"}, Open: apptest.Opener(sales)}))
	p.wantGuarded("sell 50002 0.001", "underpriced", "its estimate is about 0.02 ETH")
	p.wantGuarded("sell 50002 0.02 to=0.001", "underpriced", "its estimate is about 0.02 ETH")
	got := p.prepare("sell each=id:1/50002/50003")
	if len(got.Calls) != 2 || got.Price.Value != testkit.Ether("0.04") || len(got.Blockers) != 1 || got.Blockers[0].Kind != "no-estimate" {
		t.Errorf("got %d calls that ask %v, and %v", len(got.Calls), got.Price.Value, got.Blockers)
	}

	// With no census, a kitty that shows a mutation that its parents do not may have discovered it.
	p.wantGuarded("sell 50030", "underpriced", "may be the discoverer")

	offline := player{Session: apptest.OpenSynced(t, testkit.FurKitty(1, 0, 0, 0, 0)), t: t}
	offline.wantGuarded("sell 1 0.00001", "underpriced", "less than it costs to breed")
}

func TestAMoveWhoseListingIsGoneAsksForASyncOfTheMarket(t *testing.T) {
	t.Parallel()
	config, price := furGame(4, 15), testkit.Ether("0.001")
	config.Kitties[1].Owner = walletB
	config.Kitties[1].Auction = &kitty.Auction{Kind: kitty.Sale, StartPrice: price, EndPrice: price}
	p := newPlayer(t, config, walletA)
	p.chase(hint.Input{hint.Target: "ragdoll", hint.Market: "1"})
	p.check(p.chain.Cancel(2))
	notes := apptest.Look(t, p.Session, func(r *session.Reading) (hint.Notes, error) {
		board := testkit.Must(chase.Figure(t.Context(), r, ""))
		err := prepare.TryMoves(t.Context(), r, &board, false)
		return board.Notes, err
	})
	if sync := apptest.RemediesIn(apptest.WantNote(t, notes, "a move is blocked"))[0]; sync.Input[hint.Market] == "" {
		t.Errorf("the way out is %+v", sync)
	}
}
