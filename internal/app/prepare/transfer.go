// This file has the game's rules for moving a kitty, and checks who is to get it.

package prepare

import (
	"context"

	"cattery/chain"
	"cattery/kitty"
)

func (d *draft) transfer(k *kitty.Kitty) {
	if !d.requireUnlisted(k, "be moved") {
		return
	}
	from, to := d.requireHolder(k), d.request.Recipient.Address
	if from == to && !to.IsZero() {
		d.block(blockedBadRecipient, k.ID, "%s holds %s already", to, k.ID)
	}
	d.steps = append(d.steps, step{function: "transfer", call: chain.Transfer(from, to, k.ID), kitty: k})
}

// guardRecipient keeps kitties from where they would be refused or lost. Nothing lifts what the game refuses, or a
// failed checksum.
func (d *draft) guardRecipient(ctx context.Context) error {
	switch to := d.request.Recipient.Address; {
	case d.request.mistyped != nil:
		d.block(blockedBadRecipient, 0, "the %v: copy it again", d.request.mistyped)
	case to.IsZero():
		d.block(blockedBadRecipient, 0, "the zero address is no wallet, and the game refuses it")
	case to == chain.KittyCore():
		d.block(blockedBadRecipient, 0, "%s is KittyCore itself, and the game refuses it", to)
	case to == d.auctions[kitty.Sale].Address || to == d.auctions[kitty.Siring].Address:
		d.block(blockedBadRecipient, 0, "%s is one of the game's auctions, and the game refuses it: sell or offer the kitty", to)
	case d.reading.IsWallet(to):
	case d.state == nil:
		d.guard(blockedBadRecipient, 0, "%s is none of your wallets, and only a node can tell whether it is a contract "+
			"that would never give a kitty back", to)
	default:
		account, err := d.account(ctx, to)
		if account.IsContract {
			d.guard(blockedBadRecipient, 0, "%s is a contract and none of your wallets, so it may never give a kitty back", to)
		}
		return err
	}
	return nil
}
