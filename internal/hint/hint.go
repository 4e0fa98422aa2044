// Package hint attaches advice to errors: the error names the cause, and the
// hint says what to do about it.
package hint

import (
	"errors"

	"cattery/genetics"
)

type hinted struct {
	error
	hint string
}

func (h hinted) Unwrap() error { return h.error }

// With returns err with a hint, or nil if err is nil.
func With(err error, hint string) error {
	if err == nil {
		return nil
	}
	return hinted{err, hint}
}

// Of returns the outermost hint in err's chain, or "" if there is none.
func Of(err error) string {
	if h, ok := errors.AsType[hinted](err); ok {
		return h.hint
	}
	if name, ok := errors.AsType[*genetics.NameError](err); ok && name.Suggestion != "" {
		return "did you mean " + name.Suggestion + "?"
	}
	return ""
}
