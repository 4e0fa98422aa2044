// This file takes back kittens whose births a reorganisation of the chain has undone.
// Such a kitten's id then belongs to no kitty, or to another one.

package collection

import (
	"cmp"
	"database/sql"
	"fmt"
	"slices"
	"strings"
	"time"

	"cattery/kitty"
)

// settlingTime is how long after its birth a kitten may yet be undone. Ethereum
// finalises a block in about 13 minutes.
const settlingTime = time.Hour

// Unsettled returns the kitties whose genes a chain gave, and whose births were not yet final at
// the last sync. With all it also returns the older ones, but for those that only the market told of.
// A sync that is asked to read them again lets [DB.Apply] correct them.
func (v *View) Unsettled(all bool) (ids []kitty.ID, err error) {
	const young = "born_at >= coalesce((SELECT block_time FROM sync WHERE subject = 'wallets'), 0) - ?"
	err = v.c.Each("SELECT id FROM kitty WHERE verified AND NOT transient AND (? OR "+young+")", func(rows *sql.Rows) error {
		ids = append(ids, 0)
		return rows.Scan(&ids[len(ids)-1])
	}, all, int64(settlingTime.Seconds()))
	return ids, err
}

// dropOrphans deletes each kitty that the snapshot shows was never born.
func (ch *change) dropOrphans(s *kitty.Snapshot) error {
	var orphans []kitty.Kitty
	for id, now := range s.Rechecked {
		old, err := ch.load(id)
		if err != nil {
			return err
		}
		// A kitten that was read at a later block than the snapshot's may have been born since.
		readLater := !old.synced && old.Status.Value.Block > s.Game.Block.Number
		if old.verified && !readLater && (!now.Known || now.Value != old.Genes) {
			orphans = append(orphans, old.Kitty)
		}
	}
	slices.SortFunc(orphans, func(a, b kitty.Kitty) int { return cmp.Compare(a.ID, b.ID) })
	for _, k := range orphans {
		what := "its birth was undone by a reorganisation of the chain, so it is no longer on record"
		if written := strings.Join(append([]string{k.Name, k.Note}, k.Tags...), " "); strings.TrimSpace(written) != "" {
			what += fmt.Sprintf("; you had written %q", strings.TrimSpace(written))
		}
		ch.warn(k.ID, what)
		ch.orphans = append(ch.orphans, k.ID)
		if k.Relation == kitty.Own {
			ch.Removed++
		}
		if err := ch.Exec("DELETE FROM kitty WHERE id = ?1; DELETE FROM event WHERE kitty_id = ?1", k.ID); err != nil {
			return err
		}
	}
	return nil
}
