// This file keeps the news that is still worth showing, for a front end that shows it for longer than a moment.

package follow

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"cattery/collection"
	"cattery/kitty"
)

// An event stays among the headlines for eventLife, and then the history alone has it.
const eventLife, mostHeadlines = 24 * time.Hour, 100

// updateHeadlines adds the news of a sync to the headlines, and drops what is no longer true.
func (w *watcher) updateHeadlines(now moment, news []News) {
	newestFirst := slices.Concat(news, w.headlines)
	slices.Reverse(newestFirst[:len(news)])
	told := map[string]bool{}
	kept := slices.DeleteFunc(newestFirst, func(n News) bool {
		repeated := told[n.Message]
		told[n.Message] = true
		return repeated || !w.stillHolds(now, n)
	})
	slices.SortStableFunc(kept, func(a, b News) int { return cmp.Compare(a.rank(), b.rank()) })
	w.headlines = kept[:min(len(kept), mostHeadlines)]
}

func (w *watcher) stillHolds(now moment, n News) bool {
	record := func() *kitty.Kitty {
		k, _ := now.Collection.Kitty(*n.Kitty) // Of one that cannot be read, nothing is known to hold.
		return &k
	}
	switch n.Kind {
	case NewsReady:
		return w.told.kitties[*n.Kitty].milestone == rested && record().Auction == nil
	case NewsKittenKnown, NewsOverdue:
		is := w.told.kitties[*n.Kitty]
		return (is.milestone == kittenKnown || is.milestone == overdue) && is.endsAt <= n.Block.Value+1
	case collection.EventNewGene, collection.EventNewMutation, collection.EventNewRecipe:
		if n.Kitty != nil && record().Relation != kitty.Own {
			return false
		}
	case NewsListing:
		auction := record().Auction
		return auction != nil && fmt.Sprint(auction.StartedAt) == n.standing
	case NewsChaseMove, NewsChaseReached, NewsChaseStuck:
		return w.told.chases[*n.Detail] == n.standing
	}
	return now.Now.Sub(n.At) < eventLife
}

// rank is 0 for money and births, 1 for what else calls for the breeder, and 2 for the rest.
func (n News) rank() int {
	switch n.Kind {
	case collection.EventBorn, collection.EventBought, collection.EventGone, collection.EventReturned, NewsOverdue:
		return 0
	case NewsKittenKnown, NewsListing, NewsChaseMove, NewsChaseReached, NewsChaseStuck:
		return 1
	}
	switch collection.Action(n.What()) {
	case collection.ActionSale, collection.ActionPurchase, collection.ActionHire, collection.ActionHiredOut,
		collection.ActionBirth:
		return 0
	}
	return 2
}
