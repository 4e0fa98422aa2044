// This file imports, exports and backs up the collection.

package app

import (
	"context"
	"io"

	"cattery"
	"cattery/collection"
)

// Imported is what an import did.
type Imported struct {
	Kitties int   `json:"kitties"`
	Added   int   `json:"added"`
	Updated int   `json:"updated"`
	Removed int   `json:"removed"` // that the files say are no longer the user's
	Notes   Notes `json:"-"`
}

// Import adds the kitties of all the files, or of none. With others they are
// kept for reference, and are not the user's.
func (a *App) Import(
	ctx context.Context, names []string, open func(name string) (io.ReadCloser, error), others bool,
) (Imported, error) {
	var notes Notes
	files := make([]collection.File, len(names))
	for i, name := range names {
		r, err := open(name)
		if err != nil {
			return Imported{}, err
		}
		files[i], err = collection.ReadKitties(ctx, name, r)
		r.Close()
		if err != nil {
			return Imported{}, err
		}
		notes.addWarnings(files[i].Warnings)
	}
	changes, err := a.db.Import(ctx, files, others, a.Now())
	notes.addWarnings(changes.Warnings)
	return Imported{changes.Kitties, changes.Added, changes.Updated, changes.Removed, notes}, err
}

// Export returns what the chain cannot give again: the kitties that are or were
// the user's, and any other that the user has named, tagged or noted.
func (a *App) Export(ctx context.Context) ([]cattery.Kitty, error) {
	return read(ctx, a, func(v *collection.View) (kitties []cattery.Kitty, err error) {
		err = v.Each(collection.All, func(k *cattery.Kitty) error {
			if k.Relation != cattery.Other || k.Name != "" || k.Note != "" || len(k.Tags) > 0 {
				kitties = append(kitties, *k)
			}
			return nil
		})
		return kitties, err
	})
}

// Backup copies the collection to a new file.
func (a *App) Backup(ctx context.Context, path string) error { return a.db.Backup(ctx, path) }
