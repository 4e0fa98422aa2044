// This file has the errors that a caller can test for.

package collection

import (
	"errors"
	"fmt"

	"cattery/internal/hint"
	"cattery/kitty"
)

// ErrNotFound is the error for a kitty or a wallet that is not on record.
var ErrNotFound = hint.NotFound.Wrap(errors.New("not in the collection"))

// ErrStale is the error for a snapshot that another sync, or a forgotten
// wallet, has overtaken. One taken from a fresh [View.Snapshot] can succeed.
var ErrStale = errors.New("the sync is out of date")

func notFound(id kitty.ID) error { return fmt.Errorf("kitty %s is %w", id, ErrNotFound) }
