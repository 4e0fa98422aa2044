// This file runs the user's own SQL.

package browse

import (
	"context"
	"regexp"
	"strings"

	"cattery/collection"
	"cattery/collection/census"
	"cattery/genetics"
	"cattery/internal/app/session"
	"cattery/internal/hint"
)

var censusViews = regexp.MustCompile(`(?i)\b(` + strings.Join(census.Views(), "|") + `)\b`)

// Query runs the user's read-only SQL on the collection and the census, and returns the notes that qualify its result.
func Query(
	ctx context.Context, reading *session.Reading, query string,
	columns func([]string) error, row func([]collection.Value) error,
) (notes hint.Notes, err error) {
	if censusViews.MatchString(query) && reading.HasCensus() {
		reading.NoteCensus(&notes, "")
	}
	err = reading.Collection.Query(ctx, reading.Census, query, columns, row)
	if err != nil && !reading.HasCensus() && strings.Contains(err.Error(), "no such table") &&
		censusViews.MatchString(err.Error()) {
		return nil, hint.Usage.Wrap(reading.NeedsCensus(genetics.ErrNoTally))
	}
	return notes, err
}
