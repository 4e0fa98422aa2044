// This file imports, exports and backs up the collection.

package app

import (
	"cmp"
	"context"
	"errors"
	"io"
	"iter"
	"strings"

	"cattery/collection"
	"cattery/collection/kittyfile"
	"cattery/internal/display"
	"cattery/internal/hint"
	"cattery/kitty"
)

// Imported is what an import did.
type Imported struct {
	Kitties int   `json:"kitties"`
	Added   int   `json:"added"`
	Updated int   `json:"updated"`
	Removed int   `json:"removed"` // that the files say are no longer the user's
	Notes   Notes `json:"-"`
}

// Import adds the kitties of all the files, or of none. Those that come without genes are read from the node. With
// others they are kept for reference, and are not the user's.
func (a *App) Import(
	ctx context.Context, names []string, open func(name string) (io.ReadCloser, error), others bool,
) (Imported, error) {
	fetched := 0
	var served kitty.Chain
	fetch := func(ctx context.Context, ids []kitty.ID) ([]kitty.Kitty, error) {
		node, err := a.node(ctx)
		if errors.Is(err, errOffline) {
			return nil, hint.Withf(err, "import it without %s, or give the file a genes column", hint.Offline)
		} else if err != nil {
			return nil, err
		}
		if fetched > 0 && a.config.Notify != nil {
			a.config.Notify(display.Plural(fetched, "kitty") + " read from the node so far")
		}
		if fetched == 0 {
			if served, err = node.Chain(ctx); err != nil {
				return nil, err
			}
		}
		fetched += len(ids)
		return node.Kitties(ctx, ids)
	}
	request := collection.ImportRequest{Names: names, Open: open, Others: others, Fetch: fetch}
	changes, reports, err := a.db.Import(ctx, request, a.Now())
	if err == nil && fetched > 0 {
		err = a.db.SetChain(ctx, served)
	}
	if err != nil {
		return Imported{}, err
	}
	var notes Notes
	for _, report := range reports {
		notes.addWarnings(report.Notes)
		if len(report.Ignored) > 0 {
			notes.add("%s: not read, since cattery has no use for them: %s", report.Name, strings.Join(report.Ignored, ", "))
		}
	}
	notes.addWarnings(changes.Notes)
	if fetched > 0 {
		notes.add("%s came without genes: read from the node", display.Plural(fetched, "kitty"))
	}
	return Imported{changes.Kitties, changes.Added, changes.Updated, changes.Removed, notes}, nil
}

// Export writes what the chain cannot give again, as CSV or JSON: the kitties that are or were the user's, and any
// other that the user has named, tagged or noted.
func (a *App) Export(ctx context.Context, w io.Writer, asJSON bool) error {
	write := kittyfile.WriteCSV
	if asJSON {
		write = kittyfile.WriteJSON
	}
	return a.db.View(ctx, func(v *collection.View) error {
		return streamKitties(func(f func(*kitty.Kitty) error) error {
			return v.Each(collection.All, func(k *kitty.Kitty) error {
				if k.Relation == kitty.Other && k.Name == "" && k.Note == "" && len(k.Tags) == 0 {
					return nil
				}
				return f(k)
			})
		}, func(kitties iter.Seq[*kitty.Kitty]) error { return write(w, kitties, a.catalog) })
	})
}

var errStopped = errors.New("the loop over the kitties was left")

// streamKitties gives use a sequence of the kitties that each visits, and returns the error of either.
func streamKitties(each func(func(*kitty.Kitty) error) error, use func(iter.Seq[*kitty.Kitty]) error) error {
	var readErr error
	useErr := use(func(yield func(*kitty.Kitty) bool) {
		err := each(func(k *kitty.Kitty) error {
			if !yield(k) {
				return errStopped
			}
			return nil
		})
		if !errors.Is(err, errStopped) {
			readErr = cmp.Or(readErr, err)
		}
	})
	return cmp.Or(readErr, useErr)
}

// Backup copies the collection to a new file.
func (a *App) Backup(ctx context.Context, path string) error { return a.db.Backup(ctx, path) }
