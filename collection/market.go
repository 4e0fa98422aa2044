// This file stores the market: all of it after a sweep, or what has changed after a refresh.

package collection

import (
	"database/sql"
	"encoding/json"
	"fmt"
	"time"

	"cattery/kitty"
)

// onMarket selects the strangers' listings that a chain gave.
const onMarket = "auction IS NOT NULL AND verified AND NOT (relation = 1 AND synced)"

// KnownMarket returns the market on record for a sync to refresh, or nil if none has been read.
func (v *View) KnownMarket() (*kitty.KnownMarket, error) {
	last, err := v.LastMarketSync()
	if err != nil || !last.Known {
		return nil, err
	}
	m := &kitty.KnownMarket{Game: last.Value.Game}
	if err := v.c.Row("SELECT handover FROM sync WHERE subject = ?", ofMarket).Scan(&m.Handover); err != nil {
		return nil, err
	}
	var id kitty.ID
	var forSale, readLater bool
	query := "SELECT id, auction = 'sale', coalesce(block, 0) > ? FROM kitty WHERE " + onMarket
	return m, v.c.Each(query, func(rows *sql.Rows) error {
		err := rows.Scan(&id, &forSale, &readLater)
		switch {
		case readLater:
			m.ReadLater = append(m.ReadLater, id)
		case forSale:
			m.Sale = append(m.Sale, id)
		default:
			m.Siring = append(m.Siring, id)
		}
		return err
	}, int64(m.Game.Block.Number))
}

// ListedSince returns the strangers' kitties whose auctions began at a time or later.
func (v *View) ListedSince(t time.Time) ([]kitty.Kitty, error) {
	return v.c.kitties(onMarket+" AND started_at >= ?", t.Unix())
}

// EachListing is [View.Each] for the [Market]'s kitties for sale, and if withSires is set, those for hire too. It is
// quicker, since it leaves out their parents and what the user wrote.
func (v *View) EachListing(withSires bool, f func(*kitty.Kitty) error) error {
	const query = `SELECT id, genes, generation, born_at, owner, block, cooldown_index, next_action_at,
			auction, start_price, end_price, started_at, duration, edition, edition_name
		FROM kitty WHERE (auction = 'sale' OR auction = 'sire' AND ?) AND verified AND +relation != 1`
	var k kitty.Kitty
	var r kittyRow
	targets := []any{
		&r.id, &r.genes, &r.generation, &r.bornAt, &r.owner, &r.block, &r.cooldown, &r.nextActionAt,
		&r.auction, &r.start, &r.end, &r.startedAt, &r.duration, &r.edition, &r.editionName,
	}
	return v.c.EachInto(query, targets, func() error {
		if err := r.fill(&k); err != nil {
			return err
		}
		return f(&k)
	}, withSires)
}

// syncMarket stores a snapshot's market, if it has one.
func (ch *change) syncMarket(s *kitty.Snapshot) error {
	// What was read at a later block than the market's is newer than it.
	const superseded = onMarket + " AND coalesce(block, 0) <= ?1"
	listings, among, args := s.Market.Value, "true", []any{int64(s.Game.Block.Number)}
	if changes := s.MarketChanges; changes != nil {
		last, err := ch.lastSync(ofMarket)
		if err != nil {
			return err
		} else if last.Value.Game.Block.Hash != changes.Since.Hash {
			return fmt.Errorf("%w: another sync has read the market meanwhile", ErrStale)
		}
		replaced, err := json.Marshal(changes.Replaced)
		if err != nil {
			return err
		}
		listings, among, args = changes.Listings, "id IN (SELECT value FROM json_each(?2))", append(args, string(replaced))
	} else if !s.Market.Known {
		return nil
	}
	err := ch.Exec(`DELETE FROM kitty WHERE transient AND coalesce(name, note, tags, deals) IS NULL
			AND (auction IS NULL OR `+superseded+" AND "+among+`);
		UPDATE kitty SET `+unlisted+" WHERE "+superseded+" AND "+among+`;
		UPDATE kitty SET block = ?1 WHERE `+onMarket+" AND block < ?1", args...)
	if err != nil {
		return err
	}
	if err := ch.observe(listings, true); err != nil {
		return err
	}
	return ch.saveSync(ofMarket, s, ch.now)
}
