package breeding

import (
	"time"

	"cattery"
	"cattery/genetics"
)

// A Deal says how the user comes by a stranger's kitty.
type Deal string

// The deals. The zero Deal is none: neither kitty is from the market.
const (
	Hire Deal = "hire"
	Buy  Deal = "buy"
)

// dealFor returns what it takes to breed with k. The user's own listing is
// theirs to cancel, and needs no deal.
func dealFor(k *cattery.Kitty) Deal {
	switch {
	case k.Auction == nil || k.Relation == cattery.Own:
		return ""
	case k.Auction.Kind == cattery.Siring:
		return Hire
	}
	return Buy
}

// distance says how far a kitty is from being the user's matron, and is 0 if she
// is or can be bought. The kitten goes to the matron's holder, so that comes
// before cooldowns.
func distance(k *cattery.Kitty) int {
	switch deal := dealFor(k); {
	case deal == Hire:
		return 3
	case k.ID == 0: // a bare genome
		return 2
	case deal == "" && k.Relation != cattery.Own:
		return 1
	}
	return 0
}

// A Pair is two kitties, and what breeding them again and again would bring.
type Pair struct {
	Matron, Sire *cattery.Kitty

	Chance genetics.Chance // of the whole target, whatever the Match
	Score  genetics.Chance // what the Match ranks

	Wait       time.Duration // until both are ready
	Generation int           // the kitten's

	Deal          Deal
	Price         cattery.Wei // of the market kitty, now
	NeedsApproval bool

	// These are for each success. With no Score, ExpectedBirths is +Inf, Fees
	// and Cost are unknown, and Time is never.
	ExpectedBirths float64
	Fees           cattery.Optional[cattery.Wei] // birth fees alone
	Cost           cattery.Optional[cattery.Wei] // fees, the deal, and gas if its price is known
	Time           time.Duration                 // with the wait and the growing cooldowns; at most never
}

// NeedsApproval reports whether both kitties are the user's, in two different
// wallets, so that the sire's must call approveSiring.
func NeedsApproval(a, b *cattery.Kitty) bool {
	return a.Relation == cattery.Own && b.Relation == cattery.Own && !a.Owner.IsZero() && !b.Owner.IsZero() && a.Owner != b.Owner
}

// Evaluate returns two kitties as a pair, whether or not they may breed.
func Evaluate(a, b *cattery.Kitty, q Query) (Pair, error) {
	goals, err := q.goals()
	if err != nil {
		return Pair{}, err
	}
	var score genetics.Chance
	for _, goal := range goals {
		score = score.Add(goal.Chance(a.Genes, b.Genes))
	}
	return q.Prices.pair(a, b, q.Target.Chance(a.Genes, b.Genes), score), nil
}

func (p *Prices) pair(a, b *cattery.Kitty, chance, score genetics.Chance) Pair {
	matron, sire := cattery.Roles(a, b)
	if distance(matron) > distance(sire) {
		matron, sire = sire, matron
	}
	rate := score.Float64()
	pair := Pair{
		Matron: matron, Sire: sire, Chance: chance, Score: score,
		Wait:           max(a.Wait(), b.Wait()),
		Generation:     cattery.KittenGeneration(a, b),
		ExpectedBirths: 1 / rate,
		NeedsApproval:  NeedsApproval(a, b),
	}
	for _, k := range [...]*cattery.Kitty{matron, sire} {
		if deal := dealFor(k); deal != "" {
			pair.Deal, pair.Price = deal, pair.Price.Add(k.Auction.PriceAt(p.Now))
		}
	}
	t := p.tariff()
	pair.Time = t.time(rate, pair.Deal, pair.Wait, matron.Cooldown(), sire.Cooldown())
	if p.Fee.Known && rate > 0 {
		pair.Fees = cattery.Known(toWei(t.fee / rate))
		pair.Cost = cattery.Known(toWei(t.cost(rate, pair.Deal, fromWei(pair.Price))))
	}
	return pair
}
