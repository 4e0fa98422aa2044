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

// tellChases says what a sync means for the chases: a verdict on each kitten
// born since the sync before it, and any change in the advice. The sync is
// stored by now, so a failure here is only a note.
func tellChases(ctx context.Context, s *session.Session, before kitty.Optional[collection.SyncInfo], synced *Synced) {
	board, err := drawBoard(ctx, s)
	if err != nil {
		synced.Notes.Add("the chases could not be brought up to date: %v", err)
	}
	news := &synced.Chases
	for _, c := range board.Chases {
		told := len(*news)
		for _, v := range slices.Backward(c.Kittens) {
			if !before.Known || v.ID > before.Value.Game.Supply {
				news.Add("Chase %s: kitten %s %s: %s", c.Name, v.ID, v.Holds(), v.Worth())
			}
		}
		if c.Changed || len(*news) > told {
			news.Add("Chase %s: %s", c.Name, c.Headline)
		}
	}
}

func drawBoard(ctx context.Context, s *session.Session) (chase.Board, error) {
	return session.Get(ctx, s, func(reading *session.Reading) (chase.Board, error) { return chase.Draw(ctx, reading, "") })
}
