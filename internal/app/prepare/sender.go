// This file works out which of the user's wallets sends a call.

package prepare

import (
	"slices"

	"cattery/internal/hint"
	"cattery/kitty"
)

// isYours reports whether a kitty's holder or seller is the user: one of the
// collection's wallets, the wallet named in the request, or the holder of a kitty
// that was imported as the user's.
func (d *draft) isYours(k *kitty.Kitty) bool {
	stored := d.stored[k.ID]
	imported := stored != nil && stored.Relation == kitty.Own &&
		(stored.Owner == k.Owner || stored.Owner.IsZero() && len(d.wallets) == 0)
	if imported || k.Owner.IsZero() {
		return imported
	}
	return k.Owner == d.request.From.Address ||
		slices.ContainsFunc(d.wallets, func(w kitty.Wallet) bool { return w.Address == k.Owner })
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
	case from.IsZero() && len(d.wallets) == 0:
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
	case len(d.wallets) == 1:
		return d.wallets[0].Address, nil
	case len(d.wallets) == 0:
		return kitty.Address{}, hint.From.Blame(hint.Errorf("no wallet is known yet: name one with %s", hint.From))
	}
	err := hint.Errorf("you have %d wallets: name the one that sends with %s", len(d.wallets), hint.From)
	return kitty.Address{}, hint.From.Blame(hint.Withf(err, "%s", hint.ListWallets))
}

// who names a sender at the start of a sentence.
func who(sender kitty.Address) string {
	if sender.IsZero() {
		return "The holder"
	}
	return sender.String()
}
