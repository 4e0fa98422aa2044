// This file writes amounts of ether that somebody will really pay or be paid.

package display

import (
	"math/big"
	"strings"

	"cattery/kitty"
)

// ExactEther writes an amount in ETH to the last wei.
func ExactEther(w kitty.Wei) string { return inUnits(w, 1e18) + " ETH" }

// Gwei writes a price of gas.
func Gwei(w kitty.Wei) string { return inUnits(w, 1e9) + " gwei" }

func inUnits(w kitty.Wei, unit int64) string {
	digits := new(big.Rat).SetFrac(w.Big(), big.NewInt(unit)).FloatString(18)
	return strings.TrimSuffix(strings.TrimRight(digits, "0"), ".")
}

// Price writes an amount in ETH, rounded up to four significant digits, so that
// what is shown is always enough to pay it.
func Price(w kitty.Wei) string {
	dropped := int64(max(len(w.String())-4, 0))
	unit := new(big.Int).Exp(big.NewInt(10), big.NewInt(dropped), nil)
	shortfall := new(big.Int).Mod(new(big.Int).Neg(w.Big()), unit)
	return ExactEther(w.Add(kitty.WeiFromBig(shortfall)))
}
