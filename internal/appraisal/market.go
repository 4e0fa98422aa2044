// This file gathers the cheapest listings that share each feature, and turns them into a range of prices.

package appraisal

import (
	"iter"
	"slices"
	"time"

	"cattery/genetics"
	"cattery/kitty"
)

// A range needs MinComparables listings, and rests on the MaxComparables cheapest.
const (
	MinComparables = 3
	MaxComparables = 5
)

// A Listing is a kitty at auction, and its price now.
type Listing struct {
	ID     kitty.ID
	Price  kitty.Wei
	Seller kitty.Address
}

// Comparables are the listings that have one feature.
type Comparables struct {
	Count    int
	Cheapest []Listing // at most MaxComparables, by rising price
}

// A Range runs from the cheapest comparable to the median of the cheapest few. The dearer listings are left out because
// anybody can ask anything, and those are the ones that stay unsold.
type Range struct {
	Low  kitty.Wei
	High kitty.Optional[kitty.Wei] // unknown if the kitty has a scarcer feature for which there is no range
}

// Range returns the range of asking prices, unless there are too few listings.
func (c Comparables) Range() kitty.Optional[Range] {
	if c.Count < MinComparables {
		return kitty.Optional[Range]{}
	}
	return kitty.Known(Range{c.Cheapest[0].Price, kitty.Known(c.Cheapest[(len(c.Cheapest)-1)/2].Price)})
}

// A Market collects the comparables of some features, from listings that it sees one at a time.
type Market struct {
	finder    Finder
	byFeature map[Feature]*Comparables
	features  []Feature // of the last listing
}

// NewMarket returns an empty market for the features wanted.
func (f *Finder) NewMarket(wanted iter.Seq[Feature]) *Market {
	m := &Market{finder: *f, byFeature: map[Feature]*Comparables{}}
	m.finder.jewelGenes = geneSet{}
	for feature := range wanted {
		if m.byFeature[feature] == nil {
			m.byFeature[feature] = new(Comparables)
		}
		if feature.Kind == Jewel {
			m.finder.jewelGenes.add(feature.Gene)
		}
	}
	m.finder.recipes = slices.DeleteFunc(slices.Clone(f.recipes), func(r genetics.Recipe) bool {
		return m.byFeature[Feature{Kind: Kind(r.Kind), Name: r.Name}] == nil
	})
	return m
}

// Add counts a kitty at auction. Of listings at one price, the first that was added comes first.
func (m *Market) Add(k *kitty.Kitty, now time.Time) (err error) {
	m.features, err = m.finder.appendFeatures(m.features[:0], k)
	listing := Listing{k.ID, k.Auction.PriceAt(now), k.Owner}
	for _, feature := range m.features {
		c := m.byFeature[feature]
		if c == nil {
			continue
		}
		c.Count++
		at := len(c.Cheapest)
		for at > 0 && listing.Price.Compare(c.Cheapest[at-1].Price) < 0 {
			at--
		}
		if at < MaxComparables {
			c.Cheapest = slices.Insert(c.Cheapest[:min(len(c.Cheapest), MaxComparables-1)], at, listing)
		}
	}
	return err
}

// Of returns the comparables of one of the features wanted.
func (m *Market) Of(f Feature) Comparables { return *m.byFeature[f] }

// An Estimate is the range for a whole kitty.
type Estimate struct {
	Range
	Basis Feature // whose comparables gave the range
}

// Estimate takes the range of the feature whose cheapest comparable is dearest, since a buyer who wants that feature
// cannot have it for less. Prices are not added up, as a comparable has other features of its own. There is no estimate
// for a notable kitty unless a notable feature has a range. The features must be by rising Rank.
func (m *Market) Estimate(features []Feature) (estimate kitty.Optional[Estimate]) {
	scarcerUnpriced := false
	for _, f := range features {
		r := m.Of(f).Range()
		switch {
		case !r.Known:
			scarcerUnpriced = scarcerUnpriced || !estimate.Known
		case !f.Notable() && scarcerUnpriced && !estimate.Known:
		case !estimate.Known || r.Value.Low.Compare(estimate.Value.Low) > 0:
			estimate = kitty.Known(Estimate{r.Value, f})
		}
	}
	if scarcerUnpriced {
		estimate.Value.High = kitty.Optional[kitty.Wei]{}
	}
	return estimate
}

// A Verdict says how a price stands to a range.
type Verdict string

// The verdicts.
const (
	Cheap Verdict = "cheap" // below every comparable
	Fair  Verdict = "fair"
	Dear  Verdict = "dear"
)

// Judge returns the verdict on a price, or "" if that would need the upper end and the range has none.
func (r Range) Judge(price kitty.Wei) Verdict {
	switch {
	case price.Compare(r.Low) < 0:
		return Cheap
	case !r.High.Known:
		return ""
	case price.Compare(r.High.Value) <= 0:
		return Fair
	}
	return Dear
}
