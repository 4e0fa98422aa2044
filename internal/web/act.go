// This file makes the buttons that a view shows where it advises an action.

package web

import (
	"cmp"
	"net/url"

	"cattery/internal/app/prepare"
	"cattery/kitty"
)

// act returns a button, for the template "act", that leads to the summary of an
// action on a kitty, or on a matron and a sire.
func act(label string, action string, kitties ...kitty.ID) anchor {
	fields := []string{"action", action, "a", digits(kitties[0])}
	if len(kitties) > 1 {
		fields = append(fields, "b", digits(kitties[1]))
	}
	return anchor{Text: label, URL: link("/prepare", fields...)}
}

// PairActions returns the buttons for a pair: to buy each parent that is for sale,
// or else to breed them. A bare genome has none.
func (p *page) PairActions(matron, sire *kitty.Kitty) (buttons []anchor) {
	if matron.ID == 0 || sire.ID == 0 {
		return nil
	}
	for _, k := range []*kitty.Kitty{matron, sire} {
		if k.Relation != kitty.Own && k.State() == kitty.StateForSale {
			buy := act("Buy "+k.ID.String(), "buy", k.ID)
			if len(p.facts.Wallets) > 1 {
				buy.URL += "&from=" + p.facts.BuyerFor(matron, sire).String()
			}
			buttons = append(buttons, buy)
		} else if k.Relation == kitty.Own && k.Auction != nil {
			buttons = append(buttons, act("Cancel the auction of "+k.ID.String(), "cancel", k.ID))
		}
	}
	switch {
	case buttons != nil:
	case sire.State() == kitty.StateForSire:
		buttons = []anchor{act("Hire and breed", "breed", matron.ID, sire.ID)}
	default:
		buttons = []anchor{act("Breed", "breed", matron.ID, sire.ID)}
	}
	if target := p.target(); target != "" {
		for i := range buttons {
			buttons[i].URL += "&target=" + url.QueryEscape(target) // so that a closed recipe is guarded against
		}
	}
	return buttons
}

// Actions returns the buttons for what can be done with one kitty by itself.
func (c card) Actions() []anchor {
	own, status := c.Relation == kitty.Own, c.Status.Value
	move := act("Move or give", "transfer", c.ID)
	switch state := c.State(); {
	case own && c.Auction != nil:
		return []anchor{act("Cancel the auction", "cancel", c.ID)}
	case state == kitty.StateForSale:
		return []anchor{act("Buy", "buy", c.ID)}
	case state == kitty.StatePregnant && status.NextActionAt <= status.Block:
		if own {
			return []anchor{act("Give birth", "birth", c.ID), move}
		}
		return []anchor{act("Give birth", "birth", c.ID)}
	case own && state == kitty.StatePregnant:
		return []anchor{move}
	case own:
		return []anchor{act("Sell", "sell", c.ID), act("Offer as a sire", "offer", c.ID), move}
	}
	return nil
}

// actOnEach returns a link that leads to the summary of an action on each of the user's kitties that passes a filter.
func actOnEach(label, action, filter string) anchor {
	return anchor{Text: label, URL: link("/prepare", "action", action, "each", cmp.Or(filter, prepare.Everything))}
}
