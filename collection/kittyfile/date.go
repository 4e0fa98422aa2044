// This file reads dates in the many ways in which people and spreadsheets write them.

package kittyfile

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"time"

	"cattery"
	"cattery/internal/hint"
)

// dates is what a file has shown of how it writes dates such as 01/02/2018.
type dates struct {
	dayFirst, monthFirst bool
	ambiguous            []ambiguousDate
	layout               string // the last that fitted, which is tried first
}

// An ambiguousDate can be read in both ways, until the rest of the file tells which.
type ambiguousDate struct {
	kitty                int
	column               column
	dayFirst, monthFirst int64
}

var (
	numericDate = regexp.MustCompile(`^(\d\d?)[/-](\d\d?)[/-](\d\d(?:\d\d)?)\b(.*)$`)
	serialDate  = regexp.MustCompile(`^\d{5}([.,]\d+)?$`)
	unixDate    = regexp.MustCompile(`^(\d{10})(\d{3}|\.\d+)?$`)
	ordinal     = regexp.MustCompile(`(\d)(ST|ND|RD|TH)\b`)
	dateWords   = strings.NewReplacer(",", " ", " AT ", " ", "SEPT ", "SEP ", "UTC", " ", "GMT", " ")
)

// layouts is for text in upper case, without commas and with single spaces. It
// has no names of time zones but UTC, since Go would guess their offsets.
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
func (p *parser) time(r *fileRow, col column) (seconds cattery.Optional[int64]) {
	text, d := r.cells[col], &p.dates
	if text == "" {
		return seconds
	}
	if t, err := time.Parse(d.layout, text); err == nil {
		return cattery.Known(t.Unix())
	}
	if parts := unixDate.FindStringSubmatch(text); parts != nil {
		n, _ := strconv.ParseInt(parts[1], 10, 64)
		return cattery.Known(n)
	}
	if serialDate.MatchString(text) {
		const unixEpoch = 25569 // as a spreadsheet counts days
		days, _ := strconv.ParseFloat(strings.Replace(text, ",", ".", 1), 64)
		return cattery.Known(int64((days-unixEpoch)*86400 + 0.5))
	}
	if parts := numericDate.FindStringSubmatch(text); parts != nil {
		dayFirst := d.parse(parts[1] + "." + parts[2] + "." + parts[3] + parts[4])
		monthFirst := d.parse(parts[2] + "." + parts[1] + "." + parts[3] + parts[4])
		switch {
		case !monthFirst.Known:
			seconds, d.dayFirst = dayFirst, true
		case !dayFirst.Known:
			seconds, d.monthFirst = monthFirst, true
		default:
			seconds = dayFirst
			if dayFirst != monthFirst {
				d.ambiguous = append(d.ambiguous, ambiguousDate{len(p.file.Kitties),
					col, dayFirst.Value, monthFirst.Value})
			}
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

func (d *dates) parse(text string) (seconds cattery.Optional[int64]) {
	if len(text) > 64 {
		return seconds
	}
	text = strings.Join(strings.Fields(dateWords.Replace(ordinal.ReplaceAllString(strings.ToUpper(text), "$1"))), " ")
	if t, err := time.Parse(d.layout, text); err == nil && text != "" {
		return cattery.Known(t.Unix())
	}
	for _, layout := range layouts() {
		if t, err := time.Parse(layout, text); err == nil {
			d.layout = layout
			return cattery.Known(t.Unix())
		}
	}
	return seconds
}

// settleDates reads the ambiguous dates as the file writes its others. If those do
// not tell, a birth date is left unknown: it is too little to refuse a file for.
func (p *parser) settleDates() {
	for _, date := range p.dates.ambiguous {
		var seconds cattery.Optional[int64]
		switch {
		case p.dates.dayFirst == p.dates.monthFirst:
			p.warn(&fileRow{line: int(p.file.lines[date.kitty])},
				"the date was left out, because its day and month cannot be told apart; write it as 2017-11-23")
		case p.dates.dayFirst:
			seconds = cattery.Known(date.dayFirst)
		default:
			seconds = cattery.Known(date.monthFirst)
		}
		if k := &p.file.Kitties[date.kitty]; date.column == colBornAt {
			k.BirthTime = seconds
		} else {
			k.Auction.StartedAt = seconds.Value
		}
	}
}
