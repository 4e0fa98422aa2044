package app

import (
	"context"
	"fmt"
	"strings"

	"cattery"
	"cattery/collection"
	"cattery/internal/hint"
)

// parseWallets reads addresses and ENS names. A name is left to be resolved.
func parseWallets(args []string) (wallets []cattery.Wallet, err error) {
	for _, arg := range strings.Fields(strings.ReplaceAll(strings.Join(args, " "), ",", " ")) {
		var w cattery.Wallet
		switch {
		case strings.Contains(arg, "/"):
			return nil, usageHint("a node's URL goes after --rpc-url", "a wallet is an address or an ENS name, not a URL or a path")
		case strings.Contains(arg, "."):
			w.Name = strings.ToLower(arg)
		default:
			if w.Address, err = cattery.ParseAddress(arg); err != nil {
				return nil, hint.With(usage(err), "copy the address from your wallet, or give an ENS name such as yourname.eth")
			}
			if w.Address.IsZero() {
				return nil, Usagef("the zero address is no wallet")
			}
		}
		wallets = append(wallets, w)
	}
	return wallets, nil
}

// withWallet adds a wallet. A name that now points elsewhere moves to the new address.
func withWallet(wallets []cattery.Wallet, w cattery.Wallet) []cattery.Wallet {
	known := false
	for i := range wallets {
		switch old := &wallets[i]; {
		case old.Address == w.Address:
			if known = true; w.Name != "" {
				old.Name = w.Name
			}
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
	Address cattery.Address `json:"address"`
	Name    *string         `json:"name"`
	Kitties int             `json:"kitties"`
}

// An Overview says what has been synced.
type Overview struct {
	Wallets   []Wallet
	HasMarket bool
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
			o.Wallets = append(o.Wallets, Wallet{w.Address, orNull(w.Name), w.Kitties})
		}
		market, err := v.LastMarketSync()
		if err != nil {
			return o, err
		}
		o.HasMarket = market.Known
		err = a.noteAge(v, false, &o.Notes)
		return o, err
	})
}

// Forgotten is what forgetting a wallet did.
type Forgotten struct {
	Address cattery.Address `json:"address"`
	Removed int             `json:"removed"`
}

// Forget drops a wallet, given by address or by the name that it was added by.
func (a *App) Forget(ctx context.Context, wallet string) (Forgotten, error) {
	asked, err := parseWallets([]string{wallet})
	if err != nil {
		return Forgotten{}, err
	}
	known, err := read(ctx, a, (*collection.View).Wallets)
	if err != nil {
		return Forgotten{}, err
	}
	for _, w := range known {
		if len(asked) == 1 && (w.Address == asked[0].Address || w.Name != "" && w.Name == asked[0].Name) {
			changes, err := a.db.Forget(ctx, w.Address, a.Now())
			return Forgotten{w.Address, changes.Removed}, err
		}
	}
	return Forgotten{}, hint.With(fmt.Errorf("%q is not one of the collection's wallets", wallet), "cattery wallets lists them")
}
