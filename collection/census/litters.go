// This file keeps each kitty's children, in the litter table that schema.sql describes.

package census

import (
	"database/sql"
	"encoding/binary"
	"maps"
	"slices"

	"cattery/kitty"
)

// idsPerBatch is how many ids share a row of the litter table, and of the jewel table.
const idsPerBatch = 256

// litters holds the children to add to each batch of parents.
type litters map[kitty.ID][]byte

func (l litters) add(child *kitty.Kitty) {
	for _, parent := range [...]kitty.ID{child.Parents.Value.Matron, child.Parents.Value.Sire} {
		if parent != 0 {
			batch := parent / idsPerBatch
			l[batch] = binary.BigEndian.AppendUint32(l[batch], uint32(child.ID*idsPerBatch+parent%idsPerBatch))
		}
	}
}

func (t *tx) saveLitters(l litters) error {
	for _, batch := range slices.Sorted(maps.Keys(l)) {
		older, err := t.blob("SELECT children FROM litter WHERE batch = ?", batch)
		if err != nil {
			return err
		}
		if err := t.ExecPrepared("REPLACE INTO litter VALUES (?, ?)", batch, append(older, l[batch]...)); err != nil {
			return err
		}
	}
	return nil
}

// blob returns the one value that a query gives for a batch, or nil if there is no such row.
func (t *tx) blob(query string, batch kitty.ID) (blob []byte, err error) {
	err = t.EachPrepared(query, func(rows *sql.Rows) error { return rows.Scan(&blob) }, int64(batch))
	return blob, err
}

// Children returns the ids of a kitty's children, in rising order.
func (v *View) Children(id kitty.ID) (children []kitty.ID, err error) {
	entries, err := v.tx.blob("SELECT children FROM litter WHERE batch = ?", id/idsPerBatch)
	for ; len(entries) >= 4; entries = entries[4:] {
		if entry := kitty.ID(binary.BigEndian.Uint32(entries)); entry%idsPerBatch == id%idsPerBatch {
			children = append(children, entry/idsPerBatch)
		}
	}
	return slices.Compact(children), err
}
