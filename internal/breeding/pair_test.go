package breeding

import (
	"math"
	"math/big"
	"testing"
	"time"

	"cattery/genetics"
	"cattery/internal/testkit"
	"cattery/kitty"
)

var target, ether, newKitty, listed = testkit.Target, testkit.Ether, testkit.FurKitty, testkit.Listed

var now = time.Unix(1_700_000_000, 0)

// A question is a target, and the prices at which to breed for it.
type question struct {
	Target genetics.Target
	Prices Prices
}

func evaluate(a, b kitty.Kitty, q question) Pair {
	chance := q.Target.Chance(a.Genes, b.Genes)
	return q.Prices.Pair(&a, &b, chance, chance)
}

func withCooldown(k kitty.Kitty, c kitty.Cooldown) kitty.Kitty {
	k.Status = kitty.Known(kitty.Status{Cooldown: c})
	return k
}

func TestCost(t *testing.T) {
	// A mutation of two purebreds takes four births.
	mine, other := newKitty(1, 0, 0, 0, 0), newKitty(2, 1, 1, 1, 1)
	falling := listed(other, kitty.Siring, ether("0.1"))
	falling.Auction.StartPrice, falling.Auction.StartedAt, falling.Auction.Duration = ether("0.3"), now.Unix()-50, 100
	myListing := listed(other, kitty.Sale, ether("0.1"))
	myListing.Relation = kitty.Own
	for _, c := range []struct {
		name                 string
		partner              kitty.Kitty
		deal                 Deal
		price, cost, withGas string // gas at 10 gwei
	}{
		{"own", other, "", "0", "0.032", "0.03484"},
		{"own listing", myListing, "", "0", "0.032", "0.03484"},
		{"hired for each birth", listed(other, kitty.Siring, ether("0.1")), Hire, "0.1", "0.432", "0.43728"},
		{"bought once", listed(other, kitty.Sale, ether("0.1")), Buy, "0.1", "0.132", "0.13564"},
		{"half-way through an auction", falling, Hire, "0.2", "0.832", "0.83728"},
	} {
		q := question{Target: target("FU16"), Prices: Prices{Fee: kitty.Known(ether("0.008")), Now: now}}
		p := evaluate(mine, c.partner, q)
		if p.Deal != c.deal || p.Price != ether(c.price) || p.Fees != kitty.Known(ether("0.032")) || p.Cost != kitty.Known(ether(c.cost)) {
			t.Errorf("%s: deal %q, price %v, fees %v, cost %v", c.name, p.Deal, p.Price, p.Fees, p.Cost)
		}
		q.Prices.GasPrice = kitty.Known(ether("10gwei"))
		if p := evaluate(mine, c.partner, q); p.Cost != kitty.Known(ether(c.withGas)) || p.Fees.Value != ether("0.032") {
			t.Errorf("%s, with gas: fees %v, cost %v, want %s", c.name, p.Fees, p.Cost, c.withGas)
		}
	}
}

func TestFiguresThatCannotBeGiven(t *testing.T) {
	a, b := newKitty(1, 0, 0, 0, 0), newKitty(2, 1, 1, 1, 1)
	if p := evaluate(a, b, question{Target: target("FU00")}); p.Fees.Known || p.Cost.Known {
		t.Errorf("with no fee: fees %v, cost %v", p.Fees, p.Cost)
	}
	p := evaluate(a, b, question{Target: target("FU09"), Prices: Prices{Fee: kitty.Known(ether("1"))}})
	if p.Fees.Known || p.Cost.Known || !math.IsInf(p.ExpectedBirths, 1) || p.Time != never {
		t.Errorf("with no chance: %+v", p)
	}
	huge := kitty.WeiFromBig(new(big.Int).Lsh(big.NewInt(1), 255))
	if p := evaluate(a, b, question{Target: target("FU16"), Prices: Prices{Fee: kitty.Known(huge)}}); p.Cost.Value.Compare(huge) <= 0 {
		t.Errorf("four fees of 2^255 wei come to %v", p.Cost.Value)
	}
}

