// This file holds what qualifies or replaces an answer: notes, and errors of usage.

package app

import (
	"errors"

	"cattery/collection"
	"cattery/internal/hint"
)

// A UsageError is a fault in what the user asked, not in the file or the node.
type UsageError struct {
	Field hint.Field // the one at fault, or ""
	Err   error
}

func (e UsageError) Error() string { return e.Err.Error() }
func (e UsageError) Unwrap() error { return e.Err }

// Usagef returns a [UsageError], formatted by [hint.Errorf].
func Usagef(format string, args ...any) error { return usage(hint.Errorf(format, args...)) }

func usage(err error) error {
	if err == nil {
		return nil
	}
	return UsageError{Err: err}
}

// blame marks an error of the collection as wrong usage, if the user's input caused it.
func blame(err error) error {
	if errors.Is(err, collection.ErrInvalid) {
		return usage(err)
	}
	return err
}

// Notes are sentences that qualify an answer.
type Notes []hint.Text

func (n *Notes) add(format string, args ...any) { *n = append(*n, hint.Textf(format, args...)) }

func (n *Notes) addWarnings(warnings hint.Notes) { *n = append(*n, warnings...) }
