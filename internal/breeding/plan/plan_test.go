package plan

import (
	"context"
	"errors"
	"fmt"
	"math"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"

	"cattery/genetics"
	"cattery/internal/breeding"
	"cattery/internal/progress"
	"cattery/internal/sample"
	"cattery/internal/testkit"
	"cattery/kitty"
)

// requests has one of each kind of target.
func requests() map[string]Request {
	own := sample.Family(1, 40, 30, 16)
	all := map[string]Request{}
	for _, text := range []string{
		"FU01 PA02 EC03", "FU01 FU02 PA15", "carries:FU03 carries:FU05 EC01", "FU03 carries:FU16", "pure:FU03/FU04",
		"FU24", "FU16 PA03", "FU01/PA02 EC03/ES04 BC05", "totesbasic ES01",
	} {
		all[text] = Request{Target: target(text), Own: own}
	}
	all["without"] = Request{Target: testkit.Must(genetics.Builtin().Without(target("FU01 EC02"), "PA01 PA02 PA03")), Own: own}
	all["any"] = Request{Target: testkit.Must(target("pure:FU01 PA24").Any()), Own: own}
	all["four traits by generation 2"] = Request{Target: target("FU01 PA02 EC03 ES04"), Own: own, MaxGeneration: kitty.Known(2)}
	all["M2 by generation 2"] = Request{Target: target("FU24"), Own: own, MaxGeneration: kitty.Known(2)}
	all["only carriers are siblings"] = Request{Target: target("FU16"), Own: []kitty.Kitty{
		childOf(founder(3, "FU00"), 1, 2), childOf(founder(4, "FU01"), 1, 2), founder(5),
	}}
	all["ingredients in siblings, with no generation to spare"] = Request{Target: target("FU24"), MaxGeneration: kitty.Known(2), Own: []kitty.Kitty{
		founder(1, "FU00"), founder(2, "FU01"), founder(3, "FU00"), founder(4, "FU01"),
		childOf(founder(5, "FU16"), 1, 2), childOf(founder(6, "FU17"), 1, 9),
	}}
	both := founder(1)
	both.Genes = both.Genes.With(genetics.Fur, genetics.Quad{0, 1, filler, filler})
	all["one kitty has both ingredients"] = Request{Target: target("FU16"), Own: []kitty.Kitty{both, founder(2), founder(3)}}
	return all
}

func TestFollowingThePlanGetsThere(t *testing.T) {
	for name, r := range requests() {
		t.Run(name, func(t *testing.T) { follow(t, r, 1) })
	}
}

func TestClimbsFromBaseGenesToM4(t *testing.T) {
	p := newPlanner(&Request{Target: target("ES30"), Own: sample.Family(2, 40, 40, 16)})
	for _, c := range testkit.Must(p.simulate(t.Context(), p.open(p.Pace, p.market), 0, 3, fairDraw)) {
		// It takes 15 mutations.
		if c.ending != reached || len(c.pedigree) < 15 {
			t.Errorf("ending %d after %d births, with a pedigree of %d", c.ending, c.births, len(c.pedigree))
		}
	}
}

func TestAdviseGivesThePlansMoves(t *testing.T) {
	for name, r := range requests() {
		r.Pace, r.Effort = Steady, 0.02
		advice, plan := testkit.Must(Advise(t.Context(), r)), testkit.Must(Make(t.Context(), r))
		advice.Keep, plan.Keep, plan.Reason = nil, nil, ""
		if !reflect.DeepEqual(advice, plan.Advice) {
			t.Errorf("%s: the advice is\n%+v\nand the plan's\n%+v", name, advice, plan.Advice)
		}
	}
}

func TestAdviseKeepsTheCarriersForLaterRungs(t *testing.T) {
	own := []kitty.Kitty{founder(1, "FU00"), founder(2, "FU01"), founder(3, "FU02"), founder(4, "FU03")}
	for id := range kitty.ID(60) {
		own = append(own, founder(10+id))
	}
	keep := testkit.Must(Advise(t.Context(), Request{Target: target("FU24"), Own: own})).Keep
	if len(keep) < 4 || !slices.Equal(keep[:4], []kitty.ID{1, 2, 3, 4}) || len(keep) > 20 {
		t.Errorf("it keeps %v", keep)
	}
}

func TestAdviseDoesNotWaitForAKittenThatCannotHelp(t *testing.T) {
	for gene, want := range map[string]bool{"FU01": true, "FU03": false} {
		r := Request{Target: target("FU01"), Own: []kitty.Kitty{founder(5), founder(6)}}
		r.Expected = []Pregnancy{pregnancyOf(founder(1), founder(2, gene), hourInBlocks)}
		if advice := testkit.Must(Advise(t.Context(), r)); advice.Reachable != want || advice.ForBirth != want {
			t.Errorf("with a sire that has %s: %+v", gene, advice)
		}
	}
}

