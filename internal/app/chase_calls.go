// This file gives the moves on the board their calls, through the code that prepares any action.

package app

import (
	"context"
	"slices"

	"cattery/collection"
	"cattery/internal/hint"
	"cattery/kitty"
)

// TryMoves prepares the first action of each move: a purchase if it needs one, and otherwise the breeding. It does
// nothing for a collection that was never synced, or with the network off. If the node fails, the board stands
// without calls, and a note says so.
func (a *App) TryMoves(ctx context.Context, board *Board) error {
	last, err := read(ctx, a, (*collection.View).LastSync)
	if err != nil || !last.Known || a.WhyNoChain() != nil {
		return err
	}
	for _, c := range board.Chases {
		for i := range c.Now {
			if err := a.tryMove(ctx, &c.Now[i], &board.Notes); err != nil {
				board.Notes.add("not every move has its call, since one could not be tried: %v", err)
				return ctx.Err()
			}
		}
	}
	return nil
}

func (a *App) tryMove(ctx context.Context, m *ChaseMove, notes *Notes) error {
	ctx, cancel := context.WithTimeout(ctx, freshPatience)
	defer cancel()
	r, err := a.ParsePrepare(m.Actions()[0].Input)
	if err != nil {
		return err
	}
	// A kitty is bought into its mate's wallet, so that their breeding needs no approval.
	for _, k := range []*kitty.Kitty{m.MatronKitty, m.SireKitty} {
		if r.Action == Buy && k.Relation == kitty.Own {
			r.From.Address = k.Owner
		}
	}
	p, err := a.prepare(ctx, r)
	if err != nil {
		return err
	}
	m.Calls, m.Blockers, m.Summary = p.Calls, p.Blockers, p.Summary
	if len(p.Blockers) > 0 {
		p.Notes.add("a move is blocked, so the board may be out of date; %s", hint.Remedy{Label: "sync again", Command: "sync"})
	}
	for _, note := range p.Notes {
		if !slices.ContainsFunc(*notes, func(told hint.Text) bool { return told.String() == note.String() }) {
			*notes = append(*notes, note)
		}
	}
	return nil
}
