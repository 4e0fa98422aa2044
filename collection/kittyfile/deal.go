// This file reads what a holder's own record says was paid or received for a kitty.

package kittyfile

import (
	"cmp"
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
	// remarked matches a column's name with the sign of a currency or a remark, as in "column 2 (Paid (USD))".
	remarked = regexp.MustCompile(`\p{Sc}|\(.*[(\[]`)
	// remarkedEther matches one whose remark says ether, and nothing else.
	remarkedEther = regexp.MustCompile(`(?i)[(\[]\s*(in )?(w?eth(er)?|wei|Ξ)\s*[)\]]`)
)

// deals reads a row's prices. A kitty is of use without them, so one that is not plainly in ether does not refuse the file.
func (p *parser) deals(r *fileRow, k *kitty.Kitty) {
	for side, cols := range dealColumns {
		text, place := r.cells[cols.price], p.file.places[cols.price]
		if text == "" {
			continue
		}
		// The unit is the cell's own, or else the row's, or else the column's.
		ownUnit := strings.Trim(text, "0123456789.,eE+- ")
		unit := cmp.Or(ownUnit, r.cells[colCurrency], place)
		price, err := parseEther(text)
		switch {
		case strings.EqualFold(text, "gift"):
			err = nil
		case ownUnit == "" && remarked.MatchString(place) && !remarkedEther.MatchString(place):
			p.warnOf(r, cols.price, notInEther)
			continue
		case inWei.MatchString(unit):
			price, err = kitty.ParseAmount(text, "wei")
		case err != nil || inEther.MatchString(text) || inEther.MatchString(unit):
		case unit != place:
			p.warnOf(r, cols.price, notInEther)
			continue
		default:
			p.warnOf(r, cols.price, "the price was left out, because it has no unit; if it is in ETH, add (ETH) to the column's name")
			continue
		}
		if err != nil {
			p.warnOf(r, cols.price, "the price was left out, because it is not plainly an amount of ETH such as 0.013")
			continue
		}
		if kitty.Side(side) == kitty.Received && r.cells[cols.date] == "" {
			cols.date = colSoldAt
		}
		k.SetDeal(kitty.Side(side), &kitty.Deal{Price: price, At: p.dealTime(r, cols.date)})
	}
}

const notInEther = "the price was left out, because it is not in ETH"

// dealTime returns 0 for a date that cannot be a deal's, since a price is of use without it.
func (p *parser) dealTime(r *fileRow, col column) int64 {
	trial := *r // so that a failure is not the row's
	trial.err = nil
	at := p.time(&trial, col)
	if trial.err != nil || at.Known && at.Value < firstBirth.Unix() {
		p.warnOf(r, col, "the price's date was left out, because it is not a day since the game began, such as 2017-12-05")
		return 0
	}
	return at.Value
}
