// This file reads a cell's date: as people type it, as a number, or by the order of day and month that the file has.

package kittyfile

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"cattery/internal/hint"
	"cattery/internal/typed"
	"cattery/kitty"
)

// A dateOrder is what a file has shown of how it writes dates such as 01/02/2018.
type dateOrder struct{ dayFirst, monthFirst bool }

// dates is what the parser remembers between dates.
type dates struct {
	typed.Dates
	dateOrder                  // what the dates so far have shown
	wholeFile func() dateOrder // reads the whole file with a second parser, in which it is nil
}

var (
	serialDate = regexp.MustCompile(`^\d{5}([.,]\d+)?$`)
	unixDate   = regexp.MustCompile(`^(\d{10})(\d{3}|\.\d+)?$`)
)

// time reads a date with or without a time of day, in UTC unless it has an offset.
func (p *parser) time(r *fileRow, col column) (seconds kitty.Optional[int64]) {
	text, d := r.cells[col], &p.dates
	if text == "" {
		return seconds
	}
	if parts := unixDate.FindStringSubmatch(text); parts != nil {
		n, _ := strconv.ParseInt(parts[1], 10, 64)
		return kitty.Known(n)
	}
	if serialDate.MatchString(text) {
		const unixEpoch = 25569 // as a spreadsheet counts days
		days, _ := strconv.ParseFloat(strings.Replace(text, ",", ".", 1), 64)
		return kitty.Known(int64((days-unixEpoch)*86400 + 0.5))
	}
	switch dayFirst, monthFirst := d.Parse(text); {
	case dayFirst.IsZero() && monthFirst.IsZero():
		r.fail(col, hint.With(fmt.Errorf("%.40q is not a date", text),
			"write it as 2017-11-23 06:19:59, in UTC, or leave it empty"))
	case monthFirst.IsZero():
		seconds, d.dayFirst = kitty.Known(dayFirst.Unix()), true
	case dayFirst.IsZero():
		seconds, d.monthFirst = kitty.Known(monthFirst.Unix()), true
	case dayFirst.Equal(monthFirst) || d.wholeFile == nil, d.wholeFile() == dateOrder{dayFirst: true}:
		seconds = kitty.Known(dayFirst.Unix())
	case d.wholeFile() == dateOrder{monthFirst: true}:
		seconds = kitty.Known(monthFirst.Unix())
	default:
		// A kitty is of use without its date, so this does not refuse the file.
		p.warn(r, "the date was left out, because its day and month cannot be told apart; write it as 2017-11-23")
	}
	return seconds
}
