package plan

import (
	"math"
	"strings"
	"testing"

	"cattery/genetics"
	"cattery/internal/breeding"
	"cattery/internal/breeding/plan/policy"
	"cattery/internal/sample"
	"cattery/internal/testkit"
	"cattery/kitty"
)

func dealsInSteps(plan Plan) (found map[kitty.ID]breeding.Deal) {
	found = map[kitty.ID]breeding.Deal{}
	for _, step := range plan.Steps {
		for _, p := range []Parent{step.Matron, step.Sire} {
			if p.Deal != "" {
				found[p.Kitty.ID] = p.Deal
			}
		}
	}
	return found
}

// An M2 takes some 30 births from base genes, and 2 from a purebred carrier.
func TestBuysOnlyWhatIsCheaperThanBreeding(t *testing.T) {
	for price, want := range map[string]breeding.Deal{"0.05": breeding.Buy, "2": ""} {
		plan := quick(t, Request{
			Target: target("FU24"), Own: sample.Family(1, 40, 40, 16), Prices: breeding.Prices{Fee: kitty.Known(ether("0.01"))},
			Market: []kitty.Kitty{listed(founder(100, "FU24"), kitty.Sale, price), listed(founder(101), kitty.Sale, "0.001")},
		})
		if got := dealsInSteps(plan); got[100] != want || got[101] != "" {
			t.Errorf("at %s ether: deals %v", price, got)
		}
		paid := plan.Ether.Mean - 0.01*plan.Births.Mean
		if want == breeding.Buy && math.Abs(paid-0.05) > 1e-9 || want == "" && math.Abs(paid) > 1e-9 {
			t.Errorf("at %s ether: %v goes on prices", price, paid)
		}
	}
}

func TestBuysAKittyThatHasGenesTogether(t *testing.T) {
	plan := quick(t, Request{
		Target: target("FU01 PA02 EC03 ES04"), Own: sample.Family(1, 40, 40, 16), Prices: breeding.Prices{Fee: kitty.Known(ether("0.01"))},
		Market: []kitty.Kitty{listed(founder(100, "FU01", "PA02", "EC03", "ES04"), kitty.Sale, "0.04")},
	})
	if got := dealsInSteps(plan); got[100] != breeding.Buy {
		t.Errorf("deals %v", got)
	}
}

// A purebred sire passes his gene on in some slot 15 times in 16.
func TestAHireIsForOneBirth(t *testing.T) {
	r := Request{
		Target: target("FU01"), Own: []kitty.Kitty{founder(5), founder(6), founder(7)}, Prices: breeding.Prices{Fee: kitty.Known(ether("0.01"))},
		Market: []kitty.Kitty{listed(founder(1, "FU01"), kitty.Siring, "0.03")},
	}
	r.Effort = 0.15
	plan := quick(t, r)
	if first := plan.Steps[0]; first.Sire.Deal != breeding.Hire || first.Sire.Price != ether("0.03") || first.Matron.Deal != "" {
		t.Errorf("first step %+v", first)
	}
	if first := plan.Steps[0]; first.Chance < 0.9 {
		t.Errorf("the one birth by the hired sire is to give %s, at a chance of %v", first.Keep, first.Chance)
	}
	if plan.Unfinished == 0 || !strings.Contains(plan.Reason, "sires to hire") {
		t.Errorf("with one sire: %v unfinished, reason %q", plan.Unfinished, plan.Reason)
	}

	r.Market = append(r.Market, listed(founder(2, "FU01"), kitty.Sale, "0.5"))
	if plan := quick(t, r); plan.Unfinished > 0 || plan.Steps[0].Sire.Deal != breeding.Hire {
		t.Errorf("with a dear kitty to fall back on: %v unfinished, first step %+v", plan.Unfinished, plan.Steps[0])
	}
}

func TestMarketSuppliesIngredientsAndMates(t *testing.T) {
	for name, r := range map[string]Request{
		"ingredient": {Own: []kitty.Kitty{founder(1, "FU00")}, Market: []kitty.Kitty{listed(founder(9, "FU01"), kitty.Sale, "1")}},
		"unrelated mate": {
			Own:    []kitty.Kitty{childOf(founder(3, "FU16"), 1, 2), childOf(founder(4), 1, 2)},
			Market: []kitty.Kitty{listed(founder(9), kitty.Sale, "1")},
		},
		"empty wallet": {Market: []kitty.Kitty{listed(founder(8, "FU16"), kitty.Sale, "1"), listed(founder(9), kitty.Sale, "1")}},
	} {
		r.Target, r.Prices.Fee = target("FU16"), kitty.Known(ether("0.01"))
		if plan := quick(t, r); dealsInSteps(plan)[9] != breeding.Buy || plan.Unfinished > 0 {
			t.Errorf("%s: got %+v", name, plan)
		}
	}
}

