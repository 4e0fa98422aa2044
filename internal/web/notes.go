// This file decides where a note is drawn. A view draws a note beside what it qualifies, which uses the note up.
// The frame keeps one quiet line for the age of the facts, which unfolds to any note that is left.

package web

import (
	"html/template"
	"slices"
	"strings"

	"cattery/internal/display"
	"cattery/internal/hint"
)

// TakeNotes returns the notes that have not been drawn, for the template "notes".
func (p *page) TakeNotes() (notes hint.Notes) {
	notes, p.Notes = p.Notes, nil
	return notes
}

// Noting returns the page with other notes, for the template "notes" to draw a list of their own.
func (p page) Noting(notes hint.Notes) *page {
	p.Notes = notes
	return &p
}

// NotesOn is [page.Noting] for the view's notes on one topic, which it uses up.
func (p *page) NotesOn(topic hint.Topic) *page { return p.Noting(p.Notes.Take(topic)) }

// A framed is a view that has been drawn, for the template "rest" to put in its frame.
type framed struct {
	*page
	View template.HTML
	age  hint.Notes
}

// QuietLine sums up [framed.Folded], as in "as of the sync 3h ago · 2 notes".
func (f framed) QuietLine() string {
	var words []string
	for _, note := range f.age {
		brief, _, _ := strings.Cut(note.String(), ", ")
		words = append(words, brief)
	}
	if len(f.Notes) > 0 {
		words = append(words, display.Plural(len(f.Notes), "note"))
	}
	return strings.Join(words, " · ")
}

// Folded returns the page with the notes that the quiet line unfolds to.
func (f framed) Folded() *page { return f.Noting(slices.Concat(f.age, f.Notes)) }
