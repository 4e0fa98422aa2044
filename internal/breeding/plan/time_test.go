package plan

import (
	"math"
	"slices"
	"testing"

	"cattery/internal/breeding"
	"cattery/internal/sample"
	"cattery/internal/testkit"
	"cattery/kitty"
)

const hourInBlocks = 300

func resting(k kitty.Kitty, cooldown kitty.Cooldown, blocks uint64) kitty.Kitty {
	k.Status = kitty.Known(kitty.Status{Block: 100, NextActionAt: 100 + blocks, Cooldown: cooldown})
	return k
}

func pregnancyOf(matron, sire kitty.Kitty, blocks uint64) Pregnancy {
	matron = resting(matron, 5, blocks)
	matron.Status.Value.SiringWith = sire.ID
	return Pregnancy{Matron: &matron, Sire: &sire}
}

// lateWallet returns unrelated kitties whose cooldowns begin at an hour.
func lateWallet(seed uint64) []kitty.Kitty {
	own := sample.Family(seed, 30, 30, 16)
	for i := range own {
		own[i].Generation.Value = 10
	}
	return own
}

func TestFasterPacesTradeBirthsForTime(t *testing.T) {
	outlooks := map[Pace]Outlook{}
	for _, pace := range []Pace{Serial, Cheap, Fast} {
		p := newPlanner(&Request{Target: target("FU01 PA02 EC03 ES04"), Own: lateWallet(1), Pace: pace})
		start := p.open(pace, p.market)
		outlooks[pace] = p.outlook(&trial{opening: start, chases: testkit.Must(p.simulate(t.Context(), start, 0, 16, fairDraw))})
	}
	serial, cheap, fast := outlooks[Serial], outlooks[Cheap], outlooks[Fast]
	if cheap.Seconds.Mean > 0.75*serial.Seconds.Mean || fast.Seconds.Mean > 0.5*cheap.Seconds.Mean {
		t.Errorf("seconds: serial %v, cheap %v, fast %v", serial.Seconds.Mean, cheap.Seconds.Mean, fast.Seconds.Mean)
	}
	if fast.Births.Mean < cheap.Births.Mean || fast.Births.Mean > 3*cheap.Births.Mean {
		t.Errorf("births: cheap %v, fast %v", cheap.Births.Mean, fast.Births.Mean)
	}
}

func TestMovesAreReadyAndDisjoint(t *testing.T) {
	r := Request{Target: target("FU01 PA02 EC03 ES04"), Own: lateWallet(1), Pace: Fast}
	for i := range r.Own {
		r.Own[i] = resting(r.Own[i], 9, uint64(i%3/2*hourInBlocks))
	}
	advice := testkit.Must(new(Adviser).Next(t.Context(), r))
	var ids []kitty.ID
	for _, m := range advice.Now {
		for _, k := range []*kitty.Kitty{m.Matron.Kitty, m.Sire.Kitty} {
			if k.Wait() > 0 || slices.Contains(ids, k.ID) {
				t.Errorf("%s is resting, or is bred twice", k.ID)
			}
			ids = append(ids, k.ID)
		}
	}
	if len(advice.Now) < 2 {
		t.Fatalf("got %d moves", len(advice.Now))
	}

	r.Booked = ids[:2]
	for _, m := range testkit.Must(new(Adviser).Next(t.Context(), r)).Now {
		if slices.Contains(r.Booked, m.Matron.Kitty.ID) || slices.Contains(r.Booked, m.Sire.Kitty.ID) {
			t.Errorf("%s with %s takes a booked kitty", m.Matron.Kitty.ID, m.Sire.Kitty.ID)
		}
	}
}

func TestWaitsForTheOnlyCarrier(t *testing.T) {
	for _, pace := range Paces {
		own := []kitty.Kitty{resting(founder(1, "FU01"), 9, 20*hourInBlocks), founder(2), founder(3), founder(4)}
		advice := testkit.Must(new(Adviser).Next(t.Context(), Request{Target: target("FU01"), Own: own, Pace: pace}))
		if len(advice.Now) > 0 || advice.WaitSeconds != 20*3600 || advice.WaitFor.ID != 1 || advice.ForBirth {
			t.Errorf("%s: got %+v", pace, advice)
		}
	}
}

