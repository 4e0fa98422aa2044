// This file runs the user's own SQL.

package app

import (
	"context"
	"regexp"
	"strings"

	"cattery/collection"
	"cattery/genetics"
)

var censusViews = regexp.MustCompile(`(?i)\b(game_(census|kitties|primaries|genes|recipes)|jewels|discoveries|awards)\b`)

// Query runs the user's read-only SQL, on the collection and the census.
func (a *App) Query(
	ctx context.Context, query string, columns func([]string) error, row func([]collection.Value) error,
) error {
	var path string
	if db := a.censusState().db; db != nil {
		path = db.Path()
	}
	err := blame(a.db.QueryWithCensus(ctx, path, query, columns, row))
	if err != nil && path == "" && strings.Contains(err.Error(), "no such table") && censusViews.MatchString(err.Error()) {
		return usage(a.needsCensus(genetics.ErrNoTally))
	}
	return err
}

// QueryNotes qualifies the result of a query that reads the census.
func (a *App) QueryNotes(query string) (notes Notes) {
	if censusViews.MatchString(query) && a.censusState().db != nil {
		a.noteCensus(&notes, "")
	}
	return notes
}
