// This file describes a column of a table, so that the terminal and the page show the same ones.

package display

import (
	"cattery/kitty"
)

// A Column is one fact about every row of a table.
type Column[Row any] struct {
	Heading string
	Numeric bool             // it is set to the right
	Cell    func(Row) string // "" where the row has nothing to say
	Blank   string           // what an empty cell means, such as "?" or "none", where there is room to say it
	Sorted  bool             // the rows are in its order
}

// IfKnown words a value, or is "" if it is unknown.
func IfKnown[T any](value kitty.Optional[T], words func(T) string) string {
	if !value.Known {
		return ""
	}
	return words(value.Value)
}
