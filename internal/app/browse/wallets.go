// This file lists and forgets the user's wallets.

package browse

import (
	"cmp"
	"context"

	"cattery/internal/app/session"
	"cattery/internal/hint"
	"cattery/internal/nullable"
	"cattery/kitty"
)

// A Wallet is one of the user's wallets.
type Wallet struct {
	Address kitty.Address `json:"address"`
	Name    *string       `json:"name"`
	Kitties int           `json:"kitties"`
}

// Wallets are all of the user's wallets.
type Wallets struct {
	All   []Wallet
	Notes hint.Notes
}

// ListWallets lists the collection's wallets.
func ListWallets(reading *session.Reading) (wallets Wallets, err error) {
	sizes, err := reading.Collection.WalletSizes()
	for _, w := range reading.Wallets {
		wallets.All = append(wallets.All, Wallet{w.Address, nullable.Of(w.Name), sizes[w.Address]})
	}
	return wallets, cmp.Or(err, reading.NoteAge(&wallets.Notes, true))
}

// Forgotten is what forgetting a wallet did.
type Forgotten struct {
	Address kitty.Address `json:"address"`
	Removed int           `json:"removed"`
}

// ParseWallet reads the field Wallet: one of the collection's, by its address or by the name that it was added by.
func ParseWallet(reading *session.Reading, in hint.Input) (kitty.Address, error) {
	p := reading.Parser(in)
	named := p.Wallets(hint.Wallet)
	for _, w := range reading.Wallets {
		if len(named) == 1 && (w.Address == named[0].Address || w.Name != "" && w.Name == named[0].Name) {
			return w.Address, p.Err
		}
	}
	unknown := hint.NotFound.Errorf("%q is not one of the collection's wallets", in[hint.Wallet])
	return kitty.Address{}, cmp.Or(p.Err, hint.Withf(unknown, "%s", hint.ListWallets))
}

// Forget drops a wallet.
func Forget(ctx context.Context, s *session.Session, wallet kitty.Address) (Forgotten, error) {
	changes, err := s.Collection.Forget(ctx, wallet, s.Now())
	return Forgotten{wallet, changes.Removed}, err
}
