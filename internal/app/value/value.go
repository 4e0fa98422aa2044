// This file says what one kitty is worth and why: what makes its price, the nearest sales, and what others ask.

package value

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"cattery/internal/app/session"
	"cattery/internal/appraisal"
	"cattery/internal/display"
	"cattery/internal/hint"
	"cattery/internal/nullable"
	"cattery/kitty"
)

// An Appraisal is what a kitty is worth, with its features.
type Appraisal struct {
	Kitty *kitty.Kitty `json:"-"`
	ID    *kitty.ID    `json:"id"` // null for a bare genome
	Worth
	Basis    *string   `json:"basis"`    // the label of what counts for most in the estimate
	Features []Feature `json:"features"` // the notable ones first
	Marks    []string  `json:"-"`        // what is notable, in brief
}

// appraise needs the market to have been read for the kitty's features.
func (ap *Appraiser) appraise(k *kitty.Kitty, features []appraisal.Feature) (a Appraisal, err error) {
	a = Appraisal{Kitty: k, ID: nullable.Of(k.ID), Marks: ap.reading.Marks(k)}
	if a.Worth, err = ap.Worth(k); err != nil {
		return a, err
	}
	if factors := a.estimate.Factors; len(factors) > 0 {
		a.Basis = &factors[0].Label
	}
	a.Features, err = ap.describe(k, features)
	return a, err
}

// AppraisalColumns returns what a table says of an appraisal, besides its kitty.
func AppraisalColumns() []display.Column[Appraisal] {
	return []display.Column[Appraisal]{
		{Heading: "Worth", Cell: func(a Appraisal) string {
			if a.Look {
				return "have it looked at"
			}
			return cmp.Or(a.About(), "no figure")
		}},
		{Heading: "8 sales in 10", Cell: Appraisal.Range},
		{Heading: "Floor", Numeric: true, Cell: func(a Appraisal) string { return display.IfKnown(a.Floor, display.Price) }},
		{Heading: "Gen", Numeric: true, Cell: func(a Appraisal) string { return display.Generation(a.Kitty) }},
		{Heading: "Notable", Cell: func(a Appraisal) string {
			if len(a.Marks) == 0 && len(a.MayBe) > 0 {
				return "unknown"
			}
			return strings.Join(a.Marks, ", ")
		}},
	}
}

// A Valuation is one kitty's appraisal with its evidence. It has a verdict if the kitty is for sale, and what would go
// with the kitty if it is the user's.
type Valuation struct {
	Appraisal
	Plain   kitty.Optional[kitty.Wei] `json:"plain_wei"` // the estimate for a kitty with no merit
	Factors []appraisal.Factor        `json:"factors"`   // that Plain is multiplied by
	Nearest []Sale                    `json:"nearest_sales"`
	Sales   Evidence                  `json:"sales"`
	Market  kitty.AuctionKind         `json:"market"` // of the comparables: siring auctions for a kitty at one
	Price   kitty.Optional[kitty.Wei] `json:"current_price_wei"`
	Verdict *appraisal.Verdict        `json:"verdict"`
	Loss    *Loss                     `json:"loss"`
	Notes   hint.Notes                `json:"-"`

	Like      []kitty.SaleRecord `json:"-"` // the sales of kitties like it, the newest first
	LikeLabel string             `json:"-"` // what those have in common with it
	HasMarket bool               `json:"-"` // the market has been synced

	basis string // see [Appraiser.Basis]
}

// nearestSales is how many sales a valuation shows.
const nearestSales = 5

// OfKitty appraises one kitty, by id or genome, as the node has it now.
func OfKitty(ctx context.Context, reading *session.Reading, ref session.KittyRef) (v Valuation, err error) {
	kitties, _, err := reading.Resolve(ctx, session.Afresh, &v.Notes, ref)
	if err != nil {
		return v, err
	}
	k := kitties[0]
	v.Market, v.Price, v.HasMarket = kitty.Sale, reading.Price(k), reading.MarketSync.Known
	if k.Auction != nil {
		v.Market = k.Auction.Kind
	}
	ap, features, err := appraiserOf(ctx, reading, k, v.Market)
	if err != nil {
		return v, err
	}
	if v.Appraisal, err = ap.appraise(k, features); err != nil {
		return v, err
	}
	if err := v.addEvidence(ctx, ap); err != nil {
		return v, err
	}
	v.noteDoubts(reading)
	if k.Relation == kitty.Own {
		if v.Loss, err = lossOf(ctx, reading, k); err != nil {
			return v, err
		}
	}
	return v, ap.Note(&v.Notes)
}

