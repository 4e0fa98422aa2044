// This file sorts errors into the few kinds that a front end treats differently.

package hint

import "errors"

// A Code says what kind of error something is. It decides a command's exit code, and a page's status.
type Code int

// The codes.
const (
	Failed   Code = iota // the file, the node or the computer is at fault
	Usage                // what the user asked is wrong in itself
	NotFound             // what the user named does not exist
	Conflict             // the question is sound, but the collection is not in a state to allow it
)

// A coded error has a code other than Failed.
type coded struct {
	error
	code  Code
	field Field
}

func (c *coded) Unwrap() error { return c.error }

// Errorf is the package's [Errorf] for an error with this code.
func (c Code) Errorf(format string, args ...any) error { return c.Wrap(Errorf(format, args...)) }

// Wrap returns err with this code, or nil if err is nil.
func (c Code) Wrap(err error) error {
	if err == nil {
		return nil
	}
	return &coded{error: err, code: c}
}

// Blame returns err as wrong usage of the field, or nil if err is nil.
func (f Field) Blame(err error) error {
	if err == nil {
		return nil
	}
	return &coded{err, Usage, f}
}

// CodeOf returns the outermost code in err's chain, or Failed if there is none.
func CodeOf(err error) Code {
	if c, ok := errors.AsType[*coded](err); ok {
		return c.code
	}
	return Failed
}

// FieldOf returns the field that is to blame for err, or "".
func FieldOf(err error) Field {
	if c, ok := errors.AsType[*coded](err); ok {
		return c.field
	}
	return ""
}
