// This file says what makes a kitty's price, and when one kitty is as good as another in that.

package appraisal

import (
	"slices"

	"cattery/genetics"
	"cattery/kitty"
)

// The highest id of each group that collectors know.
const (
	LastFounder  = 100
	lastOfDayOne = 3_365
	lastLowID    = 10_000
	lastOf2017   = 438_354
)

// The highest value in each band of ids and of generations, from the dearest band on.
var (
	idBands         = []int{LastFounder, 1_000, lastOfDayOne, lastLowID, 100_000, lastOf2017}
	generationBands = []int{0, 1, 2, 4}
)

// bandOf returns the index of the band that n lies in, which is len(bands) if it lies above them all.
func bandOf(bands []int, n int) int {
	i, _ := slices.BinarySearch(bands, n)
	return i
}

// Merits are the facts about a kitty that make its price. Kitties with equal merits are priced alike.
type Merits struct {
	Exclusive        string           // its name as one, or ""
	Edition          kitty.Edition    // on a file's word; zero for an exclusive
	Fancy, Purrstige *genetics.Recipe // nil for none; of several, the one that the fewest were awarded
	Jewel            genetics.Jewel   // the best that it discovered itself
	Tier             genetics.Tier    // the highest among its cattributes
	Virgin           bool             // it is of generation 0, and has never bred

	UnsureOfAward     bool // it matches that fancy or purrstige, but may have been born too late for it
	UnknownGeneration bool

	idBand, generationBand int // indexes into idBands and generationBands
}

// idUpTo reports whether the kitty's id is at most last, which must end a band.
func (m Merits) idUpTo(last int) bool { return m.idBand <= bandOf(idBands, last) }

func (m Merits) gen0() bool { return m.generationBand == 0 }

// Founder reports whether the kitty is one of the first hundred.
func (m Merits) Founder() bool { return m.idUpTo(LastFounder) }

// Notable reports whether the kitty has something that collectors pay for.
func (m Merits) Notable() bool {
	return m.Exclusive != "" || m.Edition.Kind != "" || m.Fancy != nil || m.Purrstige != nil ||
		m.Jewel != genetics.NoJewel || m.gen0() || m.idUpTo(lastLowID)
}

// NotableOnlyIfAwarded reports whether all that is notable about the kitty is an award that it may not have got.
func (m Merits) NotableOnlyIfAwarded() bool {
	m.Fancy, m.Purrstige = nil, nil
	return m.UnsureOfAward && !m.Notable()
}

// AsGoodAs reports whether a buyer who wants the other kitty for what makes its price could take this one instead.
// What is notable outweighs the rest so far that a notable kitty is compared by that alone.
func (m Merits) AsGoodAs(other Merits) bool {
	if !other.Notable() {
		return m.Notable() && !m.UnsureOfAward ||
			m.idBand <= other.idBand && m.generationBand <= other.generationBand && m.Tier >= other.Tier
	}
	sameAward := func(own, wanted *genetics.Recipe) bool {
		return wanted == nil || own == wanted && (!m.UnsureOfAward || other.UnsureOfAward)
	}
	return (other.Exclusive == "" || m.Exclusive == other.Exclusive) && (other.Edition.Kind == "" || m.Edition == other.Edition) &&
		sameAward(m.Fancy, other.Fancy) && sameAward(m.Purrstige, other.Purrstige) && m.Jewel >= other.Jewel &&
		(!other.gen0() || m.gen0()) && (!other.Virgin || m.Virgin) &&
		(!other.idUpTo(lastLowID) || m.idBand <= other.idBand)
}

// Merits returns what makes a kitty's price.
func (f *Finder) Merits(k *kitty.Kitty) (Merits, error) {
	k, err := f.withBirth(k)
	if err != nil {
		return Merits{}, err
	}
	m := Merits{
		Exclusive: kitty.Exclusive(k.ID), UnknownGeneration: !k.Generation.Known,
		idBand: len(idBands), generationBand: len(generationBands),
	}
	if k.Edition != nil && m.Exclusive == "" {
		m.Edition = *k.Edition
	}
	if k.ID != 0 {
		m.idBand = bandOf(idBands, int(k.ID))
	}
	if k.Generation.Known {
		m.generationBand = bandOf(generationBands, int(k.Generation.Value))
	}
	m.Virgin = m.gen0() && k.Virgin().Value
	for t := range genetics.Trait(genetics.NumTraits) {
		if shown := k.Genes.Gene(t, genetics.Primary); f.named.has(shown) {
			m.Tier = max(m.Tier, shown.Tier())
		}
	}
	for r := range f.awards(k) {
		award := &m.Fancy
		if r.Kind == genetics.KindPurrstige {
			award = &m.Purrstige
		}
		if *award == nil || r.Born < (*award).Born {
			*award = r
		}
		unsure, err := f.unsureOf(k, r)
		if err != nil {
			return m, err
		}
		m.UnsureOfAward = m.UnsureOfAward || unsure
	}
	discoveries, err := f.discoveries(k)
	m.Jewel = discoveries.Best()
	return m, err
}