// With one pair, the births are geometric. Here the chance is 1/4, so the mean
// is 4, the median 3, and the 90th percentile 8 or 9 (8 births give 89.99%).
func TestEstimatesForOnePair(t *testing.T) {
	plan := testkit.Must(Make(t.Context(), Request{
		Target: target("FU16"), Own: []kitty.Kitty{founder(1, "FU00"), founder(2, "FU01")}, Prices: breeding.Prices{Fee: kitty.Known(ether("0.01"))},
		Route: true,
	}))
	if b := plan.Births; math.Abs(b.Mean-4) > 0.35 || b.Median != 3 || b.P90 < 8 || b.P90 > 9 {
		t.Errorf("births %+v", b)
	}
	if math.Abs(plan.Ether.Mean-0.01*plan.Births.Mean) > 1e-9 {
		t.Errorf("%v ether for %v births", plan.Ether.Mean, plan.Births.Mean)
	}
	// Three pregnancies of 1, 2 and 5 minutes.
	if want := 8 * 60.0; plan.Seconds.Median != want {
		t.Errorf("median of %v seconds, want %v", plan.Seconds.Median, want)
	}
	if len(plan.Steps) != 1 || plan.Steps[0].Chance != 0.25 {
		t.Errorf("steps %+v", plan.Steps)
	}
}

func TestTimeIncludesThePresentRest(t *testing.T) {
	resting := founder(1, "FU00")
	resting.Status = kitty.Known(kitty.Status{Block: 100, NextActionAt: 200, Cooldown: 5})
	plan := quick(t, Request{Target: target("FU00"), Own: []kitty.Kitty{resting, founder(2, "FU00")}, Prices: breeding.Prices{SecondsPerBlock: 12}})
	if want := 100*12 + 60.0; plan.Seconds.Mean != want || plan.Steps[0].Matron.Kitty.ID != 2 {
		t.Errorf("%v seconds with matron %s, want %v with the faster #2", plan.Seconds.Mean, plan.Steps[0].Matron.Kitty.ID, want)
	}
	if !slices.Equal(plan.Have, []kitty.ID{1, 2}) || !reflect.DeepEqual(plan.Ether, Spread{}) {
		t.Errorf("have %v, ether %v", plan.Have, plan.Ether)
	}
}

// The estimates are of the policy that users get only if a simulated chase,
// with all its caches, decides as a fresh plan would.
func TestThePolicyHasNoMemory(t *testing.T) {
	for name, r := range requests() {
		r.Pace = Steady
		p := newPlanner(&r)
		st := p.ownState(p.Pace)
		for id := kitty.ID(1000); id < 1006; id++ {
			choice, _ := p.policies[0].Choose(st)
			fresh := r
			fresh.Own = nil
			for _, a := range st.Kitties {
				k := *a.Kitty
				rest := uint64(max(0, a.ReadyAt-st.Now) / kitty.BlockTime.Seconds())
				k.Status = kitty.Known(kitty.Status{NextActionAt: rest, Cooldown: a.CooldownIndex})
				fresh.Own = append(fresh.Own, k)
			}
			a, b := st.Kitties[choice.Pair[0]].ID, st.Kitties[choice.Pair[1]].ID
			if next := testkit.Must(new(Adviser).Next(t.Context(), fresh)).Next; next.Matron.Kitty.ID != a || next.Sire.Kitty.ID != b {
				t.Fatalf("%s: the chase takes %s and %s, a fresh plan %s and %s", name, a, b, next.Matron.Kitty.ID, next.Sire.Kitty.ID)
			}
			st.Now = choice.At
			st.Breed(choice.Pair)
			st.Deliver(id, st.Draw(1))
		}
	}
}

func TestSameRequestSamePlan(t *testing.T) {
	r := requests()["FU01 PA02 EC03"]
	r.Prices.Fee, r.Market = kitty.Known(ether("0.01")), []kitty.Kitty{listed(founder(99, "FU01", "PA02"), kitty.Sale, "0.02")}
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	want := quick(t, r)

	runtime.GOMAXPROCS(5)
	r.Own = slices.Clone(r.Own)
	slices.Reverse(r.Own)
	if got := quick(t, r); !reflect.DeepEqual(got, want) {
		t.Errorf("on more cores and in another order:\n%+v\nwant\n%+v", got, want)
	}
	if r.Seed++; slices.Equal(quick(t, r).Samples, want.Samples) {
		t.Error("the seed makes no difference")
	}
}

