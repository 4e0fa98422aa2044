// This file reads dates in the many ways in which people and spreadsheets write them.

package typed

import (
	"fmt"
	"regexp"
	"strings"
	"sync"
	"time"
)

// A Period is what a date names: a year, a month, a day or one second. It holds Start, and ends just before End.
type Period struct{ Start, End time.Time }

// ParsePeriod reads a year, a month such as "2018-01", or any date that [Dates] does.
func ParsePeriod(text string) (Period, error) {
	text = plain(text)
	for layout, months := range map[string]int{"2006": 12, "2006-1": 1, "Jan 2006": 1, "January 2006": 1} {
		if t, err := time.Parse(layout, text); err == nil && !t.IsZero() {
			return Period{t, t.AddDate(0, months, 0)}, nil
		}
	}
	var dates Dates
	t, other := dates.Parse(text)
	switch {
	case t.IsZero() && other.IsZero():
		return Period{}, fmt.Errorf("%.40q is not a date such as 2018, 2018-01 or 2018-01-31", text)
	case t.IsZero():
		t = other
	case !other.IsZero() && !other.Equal(t):
		return Period{}, fmt.Errorf("%q is ambiguous: write %s or %s", text, t.Format(time.DateOnly), other.Format(time.DateOnly))
	}
	if strings.Contains(text, ":") {
		return Period{t, t.Add(time.Second)}, nil
	}
	return Period{t, t.Add(day)}, nil
}

// Dates reads dates, with or without a time of day. It is quick where one has the same form as the one before.
type Dates struct {
	layout string // the last that fitted
}

var (
	numericDate = regexp.MustCompile(`^(\d\d?)[/-](\d\d?)[/-](\d\d(?:\d\d)?)\b(.*)$`)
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
		for _, clock := range []string{" 15:04:05", "T15:04:05", " 15:04", "T15:04", " 3:04:05 PM", " 3:04 PM", " 3:04PM"} {
			for _, zone := range []string{"", "Z07:00", "Z0700", "Z07", " Z07:00", " Z0700"} {
				all = append(all, date+clock+zone)
			}
		}
	}
	return all
})

// Parse reads a date, which is in UTC unless it has an offset. One such as 01/02/2018 is read both with the day first
// and with the month first, and a reading that is no date is zero. In any other form the two readings are the same.
func (d *Dates) Parse(text string) (dayFirst, monthFirst time.Time) {
	if t, err := time.Parse(d.layout, text); err == nil && text != "" {
		return t, t
	}
	if parts := numericDate.FindStringSubmatch(text); parts != nil {
		rest := "." + parts[3] + parts[4]
		return d.byLayout(parts[1] + "." + parts[2] + rest), d.byLayout(parts[2] + "." + parts[1] + rest)
	}
	t := d.byLayout(text)
	return t, t
}

func (d *Dates) byLayout(text string) time.Time {
	if len(text) > 64 {
		return time.Time{}
	}
	text = strings.Join(strings.Fields(dateWords.Replace(ordinal.ReplaceAllString(strings.ToUpper(text), "$1"))), " ")
	if t, err := time.Parse(d.layout, text); err == nil && text != "" {
		return t
	}
	for _, layout := range layouts() {
		if t, err := time.Parse(layout, text); err == nil {
			d.layout = layout
			return t
		}
	}
	return time.Time{}
}
