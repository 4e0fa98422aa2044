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

// A Topic is the part of an answer that a note qualifies, so that a front end can put the note beside it.
// Most notes have none, and qualify the whole answer.
type Topic string

// The topics.
const (
	OnAge    Topic = "age"    // how old the facts are; the words before the first comma can stand alone
	OnTarget Topic = "target" // what a kitten that meets the target would earn
	OnCensus Topic = "census" // rarity, jewels and numbers
	OnFloors Topic = "floors"
)

// AddOn is [Notes.Add] for a note with a topic.
func (n *Notes) AddOn(topic Topic, format string, args ...any) {
	note := Textf(format, args...)
	note[0].Topic = topic
	*n = append(*n, note)
}

// Take removes the notes on a topic, and returns them.
func (n *Notes) Take(topic Topic) (taken Notes) {
	var left Notes
	for _, note := range *n {
		if len(note) > 0 && note[0].Topic == topic {
			taken = append(taken, note)
		} else {
			left = append(left, note)
		}
	}
	*n = left
	return taken
}
