// This file writes estimates, with no more digits than their margins of error leave known.

package display

import (
	"math"
	"strconv"

	"github.com/dustin/go-humanize"
)

// Estimate writes a value and its margin, as in "29 ± 2". The value has two significant digits, or fewer if the margin
// swamps the second, and the margin is rounded up to the value's last place. With no margin the value is exact, and
// has up to four digits.
func Estimate(value, margin float64) string {
	if value == 0 && margin == 0 {
		return "0"
	}
	place := math.Floor(math.Log10(max(value, margin))) - 1
	if margin < value*1e-9 {
		return humanize.Commaf(rounded(value, place-2))
	}
	// A margin that begins with 1 or 2 is worth a second digit.
	place = max(place, math.Floor(math.Log10(margin/2.5)))
	unit := math.Pow(10, place)
	text := func(x float64) string {
		if place >= 0 {
			return humanize.Commaf(rounded(x, place))
		}
		return strconv.FormatFloat(x, 'f', int(-place), 64)
	}
	return text(value) + " ± " + text(math.Ceil(margin/unit-1e-9)*unit)
}

// rounded rounds to the digit that stands for 10 to the power place.
func rounded(x, place float64) float64 {
	if place < 0 {
		return math.Round(x*math.Pow(10, -place)) / math.Pow(10, -place)
	}
	return math.Round(x/math.Pow(10, place)) * math.Pow(10, place)
}

// Rough writes a figure whose margin is not known, to two significant digits.
func Rough(value float64) string {
	if value <= 0 {
		return "0"
	}
	return humanize.Commaf(rounded(value, math.Floor(math.Log10(value))-1))
}

// EstimatedSeconds is [Estimate] for a length of time, in the one unit that suits it.
func EstimatedSeconds(seconds, margin float64) string {
	if margin < 1 {
		return Seconds(seconds)
	}
	unit, name := timeUnit(seconds)
	return Estimate(seconds/unit, margin/unit) + " " + name
}

// RoughSeconds is [Rough] for a length of time.
func RoughSeconds(seconds float64) string {
	unit, name := timeUnit(seconds)
	if text := Rough(seconds / unit); text != "1" {
		return text + " " + name
	}
	return "1 " + name[:len(name)-1]
}

func timeUnit(seconds float64) (unit float64, name string) {
	const minute, hour, day, year = 60, 3600, 86400, 365 * 86400
	switch {
	case seconds >= 2*year:
		return year, "years"
	case seconds >= 2*day:
		return day, "days"
	case seconds >= 2*hour:
		return hour, "hours"
	}
	return minute, "minutes"
}
