// This file reads which action the user wants to take, and on what terms.

package prepare

import (
	"cmp"
	"time"

	"cattery/internal/app/session"
	"cattery/internal/hint"
	"cattery/kitty"
)

// An Action is something that a user can do in the game.
type Action string

// The actions.
const (
	Breed  Action = "breed" // hires a sire who is at auction
	Buy    Action = "buy"
	Sell   Action = "sell"
	Offer  Action = "offer" // as a sire
	Cancel Action = "cancel"
	Birth  Action = "birth"
)

// Actions lists every action.
var Actions = []Action{Breed, Buy, Sell, Offer, Cancel, Birth}

// Lists reports whether the action puts a kitty up for auction, and so needs a price.
func (action Action) Lists() bool { return action == Sell || action == Offer }

// A Request asks for the transactions of one action.
type Request struct {
	Action  Action
	Kitty   kitty.ID      // the matron, for Breed and Birth
	Sire    kitty.ID      // for Breed
	From    kitty.Wallet  // zero to work the sender out; one that has a name is resolved first
	Auction kitty.Auction // for Sell and Offer

	assumedFee  kitty.Optional[kitty.Wei] // for when neither a node nor a sync gives the fee
	agreedValue kitty.Optional[kitty.Wei] // what the user has already been shown of a bid
}

// Parse reads the fields Action, Kitty and From; Partner for a breeding; and
// Price, To and Over for a listing.
func Parse(reading *session.Reading, in hint.Input) (Request, error) {
	p := reading.Parser(in)
	p.Require(in[hint.Action] != "", hint.Action, "no action is named")
	r := Request{Action: session.Choice(p, hint.Action, "prepare", Actions...), Kitty: p.ID(hint.Kitty)}
	if r.Action == Breed {
		r.Sire = p.ID(hint.Partner)
	}
	from := p.Wallets(hint.From)
	p.Require(len(from) <= 1, hint.From, "%s takes one wallet", hint.From)
	if len(from) > 0 {
		r.From = from[0]
	}
	if r.Action.Lists() {
		r.Auction = parseAuction(p, r.Action)
	}
	for _, f := range []hint.Field{hint.To, hint.Over} {
		p.Require(r.Action.Lists() || in[f] == "", f, "%s is only for sell and offer", f)
	}
	return r, p.Err
}

func parseAuction(p *session.Parser, action Action) kitty.Auction {
	start, end := p.Amount(hint.Price, "the price", "eth"), p.Amount(hint.To, "the last price", "eth")
	p.Require(start.Known, hint.Price, "give the price in ETH, such as 0.05")
	const tooHigh = "the auction takes no price that high"
	p.Require(start.Value.Big().BitLen() <= 128, hint.Price, tooHigh)
	p.Require(end.Value.Big().BitLen() <= 128, hint.To, tooHigh)
	over := cmp.Or(p.Duration(hint.Over), kitty.Known(24*time.Hour)).Value.Round(time.Second)
	auction := kitty.Auction{
		Kind: kitty.Sale, StartPrice: start.Value, EndPrice: cmp.Or(end, start).Value, Duration: uint64(over.Seconds()),
	}
	p.Require(auction.Duration >= 60, hint.Over, "%s must be at least a minute, as the auction demands", hint.Over)
	if action == Offer {
		auction.Kind = kitty.Siring
	}
	return auction
}
