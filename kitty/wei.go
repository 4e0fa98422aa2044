// This file is exact amounts of ether.

package kitty

import (
	"fmt"
	"math"
	"math/big"
	"regexp"
	"strings"

	"github.com/holiman/uint256"

	"cattery/internal/typed"
)

// Wei is an exact amount of ether. It is a decimal string in JSON.
type Wei struct{ n uint256.Int }

// WeiFromBig returns n wei. It must be from 0 to 2²⁵⁶ - 1.
func WeiFromBig(n *big.Int) Wei { return Wei{*uint256.MustFromBig(n)} }

// ParseWei reads a whole number of wei, in decimal.
func ParseWei(s string) (w Wei, err error) {
	if w.n.SetFromDecimal(s) != nil {
		return Wei{}, fmt.Errorf("%.80q is not a whole number of wei", s)
	}
	return w, nil
}

var amount = regexp.MustCompile(`^(\d{1,39}(?:\.\d{0,39})?|\.\d{1,39}) ?(eth|ether|gwei|wei)?$`)

// ParseAmount reads an amount as people type it: "0.008", "0.008eth", "20gwei"
// or "5 wei". A bare number is in the given unit: "eth", "gwei" or "wei".
func ParseAmount(s, unit string) (Wei, error) {
	parts := amount.FindStringSubmatch(strings.ToLower(strings.TrimSpace(s)))
	if parts == nil {
		return Wei{}, typed.Unreadable(s, "an amount such as 0.008, 0.008eth or 20gwei")
	}
	if parts[2] != "" {
		unit = parts[2]
	}
	exponent := "e18"
	switch unit {
	case "gwei":
		exponent = "e9"
	case "wei":
		exponent = ""
	}
	wei, _ := new(big.Rat).SetString(parts[1] + exponent)
	if !wei.IsInt() {
		return Wei{}, fmt.Errorf("%q is not a whole number of wei", s)
	}
	return WeiFromBig(wei.Num()), nil
}

// Big returns the amount in wei.
func (w Wei) Big() *big.Int { return w.n.ToBig() }

// Ether returns the amount in ether, rounded.
func (w Wei) Ether() float64 { return w.n.Float64() / 1e18 }

// Add returns w + v.
func (w Wei) Add(v Wei) Wei {
	w.n.Add(&w.n, &v.n)
	return w
}

// Minus returns w - v, or 0 if v is the greater.
func (w Wei) Minus(v Wei) Wei {
	if _, negative := w.n.SubOverflow(&w.n, &v.n); negative {
		return Wei{}
	}
	return w
}

// Times returns w times a factor that is finite and not negative, rounded down
// to a whole wei. It stops at the largest amount that Wei can hold.
func (w Wei) Times(factor float64) Wei {
	product := new(big.Rat).SetFloat64(factor)
	product.Mul(product, new(big.Rat).SetInt(w.Big()))
	if w.n.SetFromBig(new(big.Int).Quo(product.Num(), product.Denom())) {
		w.n.SetAllOne()
	}
	return w
}

// Compare returns -1, 0 or 1 as w is less than, equal to or greater than v.
func (w Wei) Compare(v Wei) int { return w.n.Cmp(&v.n) }

// String returns the amount in wei, in decimal.
func (w Wei) String() string { return w.n.Dec() }

// MarshalText returns the amount in wei, in decimal.
func (w Wei) MarshalText() ([]byte, error) { return []byte(w.String()), nil }

// UnmarshalText reads what [ParseWei] reads.
func (w *Wei) UnmarshalText(text []byte) (err error) {
	*w, err = ParseWei(string(text))
	return err
}

// WeiFromEther rounds an estimate in ETH to whole gwei, so that a float's last digits do not pass for precision.
func WeiFromEther(ether float64) Wei {
	return WeiFromBig(big.NewInt(1e9)).Times(math.Round(ether * 1e9))
}

// TwoFigures rounds an estimate to two significant figures.
func (w Wei) TwoFigures() Wei {
	unit := new(uint256.Int).Exp(uint256.NewInt(10), uint256.NewInt(uint64(max(len(w.String())-2, 0))))
	w.n.Add(&w.n, new(uint256.Int).Rsh(unit, 1))
	w.n.Mul(w.n.Div(&w.n, unit), unit)
	return w
}

// GobEncode lets a sync that is interrupted save the prices that it has read.
func (w Wei) GobEncode() ([]byte, error) { return w.n.Bytes(), nil }

// GobDecode reads what [Wei.GobEncode] writes.
func (w *Wei) GobDecode(data []byte) error {
	w.n.SetBytes(data)
	return nil
}