func (v *Valuation) addEvidence(ctx context.Context, ap *Appraiser) (err error) {
	v.Sales, v.basis, v.Factors = ap.Evidence, ap.Basis(), append([]appraisal.Factor{}, v.estimate.Factors...)
	v.Plain = kitty.Optional[kitty.Wei]{Value: v.estimate.Plain, Known: v.Estimate.Known}
	if v.Estimate.Known && v.Price.Known && v.Market == kitty.Sale {
		v.Verdict = new(v.estimate.Judge(v.Price.Value))
	}
	records := func(sales []appraisal.Sale) (records []kitty.SaleRecord) {
		for _, s := range sales {
			records = append(records, s.SaleRecord)
		}
		return records
	}
	like, label := ap.model.Like(v.merits)
	v.Like, v.LikeLabel = records(like), label
	v.Nearest, err = describeSales(ctx, ap.reading, records(ap.model.Nearest(v.Kitty.ID, v.merits, nearestSales)))
	return err
}

func (v *Valuation) noteDoubts(reading *session.Reading) {
	if len(v.MayBe) > 0 && v.Kitty.ID != 0 || v.merits.UnsureOfAward {
		v.Notes.Add("what is notable about it is not all known: %s", reading.SettleDoubts())
	}
	if v.merits.Virgin && v.Estimate.Known {
		v.Notes.Add("no sale says whether its kitty had bred, so the estimate adds nothing for a virgin; the floor does")
	}
	if slices.ContainsFunc(v.Features, func(f Feature) bool {
		return f.Kind == appraisal.Fancy || f.Kind == appraisal.Purrstige || f.Kind == appraisal.Jewel
	}) {
		v.Notes.Add("fancies, purrstiges and jewels are worked out by the game's rules: the game's site is the authority")
	}
}

// Conclusion words the estimate, or why there is none.
func (v Valuation) Conclusion() string {
	if v.Look {
		return "Have this one looked at before you sell or buy it: " + *v.WhyNone + "."
	} else if !v.Estimate.Known {
		return "No figure: " + *v.WhyNone + "."
	}
	words := "Worth " + v.About()
	if len(v.MayBe) > 0 {
		words += ", unless it discovered a jewel"
	}
	words += fmt.Sprintf(". Eight such sales in ten fetch %s, going by %s.", v.Range(), v.basis)
	if len(v.Like) < appraisal.MinSales {
		words += fmt.Sprintf(" Its like (%s) had %s among those, so the figure leans on the multipliers of 2019.",
			v.LikeLabel, display.Plural(len(v.Like), "sale"))
	}
	return words
}

// Facts words what is notable about the kitty, its floor, and the verdict on its price.
func (v Valuation) Facts() (sentences []string) {
	say := func(format string, args ...any) { sentences = append(sentences, fmt.Sprintf(format, args...)) }
	if len(v.Marks) > 0 {
		say("Notable: %s.", strings.Join(v.Marks, ", "))
	}
	if len(v.MayBe) > 0 {
		say("Unknown: it may be %s.", strings.Join(v.MayBe, ", or "))
	}
	if len(sentences) == 0 {
		say("It has no notable feature.")
	}
	if v.Floor.Known {
		say("The cheapest kitty for sale that is %s is %s, at %s.", v.asGood(), v.FloorKitty, display.Price(v.Floor.Value))
	} else if v.HasMarket && !v.merits.UnknownGeneration {
		say("No other kitty for sale is %s.", v.asGood())
	}
	if v.Verdict != nil {
		say("It is listed for sale at %s, which is %s.", display.Price(v.Price.Value), *v.Verdict)
	} else if v.Price.Known {
		say("It is listed for %s at %s.", v.Market, display.Price(v.Price.Value))
	}
	return sentences
}

func (v Valuation) asGood() string {
	if len(v.MayBe) > 0 {
		return "as good in what is known"
	}
	return "as good or better"
}
