// This file is the view /sql: a read-only query of the collection.

package web

import (
	"errors"

	"cattery/collection"
	"cattery/internal/app/browse"
	"cattery/internal/app/session"
	"cattery/internal/display"
	"cattery/internal/hint"
)

type sqlView struct {
	page
	Columns []string
	Rows    [][]string
}

var errEnoughRows = errors.New("the page is full")

func (v *sqlView) load(reading *session.Reading) error {
	if v.Get("query") == "" {
		return nil
	}
	var err error
	v.Notes, err = browse.Query(v.ctx, reading, v.Get("query"), func(columns []string) error {
		v.Columns = columns
		return nil
	}, v.addRow)
	if errors.Is(err, errEnoughRows) {
		v.Notes = append(v.Notes,
			hint.Textf("only the first %s rows are shown: OFFSET reaches the rest", display.Count(maxRows)))
		return nil
	}
	return err
}

func (v *sqlView) addRow(values []collection.Value) error {
	if len(v.Rows) == maxRows {
		return errEnoughRows
	}
	row := make([]string, len(values))
	for i, value := range values {
		row[i] = value.String()
	}
	v.Rows = append(v.Rows, row)
	return nil
}
