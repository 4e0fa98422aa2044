// This file finds the best pair for each of many targets.

package rank

import (
	"context"
	"runtime"

	"golang.org/x/sync/errgroup"

	"cattery/genetics"
	"cattery/internal/breeding"
	"cattery/kitty"
)

// Best returns the best pair for each target, where any has a chance.
func Best(ctx context.Context, own []kitty.Kitty, targets []genetics.Target) ([]kitty.Optional[breeding.Pair], error) {
	best := make([]kitty.Optional[breeding.Pair], len(targets))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, gaps := range breeding.GapsOfEach(own, targets) {
		if len(gaps) > 0 || ctx.Err() != nil {
			continue
		}
		group.Go(func() error {
			ranking, err := Rank(ctx, own, nil, Query{Target: targets[i], Top: 1})
			if len(ranking.Pairs) > 0 {
				best[i] = kitty.Known(ranking.Pairs[0])
			}
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	return best, ctx.Err()
}
