// This file finds what needs the user: an auction that is too cheap or forgotten, a birth, or a chase.

package status

import (
	"context"
	"fmt"
	"slices"
	"time"

	"cattery/internal/app/chase"
	"cattery/internal/app/session"
	"cattery/internal/app/value"
	"cattery/internal/display"
	"cattery/internal/hint"
	"cattery/kitty"
)

// A Need says why something needs the user.
type Need string

// The needs.
const (
	Underpriced Need = "underpriced" // a sale's price is, or will fall, under the range of the kitty's estimate
	Birth       Need = "birth"       // a matron is due
	Chase       Need = "chase"       // it has a move, is stuck, or is reached
	OldAuction  Need = "old-auction" // it began over a year ago
)

// byUrgency puts first what a stranger can take at any moment.
var byUrgency = []Need{Underpriced, Birth, Chase, OldAuction}

// forgottenAfter is the age at which an auction counts as old.
const forgottenAfter = 365 * 24 * time.Hour

func findNeeds(ctx context.Context, reading *session.Reading, holdings session.Holdings, ap *value.Appraiser) ([]Line, error) {
	needs := []Line{}
	for i := range holdings.Listed {
		k := &holdings.Listed[i]
		if k.Auction == nil {
			continue // only a file says that it is listed
		}
		worth, err := ap.Estimate(k)
		if err != nil {
			return nil, err
		}
		needs = append(needs, auctionNeed(k, worth, reading.ChainNow))
	}
	for i := range holdings.AtHome {
		needs = append(needs, birthNeed(reading, &holdings.AtHome[i]))
	}
	board, err := chase.Glance(ctx, reading)
	for _, c := range board.Chases {
		needs = append(needs, chaseNeed(c))
	}
	needs = slices.DeleteFunc(needs, func(l Line) bool { return l.Need == "" })
	slices.SortStableFunc(needs, func(l, m Line) int { return slices.Index(byUrgency, l.Need) - slices.Index(byUrgency, m.Need) })
	return needs, err
}

// auctionNeed, like the two functions after it, returns the zero Line if nothing is needed.
func auctionNeed(k *kitty.Kitty, worth value.Worth, now time.Time) Line {
	cancel := stepFor(k, "cancel the auction", "prepare", "cancel")
	price, began := k.Auction.PriceAt(now), time.Unix(k.Auction.StartedAt, 0).UTC()
	forSale, asking := k.Auction.Kind == kitty.Sale, display.Price(price)
	switch last := k.Auction.EndPrice; {
	case !forSale || !worth.Low.Known:
	case price.Compare(worth.Low.Value) < 0:
		return about(k, Underpriced, cancel, "is for sale at %s, far under its estimate of %s", asking, worth.About())
	case last.Compare(worth.Low.Value) < 0:
		return about(k, Underpriced, cancel, "is for sale, and falling to %s, far under its estimate of %s",
			display.Price(last), worth.About())
	}
	since := began.Format(time.DateOnly)
	switch {
	case now.Sub(began) < forgottenAfter:
		return Line{}
	case !forSale:
		return about(k, OldAuction, cancel, "has been offered as a sire since %s, at %s", since, asking)
	case worth.Estimate.Known:
		return about(k, OldAuction, cancel, "has been for sale since %s, at %s; it may fetch %s", since, asking, worth.About())
	case worth.Notable:
		return about(k, OldAuction, cancel, "is notable, and has been for sale since %s, at %s", since, asking)
	}
	return about(k, OldAuction, cancel, "has been for sale since %s, at %s", since, asking)
}

func birthNeed(reading *session.Reading, k *kitty.Kitty) Line {
	switch {
	case k.Due():
		return about(k, Birth, stepFor(k, "call the birth", "prepare", "birth"), "is due, and whoever calls the birth earns its fee")
	case k.Status.Known && k.Pregnant() && reading.LastSync.Known && reading.Now.Sub(reading.LastSync.Value.At) >= k.Wait():
		return about(k, Birth, hint.Remedy{Label: "sync", Command: "sync"}, "has fallen due since the last sync")
	}
	return Line{}
}

var seeChases = hint.Remedy{Label: "see the chases", Command: "chase"}

func chaseNeed(c chase.Chase) Line {
	line := Line{Need: Chase, Next: seeChases}
	switch {
	case c.State == chase.Reached:
		line.ID, line.Message = c.ReachedBy, fmt.Sprintf("The chase %q is reached: %s meets its target", c.Name, c.ReachedBy)
	case c.Outdated:
		line.Message = fmt.Sprintf("The chase %q may have a new move", c.Name)
	case c.State == chase.Stuck:
		line.Message = fmt.Sprintf("The chase %q is stuck", c.Name)
	case len(c.Now) == 0:
		return Line{}
	case c.Now[0].Unproven:
		line.Message = fmt.Sprintf("The chase %q has a move to weigh", c.Name)
	default:
		move := c.Now[0]
		line.ID, line.Kitty, line.Message = &move.Subject().ID, move.Subject(), fmt.Sprintf("For the chase %q, %s", c.Name, move)
		if len(c.Now) > 1 {
			line.Message += ", and " + display.Plural(len(c.Now)-1, "more pair")
		}
		if i := slices.IndexFunc(c.Now, func(m chase.Move) bool { return m.Warning != nil }); i >= 0 {
			line.Message += ". Warning: " + *c.Now[i].Warning
		}
	}
	return line
}