func TestRoles(t *testing.T) {
	slow, fast := withCooldown(newKitty(1, 0, 0, 0, 0), 9), withCooldown(newKitty(2, 0, 0, 0, 0), 3)
	pregnant, stranger := fast, fast
	stranger.Relation = kitty.Other
	pregnant.Status.Value.SiringWith, pregnant.Status.Value.NextActionAt = 7, 10
	for name, c := range map[string]struct {
		partner kitty.Kitty
		matron  kitty.ID
		wait    time.Duration
	}{
		"the faster is the matron":   {fast, 2, 0},
		"then the lower id":          {withCooldown(fast, 9), 1, 0},
		"a pregnancy only delays":    {pregnant, 2, 2 * time.Minute},
		"a bought kitty may be":      {listed(fast, kitty.Sale, ether("1")), 2, 0},
		"a stranger's kitty is not":  {stranger, 1, 0},
		"a hired kitty is never one": {listed(fast, kitty.Siring, ether("1")), 1, 0},
	} {
		q := question{Target: target("FU00")}
		for _, p := range []Pair{evaluate(slow, c.partner, q), evaluate(c.partner, slow, q)} {
			if p.Matron.ID != c.matron || p.Sire.ID != 3-c.matron || p.Wait != c.wait {
				t.Errorf("%s: got %+v", name, p)
			}
		}
	}
}

func TestABareGenomeIsTheSire(t *testing.T) {
	slow := withCooldown(newKitty(1, 0, 0, 0, 0), 9)
	first, second := kitty.Kitty{Genes: genetics.Genome{31: 1}}, kitty.Kitty{}
	if p := evaluate(first, slow, question{}); p.Matron.ID != slow.ID {
		t.Errorf("got %+v", p)
	}
	if p := evaluate(first, second, question{}); p.Matron.Genes != first.Genes {
		t.Error("two bare genomes changed places")
	}
}

func TestOnlyTwoKnownWalletsNeedApproval(t *testing.T) {
	a, b, q := newKitty(1, 0, 0, 0, 0), newKitty(2, 0, 0, 0, 0), question{Target: target("FU00")}
	a.Owner = kitty.Address{1}
	for owner, want := range map[kitty.Address]bool{{}: false, {1}: false, {2}: true} {
		if b.Owner = owner; evaluate(a, b, q).NeedsApproval != want {
			t.Errorf("second wallet %v: want %v", owner, want)
		}
		if evaluate(a, listed(b, kitty.Siring, ether("1")), q).NeedsApproval {
			t.Errorf("a sire hired from %v needs approval", owner)
		}
	}
}

// The second method plays the breedings out on a clock, birth by birth.
func TestTimeEqualsAClock(t *testing.T) {
	for _, secondsPerBlock := range []uint64{0, 12} {
		costs := (&Prices{SecondsPerBlock: secondsPerBlock}).CostModel()
		for _, deal := range []Deal{"", Hire} {
			for _, rate := range []float64{1, 0.75, 0.1, 0.01} {
				for _, start := range [][2]kitty.Cooldown{{0, 0}, {2, 9}, {12, 13}, {13, 13}, {5, 1}} {
					matron, sire := start[0], start[1]
					clock, want := time.Hour, 0.0
					for unlucky := 1.0; unlucky > 1e-14; unlucky *= 1 - rate {
						born := clock + matron.Rest(secondsPerBlock)
						want += unlucky * rate * born.Seconds()
						if clock = max(born, clock+sire.Rest(secondsPerBlock)); deal == Hire {
							clock = born
						}
						matron, sire = matron.Next(), sire.Next()
					}
					if got := costs.Time(rate, deal, time.Hour, start[0], start[1]); math.Abs(got.Seconds()/want-1) > 1e-9 {
						t.Errorf("%q, rate %v, cooldowns %v: got %v, want %vs", deal, rate, start, got, want)
					}
				}
			}
		}
		if got := costs.Time(1e-30, "", 0, 0, 0); got != never {
			t.Errorf("a hopeless pair takes %v", got)
		}
	}
}
