// This file records the user's own word for a kitty's price.

package ledger

import (
	"cmp"
	"context"
	"strings"
	"time"

	"cattery/collection"
	"cattery/internal/app/session"
	"cattery/internal/hint"
	"cattery/internal/typed"
	"cattery/kitty"
)

// gameBegan is the day of the first kitty's birth.
var gameBegan = time.Date(2017, 11, 23, 0, 0, 0, 0, time.UTC)

// A DealRequest gives, corrects or takes back one price of a kitty.
type DealRequest struct {
	Kitty kitty.ID
	Side  kitty.Side
	Deal  *kitty.Deal // nil takes it back; one with no date keeps the date on record
}

// ParseDeal reads the fields Kitty, On, and either Paid or Received. A price is an amount, "gift" or "unknown".
func ParseDeal(reading *session.Reading, in hint.Input) (DealRequest, error) {
	p := reading.Parser(in)
	p.Require(in[hint.Kitty] != "", hint.Kitty, "name the kitty whose price it is")
	r, field := DealRequest{Kitty: p.ID(hint.Kitty), Deal: &kitty.Deal{}}, hint.Paid
	p.Require((in[hint.Paid] == "") != (in[hint.Received] == ""), field, "give one price: %s or %s", hint.Paid, hint.Received)
	if in[hint.Received] != "" {
		r.Side, field = kitty.Received, hint.Received
	}
	if on := p.Date(hint.On); !on.IsZero() {
		period, _ := typed.ParsePeriod(in[hint.On])
		p.Require(period.End.Sub(on) <= 24*time.Hour, hint.On, "%s must be a day, such as 2017-12-05, or be left out", hint.On)
		p.Require(!on.Before(gameBegan), hint.On, "%s is before the game began, on 2017-11-23", hint.On)
		r.Deal.At = on.Unix()
	}
	switch strings.ToLower(strings.TrimSpace(in[field])) {
	case "unknown":
		r.Deal = nil
	case "gift":
	default:
		r.Deal.Price = p.Amount(field, "the price", "eth").Value
	}
	return r, p.Err
}

// RecordDeal stores a price with its kitty, which it returns. A kitty that came and went unseen by any sync is not on
// record, and is first read from the node.
func RecordDeal(ctx context.Context, s *session.Session, r DealRequest) (kitty.ID, error) {
	err := s.Read(ctx, func(reading *session.Reading) error {
		found, err := reading.Find(ctx, session.OnRecord, r.Kitty)
		if err == nil && found.Stored[r.Kitty] == nil {
			found, err = reading.Find(ctx, session.Afresh, r.Kitty)
		}
		return cmp.Or(err, found.Missing())
	})
	if err != nil {
		return 0, err
	}
	return r.Kitty, s.Collection.Revise(ctx, r.Kitty, func(k kitty.Kitty) (edit collection.Edit, _ error) {
		if old := k.Deal(r.Side); old != nil && r.Deal != nil {
			r.Deal = &kitty.Deal{Price: r.Deal.Price, At: cmp.Or(r.Deal.At, old.At)}
		}
		edit.Deals[r.Side] = kitty.Known(r.Deal)
		return edit, nil
	})
}
