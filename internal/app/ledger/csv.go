// This file writes the ledger for a spreadsheet.

package ledger

import (
	"encoding/csv"
	"io"
	"slices"
	"strconv"
	"strings"
	"time"

	"cattery/kitty"
)

// WriteCSV writes the ledger in its layout and grouping. A spreadsheet keeps only 15 digits of a number, so each amount is
// given in ETH as well as in wei. No cell is text from outside.
func (l *Ledger) WriteCSV(w io.Writer) error {
	if l.Koinly {
		return csv.NewWriter(w).WriteAll(l.koinlyRows)
	}
	var rows [][]string
	add := func(first []string, amounts []Amount, last ...string) {
		var ether []string
		for _, a := range amounts {
			wei, eth := "", ""
			if a.Int != nil {
				wei, eth = a.String(), strings.TrimSuffix(strings.TrimRight(a.Ether(18), "0"), ".")
			}
			first, ether = append(first, wei), append(ether, eth)
		}
		rows = append(rows, slices.Concat(first, last, ether))
	}
	header := func(first, amounts, last string) {
		inUnit := func(unit string) []string { return strings.Fields(strings.ReplaceAll(amounts+" ", " ", unit+" ")) }
		rows = append(rows, slices.Concat(strings.Fields(first), inUnit("_wei"), strings.Fields(last), inUnit("_eth")))
	}
	switch l.By {
	case ByKind, ByYear:
		header(string(l.By)+" entries", "paid earned cut gas net", "unknown")
		for _, t := range l.Totals() {
			add([]string{t.Label(), strconv.Itoa(t.Entries)}, []Amount{t.Paid, t.Earned, t.Cut, t.Gas, t.Net},
				strconv.Itoa(t.Unknown))
		}
	case ByKitty:
		header("kitty", "cost proceeds net", "complete")
		for _, k := range l.Kitties {
			add([]string{digits(&k.Kitty)}, []Amount{k.Cost, k.Proceeds, k.Net}, strconv.FormatBool(k.Complete))
		}
	default:
		header("at block tx kind kitty wallet", "gross cut gas net price fee overpaid",
			"matron sire other uncovered_from detail")
		rows[0] = append(rows[0], "source")
		for _, e := range l.Entries {
			at := ""
			if e.At != nil {
				at = e.At.Format(time.DateTime)
			}
			add([]string{at, digits(e.Block), textOrEmpty(e.Tx), string(e.Kind), digits(e.Kitty), textOrEmpty(e.Wallet)},
				[]Amount{e.Gross, e.Cut, e.Gas, e.Net, e.Price, e.Fee, e.Overpaid},
				digits(e.Matron), digits(e.Sire), textOrEmpty(e.Other), digits(e.UncoveredFrom), e.Detail)
			rows[len(rows)-1] = append(rows[len(rows)-1], e.Source)
		}
	}
	return csv.NewWriter(w).WriteAll(rows)
}

// FileName returns a name for the CSV, which says its layout, any one kitty that it is about, and its year.
func (l *Ledger) FileName() string {
	name := "cattery-ledger-"
	if l.Koinly {
		name = "cattery-koinly-"
	}
	if l.Kitty != 0 {
		name += "kitty-" + digits(&l.Kitty) + "-"
	}
	switch {
	case l.Year != 0:
		return name + strconv.Itoa(l.Year) + ".csv"
	case !l.Since.IsZero():
		return name + "since-" + l.Since.Format(time.DateOnly) + ".csv"
	}
	return name + "all-years.csv"
}

func digits[N kitty.ID | uint64](n *N) string {
	if n == nil {
		return ""
	}
	return strconv.FormatUint(uint64(*n), 10)
}

func textOrEmpty[T interface{ String() string }](value *T) string {
	if value == nil {
		return ""
	}
	return (*value).String()
}
