// This file is the view /forget, which asks before a wallet is forgotten.

package web

import (
	"strings"

	"cattery/internal/app/browse"
	"cattery/internal/app/session"
	"cattery/internal/hint"
)

type forgetView struct {
	page
	Wallet *browse.Wallet
}

func (v *forgetView) load(reading *session.Reading) error {
	wallets, err := browse.ListWallets(reading)
	if err != nil {
		return err
	}
	for _, w := range wallets.All {
		if strings.EqualFold(w.Address.String(), v.Get("wallet")) {
			v.Wallet = &w
			return nil
		}
	}
	return hint.NotFound.Errorf("that is not one of the collection's wallets, so it may have been forgotten already")
}
