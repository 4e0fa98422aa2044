// This file gives the moves on the board their calls, through the code that prepares any action.

package chase

import (
	"context"

	"cattery/internal/app/prepare"
	"cattery/internal/app/session"
	"cattery/internal/hint"
	"cattery/kitty"
)

// TryMoves prepares the first action of each move: a purchase if it needs one, and otherwise the breeding. It does
// nothing for a collection that was never synced, or with the network off. If the node fails, the board stands
// without calls, and a note says so.
func TryMoves(ctx context.Context, reading *session.Reading, board *Board) error {
	if online := reading.WhyNoChain == nil; !online || !reading.LastSync.Known {
		return nil
	}
	for _, c := range board.Chases {
		for i := range c.Now {
			if err := tryMove(ctx, reading, &c.Now[i], &board.Notes); err != nil {
				board.Notes.Add("not every move has its call, since one could not be tried: %v", err)
				return ctx.Err()
			}
		}
	}
	return nil
}

func tryMove(ctx context.Context, reading *session.Reading, m *Move, notes *hint.Notes) error {
	ctx, cancel := context.WithTimeout(ctx, session.Patience)
	defer cancel()
	r, err := prepare.Parse(reading, m.Actions()[0].Input)
	if err != nil {
		return err
	}
	// A kitty is bought into its mate's wallet, so that their breeding needs no approval.
	for _, k := range []*kitty.Kitty{m.MatronKitty, m.SireKitty} {
		if r.Action == prepare.Buy && k.Relation == kitty.Own {
			r.From.Address = k.Owner
		}
	}
	p, err := prepare.Prepare(ctx, reading, r)
	if err != nil {
		return err
	}
	m.Calls, m.Blockers, m.Summary = p.Calls, p.Blockers, p.Summary
	if len(p.Blockers) > 0 {
		p.Notes.Add("a move is blocked, so the board may be out of date; %s", hint.Remedy{Label: "sync again", Command: "sync"})
	}
	notes.Merge(p.Notes)
	return nil
}
