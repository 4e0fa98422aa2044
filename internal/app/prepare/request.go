// This file reads which action the user wants to take, and on what terms.

package prepare

import (
	"cmp"
	"strings"
	"time"

	"cattery/genetics"
	"cattery/internal/app/chase"
	"cattery/internal/app/session"
	"cattery/internal/hint"
	"cattery/kitty"
)

// An Action is something that a user can do in the game.
type Action string

// The actions.
const (
	Breed    Action = "breed" // hires a sire who is at auction
	Buy      Action = "buy"
	Sell     Action = "sell"
	Offer    Action = "offer" // as a sire
	Cancel   Action = "cancel"
	Transfer Action = "transfer"
	Birth    Action = "birth"
)

// Actions lists every action.
var Actions = []Action{Breed, Buy, Sell, Offer, Cancel, Transfer, Birth}

// Lists reports whether the action puts a kitty up for auction, and so needs a price.
func (action Action) Lists() bool { return action == Sell || action == Offer }

// TakesMany reports whether the action can be taken for each kitty that a filter finds.
func (action Action) TakesMany() bool {
	return action.Lists() || action == Cancel || action == Transfer
}

// Everything stands for a filter that every kitty passes.
const Everything = "all"

// A Request asks for the transactions of one action. A wallet in it that has a name is resolved first.
type Request struct {
	Action Action
	Kitty  kitty.ID        // the matron, for Breed and Birth
	Sire   kitty.ID        // for Breed
	Each   *session.Filter // in place of Kitty

	From, Signer kitty.Wallet // zero to work them out
	Recipient    kitty.Wallet // for Transfer

	Auction    kitty.Auction   // for Sell and Offer
	AtEstimate bool            // Auction has no prices: each kitty asks its estimate
	Margin     time.Duration   // for which a bid stays enough; 0 for the default
	Target     genetics.Target // that a breeding is for, if the user has said
	Anyway     bool            // lifts the guards

	mistyped   error                     // the recipient fails its checksum
	assumedFee kitty.Optional[kitty.Wei] // for when neither a node nor a sync gives the fee
	chase      *chase.Limits             // of the chase whose move this is; nil to look that up
	committed  kitty.Wei                 // what that chase's earlier moves on the board will cost

	agreedKitties []kitty.ID                // those that the user was shown, in place of what Each finds now
	agreedValue   kitty.Optional[kitty.Wei] // what the user was shown of a bid
}

// Parse reads the fields Action, Kitty or Each, From, Signer and Anyway; Partner and Target for a breeding; Margin for
// a bid; Price, To and Over for a listing; and Recipient for a transfer.
func Parse(reading *session.Reading, in hint.Input) (Request, error) {
	p := reading.Parser(in)
	p.Require(in[hint.Action] != "", hint.Action, "no action is named")
	r := Request{Action: session.Choice(p, hint.Action, "prepare", Actions...), Anyway: p.On(hint.Anyway)}
	if text, many := in[hint.Each]; many {
		p.Require(r.Action.TakesMany(), hint.Each, "%s is only for sell, offer, cancel and transfer", hint.Each)
		p.Require(in[hint.Kitty] == "", hint.Each, "give a kitty or %s, not both", hint.Each)
		if r.Each = new(session.Filter); !strings.EqualFold(strings.TrimSpace(text), Everything) {
			*r.Each = p.Filter(hint.Each)
		}
	} else {
		r.Kitty = p.ID(hint.Kitty)
	}
	r.From, r.Signer = oneWallet(p, hint.From), oneWallet(p, hint.Signer)
	switch r.Action {
	case Breed:
		r.Sire = p.ID(hint.Partner)
	case Sell, Offer:
		r.parseAuction(p)
	case Transfer:
		r.parseRecipient(p, in[hint.Recipient])
	}
	for _, f := range []hint.Field{hint.To, hint.Over} {
		p.Require(r.Action.Lists() || in[f] == "", f, "%s is only for sell and offer", f)
	}
	if margin := p.Duration(hint.Margin); margin.Known {
		r.Margin = margin.Value
		p.Require(r.Action == Breed || r.Action == Buy, hint.Margin, "%s is only for breed and buy", hint.Margin)
		p.Require(r.Margin >= 30*time.Second && r.Margin <= 24*time.Hour, hint.Margin,
			"%s must be from 30 seconds to a day", hint.Margin)
	}
	if in[hint.Target] != "" {
		var err error
		r.Target, err = reading.Catalog.ParseTarget(in[hint.Target])
		p.Check(hint.Target, err)
	}
	return r, p.Err
}

func oneWallet(p *session.Parser, f hint.Field) kitty.Wallet {
	wallets := p.Wallets(f)
	p.Require(len(wallets) <= 1, f, "give one wallet, not %d", len(wallets))
	return append(wallets, kitty.Wallet{})[0]
}

// parseRecipient lets through the zero address and a failed checksum, so that they are blocked as any bad recipient is.
func (r *Request) parseRecipient(p *session.Parser, text string) {
	p.Require(strings.TrimSpace(text) != "", hint.Recipient, "give the address or the ENS name that gets the kitty")
	if address, err := kitty.ParseAddress(strings.ToLower(text)); err == nil {
		r.Recipient.Address = address
		_, r.mistyped = kitty.ParseAddress(text)
	} else {
		r.Recipient = oneWallet(p, hint.Recipient)
	}
}

func (r *Request) parseAuction(p *session.Parser) {
	start, end := p.Amount(hint.Price, "the price", "eth"), p.Amount(hint.To, "the last price", "eth")
	r.AtEstimate = r.Action == Sell && !start.Known && !end.Known
	p.Require(start.Known || r.AtEstimate, hint.Price, "give the price in ETH")
	const tooHigh = "the auction takes no price that high"
	p.Require(start.Value.Big().BitLen() <= 128, hint.Price, tooHigh)
	p.Require(end.Value.Big().BitLen() <= 128, hint.To, tooHigh)
	over := cmp.Or(p.Duration(hint.Over), kitty.Known(24*time.Hour)).Value.Round(time.Second)
	r.Auction = kitty.Auction{
		Kind: kitty.Sale, StartPrice: start.Value, EndPrice: cmp.Or(end, start).Value, Duration: uint64(over.Seconds()),
	}
	p.Require(r.Auction.Duration >= 60, hint.Over, "%s must be at least a minute, as the auction demands", hint.Over)
	if r.Action == Offer {
		r.Auction.Kind = kitty.Siring
	}
}
