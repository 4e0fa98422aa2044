package collection

import (
	"fmt"
	"slices"
)

// warnings gives each kind of trouble one line, however often it occurs.
type warnings []warning

type warning struct {
	what, first string
	count       int
}

// add notes some trouble, and where it was met.
func (w *warnings) add(what, where string) {
	if i := slices.IndexFunc(*w, func(old warning) bool { return old.what == what }); i >= 0 {
		(*w)[i].count++
	} else {
		*w = append(*w, warning{what, where, 1})
	}
}

func (w warnings) list() (lines []string) {
	for _, one := range w {
		if one.count > 1 {
			one.first += fmt.Sprintf(" and %d more", one.count-1)
		}
		lines = append(lines, one.first+": "+one.what)
	}
	return lines
}
