package collection

import (
	"context"
	"fmt"
	"slices"
	"time"

	"cattery"
)

// WalletInfo is a wallet, and how many kitties it had at the last sync.
type WalletInfo struct {
	cattery.Wallet
	Kitties int
}

// Wallets returns the user's wallets, in the order in which they were added.
func (v *View) Wallets() ([]WalletInfo, error) {
	wallets, err := v.c.wallets()
	if err != nil {
		return nil, err
	}
	counts := map[string]int{}
	err = v.c.each("SELECT owner, count(*) FROM kitty WHERE relation = 1 AND synced GROUP BY owner", func(r row) error {
		counts[string(r.blob(0))] = int(r.int(1))
		return nil
	})
	infos := make([]WalletInfo, len(wallets))
	for i, w := range wallets {
		infos[i] = WalletInfo{w, counts[string(w.Address[:])]}
	}
	return infos, err
}

func (c *conn) wallets() (wallets []cattery.Wallet, err error) {
	err = c.each("SELECT address, name, nonce FROM wallet ORDER BY rowid", func(r row) error {
		w := cattery.Wallet{Name: r.text(1), Nonce: uint64(r.int(2))}
		copy(w.Address[:], r.blob(0))
		wallets = append(wallets, w)
		return nil
	})
	return wallets, err
}

// saveWallets keeps a wallet's name unless it has another now, or the name has
// come to stand for another wallet.
func (c *conn) saveWallets(wallets []cattery.Wallet) error {
	for _, w := range wallets {
		err := c.exec(`UPDATE wallet SET name = NULL WHERE name = ?2;
			INSERT INTO wallet (address, name, nonce) VALUES (?1, ?2, ?3)
			ON CONFLICT DO UPDATE SET name = coalesce(excluded.name, name), nonce = excluded.nonce`,
			w.Address[:], orNull(w.Name), int64(w.Nonce))
		if err != nil {
			return err
		}
	}
	return nil
}

func hasWallet(wallets []cattery.Wallet, a cattery.Address) bool {
	return slices.ContainsFunc(wallets, func(w cattery.Wallet) bool { return w.Address == a })
}

// Forget stops following a wallet, or returns [ErrNotFound]. Its kitties are
// gone from the collection, but their records and the user's notes stay.
func (db *DB) Forget(ctx context.Context, wallet cattery.Address, now time.Time) (Changes, error) {
	return db.change(ctx, db.amend, now, func(ch *change) error {
		wallets, err := ch.wallets()
		if err != nil {
			return err
		}
		if !hasWallet(wallets, wallet) {
			return fmt.Errorf("wallet %s is %w", wallet, ErrNotFound)
		}
		err = ch.eachKitty("relation = 1 AND owner = ?", func(k *cattery.Kitty) error {
			ch.dropped = append(ch.dropped, k.ID)
			return nil
		}, wallet[:])
		if err != nil {
			return err
		}
		// The chain has not said that they left, so a file may bring them back.
		err = ch.exec("UPDATE kitty SET relation = 2, synced = 0, "+unlisted+" WHERE relation = 1 AND owner = ?", wallet[:])
		if err != nil {
			return err
		}
		left, err := ch.number("SELECT count(*) FROM kitty WHERE relation = 1 AND synced")
		if err != nil {
			return err
		}
		ch.Kitties = int(left)
		return ch.exec("DELETE FROM wallet WHERE address = ?", wallet[:])
	})
}
