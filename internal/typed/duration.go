// This file reads a length of time.

package typed

import (
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
	"time"
)

const day = 24 * time.Hour

// units has every name of each unit of time.
var units = map[string]time.Duration{
	"ms": time.Millisecond, "millisecond": time.Millisecond, "milliseconds": time.Millisecond,
	"s": time.Second, "sec": time.Second, "secs": time.Second, "second": time.Second, "seconds": time.Second,
	"m": time.Minute, "min": time.Minute, "mins": time.Minute, "minute": time.Minute, "minutes": time.Minute,
	"h": time.Hour, "hr": time.Hour, "hrs": time.Hour, "hour": time.Hour, "hours": time.Hour,
	"d": day, "day": day, "days": day,
	"w": 7 * day, "week": 7 * day, "weeks": 7 * day,
}

// timePart matches a number and its unit at the start of some text, with whatever joins it to the next.
var timePart = regexp.MustCompile(`^(\d+\.?\d*|\.\d+) *([a-zA-Z]+)(?:,? +(?:and +)?)?`)

// Duration reads a length of time, in any letter case: "90m", "1d12h", "30S" or "1 hour and 30 minutes".
func Duration(text string) (time.Duration, error) {
	var total float64
	for rest, first := plain(text), true; rest != "" || first; first = false {
		part := timePart.FindStringSubmatch(rest)
		if part == nil || units[strings.ToLower(part[2])] == 0 {
			return 0, Unreadable(text, "a length of time such as 30s, 90m, 12h, 2d or 4w")
		}
		// After a larger unit, as in "1H30M", it can only be minutes.
		if first && part[2] == "M" {
			return 0, fmt.Errorf("%.40q is ambiguous: M may be minutes or months, so write min, or a month as 30d", text)
		}
		count, _ := strconv.ParseFloat(part[1], 64)
		total, rest = total+count*float64(units[strings.ToLower(part[2])]), rest[len(part[0]):]
	}
	if total > float64(100*365*day) {
		return 0, fmt.Errorf("%.40q is more than 100 years", text)
	}
	return time.Duration(math.Round(total)), nil
}
