// This file gives a kitty's estimate, range and floor, from the sales and the listings on record.

package value

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"cattery/genetics"
	"cattery/internal/app/session"
	"cattery/internal/appraisal"
	"cattery/internal/display"
	"cattery/internal/hint"
	"cattery/internal/nullable"
	"cattery/kitty"
)

// Figures are an estimate, to two figures, and the range that holds eight sales in ten. They are known or unknown together.
type Figures struct {
	Estimate kitty.Optional[kitty.Wei] `json:"estimate_wei"`
	Low      kitty.Optional[kitty.Wei] `json:"low_wei"`
	High     kitty.Optional[kitty.Wei] `json:"high_wei"`
}

// About words the estimate, as in "about 0.012 ETH". It is "" if there is none.
func (f Figures) About() string {
	return display.IfKnown(f.Estimate, func(w kitty.Wei) string { return "about " + display.Ether(w) })
}

// Range words the range, as in "0.0035 to 0.04 ETH". It is "" if there is none.
func (f Figures) Range() string {
	return display.IfKnown(f.Low, func(low kitty.Wei) string {
		return strings.TrimSuffix(display.Ether(low), " ETH") + " to " + display.Ether(f.High.Value)
	})
}

// Worth is what one kitty is worth.
type Worth struct {
	Figures
	WhyNone *string `json:"no_estimate"` // why there is no estimate, as a clause
	Look    bool    `json:"look"`        // it is too rare for an estimate, and should be looked at before it is sold

	// Floor is the price of the cheapest stranger's kitty for sale that is as good or better in what makes the price.
	Floor      kitty.Optional[kitty.Wei] `json:"floor_wei"`
	FloorKitty *kitty.ID                 `json:"floor_kitty"`

	Notable bool `json:"-"`
	// MayBe lists the notable things that it may be, for all that is on record, such as "the discoverer of laperm". The
	// estimate and the floor hold only if it is none of them, so nothing should be sold by them unless the list is empty.
	MayBe []string `json:"may_be"`

	merits   appraisal.Merits
	estimate appraisal.Estimate
}

// appraiserOf returns an appraiser for one kitty alone, which may be a stranger's listing, and that kitty's features.
// Their comparables are the auctions of one kind.
func appraiserOf(
	ctx context.Context, reading *session.Reading, k *kitty.Kitty, kind kitty.AuctionKind,
) (*Appraiser, []appraisal.Feature, error) {
	ap, err := NewAppraiser(ctx, reading)
	if err != nil {
		return nil, nil, err
	}
	merits, err := reading.Finder().Merits(k)
	if err != nil {
		return nil, nil, err
	}
	features, err := reading.Finder().Features(k)
	if err != nil {
		return nil, nil, err
	}
	market := reading.Finder().NewMarket(kind, features)
	market.Focus(merits)
	return ap, features, ap.readMarket(market, k.ID)
}

// Evidence says what the estimates rest on.
type Evidence struct {
	Sales   int        `json:"used"`
	LeftOut int        `json:"left_out"` // of the same time, because too little is known of their kitties
	Oldest  *time.Time `json:"oldest"`
	Newest  *time.Time `json:"newest"`
}

// An Appraiser says what any number of the user's kitties are worth. It reads the sales once, and the market once.
type Appraiser struct {
	Evidence Evidence

	reading *session.Reading
	model   *appraisal.Model
	market  *appraisal.Market // nil until it is needed
	floors  map[appraisal.Merits]appraisal.Comparables
}

// NewAppraiser fits a model to the newest sales on record.
func NewAppraiser(ctx context.Context, reading *session.Reading) (*Appraiser, error) {
	records, err := reading.Collection.Sales(time.Time{}, appraisal.MaxSales)
	if err != nil {
		return nil, err
	}
	ap := &Appraiser{reading: reading, floors: map[appraisal.Merits]appraisal.Comparables{}}
	records = slices.DeleteFunc(records, func(s kitty.SaleRecord) bool { return s.Price == kitty.Wei{} })
	sold, err := soldKitties(ctx, reading, records)
	if err != nil {
		return nil, err
	}
	var sales []appraisal.Sale
	for _, record := range records {
		if len(sales) > 0 && sales[0].At.Sub(record.At) > appraisal.Span {
			break
		}
		merits := appraisal.Merits{UnknownGeneration: true}
		if k := sold[record.Kitty]; k != nil {
			if merits, err = reading.Finder().Merits(k); err != nil {
				return nil, err
			}
		}
		if merits.UnknownGeneration || merits.UnsureOfAward {
			ap.Evidence.LeftOut++
			continue
		}
		merits.Virgin = false // it may have bred since, or before, and no sale says
		sales = append(sales, appraisal.Sale{SaleRecord: record, Merits: merits})
	}
	if ap.Evidence.Sales = len(sales); len(sales) > 0 {
		ap.Evidence.Newest, ap.Evidence.Oldest = &sales[0].At, &sales[len(sales)-1].At
	}
	ap.model = appraisal.Fit(sales)
	return ap, nil
}

// soldKitties returns those of the sales' kitties that the collection or the census has.
func soldKitties(ctx context.Context, reading *session.Reading, sales []kitty.SaleRecord) (session.Index, error) {
	ids := make([]kitty.ID, len(sales))
	for i, s := range sales {
		ids[i] = s.Kitty
	}
	found, err := reading.Find(ctx, session.OnRecord, ids...)
	return found.Kitties, err
}

