// This file words a kitty's features, and gathers their comparables from the market.

package value

import (
	"cmp"
	"iter"
	"math"
	"strings"

	"cattery/collection"
	"cattery/internal/app/session"
	"cattery/internal/appraisal"
	"cattery/internal/display"
	"cattery/internal/hint"
	"cattery/internal/nullable"
	"cattery/kitty"
)

// A Feature is one thing about a kitty that buyers search for, and what sellers ask for others that have it.
type Feature struct {
	Kind        appraisal.Kind      `json:"kind"`
	Label       string              `json:"label"`
	Notable     bool                `json:"notable"`
	Gene        *session.Gene       `json:"gene"`
	Number      *int                `json:"number"`  // of a fancy or a purrstige; a jewel's position
	InGame      kitty.Optional[int] `json:"in_game"` // how many kitties have a rare or a purebred gene so
	Listings    int                 `json:"listings"`
	Comparables []Comparable        `json:"comparables"` // the cheapest few
	PriceRange
}

// A Comparable is somebody else's listing.
type Comparable struct {
	ID     kitty.ID      `json:"id"`
	Price  kitty.Wei     `json:"price_wei"`
	Seller kitty.Address `json:"seller"`
}

// A PriceRange is a range of asking prices. Both ends are unknown if there are too few comparables.
type PriceRange struct {
	Low  kitty.Optional[kitty.Wei] `json:"low_wei"`
	High kitty.Optional[kitty.Wei] `json:"high_wei"`
}

func priceRange(r appraisal.Range, known bool) PriceRange {
	if !known {
		return PriceRange{}
	}
	return PriceRange{kitty.Known(r.Low), r.High}
}

// Asking words the range, or is "" if there is none.
func (r PriceRange) Asking() string {
	switch {
	case !r.Low.Known:
		return ""
	case !r.High.Known:
		return "at least " + display.Price(r.Low.Value)
	case r.Low == r.High:
		return display.Price(r.Low.Value)
	}
	return strings.TrimSuffix(display.Price(r.Low.Value), " ETH") + " to " + display.Price(r.High.Value)
}

// Detail words a feature's number, or how many kitties of the game have it. It is "" without a census.
func (f Feature) Detail() string {
	switch {
	case f.Number != nil && f.Kind == appraisal.Jewel:
		return "position " + display.Count(*f.Number)
	case f.Number != nil:
		return "number " + display.Count(*f.Number)
	case f.InGame.Known:
		return display.Count(f.InGame.Value) + " in the game"
	}
	return ""
}

func featureLabel(reading *session.Reading, f appraisal.Feature) string {
	band := display.Count(f.From) + " to " + display.Count(f.To)
	if f.From == f.To {
		band = display.Count(f.To)
	} else if f.To == math.MaxUint16 {
		band = display.Count(f.From) + " and up"
	}
	switch gene := reading.Catalog.DistinctLabel(f.Gene); f.Kind {
	case appraisal.LowNumber:
		return f.Name + " number " + band
	case appraisal.Jewel:
		return f.Jewel.String() + " " + gene
	case appraisal.LowID:
		return "id " + band
	case appraisal.Gen0:
		return "generation 0"
	case appraisal.VirginGen0:
		return "virgin generation 0"
	case appraisal.RareGene:
		return "rare " + gene
	case appraisal.Purebred:
		return "purebred " + gene
	case appraisal.Fast:
		return "fast cooldown"
	case appraisal.Generation:
		return "generation " + band
	}
	return string(f.Kind) + " " + f.Name
}

// An appraiser is a reading with what a question about value needs besides.
type appraiser struct {
	*session.Reading
	finder *appraisal.Finder
	notes  *hint.Notes
}

// appraise calls f with an appraiser, and then qualifies what it took from the census.
func appraise(reading *session.Reading, notes *hint.Notes, f func(appraiser) error) error {
	finder := appraisal.NewFinder(reading.Catalog, nil)
	if reading.HasCensus() {
		finder = appraisal.NewFinder(reading.Catalog, reading.Census)
	}
	defer reading.NoteCensus(notes, "jewels, fancies' numbers and the rarity of each cattribute")
	return f(appraiser{reading, finder, notes})
}

// comparables scans strangers' auctions of one kind, but for the kitty being appraised. It also reports whether the
// market has been synced, and notes what the prices are.
func (ap appraiser) comparables(
	wanted iter.Seq[appraisal.Feature], kind kitty.AuctionKind, except kitty.ID,
) (market *appraisal.Market, synced bool, err error) {
	market = ap.finder.NewMarket(wanted)
	if !ap.MarketSync.Known {
		ap.notes.Add("there are no prices, because the market has not been synced: %s", hint.SyncMarket)
		return market, false, ap.NoteAge(ap.notes, false)
	}
	now := ap.ChainNow
	err = ap.Collection.Each(collection.Market, func(k *kitty.Kitty) error {
		if k.Auction.Kind != kind || k.ID == except {
			return nil
		}
		return market.Add(k, now)
	})
	ap.notes.Add("these are asking prices at the game's own auctions, not sales: a listing may never sell, " +
		"and other marketplaces are not counted")
	return market, true, cmp.Or(err, ap.NoteAge(ap.notes, true))
}

// describe gives a kitty's features with their comparables.
func (ap appraiser) describe(k *kitty.Kitty, features []appraisal.Feature, m *appraisal.Market) ([]Feature, error) {
	described := make([]Feature, len(features))
	for i, f := range features {
		number, err := ap.finder.Number(k, f)
		if err != nil {
			return nil, err
		}
		found := m.Of(f)
		d := Feature{
			Kind: f.Kind, Label: featureLabel(ap.Reading, f), Notable: f.Notable(), Number: nullable.Of(number),
			Listings: found.Count, Comparables: []Comparable{},
			PriceRange: priceRange(found.Range().Value, found.Range().Known),
		}
		for _, listing := range found.Cheapest {
			d.Comparables = append(d.Comparables, Comparable(listing))
		}
		if f.Kind == appraisal.Jewel || f.Kind == appraisal.RareGene || f.Kind == appraisal.Purebred {
			d.Gene = new(ap.Gene(f.Gene))
		}
		if tally := ap.Catalog.Tally(); tally != nil && f.Kind == appraisal.RareGene {
			d.InGame = kitty.Known(tally.Of(f.Gene).Shown)
		} else if tally != nil && f.Kind == appraisal.Purebred {
			d.InGame = kitty.Known(tally.Of(f.Gene).Purebred)
		}
		described[i] = d
	}
	return described, nil
}
