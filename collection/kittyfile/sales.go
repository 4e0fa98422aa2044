// This file reads sales from a file, with the same readers of CSV and JSON as for kitties.

package kittyfile

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math/big"
	"regexp"
	"strings"
	"time"

	"cattery/internal/hint"
	"cattery/kitty"
)

// firstBirth is the day on which the game began.
var firstBirth = time.Date(2017, time.November, 23, 0, 0, 0, 0, time.UTC)

// EachSale is [Each] for a file whose rows have a kitty's id, when it was sold and its price. No sale may lie more than a
// day after now, which leaves room for a time zone.
func EachSale(ctx context.Context, name string, r io.Reader, now time.Time, f func(kitty.SaleRecord) error) (Report, error) {
	p := &parser{file: Report{Name: name}, limit: fileLimits, emitSale: f, latest: now.AddDate(0, 0, 1)}
	return p.parse(ctx, r)
}

const salesAdvice = "a file of sales needs the columns id, sold_at and price_eth"

// addSale gives out the sale in a row.
func (p *parser) addSale(r *fileRow) error {
	r.cells[colPriceEth] = strings.Trim(r.cells[colPriceEth], `"`) // JSON's strings keep their quotes in a column that kitties lack
	sale := kitty.SaleRecord{Kitty: r.id(colID).Value}
	if sale.Kitty == 0 {
		r.fail(colID, hint.With(errors.New("the sale has no kitty id"), salesAdvice))
	}
	at := p.time(r, colSoldAt)
	switch sale.At = time.Unix(at.Value, 0).UTC(); {
	case r.cells[colSoldAt] == "":
		r.fail(colSoldAt, hint.With(errors.New("the sale has no date"), salesAdvice))
	case !at.Known:
		r.fail(colSoldAt, hint.With(fmt.Errorf("the day and month of %.40q cannot be told apart", r.cells[colSoldAt]),
			"write it as 2019-02-01"))
	case sale.At.Before(firstBirth) || sale.At.After(p.latest):
		r.fail(colSoldAt, fmt.Errorf("%.40q is before the game began, or in the future", r.cells[colSoldAt]))
	}
	sale.Price = r.salePrice()
	if r.err != nil {
		return fmt.Errorf("%s: %w", p.file.at(r.line, r.bad), r.err)
	}
	return p.emitSale(sale)
}

// etherAmount matches an amount as a spreadsheet writes it: 0.013, 0,013, 1.3E-02 or 0.013 ETH.
var etherAmount = regexp.MustCompile(
	`^(?i)(?:Ξ ?)?((?:\d{1,12}(?:[.,]\d{0,40})?|[.,]\d{1,40})(?:e-\d\d?|e\+?0?\d)?) ?(?:w?eth(?:er)?)?$`)

// salePrice reads the price in ETH, or else in wei, as "cattery sales" writes it.
func (r *fileRow) salePrice() (price kitty.Wei) {
	var err error
	switch {
	case r.cells[colPriceEth] != "":
		price, err = parseEther(r.cells[colPriceEth])
	case r.cells[colStartPrice] != "":
		price, err = kitty.ParseAmount(r.cells[colStartPrice], "wei")
		r.fail(colStartPrice, err)
	default:
		err = hint.With(errors.New("the sale has no price"), salesAdvice)
	}
	r.fail(colPriceEth, err)
	return price
}

func parseEther(text string) (kitty.Wei, error) {
	parts := etherAmount.FindStringSubmatch(text)
	if parts == nil {
		return kitty.Wei{}, fmt.Errorf("%.40q is not an amount of ETH such as 0.013", text)
	} else if strings.Contains(text, ",") && thousandsOrFraction.MatchString(parts[1]) {
		return kitty.Wei{}, hint.With(fmt.Errorf("%.40q is ambiguous: it may be thousands or a fraction", text),
			"write a fraction with a dot")
	}
	wei, _ := new(big.Rat).SetString(strings.Replace(parts[1], ",", ".", 1))
	wei.Mul(wei, big.NewRat(1e18, 1))
	return kitty.WeiFromBig(new(big.Int).Quo(wei.Num(), wei.Denom())), nil
}
