// This file searches the sales on record, and takes more from files.

package value

import (
	"context"
	"io"
	"slices"
	"strings"
	"time"

	"cattery/collection/kittyfile"
	"cattery/internal/app/session"
	"cattery/internal/count"
	"cattery/internal/display"
	"cattery/internal/hint"
	"cattery/kitty"
)

// A Sale is one sale on record.
type Sale struct {
	ID     kitty.ID  `json:"kitty"`
	At     time.Time `json:"at"`
	Price  kitty.Wei `json:"price_wei"`
	Source string    `json:"source"` // "chain" or "file"

	Kitty *kitty.Kitty `json:"-"` // nil if neither the collection nor the census has it
	Marks []string     `json:"-"` // what is notable about it
}

// SaleColumns returns what a table says of a sale, besides its kitty.
func SaleColumns() []display.Column[Sale] {
	return []display.Column[Sale]{
		{Heading: "Price", Numeric: true, Cell: func(s Sale) string { return display.Ether(s.Price) }},
		{Heading: "Sold", Cell: func(s Sale) string { return s.At.Format(time.DateOnly) }},
		{Heading: "Gen", Numeric: true, Cell: func(s Sale) string {
			if s.Kitty == nil {
				return "?"
			}
			return display.Generation(s.Kitty)
		}},
		{Heading: "Notable", Cell: func(s Sale) string { return strings.Join(s.Marks, ", ") }},
		{Heading: "From", Cell: func(s Sale) string { return s.Source }},
	}
}

func describeSales(ctx context.Context, reading *session.Reading, records []kitty.SaleRecord) ([]Sale, error) {
	sold, err := soldKitties(ctx, reading, records)
	sales := make([]Sale, len(records))
	for i, r := range records {
		sales[i] = Sale{ID: r.Kitty, At: r.At, Price: r.Price, Source: "chain", Kitty: sold[r.Kitty]}
		if r.Block == 0 {
			sales[i].Source = "file"
		}
		if k := sales[i].Kitty; k != nil {
			sales[i].Marks = reading.Marks(k)
		}
	}
	return sales, err
}

// A SalesRequest is a search among the sales.
type SalesRequest struct {
	Filter session.Filter // of the kitty as it is now, but "price:" asks about the price of the sale
	Since  time.Time
	session.Window
}

// ParseSales reads the fields Filter, Since and Limit.
func ParseSales(reading *session.Reading, in hint.Input) (SalesRequest, error) {
	p := reading.Parser(in)
	r := SalesRequest{Filter: p.Filter(hint.Filter), Since: p.Date(hint.Since), Window: session.Window{Limit: p.Limit(0)}}
	return r, p.Err
}

// SaleList is the result of a search among the sales. Both lists have the newest first.
type SaleList struct {
	Sales   []Sale             // those within the window
	Matches []kitty.SaleRecord // within the window or not
	Notes   hint.Notes
}

// Summary words how many sales there are, and their median price.
func (l SaleList) Summary() string {
	summary := display.Plural(len(l.Matches), "sale")
	if len(l.Matches) < 2 {
		return summary
	}
	byPrice := slices.SortedFunc(slices.Values(l.Matches), func(a, b kitty.SaleRecord) int { return a.Price.Compare(b.Price) })
	return summary + ", half of them at " + display.Price(byPrice[(len(byPrice)-1)/2].Price) + " or less"
}

// ListSales searches the sales on record.
func ListSales(ctx context.Context, reading *session.Reading, r SalesRequest) (l SaleList, err error) {
	if l.Matches, err = reading.Collection.Sales(r.Since, 0); err != nil {
		return l, err
	}
	if err := reading.NoteSales(&l.Notes, len(l.Matches) > 0 || !r.Since.IsZero()); err != nil {
		return l, err
	}
	if r.Filter.Text != "" {
		if l.Matches, err = filterSales(ctx, reading, l.Matches, r.Filter, &l.Notes); err != nil {
			return l, err
		}
	}
	if r.Filter.AsksForJewels() || r.Filter.AsksForCensus() {
		reading.NoteCensus(&l.Notes, "")
	}
	if l.Sales, err = describeSales(ctx, reading, session.Within(r.Window, l.Matches)); err != nil {
		return l, err
	}
	return l, reading.NoteAge(&l.Notes, false)
}

func filterSales(
	ctx context.Context, reading *session.Reading, all []kitty.SaleRecord, f session.Filter, notes *hint.Notes,
) (matches []kitty.SaleRecord, err error) {
	var unknown, unsure int
	for some := range slices.Chunk(all, 2000) {
		sold, err := soldKitties(ctx, reading, some)
		if err != nil {
			return nil, err
		}
		for _, s := range some {
			k := sold[s.Kitty]
			if k == nil && !f.AsksOnlyOfSale() {
				unknown++
				continue
			} else if k == nil {
				k = &kitty.Kitty{ID: s.Kitty}
			}
			ofSale := f.SoldFor(s.Price)
			unsure += count.If(ofSale.Unsure(k))
			if ofSale.Matches(k) {
				matches = append(matches, s)
			}
		}
	}
	f.Note(notes, 0)
	if unknown > 0 {
		notes.Add("%s had to be left out, because nothing is known of the kitties that were sold: %s",
			display.Plural(unknown, "sale"), reading.SettleDoubts())
	}
	if unsure > 0 {
		notes.Add("the filter asks what is not known of the kitties of %s, so it may be wrong about them",
			display.Plural(unsure, "sale"))
	}
	return matches, nil
}

// SalesFiles are files of sales to add.
type SalesFiles struct {
	Names   []string
	Open    func(name string) (io.ReadCloser, error)
	Replace bool // first delete the sales that earlier files gave
}

// ImportedSales says what some files of sales changed.
type ImportedSales struct {
	Rows, Added, Deleted int
	Notes                hint.Notes
}

// Summary words the counts.
func (i ImportedSales) Summary() string {
	read := "Read " + display.Plural(i.Rows, "sale") + ": " + display.Count(i.Added) + " added."
	deleted := "Deleted " + display.Plural(i.Deleted, "sale") + " that files gave."
	switch {
	case i.Deleted == 0:
		return read
	case i.Rows == 0:
		return deleted
	}
	return deleted + " " + read
}

// ImportSales adds the sales in some files. If any row is wrong, it changes nothing.
func ImportSales(ctx context.Context, s *session.Session, files SalesFiles) (result ImportedSales, err error) {
	now, err := session.Get(ctx, s, func(r *session.Reading) (time.Time, error) { return r.ChainNow, nil })
	if err != nil {
		return result, err
	}
	result.Added, result.Deleted, err = s.Collection.ImportSales(ctx, files.Replace, func(add func(kitty.SaleRecord) error) error {
		for _, name := range files.Names {
			file, err := files.Open(name)
			if err != nil {
				return err
			}
			report, err := kittyfile.EachSale(ctx, name, file, now, func(sale kitty.SaleRecord) error {
				result.Rows++
				return add(sale)
			})
			file.Close()
			if err != nil {
				return err
			}
			result.Notes.Merge(report.Notes)
		}
		return nil
	})
	return result, err
}
