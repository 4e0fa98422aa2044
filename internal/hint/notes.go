// This file holds the sentences that qualify an answer.

package hint

import "slices"

// Notes are what the user must know to read an answer rightly.
type Notes []Text

// Add appends a sentence, formatted as [Textf] does.
func (n *Notes) Add(format string, args ...any) { *n = append(*n, Textf(format, args...)) }

// Has reports whether one of the notes has the same words.
func (n Notes) Has(note Text) bool {
	return slices.ContainsFunc(n, func(told Text) bool { return told.String() == note.String() })
}

// Merge appends those of some notes that have not been told yet.
func (n *Notes) Merge(more Notes) {
	for _, note := range more {
		if !n.Has(note) {
			*n = append(*n, note)
		}
	}
}
