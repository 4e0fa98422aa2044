// This file says what a sync means for the chases.

package follow

import (
	"context"
	"slices"

	"cattery/collection"
	"cattery/internal/app/chase"
	"cattery/internal/app/session"
	"cattery/kitty"
)

// tellChases says what a sync means for the chases: a verdict on each kitten born since the sync before it, and any
// change in the advice. The sync is stored by now, so a failure here is only a note.
func tellChases(ctx context.Context, s *session.Session, before kitty.Optional[collection.SyncInfo], synced *Synced) {
	board, err := session.Get(ctx, s, func(reading *session.Reading) (chase.Board, error) { return chase.Follow(ctx, reading) })
	if err != nil {
		synced.Notes.Add("the chases could not be brought up to date: %v", err)
	}
	news := &synced.Chases
	for _, c := range board.Chases {
		judged := false
		for _, v := range slices.Backward(c.Kittens) {
			switch {
			case before.Known && v.ID <= before.Value.Game.Supply:
			case !c.Outdated:
				news.Add("Chase %s: kitten %s %s: %s", c.Name, v.ID, v.Holds(), v.Worth())
				judged = true
			case len(v.Has)+len(v.Near) > 0: // It was bred for something else, and the board will say whether to keep it.
				news.Add("Chase %s: kitten %s %s", c.Name, v.ID, v.Holds())
			}
		}
		if c.Changed || judged {
			news.Add("Chase %s: %s", c.Name, c.Headline)
		}
	}
}
