// This file lays out a long table: which of its columns the page shows, and which of its rows.

package web

import (
	"slices"
	"strconv"

	"cattery/genetics"
	"cattery/internal/app/browse"
	"cattery/internal/app/session"
	"cattery/internal/count"
	"cattery/internal/display"
	"cattery/kitty"
)

// sortedFirst puts the column that is sorted by before the others, so that a narrow screen shows it.
func sortedFirst[Row any](columns []display.Column[Row]) []display.Column[Row] {
	slices.SortStableFunc(columns, func(a, b display.Column[Row]) int { return count.If(b.Sorted) - count.If(a.Sorted) })
	return columns
}

// A pager is one page of a long list. The template "paging" draws it.
type pager struct {
	Page, Pages    int
	Previous, Next string // URLs, or ""

	window session.Window
	skip   int // the rows before the first page
}

// pager reads the fields "page" and "offset", for pages of some size.
func (p *page) pager(reading *session.Reading, size int) (pager, error) {
	const most = 10_000_000 // beyond any list
	parser := reading.Parser(p.typed())
	number, skip := max(int(min(parser.Unsigned("page"), most)), 1), int(min(parser.Unsigned("offset"), most))
	return pager{Page: number, window: session.Window{Offset: skip + (number-1)*size, Limit: size}, skip: skip}, parser.Err
}

// fit gives a pager its links, once the length of the list is known. From a page past the end it redirects to the last.
func (p *page) fit(pager *pager, total int) {
	size := pager.window.Limit
	pager.Pages = max(1, (total-pager.skip+size-1)/size)
	if pager.Page > pager.Pages {
		p.redirect = p.With("page", strconv.Itoa(pager.Pages))
	}
	if pager.Page > 1 {
		pager.Previous = p.With("page", strconv.Itoa(pager.Page-1))
	}
	if pager.Page < pager.Pages {
		pager.Next = p.With("page", strconv.Itoa(pager.Page+1))
	}
}

// A kittyTable is one page of a listing, read whole so that it can be drawn after the reading has ended.
type kittyTable struct {
	Columns []display.Column[*kitty.Kitty] // those that say something of any row
	Rows    []kittyRow
	Traits  []genetics.Trait
	ToSell  bool // each row has the buttons to value and sell its kitty
}

type kittyRow struct {
	Card     card
	Cells    []string          // one for each column
	Marks    []string          // what is notable about it
	Why      string            // what made it match
	Passes   string            // the chance that the rows are sorted by, if they are
	Standing *session.Standing // nil unless the search was about that
}

func (p *page) kittyTable(reading *session.Reading, listing browse.Listing) *kittyTable {
	t := &kittyTable{Traits: listing.Traits}
	for k := range listing.Kitties {
		row := kittyRow{Card: p.Card(new(*k)), Why: listing.Why(k), Passes: listing.Passes(k), Marks: reading.Marks(k)}
		if listing.AboutStanding {
			row.Standing = reading.Standing(k)
		}
		t.Rows = append(t.Rows, row)
	}
	for _, column := range sortedFirst(listing.Columns()) {
		if slices.ContainsFunc(t.Rows, func(row kittyRow) bool { return column.Cell(row.Card.Kitty) != "" }) {
			t.Columns = append(t.Columns, column)
			for i := range t.Rows {
				t.Rows[i].Cells = append(t.Rows[i].Cells, column.Cell(t.Rows[i].Card.Kitty))
			}
		}
	}
	return t
}
