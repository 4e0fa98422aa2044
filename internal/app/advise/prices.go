// This file settles what a breeding costs, from the user's figures and the last sync's.

package advise

import (
	"cmp"

	"cattery/internal/app/session"
	"cattery/internal/breeding"
	"cattery/internal/hint"
	"cattery/kitty"
)

// Pricing is what the user says that breeding costs.
type Pricing struct {
	Fee      kitty.Optional[kitty.Wei] // unknown for the one that the last sync read
	GasPrice kitty.Optional[kitty.Wei] // unknown to leave gas out
}

func parsePricing(p *session.Parser) Pricing {
	return Pricing{p.Amount(hint.Fee, "the fee", "eth"), p.Amount(hint.GasPrice, "the gas price", "gwei")}
}

// prices joins what the user said with what the last sync read.
func (p Pricing) prices(reading *session.Reading, notes *hint.Notes) breeding.Prices {
	game := reading.LastSync.Value.Game
	if game.Paused {
		notes.AddOn(hint.OnTarget, "the game was paused at the last sync, so no kitty can breed")
	}
	charged := kitty.Optional[kitty.Wei]{Value: game.Fee, Known: reading.LastSync.Known}
	return breeding.Prices{
		Fee: cmp.Or(p.Fee, charged), GasPrice: p.GasPrice, SecondsPerBlock: game.SecondsPerBlock, Now: reading.ChainNow,
	}
}