func TestListingsObeyTheGenerationLimit(t *testing.T) {
	old := listed(founder(8, "FU01"), kitty.Sale, "0.01")
	old.Generation.Value = 9
	plan := quick(t, Request{
		Target: target("FU01"), Own: []kitty.Kitty{founder(1)}, MaxGeneration: kitty.Known(3), Prices: breeding.Prices{Fee: kitty.Known(kitty.Wei{})},
		Market: []kitty.Kitty{old, listed(founder(9, "FU01"), kitty.Sale, "1")},
	})
	if got := dealsInSteps(plan); len(got) != 1 || got[9] != breeding.Buy {
		t.Errorf("deals %v", got)
	}
}

// By the contract's formula, gene 31 mutates from gene 30 and itself.
func TestGene31HasNoLadder(t *testing.T) {
	plan := quick(t, Request{
		Target: target("FU31"), Own: []kitty.Kitty{founder(1, "FU30"), founder(2, "FU30")},
		Market: []kitty.Kitty{listed(founder(9, "FU30"), kitty.Sale, "1")},
	})
	if plan.Reachable || len(plan.Missing) != 1 || plan.Missing[0].String() != "FU31" {
		t.Errorf("got %+v", plan)
	}
}

// With the user's purebred, the cheapest one for sale gives the target at the first birth, for 0.01 + 0.002 ETH.
func TestShoppingIsTheSameWithAnySeed(t *testing.T) {
	r := Request{
		Target: target("FU01"), Own: []kitty.Kitty{founder(1, "FU01"), founder(2)},
		Prices: breeding.Prices{Fee: kitty.Known(ether("0.01"))},
		Market: []kitty.Kitty{
			listed(founder(100, "FU01"), kitty.Sale, "0.002"), listed(founder(101, "FU01"), kitty.Sale, "0.003"),
			listed(founder(102, "FU01"), kitty.Sale, "0.004"), listed(founder(103), kitty.Sale, "0.001"),
		},
	}
	for r.Seed = range uint64(3) {
		plan := quick(t, r)
		if math.Abs(plan.Ether.Mean-0.012) > 1e-9 {
			t.Fatalf("seed %d: %v ether", r.Seed, plan.Ether.Mean)
		}
		s := plan.Shopping
		if len(s.Deals) != 1 || s.Without.Ether.Mean < 0.015 || math.Abs(s.RunnerUpOutlook.Ether.Mean-0.013) > 1e-9 {
			t.Errorf("seed %d: %+v", r.Seed, s)
		}
	}
}

func TestBuysCopiesForAPurebred(t *testing.T) {
	r := Request{
		Target: target("pure:FU00"), Prices: breeding.Prices{Fee: kitty.Known(ether("0.008"))},
		Market: []kitty.Kitty{
			listed(withCopies(founder(101), genetics.Primary, genetics.H3), kitty.Sale, "0.005"),
			listed(withCopies(founder(102), genetics.Primary, genetics.H3), kitty.Sale, "0.005"),
		},
	}
	for id := range kitty.ID(48) {
		r.Own = append(r.Own, withCopies(founder(1+id), genetics.Slot(id%4)))
	}
	plan := quick(t, r)
	if s := plan.Shopping; s == nil || plan.Ether.Mean > 0.9*s.Without.Ether.Mean {
		t.Errorf("%v ether, shopping %+v", plan.Ether.Mean, s)
	}
}

// The user's pair takes two births of 0.01 ETH, and the listing would save one of them.
func TestAPurchaseThatTheFiguresRejectIsRefused(t *testing.T) {
	for price, refused := range map[string]bool{"0.002": false, "0.02": true} {
		p := newPlanner(&Request{
			Target: target("FU01"), Own: []kitty.Kitty{founder(1, "FU01"), founder(2)}, Effort: 0.05,
			Prices: breeding.Prices{Fee: kitty.Known(ether("0.01"))},
			Market: []kitty.Kitty{listed(founder(100, "FU01"), kitty.Sale, price)},
		})
		from := p.open(Cheap, &policy.Market{})
		from.Add(p.market.Listings[0].Kitty())
		v := testkit.Must(p.judge(t.Context(), from))
		if (v.refused != nil) != refused || (v.deals() == nil) != refused || p.outlook(v.trial).Ether.Mean > 0.0201 {
			t.Errorf("at %s ether: refused %v, deals %v, %+v", price, v.refused, v.deals(), p.outlook(v.trial).Ether)
		}
	}
}
