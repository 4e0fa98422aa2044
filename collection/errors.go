// This file has the errors that a caller can test for.

package collection

import (
	"errors"
	"fmt"

	"cattery/kitty"
)

// ErrNotFound is the error for a kitty or a wallet that is not on record.
var ErrNotFound = errors.New("not in the collection")

// ErrStale is the error for a snapshot that another sync, or a forgotten
// wallet, has overtaken. One taken from a fresh [View.Snapshot] can succeed.
var ErrStale = errors.New("the sync is out of date")

// ErrInvalid is matched by the error for a tag, name, note or query that is
// wrong in itself, whatever the state of the file.
var ErrInvalid = errors.New("invalid input")

// invalid makes an error match ErrInvalid, and keeps its text.
type invalid struct{ error }

func (e invalid) Unwrap() []error { return []error{e.error, ErrInvalid} }

func notFound(id kitty.ID) error { return fmt.Errorf("kitty %s is %w", id, ErrNotFound) }
