// This file reads which action the user wants to take, and on what terms.

package app

import (
	"cmp"
	"regexp"
	"strconv"
	"strings"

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

// A PrepareRequest asks for the transactions of one action.
type PrepareRequest struct {
	Action  Action
	Kitty   kitty.ID      // the matron, for Breed and Birth
	Sire    kitty.ID      // for Breed
	From    kitty.Wallet  // zero to work the sender out; one that has a name is resolved first
	Auction kitty.Auction // for Sell and Offer

	assumedFee  kitty.Optional[kitty.Wei] // for when neither a node nor a sync gives the fee
	agreedValue kitty.Optional[kitty.Wei] // what the user has already been shown of a bid
}

// ParsePrepare reads the fields Action, Kitty and From; Partner for a breeding; and
// Price, To and Over for a listing.
func (a *App) ParsePrepare(in hint.Input) (PrepareRequest, error) {
	p := a.parser(in)
	p.require(in[hint.Action] != "", hint.Action, "no action is named")
	r := PrepareRequest{Action: choice(p, hint.Action, "prepare", Actions...), Kitty: p.id(hint.Kitty)}
	if r.Action == Breed {
		r.Sire = p.id(hint.Partner)
	}
	from := p.wallets(hint.From)
	p.require(len(from) <= 1, hint.From, "%s takes one wallet", hint.From)
	if len(from) > 0 {
		r.From = from[0]
	}
	if r.Action.Lists() {
		r.Auction = p.auction(r.Action)
	}
	for _, f := range []hint.Field{hint.To, hint.Over} {
		p.require(r.Action.Lists() || in[f] == "", f, "%s is only for sell and offer", f)
	}
	return r, p.err
}

func (p *parser) auction(action Action) kitty.Auction {
	start, end := p.amount(hint.Price, "the price", "eth"), p.amount(hint.To, "the last price", "eth")
	p.require(start.Known, hint.Price, "give the price in ETH, such as 0.05")
	const tooHigh = "the auction takes no price that high"
	p.require(start.Value.Big().BitLen() <= 128, hint.Price, tooHigh)
	p.require(end.Value.Big().BitLen() <= 128, hint.To, tooHigh)
	auction := kitty.Auction{
		Kind: kitty.Sale, StartPrice: start.Value, EndPrice: cmp.Or(end, start).Value, Duration: p.seconds(hint.Over, "1d"),
	}
	p.require(auction.Duration >= 60, hint.Over, "%s must be at least a minute, as the auction demands", hint.Over)
	if action == Offer {
		auction.Kind = kitty.Siring
	}
	return auction
}

var (
	timePart = regexp.MustCompile(
		`(\d{1,9}(?:\.\d+)?) *(weeks?|w|days?|d|hours?|hrs?|h|minutes?|mins?|m|seconds?|secs?|s) *`)
	secondsByUnit = map[byte]float64{'w': 7 * 86400, 'd': 86400, 'h': 3600, 'm': 60, 's': 1}
)

// seconds reads a length of time such as "90m", "1d12h" or "2 days".
func (p *parser) seconds(f hint.Field, otherwise string) uint64 {
	text := cmp.Or(strings.ToLower(strings.TrimSpace(p.in[f])), otherwise)
	p.require(len(text) <= 40 && timePart.ReplaceAllString(text, "") == "", f,
		"%s must be a time such as 90m, 12h or 2d, not %.40q", f, p.in[f])
	var total float64
	for _, part := range timePart.FindAllStringSubmatch(text, -1) {
		count, _ := strconv.ParseFloat(part[1], 64)
		total += count * secondsByUnit[part[2][0]]
	}
	return uint64(total + 0.5)
}
