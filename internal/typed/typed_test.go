// This file gives each parser what people type.

package typed_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"cattery/internal/typed"
)

// check compares each text's value with the one wanted. After a "!" comes a part of the error that is wanted instead.
func check[T any](t *testing.T, parse func(string) (T, error), cases map[string]string) {
	t.Helper()
	for text, want := range cases {
		got, err := parse(text)
		if words, fails := strings.CutPrefix(want, "!"); fails && (err == nil || !strings.Contains(err.Error(), words)) ||
			!fails && (err != nil || fmt.Sprint(got) != want) {
			t.Errorf("%q gives %v, %v; want %s", text, got, err, want)
		}
	}
}

func TestWhole(t *testing.T) {
	check(t, typed.Whole, map[string]string{
		"0": "0", " 010 ": "10", "+5": "5", "1,000": "1000", "1 000": "1000", "1\u202f000": "1000", "2,030,000": "2030000",
		"１２": "12", "1.000": "!ambiguous", "1,00": "!not a whole", "0,500": "!not a whole", "2.5": "!not a whole",
		"-1": "!negative", "": "!not a whole", "0x10": "!not a whole", "18446744073709551616": "!too large",
	})
}

func TestShare(t *testing.T) {
	check(t, typed.Share, map[string]string{
		"2.5%": "2.5", ".1 %": "0.1", "100%": "100", "2,5%": "!as in 2.5%", "101%": "!more than 100%", "2.5": "!not a share",
		"1e1%": "!not a share", "nan%": "!not a share", "5%%": "!not a share",
	})
}

func TestDuration(t *testing.T) {
	check(t, typed.Duration, map[string]string{
		"1 minute": "1m0s", "30S": "30s", "10ms": "10ms", "1.5h": "1h30m0s", "1d12h": "36h0m0s", "2 Weeks": "336h0m0s",
		"1H30M": "1h30m0s", "1 hour, and 5 MIN": "1h5m0s", "1m": "1m0s", "1M": "!minutes or months", "3 M": "!ambiguous",
		"1 month": "!not a length", "90": "!not a length", "": "!not a length", "-1h": "!not a length", "1h x": "!not a length",
		"1,5h": "!as in 1.5h", "999999999w": "!more than 100 years",
	})
}

func TestPeriod(t *testing.T) {
	period := func(text string) (string, error) {
		p, err := typed.ParsePeriod(text)
		return p.Start.UTC().Format(time.DateTime) + " for " + p.End.Sub(p.Start).String(), err
	}
	const day = "2017-11-23 00:00:00 for 24h0m0s"
	check(t, period, map[string]string{
		"2020": "2020-01-01 00:00:00 for 8784h0m0s", "2018-2": "2018-02-01 00:00:00 for 672h0m0s",
		"feb 2018":   "2018-02-01 00:00:00 for 672h0m0s",
		"2017-11-23": day, "23.11.2017": day, "23/11/2017": day, "11/23/2017": day, "Nov 23rd, 2017": day,
		"2017-11-23t08:19:59+02:00": "2017-11-23 06:19:59 for 1s", "01/02/2018": "!write 2018-02-01 or 2018-01-02",
		"2018-13": "!not a date", "2018-02-30": "!not a date", "18": "!not a date", "0001": "!not a date", "": "!not a date",
	})
}
