// Package hint lets any package tell the user what went wrong and what to do
// about it, without knowing whether they are at a command line or on the page.
// A message names a [Field] or offers a [Remedy] as a value, and each front end
// words those in its own way.
package hint

import (
	"errors"
	"fmt"
	"strings"

	"cattery/genetics"
)

// A worded error has a message that may name fields and remedies.
type worded struct {
	error
	text Text
}

func (w *worded) Unwrap() error { return w.error }

// Errorf is fmt.Errorf for a message that names a field or a remedy: see [Textf].
func Errorf(format string, args ...any) error {
	return &worded{fmt.Errorf(format, args...), compose(format, args)}
}

// Message returns an error's message, with the fields and remedies that
// [Errorf] was given, however the error has been wrapped since.
func Message(err error) Text {
	if w, ok := errors.AsType[*worded](err); ok {
		if before, after, found := strings.Cut(err.Error(), w.Error()); found {
			return Textf("%s%s%s", before, w.text, after)
		}
	}
	return Text{{Words: err.Error()}}
}

// A hinted error has advice: the error names the cause, and the advice says what to do.
type hinted struct {
	error
	advice Text
}

func (h *hinted) Unwrap() error { return h.error }

// With returns err with advice in plain words, or nil if err is nil.
func With(err error, advice string) error { return Withf(err, "%s", advice) }

// Withf is [With] for advice that names a field or a remedy: see [Textf].
func Withf(err error, format string, args ...any) error {
	if err == nil {
		return nil
	}
	return &hinted{err, Textf(format, args...)}
}

// Advice returns the outermost advice in err's chain, or nil if there is none.
func Advice(err error) Text {
	if h, ok := errors.AsType[*hinted](err); ok {
		return h.advice
	}
	if name, ok := errors.AsType[*genetics.NameError](err); ok && name.Suggestion != "" {
		return Textf("did you mean %s?", name.Suggestion)
	}
	return nil
}

// Of returns the words of [Advice], or "" if there is none.
func Of(err error) string { return Advice(err).String() }
