// This file finds out why a payment reverted. The game's contracts give no reason, so the rules that prepare a call are
// applied again, to the state at the end of its block.

package prepare

import (
	"context"
	"fmt"

	"cattery/chain"
	"cattery/collection"
	"cattery/internal/app/session"
	"cattery/internal/display"
	"cattery/kitty"
)

// actionOf gives the action that each function of the game is called for.
var actionOf = map[string]Action{
	"approveSiring": Breed, "breedWithAuto": Breed, "bidOnSiringAuction": Breed, "bid": Buy, "giveBirth": Birth,
	"createSaleAuction": Sell, "createSiringAuction": Offer, "cancelAuction": Cancel, "transfer": Transfer,
}

// whyReverted returns the reason as a clause, or "" if the node does not show one.
func whyReverted(ctx context.Context, reading *session.Reading, node *chain.Client, p Payment, outcome chain.Outcome) string {
	state, err := node.StateAt(ctx, outcome.Block, p.Kitties())
	if err != nil {
		return ""
	}
	found, err := reading.Find(ctx, session.OnRecord, p.Kitties()...)
	if err != nil {
		return ""
	}
	all := draft{reading: reading, stored: found.Stored}.with(state)
	for i, call := range p.Calls {
		d := *all
		d.request = Request{Action: actionOf[call.Function], Kitty: call.Kitty, Sire: call.Sire}
		if d.request.Action == Offer {
			d.request.Auction.Kind = kitty.Siring
		}
		if call.Function != "approveSiring" { // A breeding is from the matron's holder, and its approval is not.
			d.request.From.Address = call.From
		}
		if d.request.Action != Breed {
			d.Kitties = d.Kitties[i : i+1]
		}
		if d.applyRules(ctx) != nil {
			return ""
		}
		if reason := d.whyFails(ctx, p.Signer, call, outcome); reason != "" {
			return reason
		}
	}
	if outcome.UsedAllGas {
		return "it used up all the gas that it was given"
	}
	return ""
}

// whyFails gives the reason against a call for which the rules have been applied, or "".
func (d *draft) whyFails(ctx context.Context, signer kitty.Address, call collection.PaymentCall, outcome chain.Outcome) string {
	if len(d.Blockers) > 0 {
		return "by the end of that block, " + d.Blockers[0].Message.String()
	}
	s := d.steps[len(d.steps)-1]
	needed := s.call.Value
	if s.bid != nil {
		needed = needed.Minus(s.bid.most).Add(d.Price.Value)
	}
	switch sent := call.Value; {
	case s.function != call.Function && call.Function != "approveSiring":
		return fmt.Sprintf("the sire %s had gone to auction or left it", call.Sire)
	case len(d.steps) > 1 && call.Function != "approveSiring":
		return fmt.Sprintf("the approval for %s had lapsed", call.Sire)
	case sent.Known && s.function == call.Function && sent.Value.Compare(needed) < 0:
		return fmt.Sprintf("by then it needed %s, and it sent %s", display.Price(needed), display.ExactEther(sent.Value))
	case s.bid != nil && outcome.LackedList:
		t := newTransaction(signer, s)
		if list, err := d.state.Try(ctx, t.call(), s.bid.seller); err == nil && len(list) > 0 {
			return "your wallet dropped the access list that it needs, so send it with the cast line"
		}
	}
	return ""
}
