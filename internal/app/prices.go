// This file settles what a breeding costs, from the user's figures and the last sync's.

package app

import (
	"cmp"

	"cattery/collection"
	"cattery/internal/breeding"
	"cattery/internal/hint"
	"cattery/kitty"
)

// Pricing is what the user says that breeding costs.
type Pricing struct {
	Fee      kitty.Optional[kitty.Wei] // unknown for the one that the last sync read
	GasPrice kitty.Optional[kitty.Wei] // unknown to leave gas out
}

func (p *parser) pricing() Pricing {
	return Pricing{p.amount(hint.Fee, "the fee", "eth"), p.amount(hint.GasPrice, "the gas price", "gwei")}
}

func (p *parser) maxPrice() kitty.Optional[kitty.Wei] {
	return p.amount(hint.MaxPrice, "the highest price", "eth")
}

// prices joins what the user said with what the last sync read.
func (a *App) prices(v *collection.View, p Pricing, notes *Notes) (breeding.Prices, error) {
	last, err := v.LastSync()
	game := last.Value.Game
	if game.Paused {
		notes.add("the game was paused at the last sync, so no kitty can breed")
	}
	charged := kitty.Optional[kitty.Wei]{Value: game.Fee, Known: last.Known}
	return breeding.Prices{
		Fee: cmp.Or(p.Fee, charged), GasPrice: p.GasPrice, SecondsPerBlock: game.SecondsPerBlock, Now: a.chainNow(),
	}, err
}
