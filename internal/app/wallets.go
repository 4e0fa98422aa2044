// This file reads, lists and forgets the user's wallets.

package app

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"regexp"
	"strings"

	"cattery/collection"
	"cattery/internal/hint"
	"cattery/internal/nullable"
	"cattery/kitty"
)

// secretPattern matches a private key, even one that has lost a few digits, and a recovery phrase.
var secretPattern = regexp.MustCompile(`(?i)[0-9a-f]{56,}|^[\s\d.,)]*([a-z]{3,8}[\s,][\s\d.,)]*){11}[a-z]{3}`)

// MayBeSecret reports whether text that was given as a wallet must be neither kept nor shown.
func MayBeSecret(text string) bool { return secretPattern.MatchString(text) }

var errSecret = hint.With(
	errors.New("that looks like a private key or a recovery phrase, so cattery has not kept it or sent it anywhere"),
	"whoever has it can take all that the wallet holds, so never paste it into a program or a site; "+
		"give the wallet's public address, which is 0x and 40 hex digits")

// wallets reads addresses and ENS names. A name is left to be resolved.
func (p *parser) wallets(f hint.Field) (wallets []kitty.Wallet) {
	if MayBeSecret(p.in[f]) {
		p.check(f, errSecret)
		return nil
	}
	for _, word := range strings.Fields(strings.ReplaceAll(p.in[f], ",", " ")) {
		switch {
		case strings.Contains(word, "/"):
			p.check(f, hint.Withf(errors.New("a wallet is an address or an ENS name, not a URL or a path"),
				"a node's URL goes after %s", hint.RPCURL))
		case strings.Contains(word, "."):
			wallets = append(wallets, kitty.Wallet{Name: strings.ToLower(word)})
		default:
			address, err := kitty.ParseAddress(word)
			p.check(f, hint.With(err, "copy the address from your wallet, or give an ENS name such as yourname.eth"))
			p.require(!address.IsZero(), f, "the zero address is no wallet")
			wallets = append(wallets, kitty.Wallet{Address: address})
		}
	}
	return wallets
}

// withWallet adds a wallet. A name that now points elsewhere moves to the new address.
func withWallet(wallets []kitty.Wallet, w kitty.Wallet) []kitty.Wallet {
	known := false
	for i := range wallets {
		switch old := &wallets[i]; {
		case old.Address == w.Address:
			known, old.Name = true, cmp.Or(w.Name, old.Name)
		case old.Name == w.Name:
			old.Name = ""
		}
	}
	if known {
		return wallets
	}
	return append(wallets, w)
}

// A Wallet is one of the user's wallets.
type Wallet struct {
	Address kitty.Address `json:"address"`
	Name    *string       `json:"name"`
	Kitties int           `json:"kitties"`
}

// An Overview says what has been synced.
type Overview struct {
	Wallets   []Wallet
	HasMarket bool
	Block     uint64 // of the last sync, or 0
	Notes     Notes
}

// Overview lists the collection's wallets.
func (a *App) Overview(ctx context.Context) (Overview, error) {
	return read(ctx, a, func(v *collection.View) (o Overview, err error) {
		wallets, err := v.Wallets()
		if err != nil {
			return o, err
		}
		for _, w := range wallets {
			o.Wallets = append(o.Wallets, Wallet{w.Address, nullable.Of(w.Name), w.Kitties})
		}
		market, err := v.LastMarketSync()
		if err != nil {
			return o, err
		}
		last, err := v.LastSync()
		if err != nil {
			return o, err
		}
		o.HasMarket, o.Block = market.Known, last.Value.Game.Block.Number
		err = a.noteAge(v, true, &o.Notes)
		return o, err
	})
}

// Forgotten is what forgetting a wallet did.
type Forgotten struct {
	Address kitty.Address `json:"address"`
	Removed int           `json:"removed"`
}

// A ForgetRequest names a wallet by its address, or by the name that it was added by.
type ForgetRequest struct {
	wallets []kitty.Wallet
	typed   string
}

// ParseForget reads the field Wallet.
func (a *App) ParseForget(in hint.Input) (ForgetRequest, error) {
	p := a.parser(in)
	r := ForgetRequest{p.wallets(hint.Wallet), in[hint.Wallet]}
	return r, p.err
}

// ErrNoWallet is the error for forgetting a wallet that is not known.
var ErrNoWallet = errors.New("not one of the collection's wallets")

// Forget drops a wallet.
func (a *App) Forget(ctx context.Context, r ForgetRequest) (Forgotten, error) {
	known, err := read(ctx, a, (*collection.View).Wallets)
	if err != nil {
		return Forgotten{}, err
	}
	for _, w := range known {
		if len(r.wallets) == 1 && (w.Address == r.wallets[0].Address || w.Name != "" && w.Name == r.wallets[0].Name) {
			changes, err := a.db.Forget(ctx, w.Address, a.Now())
			return Forgotten{w.Address, changes.Removed}, err
		}
	}
	return Forgotten{}, hint.Withf(fmt.Errorf("%q is %w", r.typed, ErrNoWallet), "%s", hint.ListWallets)
}

// ownWallets returns the user's wallets without their counts.
func ownWallets(v *collection.View) (wallets []kitty.Wallet, err error) {
	infos, err := v.Wallets()
	for _, info := range infos {
		wallets = append(wallets, info.Wallet)
	}
	return wallets, err
}
