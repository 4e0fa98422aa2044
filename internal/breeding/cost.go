// This file is the one model of what breeding costs, in ether and in time.

package breeding

import (
	"math"
	"math/big"
	"time"

	"cattery/kitty"
)

// Prices are what breeding costs at one moment.
type Prices struct {
	Fee             kitty.Optional[kitty.Wei] // for one birth
	GasPrice        kitty.Optional[kitty.Wei]
	SecondsPerBlock uint64    // the contract's; 0 for the default
	Now             time.Time // for auction prices
}

// The gas that each transaction uses, as measured on the game's verified source.
// A call uses up to 23,000 more when it takes a count or a balance from zero.
const (
	BreedGas = 71_000  // breedWithAuto
	HireGas  = 132_000 // bidOnSiringAuction, which also breeds
	BuyGas   = 80_000  // bid, on the sale auction
)

// never is the Time of a pair that would take 292 years or more.
const never = time.Duration(math.MaxInt64)

// A CostModel is Prices as floating-point numbers. Its results never fall as a
// price, wait or cooldown rises, nor rise with the success rate, so the same
// arithmetic that prices one pair bounds a whole group of them.
type CostModel struct {
	fee, gasPrice float64                        // in wei
	rests         [kitty.MaxCooldown + 1]float64 // in nanoseconds
}

// CostModel returns the model for these prices.
func (p *Prices) CostModel() CostModel {
	m := CostModel{fee: WeiAsFloat(p.Fee.Value)}
	if p.GasPrice.Known {
		m.gasPrice = WeiAsFloat(p.GasPrice.Value)
	}
	for c := range m.rests {
		m.rests[c] = float64(kitty.Cooldown(c).Rest(p.SecondsPerBlock))
	}
	return m
}

// Cost returns the whole wei spent for each success, at a rate of successes a
// birth. A hire lasts for one birth, and a purchase for all of them.
func (m *CostModel) Cost(rate float64, deal Deal, price float64) float64 {
	// The conversions forbid fused multiply-adds, so all processors rank alike.
	each, once := m.fee+float64(m.gasPrice*BreedGas), 0.0
	switch deal {
	case Hire:
		each = m.fee + float64(m.gasPrice*HireGas) + price
	case Buy:
		once = float64(m.gasPrice*BuyGas) + price
	}
	return math.Round(each/rate + once)
}

// Time returns the expected time until the first success is born.
//
// The first kitten comes after the matron's rest. Birth n+1 is needed after n
// failures, and comes once the slower parent has rested and the matron has
// carried again. A hired sire is replaced by one like it, and holds nobody up.
func (m *CostModel) Time(rate float64, deal Deal, wait time.Duration, matron, sire kitty.Cooldown) time.Duration {
	if rate == 0 {
		return never
	}
	rate = min(rate, 1)
	slower := max(matron, sire)
	if deal == Hire {
		slower = matron
	}
	rest := func(c kitty.Cooldown) float64 { return m.rests[min(c, kitty.MaxCooldown)] }
	retries := rest(kitty.MaxCooldown) / rate // once both are catatonic
	for n := kitty.MaxCooldown - matron; n > 0; n-- {
		retries = rest(slower+n-1) - rest(matron+n-1) + rest(matron+n) + float64((1-rate)*retries)
	}
	total := float64(wait) + rest(matron) + float64((1-rate)*retries)
	if total >= float64(never) {
		return never
	}
	return time.Duration(total)
}

// WeiAsFloat returns an amount as a [CostModel] takes it.
func WeiAsFloat(w kitty.Wei) float64 {
	f, _ := w.Big().Float64()
	return f
}

// toWei rounds to a whole wei, and stops just short of the most that Wei holds.
func toWei(f float64) kitty.Wei {
	n, _ := big.NewFloat(min(math.Round(f), 0x1p256-0x1p203)).Int(nil)
	return kitty.WeiFromBig(n)
}
