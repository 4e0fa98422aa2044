// Package display words numbers and users' text for people, so that the command
// line and the page say the same.
package display

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/dustin/go-humanize"

	"cattery/kitty"
)

// Percent writes a chance. Only no chance is "0%" and only certainty is "100%".
func Percent(chance float64) string {
	switch p := chance * 100; {
	case p == 0 || p == 100:
		return fmt.Sprintf("%.0f%%", p)
	case p > 99.99 && p < 100:
		return ">99.99%"
	case p >= 1:
		return fmt.Sprintf("%.2f%%", p)
	case p >= 1e-4:
		return significant(p, 3) + "%"
	default:
		return fmt.Sprintf("%.2e%%", p)
	}
}

// significant writes a positive number with at least n significant digits.
func significant(v float64, n int) string {
	return strconv.FormatFloat(v, 'f', max(0, n-1-int(math.Floor(math.Log10(v)))), 64)
}

// Number writes an expected count, such as a number of births.
func Number(v float64) string {
	switch {
	case math.IsInf(v, 1):
		return "never"
	case v >= 1e12:
		return fmt.Sprintf("%.2e", v)
	case v >= 1000:
		return humanize.Comma(int64(math.Round(v)))
	}
	return fmt.Sprintf("%.1f", v)
}

// Whole writes a count that may be too large for an integer.
func Whole(v float64) string { return strings.TrimSuffix(Number(v), ".0") }

// Decimal writes a sum of chances to one decimal place, with separators.
func Decimal(v float64) string { return humanize.FormatFloat("#,###.#", v) }

// Expectation writes an expected number of successes, which is never "0" unless it is.
func Expectation(v float64) string { return strconv.FormatFloat(v, 'g', 4, 64) }

// Count writes a whole number with separators.
func Count[N ~int | ~uint64](n N) string { return humanize.Comma(int64(n)) }

// Plural writes a count and its noun, as in "1 kitty" and "2 kitties".
func Plural(n int, noun string) string {
	if stem, ok := strings.CutSuffix(noun, "y"); n != 1 && ok {
		noun = stem + "ies"
	} else if n != 1 {
		noun += "s"
	}
	return Count(n) + " " + noun
}

// Ether writes an amount in ETH, to four significant digits.
func Ether(w kitty.Wei) string {
	eth := w.Ether()
	switch {
	case eth == 0:
		return "0 ETH"
	case eth >= 1000:
		return Number(eth) + " ETH"
	}
	return strings.TrimSuffix(strings.TrimRight(significant(eth, 4), "0"), ".") + " ETH"
}

// ShortAddress writes the two ends of an address, as wallets do.
func ShortAddress(a kitty.Address) string { return a.String()[:6] + "…" + a.String()[38:] }

// Seconds writes a length of time in its two largest units.
func Seconds(seconds float64) string {
	const minute, hour, day, year = 60, 3600, 86400, 365 * 86400
	pair := func(large int, largeUnit string, small int, smallUnit string) string {
		text := strconv.Itoa(int(seconds)/large) + largeUnit
		if rest := int(seconds) % large / small; rest > 0 {
			text += " " + strconv.Itoa(rest) + smallUnit
		}
		return text
	}
	switch {
	case seconds >= 100*year:
		return ">100y"
	case seconds >= year:
		return pair(year, "y", day, "d")
	case seconds >= day:
		return pair(day, "d", hour, "h")
	case seconds >= hour:
		return pair(hour, "h", minute, "m")
	case seconds >= minute:
		return pair(minute, "m", 1, "s")
	}
	return strconv.Itoa(int(seconds)) + "s"
}

// Age writes how long before now something happened.
func Age(then, now time.Time) string {
	if now.Sub(then) < time.Minute {
		return "under a minute ago"
	}
	return Seconds(now.Sub(then).Truncate(time.Minute).Seconds()) + " ago"
}

// Generation writes a kitty's generation, or "?".
func Generation(k *kitty.Kitty) string {
	if !k.Generation.Known {
		return "?"
	}
	return strconv.Itoa(int(k.Generation.Value))
}

// Cooldown writes a kitty's cooldown by name and time, with a "?" if it is only
// the one that its generation starts with.
func Cooldown(k *kitty.Kitty) string {
	switch {
	case k.KnowsCooldown():
		return k.Cooldown().String()
	case k.Generation.Known:
		return k.Cooldown().String() + "?"
	}
	return "?"
}

// State writes a kitty's state, with the wait if it has one.
func State(k *kitty.Kitty) string {
	state, status := k.State(), k.Status.Value
	switch {
	case k.Reported != nil && state == k.Reported.State:
		return string(state) + " (file)"
	case state == kitty.StatePregnant && status.NextActionAt <= status.Block:
		return "pregnant, due"
	case state == kitty.StatePregnant || state == kitty.StateResting:
		return string(state) + " " + Seconds(k.Wait().Seconds())
	}
	return string(state)
}

// Text makes text from outside safe for one line of a terminal: characters that
// move the cursor or turn the text around are written as escapes.
func Text(s string) string {
	var safe strings.Builder
	for _, r := range s {
		if unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp) {
			safe.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		} else {
			safe.WriteRune(r)
		}
	}
	return safe.String()
}