func TestOutOfReach(t *testing.T) {
	three := []kitty.Kitty{founder(1, "FU00", "PA01"), founder(2, "FU01", "EC01"), founder(3, "FU17", "ES01")}
	for _, c := range []struct {
		target  string
		own     []kitty.Kitty
		limit   int
		missing string
		reason  string
	}{
		{target: "FU00 PA03", own: three, missing: "[PA03]"},
		{target: "FU25", own: append(three, founder(4, "FU19"), founder(5, "FU04")), missing: "[FU25 FU18 FU05]", reason: "(within reach)"},
		{target: "FU00", own: three[:1], reason: "two kitties"},
		{target: "FU00", own: []kitty.Kitty{three[0], childOf(three[1], 1, 9)}, reason: "related"},
		{target: "pure:FU16", own: three[:2], reason: "related"},
		{target: "FU24", own: three, limit: 1, reason: "generation 1"},
		{target: "PA01 EC01 ES01", own: three, limit: 1, reason: "generation 1"},
	} {
		r := Request{Target: target(c.target), Own: c.own, MaxGeneration: kitty.Optional[int]{Value: c.limit, Known: c.limit > 0}}
		plan := quick(t, r)
		if plan.Reachable || len(plan.Steps) > 0 || (len(plan.Missing) > 0 || c.missing != "") && fmt.Sprint(plan.Missing) != c.missing || !strings.Contains(plan.Reason, c.reason) {
			t.Errorf("%s: got %+v, want missing %s and reason %q", c.target, plan, c.missing, c.reason)
		}
	}
}

// Kittens of one parent must not hide the only mate that they can have.
func TestOneStrangerAmongManySiblings(t *testing.T) {
	var own []kitty.Kitty
	for id := range kitty.ID(5000) {
		own = append(own, childOf(founder(10+id, "FU01", "PA01"), 1, 10000+id))
	}
	next := testkit.Must(new(Adviser).Next(t.Context(), Request{Target: target("FU01 PA01"), Own: append(own, founder(5))})).Next
	if next == nil || next.Matron.Kitty.ID != 5 && next.Sire.Kitty.ID != 5 {
		t.Errorf("got %+v", next)
	}
}

func TestKittensAreNobodysKin(t *testing.T) {
	own := []kitty.Kitty{founder(firstFreeID, "PA01"), founder(1, "EC01"), childOf(founder(4, "ES01"), 2, firstFreeID+1)}
	p := newPlanner(&Request{Target: target("PA01"), Own: own})
	p.findFreeIDs()
	if ids := p.ids; ids[0] != firstFreeID+2 {
		t.Errorf("the first kitten is %s", ids[0])
	}
}

func TestProgressAndCancelling(t *testing.T) {
	r := requests()["FU24"]
	var seen []int
	r.Effort = 0.1
	testkit.Must(Make(testkit.OnStep(t.Context(), func(s progress.Step) { seen = append(seen, int(100*s.Done/s.Total)) }), r))
	if len(seen) < 2 || !slices.IsSorted(seen) || seen[len(seen)-1] != 100 {
		t.Errorf("progress went %v", seen)
	}

	ctx, cancel := context.WithCancel(t.Context())
	calls := 0
	ctx = testkit.OnStep(ctx, func(progress.Step) { calls++; cancel() })
	if _, err := Make(ctx, r); !errors.Is(err, context.Canceled) || calls != 1 {
		t.Errorf("got %v after %d reports", err, calls)
	}
}

// Benchmark shows what the next move and the whole answer take, with a large collection, a market and a generation limit.
func Benchmark(b *testing.B) {
	five := target("FU01 PA02 EC03 ES04 BC16")
	family := sample.Family(1, 440, 40, 20)
	for i := range family[40:] {
		family[40+i] = listed(family[40+i], []kitty.AuctionKind{kitty.Sale, kitty.Siring}[i%2], fmt.Sprint(float64(5+i%50)/1000))
		family[40+i].Relation = kitty.Other
	}
	prices := breeding.Prices{Fee: kitty.Known(ether("0.008"))}
	for _, c := range []struct {
		name string
		Request
	}{
		{"40", Request{Own: sample.Family(1, 40, 20, 20)}},
		{"100000", Request{Own: sample.Family(1, 100_000, 50_000, 20)}},
		{"market", Request{Own: family[:40], Market: family[40:]}},
		{"market-gen-2", Request{Own: family[:40], Market: family[40:], MaxGeneration: kitty.Known(2)}},
		{"market-gen-4", Request{Own: family[:40], Market: family[40:], MaxGeneration: kitty.Known(4)}},
	} {
		c.Target, c.Prices, c.Route, c.Compare = five, prices, true, true
		b.Run("Advise/"+c.name, func(b *testing.B) {
			for b.Loop() {
				testkit.Must(Advise(b.Context(), c.Request))
			}
		})
		b.Run("Make/"+c.name, func(b *testing.B) {
			for b.Loop() {
				if !testkit.Must(Make(b.Context(), c.Request)).Reachable {
					b.Fatal("out of reach")
				}
			}
		})
	}
}
