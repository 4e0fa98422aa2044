// This file lists, stores and forgets the user's wallets.

package collection

import (
	"context"
	"database/sql"
	"encoding/json"
	"fmt"
	"slices"
	"time"

	"cattery/kitty"
)

// inWallets selects the kitties that a sync found in the user's wallets. Nearly every command counts them, so it names
// the index that spares it from reading their rows.
const inWallets = "kitty INDEXED BY kitty_by_wallet WHERE relation = 1 AND synced"

// Wallets returns the user's wallets, in the order in which they were added.
func (v *View) Wallets() ([]kitty.Wallet, error) { return v.c.wallets() }

// WalletSizes returns how many kitties each wallet had at the last sync.
func (v *View) WalletSizes() (map[kitty.Address]int, error) {
	sizes := map[kitty.Address]int{}
	return sizes, v.c.Each("SELECT owner, count(*) FROM "+inWallets+" GROUP BY owner", func(rows *sql.Rows) error {
		var owner []byte
		var wallet kitty.Address
		var count int
		err := rows.Scan(&owner, &count)
		copy(wallet[:], owner)
		sizes[wallet] = count
		return err
	})
}

// Unsynced counts the user's kitties that a file told of, and that the last sync did not read.
func (v *View) Unsynced() (n int, err error) {
	err = v.c.Row("SELECT count(*) - (SELECT count(*) FROM " + inWallets + ") FROM kitty WHERE relation = 1").Scan(&n)
	if err != nil || n == 0 {
		return 0, err // The usual answer comes from the indexes alone.
	}
	err = v.c.Row(`SELECT count(*) FROM kitty WHERE relation = 1 AND NOT synced
		AND NOT (verified AND block >= (SELECT block FROM sync WHERE subject = ?))`, ofWallets).Scan(&n)
	return n, err
}

// imported selects the kitties that are on record because of a file: the user's own that are in none of the wallets, and
// any that no chain has confirmed.
const imported = "(relation = 1 AND NOT synced OR NOT verified)"

// Imported returns the imported kitties for a sync to read, those that were read longest ago first.
func (v *View) Imported() (own, others []kitty.ID, err error) {
	query := "SELECT id, relation = 1 FROM kitty WHERE relation != 2 AND " + imported + " ORDER BY verified, block, id"
	err = v.c.Each(query, func(rows *sql.Rows) error {
		var id kitty.ID
		var isOwn bool
		err := rows.Scan(&id, &isOwn)
		if isOwn {
			own = append(own, id)
		} else {
			others = append(others, id)
		}
		return err
	})
	return own, others, err
}

// WithoutImported returns those of some ids that are not of imported kitties.
func (v *View) WithoutImported(ids []kitty.ID) (rest []kitty.ID, err error) {
	list, err := json.Marshal(ids)
	if err != nil {
		return nil, err
	}
	query := "SELECT value FROM json_each(?) WHERE NOT EXISTS (SELECT 1 FROM kitty WHERE kitty.id = value AND " + imported + ")"
	err = v.c.Each(query, func(rows *sql.Rows) error {
		rest = append(rest, 0)
		return rows.Scan(&rest[len(rest)-1])
	}, string(list))
	return rest, err
}

func (c *conn) wallets() (wallets []kitty.Wallet, err error) {
	err = c.Each("SELECT address, coalesce(name, ''), nonce FROM wallet ORDER BY rowid", func(rows *sql.Rows) error {
		var w kitty.Wallet
		var address []byte
		var nonce int64
		err := rows.Scan(&address, &w.Name, &nonce)
		w.Nonce = uint64(nonce)
		copy(w.Address[:], address)
		wallets = append(wallets, w)
		return err
	})
	return wallets, err
}

// saveWallets keeps a wallet's name unless it has another now, or the name has
// come to stand for another wallet.
func (c *conn) saveWallets(wallets []kitty.Wallet) error {
	for _, w := range wallets {
		err := c.Exec(`UPDATE wallet SET name = NULL WHERE name = ?2;
			INSERT INTO wallet (address, name, nonce) VALUES (?1, ?2, ?3)
			ON CONFLICT DO UPDATE SET name = coalesce(excluded.name, name), nonce = excluded.nonce`,
			w.Address[:], orNull(w.Name), int64(w.Nonce))
		if err != nil {
			return err
		}
	}
	return nil
}

func hasWallet(wallets []kitty.Wallet, a kitty.Address) bool {
	return slices.ContainsFunc(wallets, func(w kitty.Wallet) bool { return w.Address == a })
}

// Forget stops following a wallet, or returns [ErrNotFound]. Its kitties are
// gone from the collection, but their records and the user's notes stay.
func (db *DB) Forget(ctx context.Context, wallet kitty.Address, now time.Time) (Changes, error) {
	return db.change(ctx, db.amend, now, func(ch *change) error {
		wallets, err := ch.wallets()
		if err != nil {
			return err
		}
		if !hasWallet(wallets, wallet) {
			return fmt.Errorf("wallet %s is %w", wallet, ErrNotFound)
		}
		err = ch.eachKitty("relation = 1 AND owner = ?", func(k *kitty.Kitty) error {
			ch.dropped = append(ch.dropped, k.ID)
			return nil
		}, wallet[:])
		if err != nil {
			return err
		}
		// The chain has not said that they left, so a file may bring them back.
		// Those at auction stay on the market, if one is on record.
		const onMarket = "auction IS NOT NULL AND verified AND EXISTS (SELECT 1 FROM sync WHERE subject = 'market')"
		err = ch.Exec("UPDATE kitty SET relation = 2, synced = 0 WHERE relation = 1 AND owner = ?1 AND "+onMarket+
			"; UPDATE kitty SET relation = 2, synced = 0, "+unlisted+" WHERE relation = 1 AND owner = ?1", wallet[:])
		if err != nil {
			return err
		}
		err = ch.Row("SELECT count(*) FROM kitty WHERE relation = 1 AND synced").Scan(&ch.Kitties)
		if err != nil {
			return err
		}
		return ch.Exec("DELETE FROM wallet WHERE address = ?", wallet[:])
	})
}
