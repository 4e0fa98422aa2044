// This file reads what a holder's own record says was paid or received for a kitty.

package kittyfile

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"

	"cattery/kitty"
)

// dealColumns are those of each side's price and date.
var dealColumns = [...]struct{ price, date column }{
	kitty.Paid: {colPaid, colPaidOn}, kitty.Received: {colReceived, colReceivedOn},
}

var (
	inWei   = regexp.MustCompile(`(?i)(\b|_|\d)wei\b`)
	inEther = regexp.MustCompile(`(?i)(\b|_|\d|paid|received)w?eth(er)?\b|Ξ`)
	// otherUnit matches the sign of a currency, or a remark in a column's name, as in "column 2 (Paid (USD))".
	otherUnit = regexp.MustCompile(`\p{Sc}|\(.*[(\[]`)
)

// deals reads a row's prices. A kitty is of use without them, so one that is not in ether does not refuse the file.
func (p *parser) deals(r *fileRow, k *kitty.Kitty) {
	for side, cols := range dealColumns {
		text, place := r.cells[cols.price], p.file.places[cols.price]
		if text == "" {
			continue
		}
		// The unit is the cell's own, or else the row's, or else the column's.
		unit := cmp.Or(strings.Trim(text, "0123456789.,eE+- "), r.cells[colCurrency], place)
		price, err := parseEther(text)
		switch {
		case strings.EqualFold(text, "gift"):
			err = nil
		case inWei.MatchString(unit):
			price, err = kitty.ParseAmount(text, "wei")
		case err != nil || inEther.MatchString(text) || inEther.MatchString(unit):
		case unit != place || otherUnit.MatchString(place):
			p.warnOf(r, cols.price, "the price was left out, because it is not in ETH")
			continue
		default:
			p.warnOf(r, cols.price, "the price has no unit, and was taken to be in ETH")
		}
		if err != nil {
			p.warnOf(r, cols.price, "the price was left out, because it is not plainly an amount of ETH such as 0.013")
			continue
		}
		at := p.time(r, cols.date)
		if at.Known && at.Value < firstBirth.Unix() {
			r.fail(cols.date, fmt.Errorf("%.40q is before the game began", r.cells[cols.date]))
		}
		k.SetDeal(kitty.Side(side), &kitty.Deal{Price: price, At: at.Value})
	}
}
