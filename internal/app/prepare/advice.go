// This file gives their calls to the answers that advise a breeding: the odds of a pair, and the moves of the chases.

package prepare

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"cattery/chain"
	"cattery/internal/app/advise"
	"cattery/internal/app/chase"
	"cattery/internal/app/session"
	"cattery/internal/app/unsigned"
	"cattery/internal/display"
	"cattery/internal/hint"
	"cattery/kitty"
)

// PairOdds is [advise.PairOdds] with the calls that breed the pair. Unlike [Prepare], it still gives them for a pair that
// must rest first or is somebody else's, and says so in the notes. It never lifts a guard.
func PairOdds(ctx context.Context, reading *session.Reading, r advise.OddsRequest) (advise.Odds, error) {
	o, err := advise.PairOdds(ctx, reading, r)
	if err != nil || o.MatronID == nil || o.SireID == nil || o.Kinship != nil {
		return o, err
	}
	breeding := Request{Action: Breed, Kitty: *o.MatronID, Sire: *o.SireID, Target: r.Target.Target, assumedFee: r.Fee}
	d, err := workOut(ctx, reading, breeding, o.Live)
	if err != nil && o.Live && ctx.Err() == nil {
		o.Notes.Add("the node could not try the call: %v", err)
		d, err = workOut(ctx, reading, breeding, false)
	}
	if errors.Is(err, chain.ErrNoKitty) {
		o.Notes.Add("there is no call, because only the census tells of a parent, and it knows no owners or states")
		return o, nil
	} else if err == nil {
		o.Calls = d.callsForOdds(&o.Notes)
	}
	return o, err
}

func (d *draft) callsForOdds(notes *hint.Notes) []unsigned.Call {
	sire := d.Kitties[1]
	withheld := len(d.Calls) == 0 || hasKind(d.Blockers, blockedReverts, blockedStale)
	for _, b := range d.Blockers {
		if b.Liftable {
			withheld = true
			notes.Add("there is no call: %s", b.Message)
		} else {
			notes.Add("%s", b.Message)
		}
	}
	if d.answer().Liftable {
		notes.Add("%s", hint.Remedy{Label: "breed them anyway", Command: "prepare", Input: hint.Input{
			hint.Action: string(Breed), hint.Anyway: "1",
			hint.Kitty: fmt.Sprint(uint32(d.request.Kitty)), hint.Partner: fmt.Sprint(uint32(sire.ID)),
		}})
	}
	if sire.Auction != nil && d.isYours(sire) && !withheld {
		withheld = true
		notes.Add("%s is at auction, and cannot breed until you cancel that", sire.ID)
	}
	if withheld {
		return []unsigned.Call{}
	}
	if len(d.Blockers) > 0 {
		notes.Add("the call fails until that changes, so it is untried")
	}
	*notes = append(*notes, d.Notes...)
	if d.AtRisk.Value != (kitty.Wei{}) {
		notes.Add("the price of %s is moving, and a hire returns no change: up to %s of the value is lost",
			sire.ID, display.Price(d.AtRisk.Value))
	}
	switch given, charged := d.request.assumedFee, d.Block.Known; {
	case charged && given.Known && given != d.fee:
		notes.Add("the call pays the fee that the contract asks, not the one that you gave")
	case !charged && given.Known:
		notes.Add("the call pays the fee that you gave, which no sync has checked against the contract's")
	}
	return d.Calls
}

// ParseMove reads the first action of a chase's move: a purchase if it needs one, and otherwise the breeding. The request
// is held to that chase's limits, even in the reading that drew up the board, whose advice is not stored yet.
func ParseMove(reading *session.Reading, c chase.Chase, m chase.Move) (Request, error) {
	r, err := Parse(reading, m.Actions()[0].Input)
	r.chase = c.Limits
	return r, err
}

// TryMoves prepares the first action of each move on a board, unless it is unproven. A chase's calls can all be sent, so
// its budget must hold them together. It does nothing for a collection that was never synced, or with the network off. If
// the node fails, the board stands without calls, and a note says so.
func TryMoves(ctx context.Context, reading *session.Reading, board *chase.Board, anyway bool) error {
	if online := reading.WhyNoChain == nil; !online || !reading.LastSync.Known {
		return nil
	}
	for _, c := range board.Chases {
		var committed kitty.Wei
		for i := range c.Now {
			if c.Now[i].Unproven {
				continue
			}
			r, err := ParseMove(reading, c, c.Now[i])
			r.Anyway, r.committed = anyway, committed
			var cost kitty.Wei
			if err == nil {
				cost, err = tryMove(ctx, reading, r, &c.Now[i], &board.Notes)
			}
			if err != nil {
				board.Notes.Add("not every move has its call, since one could not be tried: %v", err)
				return ctx.Err()
			}
			committed = committed.Add(cost)
		}
	}
	return nil
}

// tryMove gives a move its calls or its blockers, and returns what the calls commit its chase to.
func tryMove(
	ctx context.Context, reading *session.Reading, r Request, m *chase.Move, notes *hint.Notes,
) (cost kitty.Wei, err error) {
	ctx, cancel := context.WithTimeout(ctx, session.Patience)
	defer cancel()
	d, err := workOut(ctx, reading, r, true)
	if err != nil {
		return cost, err
	}
	p := d.answer()
	m.Calls, m.Blockers, m.Summary = p.Calls, p.Blockers, p.Summary
	// The move's words must have the price that its call pays.
	for _, k := range d.Kitties {
		if i := slices.IndexFunc(m.Deals, func(deal advise.Deal) bool { return deal.Kitty == k.ID }); i >= 0 && k.Auction != nil {
			m.Deals[i].Price = d.priceIn(k, 0)
		}
	}
	for _, lifted := range p.Lifted {
		p.Notes.Add("a guard was lifted: %s", lifted.Message)
	}
	switch {
	case len(p.Blockers) == 0:
		cost = d.chaseCost
	case p.Liftable:
		p.Notes.Add("%s gives the call in spite of a guard", hint.Anyway)
	case !hasKind(p.Blockers, blockedStale):
		remedy := syncAgain
		if len(m.Deals) > 0 {
			remedy.Input = hint.Input{hint.Market: "1"} // Only that shows a listing to be gone.
		}
		p.Notes.Add("a move is blocked, so the board may be out of date; %s", remedy)
	}
	notes.Merge(p.Notes)
	return cost, nil
}
