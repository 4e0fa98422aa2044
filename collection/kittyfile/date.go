// This file reads dates in the many ways in which people and spreadsheets write them.

package kittyfile

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"time"

	"cattery/internal/hint"
	"cattery/kitty"
)

// A dateOrder is what a file has shown of how it writes dates such as 01/02/2018.
type dateOrder struct{ dayFirst, monthFirst bool }

// dates is what the parser remembers between dates.
type dates struct {
	dateOrder                  // what the dates so far have shown
	wholeFile func() dateOrder // reads the whole file with a second parser, in which it is nil
	layout    string           // the last that fitted, which is tried first
}

var (
	numericDate = regexp.MustCompile(`^(\d\d?)[/-](\d\d?)[/-](\d\d(?:\d\d)?)\b(.*)$`)
	serialDate  = regexp.MustCompile(`^\d{5}([.,]\d+)?$`)
	unixDate    = regexp.MustCompile(`^(\d{10})(\d{3}|\.\d+)?$`)
	ordinal     = regexp.MustCompile(`(\d)(ST|ND|RD|TH)\b`)
	dateWords   = strings.NewReplacer(",", " ", " AT ", " ", "SEPT ", "SEP ", "UTC", " ", "GMT", " ")
)

// layouts are the forms of date that are tried, on text that is in upper case, with single spaces and no commas. None
// has the name of a time zone, since Go would guess its offset. "UTC" and "GMT" are removed beforehand.
var layouts = sync.OnceValue(func() (all []string) {
	for _, date := range []string{
		"2006-1-2", "2006/1/2", "2006.1.2", "20060102", "2.1.2006", "2.1.06", "2-Jan-2006", "2-Jan-06",
		"2 Jan 2006", "2 January 2006", "Jan 2 2006", "January 2 2006", "Mon 2 Jan 2006", "Mon Jan 2 2006",
		"Monday January 2 2006",
	} {
		all = append(all, date)
		for _, clock := range []string{" 15:04:05", "T15:04:05", " 15:04", "T15:04", " 3:04:05 PM", " 3:04 PM",
			" 3:04PM"} {
			for _, zone := range []string{"", "Z07:00", "Z0700", "Z07", " Z07:00", " Z0700"} {
				all = append(all, date+clock+zone)
			}
		}
	}
	return all
})

// time reads a date with or without a time of day, in UTC unless it has an offset.
func (p *parser) time(r *fileRow, col column) (seconds kitty.Optional[int64]) {
	text, d := r.cells[col], &p.dates
	if text == "" {
		return seconds
	}
	if t, err := time.Parse(d.layout, text); err == nil {
		return kitty.Known(t.Unix())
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
	if parts := numericDate.FindStringSubmatch(text); parts != nil {
		dayFirst := d.parse(parts[1] + "." + parts[2] + "." + parts[3] + parts[4])
		monthFirst := d.parse(parts[2] + "." + parts[1] + "." + parts[3] + parts[4])
		switch {
		case !monthFirst.Known:
			seconds, d.dayFirst = dayFirst, true
		case !dayFirst.Known:
			seconds, d.monthFirst = monthFirst, true
		case dayFirst == monthFirst || d.wholeFile == nil, d.wholeFile() == dateOrder{dayFirst: true}:
			seconds = dayFirst
		case d.wholeFile() == dateOrder{monthFirst: true}:
			seconds = monthFirst
		default:
			// A kitty is of use without its date, so this does not refuse the file.
			p.warn(r, "the date was left out, because its day and month cannot be told apart; write it as 2017-11-23")
			return seconds
		}
	} else {
		seconds = d.parse(text)
	}
	if !seconds.Known {
		r.fail(col, hint.With(fmt.Errorf("%.40q is not a date", text),
			"write it as 2017-11-23 06:19:59, in UTC, or leave it empty"))
	}
	return seconds
}

func (d *dates) parse(text string) (seconds kitty.Optional[int64]) {
	if len(text) > 64 {
		return seconds
	}
	text = strings.Join(strings.Fields(dateWords.Replace(ordinal.ReplaceAllString(strings.ToUpper(text), "$1"))), " ")
	if t, err := time.Parse(d.layout, text); err == nil && text != "" {
		return kitty.Known(t.Unix())
	}
	for _, layout := range layouts() {
		if t, err := time.Parse(layout, text); err == nil {
			d.layout = layout
			return kitty.Known(t.Unix())
		}
	}
	return seconds
}
