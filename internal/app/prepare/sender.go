// This file works out which of the user's wallets sends a call, and which key signs for a Dapper wallet.

package prepare

import (
	"context"
	"errors"

	"cattery/chain"
	"cattery/internal/hint"
	"cattery/kitty"
)

// isYours reports whether a kitty's holder or seller is the user: one of the
// collection's wallets, the wallet named in the request, or the holder of a kitty
// that was imported as the user's.
func (d *draft) isYours(k *kitty.Kitty) bool {
	stored := d.stored[k.ID]
	imported := stored != nil && stored.Relation == kitty.Own &&
		(stored.Owner == k.Owner || stored.Owner.IsZero() && len(d.reading.Wallets) == 0)
	if imported || k.Owner.IsZero() {
		return imported
	}
	return k.Owner == d.request.From.Address || d.reading.IsWallet(k.Owner)
}

// requireHolder returns the sender of a call that only a kitty's holder or seller
// can make, and blocks the action if that is not the user. The sender is zero if
// only a file told of the kitty.
func (d *draft) requireHolder(k *kitty.Kitty) kitty.Address {
	switch from := d.request.From.Address; {
	case k.Owner.IsZero() && !from.IsZero():
		return from
	case !from.IsZero() && from != k.Owner && d.isYours(k):
		d.block(blockedNotYours, k.ID, "%s belongs to your wallet %s, not to %s", k.ID, k.Owner, from)
	case d.isYours(k):
	case k.Owner.IsZero():
		d.block(blockedNotYours, k.ID, "%s is not yours", k.ID)
	case from.IsZero() && len(d.reading.Wallets) == 0:
		d.Notes.Add("no wallet is known yet, so the holder of %s is taken to be you", k.ID)
	default:
		d.block(blockedNotYours, k.ID, "%s is not yours: it belongs to %s", k.ID, k.Owner)
	}
	return k.Owner
}

// chosenWallet returns the sender of a call that anybody can make.
func (d *draft) chosenWallet() (kitty.Address, error) {
	switch {
	case !d.request.From.Address.IsZero():
		return d.request.From.Address, nil
	case len(d.reading.Wallets) == 1:
		return d.reading.Wallets[0].Address, nil
	case len(d.reading.Wallets) == 0:
		return kitty.Address{}, hint.From.Blame(hint.Errorf("no wallet is known yet: name one with %s", hint.From))
	}
	err := hint.Errorf("you have %d wallets: name the one that sends with %s", len(d.reading.Wallets), hint.From)
	return kitty.Address{}, hint.From.Blame(hint.Withf(err, "%s", hint.ListWallets))
}

// signerFor returns who signs a wallet's calls: the wallet itself, or for a Dapper wallet a key that can act alone. If
// there is none, it blocks the action and reports false. Without a node, a wallet is Dapper's if a signer is named.
func (d *draft) signerFor(ctx context.Context, wallet kitty.Address) (_ kitty.Address, found bool, err error) {
	named := d.request.Signer.Address
	if d.state == nil && !named.IsZero() && !wallet.IsZero() {
		return named, true, nil
	}
	if account, err := d.account(ctx, wallet); err != nil || !account.IsContract {
		return wallet, true, err
	}
	candidates := d.reading.Wallets
	if !named.IsZero() || len(candidates) == 0 {
		candidates = []kitty.Wallet{{Address: named}}
	}
	var best kitty.Address
	var richest kitty.Wei
	why := "none of your wallets is a key of it"
	if !named.IsZero() {
		why = named.String() + " is no key of it"
	}
	for _, key := range candidates {
		switch cosigner, err := d.state.Cosigner(ctx, wallet, key.Address); {
		case errors.Is(err, chain.ErrNotDapper):
			d.block(blockedContractWallet, 0, "%s is a contract, and no Dapper wallet, so it cannot send this call as it is: "+
				"use that wallet's own app", wallet)
			return best, false, nil
		case err != nil:
			return best, false, err
		case cosigner.IsZero():
		case cosigner != key.Address:
			why = "its key " + key.Address.String() + " needs a cosigner, whose signature cattery cannot get"
		default:
			// The key pays the gas, so of several the one with the most ether is taken.
			account, err := d.account(ctx, key.Address)
			if err != nil {
				return best, false, err
			}
			if !account.IsContract && (best.IsZero() || account.Balance.Compare(richest) > 0) {
				best, richest = key.Address, account.Balance
			}
		}
	}
	if best.IsZero() {
		d.block(blockedContractWallet, 0, "%s is a Dapper wallet, and %s. Authorise an ordinary account as a key that acts "+
			"alone, with Dapper's support app (github.com/dapperlabs/dlw-support-app). Then add that account to your wallets, "+
			"or name it with %s", wallet, why, hint.Signer)
	}
	return best, !best.IsZero(), nil
}

// who names a sender at the start of a sentence.
func who(sender kitty.Address) string {
	if sender.IsZero() {
		return "The holder"
	}
	return sender.String()
}