// readMarket fills an empty market with the strangers' listings, but for that of one kitty, and keeps it.
func (ap *Appraiser) readMarket(market *appraisal.Market, except kitty.ID) error {
	if ap.market = market; !ap.reading.MarketSync.Known {
		return nil
	}
	return ap.reading.Collection.EachListing(market.ComparesSires(), func(k *kitty.Kitty) error {
		if k.ID == except {
			return nil
		}
		return market.Add(k, ap.reading.ChainNow)
	})
}

// Worth returns what a kitty is worth.
func (ap *Appraiser) Worth(k *kitty.Kitty) (Worth, error) {
	w, err := ap.Estimate(k)
	if err == nil && ap.market == nil {
		err = ap.readMarket(ap.reading.Finder().NewMarket(kitty.Sale, nil), 0)
	}
	if err != nil {
		return w, err
	}
	asGood, known := ap.floors[w.merits]
	if !known {
		asGood = ap.market.ForSale(func(m appraisal.Merits) bool { return m.AsGoodAs(w.merits) })
		ap.floors[w.merits] = asGood
	}
	if asGood.Count > 0 && !w.merits.UnknownGeneration {
		w.Floor, w.FloorKitty = kitty.Known(asGood.Cheapest[0].Price), &asGood.Cheapest[0].ID
	}
	return w, nil
}

// Estimate returns what a kitty is worth, without its floor.
func (ap *Appraiser) Estimate(k *kitty.Kitty) (w Worth, err error) {
	if w.merits, err = ap.reading.Finder().Merits(k); err != nil {
		return w, err
	}
	w.Notable = w.merits.Notable()
	var gap appraisal.Gap
	if w.estimate, gap = ap.model.Estimate(k.ID, w.merits); gap == appraisal.NoGap {
		w.Figures = Figures{kitty.Known(w.estimate.Price), kitty.Known(w.estimate.Low), kitty.Known(w.estimate.High)}
	}
	w.WhyNone, w.Look, w.MayBe = nullable.Of(ap.explain(gap, w.merits)), gap.DeservesALook(), []string{}
	doubts, err := ap.reading.Doubts(k)
	if doubts.Generation {
		w.MayBe = append(w.MayBe, "of generation 0")
	}
	if len(doubts.Discoveries) > 0 {
		w.MayBe = append(w.MayBe, "the discoverer of "+strings.Join(ap.reading.Catalog.Labels(doubts.Discoveries), ", "))
	}
	return w, err
}

// explain words why there is no estimate, or is "" if there is one.
func (ap *Appraiser) explain(gap appraisal.Gap, m appraisal.Merits) string {
	oneOf := func(n int, what string) string {
		if n == 1 {
			return "it is the only " + what + ", and there is no sale of it to go by"
		}
		return fmt.Sprintf("it is one of %s, and there is no sale of one to go by", display.Plural(n, what))
	}
	switch gap {
	case appraisal.NoExclusiveSold:
		return oneOf(kitty.ExclusivesNamed(m.Exclusive), m.Exclusive+" exclusive")
	case appraisal.EditionUnpriced:
		return "a file calls it a " + m.Edition.String() + ", and no sale is known to be of one"
	case appraisal.NoFounderSold:
		return oneOf(appraisal.LastFounder, "founder")
	case appraisal.NoDiamondSold, appraisal.NoGildedSold:
		return oneOf(ap.discoverers(m.Jewel), m.Jewel.String()+" discoverer")
	case appraisal.FewSales:
		if ap.Evidence.LeftOut > ap.Evidence.Sales {
			return "too little is known of the kitties that were sold"
		}
		return fmt.Sprintf("it takes the sales of at least %d kitties", appraisal.MinSales)
	case appraisal.NoPurrstigeSold:
		return "there is no sale of a purrstige to go by"
	case appraisal.UnknownGeneration:
		return "its generation is unknown"
	case appraisal.UnsureOfAward:
		return "it has the genes of " + cmp.Or(m.Fancy, m.Purrstige).Name + ", but may have been born too late to be one"
	}
	return ""
}

// discoverers counts the discoveries in the census that earned a jewel.
func (ap *Appraiser) discoverers(jewel genetics.Jewel) (n int) {
	for g := range genetics.AllGenes() {
		for position := range ap.reading.Catalog.Tally().Of(g).Discoverers {
			if genetics.JewelAt(position+1) == jewel {
				n++
			}
		}
	}
	return n
}

// Basis words what the estimates rest on and how old that is, as in "412 sales up to 2019-05-15 (7y 139d ago)".
func (ap *Appraiser) Basis() string {
	if ap.Evidence.Newest == nil {
		return "no sales"
	}
	return fmt.Sprintf("%s up to %s (%s)", display.Plural(ap.Evidence.Sales, "sale"),
		ap.Evidence.Newest.Format(time.DateOnly), display.Age(*ap.Evidence.Newest, ap.reading.ChainNow))
}

// Note says what the estimates and the floors lack, and how far the estimates can be trusted.
func (ap *Appraiser) Note(notes *hint.Notes) error {
	e := ap.Evidence
	if err := ap.reading.NoteSales(notes, e.Sales+e.LeftOut > 0); err != nil {
		return err
	}
	if e.LeftOut > 0 {
		notes.Add("%s had to be left out, because too little is known of the kitties that were sold: %s",
			display.Plural(e.LeftOut, "sale"), ap.reading.SettleDoubts())
	}
	if e.Sales >= appraisal.MinSales {
		notes.Add("the method was checked on sales of 2019, where prices were often half or twice the estimate, " +
			"and not on today's market")
	}
	if !ap.reading.MarketSync.Known {
		notes.AddOn(hint.OnFloors, "there are no floors, because the market has not been synced: %s", hint.SyncMarket)
	}
	ap.reading.NoteCensus(notes, "")
	return ap.reading.NoteAge(notes, true)
}
