// This file builds the unsigned transactions that breed a pair.

package app

import (
	"encoding/hex"
	"time"

	"cattery"
	"cattery/chain"
	"cattery/internal/display"
	"cattery/internal/nullable"
)

// A Call is an unsigned transaction, for the user to paste into a wallet.
type Call struct {
	Function string                        `json:"function"`
	From     *cattery.Address              `json:"from"`
	To       cattery.Address               `json:"to"`
	Data     string                        `json:"data"`
	Value    cattery.Optional[cattery.Wei] `json:"value_wei"` // unknown without the fee
}

func newCall(function string, c chain.Call, valueKnown bool) Call {
	value := cattery.Optional[cattery.Wei]{Value: c.Value, Known: valueKnown}
	return Call{function, nullable.Of(c.From), c.To, "0x" + hex.EncodeToString(c.Data), value}
}

// calls gives the transactions that breed a pair, in order, or none if
// something else must happen first.
func calls(matron, sire *cattery.Kitty, fee cattery.Optional[cattery.Wei], now time.Time, notes *Notes) []Call {
	hired := sire.Relation != cattery.Own && sire.Auction != nil && sire.Auction.Kind == cattery.Siring
	blocked := false
	for _, k := range []*cattery.Kitty{matron, sire} {
		switch {
		case k == sire && hired:
		case k.Auction != nil && k.Relation == cattery.Own:
			notes.add("%s is at auction, and cannot breed until you cancel that", k.ID)
			blocked = true
		case k.Auction != nil && k.Auction.Kind == cattery.Sale:
			notes.add("%s is for sale at %s, and cannot breed until it is bought",
				k.ID, display.Ether(k.Auction.PriceAt(now)))
			blocked = true
		case k.Auction != nil:
			notes.add("%s is at siring auction, so it cannot be the matron", k.ID)
			blocked = true
		case k.Relation == cattery.Gone:
			notes.add("%s has left your wallets, and who holds it now is not known", k.ID)
			blocked = true
		case k.Wait() > 0:
			notes.add("%s is %s: the call fails until it is ready", k.ID, display.State(k))
		}
	}
	if blocked {
		return []Call{}
	}
	if matron.Relation != cattery.Own {
		notes.add("%s is not yours, and the kitten goes to whoever holds the matron", matron.ID)
	}
	if hired {
		if sire.Auction.EndPrice.Compare(sire.Auction.PriceAt(now)) > 0 {
			notes.add("the price of %s is rising, so the value will be too low by the time the call is mined", sire.ID)
		}
		bid := chain.BidOnSiringAuction(matron.Owner, matron.ID, sire.ID, sire.Auction.PriceAt(now).Add(fee.Value))
		return []Call{newCall("bidOnSiringAuction", bid, fee.Known)}
	}
	var all []Call
	if matron.Owner != sire.Owner && !matron.Owner.IsZero() && !sire.Owner.IsZero() {
		all = append(all, newCall("approveSiring", chain.ApproveSiring(sire.Owner, matron.Owner, sire.ID), true))
	} else if matron.Owner != sire.Owner || sire.Relation != matron.Relation {
		notes.add("if another address holds %s, it must call approveSiring first", sire.ID)
	}
	return append(all,
		newCall("breedWithAuto", chain.BreedWithAuto(matron.Owner, matron.ID, sire.ID, fee.Value), fee.Known))
}
