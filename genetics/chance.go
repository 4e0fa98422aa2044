// This file is the exact arithmetic of chances over several traits.

package genetics

import (
	"math"
	"math/bits"

	"github.com/holiman/uint256"
)

// A Chance is the exact chance of an event over any number of traits, or a sum
// of such chances. Equal chances are ==, however they were computed. The zero
// Chance is no chance.
type Chance struct{ n uint256.Int } // out of 2²²⁸

// Product returns the chance that events in different traits all happen.
func Product(odds ...Odds) Chance {
	if len(odds) > NumTraits {
		panic("genetics: a product of more odds than there are traits")
	}
	var c Chance
	c.n.SetOne()
	for _, o := range odds {
		c.n.Mul(&c.n, &uint256.Int{uint64(o)})
	}
	c.n.Lsh(&c.n, uint(oddsBits*(NumTraits-len(odds))))
	return c
}

// Times returns the chance that c's event and one in a further trait both
// happen. It is exact as long as no more than [NumTraits] odds are multiplied
// together.
func (c Chance) Times(o Odds) Chance {
	if o >= Certain {
		return c
	}
	// m is the odds as a fraction of 2⁶⁴. Multiplying the four words of c by it gives five, and dropping the lowest
	// divides by 2⁶⁴ again.
	m := uint64(o) << (64 - oddsBits)
	h0, _ := bits.Mul64(c.n[0], m)
	h1, l1 := bits.Mul64(c.n[1], m)
	h2, l2 := bits.Mul64(c.n[2], m)
	h3, l3 := bits.Mul64(c.n[3], m)
	var carry uint64
	c.n[0], carry = bits.Add64(h0, l1, 0)
	c.n[1], carry = bits.Add64(h1, l2, carry)
	c.n[2], carry = bits.Add64(h2, l3, carry)
	c.n[3] = h3 + carry
	return c
}

// Add returns c + d.
func (c Chance) Add(d Chance) Chance {
	c.n.Add(&c.n, &d.n)
	return c
}

// Compare returns -1, 0 or 1 as c is less than, equal to or greater than d.
func (c Chance) Compare(d Chance) int { return c.n.Cmp(&d.n) }

// IsZero reports whether there is no chance at all.
func (c Chance) IsZero() bool { return c.n.IsZero() }

// Float64 returns the chance rounded down to a float64. It is 0 only for no chance.
func (c Chance) Float64() float64 { return math.Ldexp(c.n.Float64(), -oddsBits*NumTraits) }
