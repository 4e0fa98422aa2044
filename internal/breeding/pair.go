// This file says what it takes to breed two kitties: their roles, a hire or a
// purchase, and an approval.

package breeding

import (
	"time"

	"cattery/genetics"
	"cattery/kitty"
)

// A Deal says how the user comes by a stranger's kitty.
type Deal string

// The deals. The zero Deal is none: neither kitty is from the market.
const (
	Hire Deal = "hire"
	Buy  Deal = "buy"
)

// DealFor returns what it takes to breed with k. The user's own listing is
// theirs to cancel, and needs no deal.
func DealFor(k *kitty.Kitty) Deal {
	switch {
	case k.Auction == nil || k.Relation == kitty.Own:
		return ""
	case k.Auction.Kind == kitty.Siring:
		return Hire
	}
	return Buy
}

// claimToBeMatron decides the roles before cooldowns do, because the kitten goes
// to the matron's holder. Of two kitties, the one with the higher claim is the matron.
func claimToBeMatron(k *kitty.Kitty) int {
	switch deal := DealFor(k); {
	case deal == Hire:
		return 0
	case k.ID == 0: // a bare genome
		return 1
	case deal == "" && k.Relation != kitty.Own:
		return 2
	}
	return fullClaim
}

const fullClaim = 3

// CanBeMatron reports whether the user would get the kitten if k were the matron:
// she is theirs, or can be bought.
func CanBeMatron(k *kitty.Kitty) bool { return claimToBeMatron(k) == fullClaim }

// A Pair is two kitties, and what breeding them again and again would bring.
type Pair struct {
	Matron, Sire *kitty.Kitty

	Chance genetics.Chance // of the whole target, whatever is ranked
	Score  genetics.Chance // what is ranked: the successes expected of one birth

	Wait       time.Duration // until both are ready
	Generation int           // the kitten's

	Deal          Deal
	Price         kitty.Wei // of the market kitty, now
	NeedsApproval bool

	// These are for each success. With no Score, ExpectedBirths is +Inf, Fees
	// and Cost are unknown, and Time is never.
	ExpectedBirths float64
	Fees           kitty.Optional[kitty.Wei] // birth fees alone
	Cost           kitty.Optional[kitty.Wei] // fees, the deal, and gas if its price is known
	Time           time.Duration             // with the wait and the growing cooldowns; at most never
}

// NeedsApproval reports whether both kitties are the user's, in two different
// wallets, so that the sire's must call approveSiring.
func NeedsApproval(a, b *kitty.Kitty) bool {
	return a.Relation == kitty.Own && b.Relation == kitty.Own &&
		!a.Owner.IsZero() && !b.Owner.IsZero() && a.Owner != b.Owner
}

// Pair gives two kitties their roles, and works out what breeding them costs. The
// score is the number of successes that one birth is expected to bring.
func (p *Prices) Pair(a, b *kitty.Kitty, chance, score genetics.Chance) Pair {
	matron, sire := kitty.Roles(a, b)
	if claimToBeMatron(matron) < claimToBeMatron(sire) {
		matron, sire = sire, matron
	}
	rate := score.Float64()
	pair := Pair{
		Matron: matron, Sire: sire, Chance: chance, Score: score,
		Wait:           max(a.Wait(), b.Wait()),
		Generation:     kitty.KittenGeneration(a, b),
		ExpectedBirths: 1 / rate,
		NeedsApproval:  NeedsApproval(a, b),
	}
	for _, k := range [...]*kitty.Kitty{matron, sire} {
		if deal := DealFor(k); deal != "" {
			pair.Deal, pair.Price = deal, pair.Price.Add(k.Auction.PriceAt(p.Now))
		}
	}
	costs := p.CostModel()
	pair.Time = costs.Time(rate, pair.Deal, pair.Wait, matron.Cooldown(), sire.Cooldown())
	if p.Fee.Known && rate > 0 {
		pair.Fees = kitty.Known(toWei(costs.fee / rate))
		pair.Cost = kitty.Known(toWei(costs.Cost(rate, pair.Deal, WeiAsFloat(pair.Price))))
	}
	return pair
}

// PassOn returns the odds that a kitten shows the gene in one slot of one parent,
// mutations aside.
func PassOn(slot genetics.Slot) genetics.Odds { return passOn[slot] }

// passOn is found by asking genetics about two parents whose genes all differ, and
// of which no two mutate.
var passOn = func() (odds [genetics.NumSlots]genetics.Odds) {
	parent := genetics.Quad{0, 2, 4, 6}
	shows := genetics.Shows(parent, genetics.Quad{8, 8, 8, 8})
	for slot, value := range parent {
		odds[slot] = shows[value]
	}
	return odds
}()