func TestKittensOnTheWay(t *testing.T) {
	own := []kitty.Kitty{founder(3, "FU01"), founder(4)}
	likely := pregnancyOf(founder(1, "FU01"), founder(2), hourInBlocks)

	// The kitten on the way succeeds one time in two, and the pair then takes two births.
	plan := quick(t, Request{Target: target("FU01"), Own: own, Expected: []Pregnancy{likely}})
	if len(plan.Now) > 0 || !plan.ForBirth || plan.WaitSeconds != 3600 || math.Abs(plan.Births.Mean-1) > 0.25 {
		t.Errorf("with a likely kitten: %+v, births %+v", plan.Advice, plan.Births)
	}

	likely.Kitten = kitty.Known(founder(9, "FU01").Genes)
	plan = quick(t, Request{Target: target("FU01"), Own: own, Expected: []Pregnancy{likely}, Pace: Fast})
	if len(plan.Now) > 0 || plan.Births.Mean != 0 || plan.Seconds.Mean != 3600 {
		t.Errorf("with the target foretold: %+v, births %+v", plan.Advice, plan.Births)
	}

	unrelated := pregnancyOf(founder(1), founder(2), 100*hourInBlocks)
	if plan := quick(t, Request{Target: target("FU01"), Own: own, Expected: []Pregnancy{unrelated}}); len(plan.Now) != 1 {
		t.Errorf("with a kitten that has nothing to do with it: %+v", plan.Advice)
	}
}

func TestNoSecondHireWhileTheFirstKittenIsOnTheWay(t *testing.T) {
	plan := quick(t, Request{
		Target: target("FU01"), Own: []kitty.Kitty{founder(5), founder(6)},
		Expected: []Pregnancy{pregnancyOf(founder(1), founder(2, "FU01"), hourInBlocks)},
		Market:   []kitty.Kitty{listed(founder(9, "FU01"), kitty.Siring, "0.05")},
		Prices:   breeding.Prices{Fee: kitty.Known(ether("0.01"))},
	})
	if !plan.Reachable || len(plan.Now) > 0 || !plan.ForBirth {
		t.Errorf("got %+v", plan.Advice)
	}
}

// Each kitten is born into its matron's wallet, so the two lines meet across wallets.
func TestApprovalsBetweenKittensOfTwoWallets(t *testing.T) {
	own := []kitty.Kitty{founder(1, "FU00"), founder(2, "FU01"), founder(3, "FU02"), founder(4, "FU03")}
	for i := range own {
		own[i].Relation, own[i].Owner = kitty.Own, kitty.Address{byte(1 + i/2)}
	}
	steps := quick(t, Request{Target: target("FU24"), Own: own}).Steps
	if len(steps) != 3 || steps[0].NeedsApproval || steps[1].NeedsApproval || !steps[2].NeedsApproval {
		t.Errorf("got %+v", steps)
	}
}

// breedWithAuto takes 71,000 gas and approveSiring 49,000, which at 10 gwei is 0.0012 ETH.
func TestGasAndApprovalsCount(t *testing.T) {
	own := []kitty.Kitty{founder(1, "FU00"), founder(2, "FU00")}
	for i := range own {
		own[i].Relation, own[i].Owner = kitty.Own, kitty.Address{byte(1 + i)}
	}
	prices := breeding.Prices{Fee: kitty.Known(ether("0.008")), GasPrice: kitty.Known(ether("0.00000001"))}
	plan := quick(t, Request{Target: target("FU00"), Own: own, Prices: prices})
	if math.Abs(plan.Ether.Mean-0.0092) > 1e-12 || plan.Now[0].Wei != 0.0092e18 || !plan.Now[0].NeedsApproval {
		t.Errorf("%v ether, move %+v", plan.Ether.Mean, plan.Now[0])
	}
}

func TestCheapIsNeverDearerThanTheBestPair(t *testing.T) {
	for seed := range uint64(6) {
		r := Request{Target: target("FU01 PA02"), Own: sample.Family(seed, 12, 12, 4), Seed: seed}
		best := 0.0
		for i := range r.Own {
			r.Own[i] = resting(r.Own[i], kitty.Cooldown(2+i), uint64(i%2*48*hourInBlocks))
			for j := range i {
				best = max(best, r.Target.Chance(r.Own[i].Genes, r.Own[j].Genes).Float64())
			}
		}
		r.Effort = 0.25
		if births := testkit.Must(Make(t.Context(), r)).Births.Mean; births > 1/best+1e-9 {
			t.Errorf("wallet %d: %v births, and the best pair takes %v", seed, births, 1/best)
		}
	}
}

func TestALargeCollectionIsCutDown(t *testing.T) {
	own := sample.Family(1, 5000, 2500, 8)
	own = append(own, founder(9001, "FU12"), founder(9002, "FU13"))
	p := newPlanner(&Request{Target: target("FU22 PA02"), Own: own})
	next := p.advise(p.open(p.Pace, p.market)).Next
	if len(p.candidates) > 1000 || next == nil || max(next.Matron.Kitty.ID, next.Sire.Kitty.ID) < 9001 {
		t.Errorf("%d candidates, next %+v", len(p.candidates), next)
	}
}
