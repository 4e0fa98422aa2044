// This file is the view /forget, which asks before a wallet is forgotten.

package web

import (
	"fmt"
	"strings"

	"cattery/internal/app"
)

type forgetView struct {
	page
	Wallet *app.Wallet
}

func (v *forgetView) load() error {
	overview, err := v.app.Overview(v.ctx)
	if err != nil {
		return err
	}
	for _, w := range overview.Wallets {
		if strings.EqualFold(w.Address.String(), v.Get("wallet")) {
			v.Wallet = &w
			return nil
		}
	}
	return fmt.Errorf("that is %w, so it may have been forgotten already", app.ErrNoWallet)
}
