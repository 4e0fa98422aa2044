// Package warning gathers warnings, so that trouble which recurs in a million rows takes one line.
package warning

import (
	"fmt"
	"slices"

	"cattery/internal/hint"
)

// A List gives each kind of trouble one line, however often it occurs.
type List []warning

type warning struct {
	what, first string
	count       int
}

// Add notes some trouble. It calls where for its place only the first time.
func (w *List) Add(what string, where func() string) {
	if i := slices.IndexFunc(*w, func(old warning) bool { return old.what == what }); i >= 0 {
		(*w)[i].count++
	} else {
		*w = append(*w, warning{what, where(), 1})
	}
}

// Notes returns the warnings in the order in which they were first met.
func (w List) Notes() (notes hint.Notes) {
	for _, one := range w {
		if one.count > 1 {
			one.first += fmt.Sprintf(" and %d more", one.count-1)
		}
		notes.Add("%s: %s", one.first, one.what)
	}
	return notes
}
