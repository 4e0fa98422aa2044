// This file reads what the chases rest on, once for all of them, and finds those that are reached.

package app

import (
	"cmp"
	"context"
	"slices"
	"time"

	"cattery/collection"
	"cattery/kitty"
)

// chaseFacts is what the collection knows, read once for all of the chases.
type chaseFacts struct {
	stock   stock // the market is in it if any chase uses it
	gone    []kitty.Kitty
	kitties kittyIndex // all of the above
	sync    kitty.Optional[collection.SyncInfo]
	books   chaseBooks

	marketBlock uint64 // of the market's last sync, or 0
}

// everOwned yields the kitties that are or were the user's.
func (f *chaseFacts) everOwned(yield func(*kitty.Kitty) bool) {
	for _, group := range [][]kitty.Kitty{f.stock.own, f.stock.listed, f.gone} {
		for i := range group {
			if !yield(&group[i]) {
				return
			}
		}
	}
}

func (f *chaseFacts) block() uint64 { return f.sync.Value.Game.Block.Number }

// after returns the time at which a wait ends that is counted from the last sync, or nil if there was none.
func (f *chaseFacts) after(wait time.Duration) *time.Time {
	if !f.sync.Known {
		return nil
	}
	return new(f.sync.Value.At.Add(wait).UTC().Truncate(time.Second))
}

func (a *App) chaseFacts(ctx context.Context) (f chaseFacts, err error) {
	var market bool
	err = a.db.View(ctx, func(v *collection.View) (err error) {
		f.books, err = a.chaseBooks(v)
		if err != nil || len(f.books.chases) == 0 {
			return err
		}
		lastMarket, err := v.LastMarketSync()
		if err != nil {
			return err
		}
		f.marketBlock = lastMarket.Value.Game.Block.Number
		market = lastMarket.Known && slices.ContainsFunc(f.books.chases, func(c *savedChase) bool { return c.request.Plan.Market })
		if f.sync, err = v.LastSync(); err != nil {
			return err
		}
		f.gone, err = v.Kitties(collection.Gone)
		return err
	})
	if err != nil || len(f.books.chases) == 0 {
		return f, err
	}
	f.stock, err = a.stock(ctx, Limits{Market: market})
	f.kitties = kittyIndex{}
	for _, group := range [][]kitty.Kitty{f.gone, f.stock.market, f.stock.own, f.stock.listed} {
		for i := range group {
			f.kitties[group[i].ID] = &group[i]
		}
	}
	for _, c := range f.books.chases {
		err = cmp.Or(err, a.findDiscoverers(ctx, c, &f))
		c.findWinner(&f)
	}
	f.tally()
	return f, err
}

// A savedChase is a chase while the board is drawn up.
type savedChase struct {
	collection.Chase
	request ChaseRequest
	broken  error // why its settings can no longer be read, as after a change to the catalog

	winner    kitty.ID // the kitty that reached it
	births    int
	spent     kitty.Wei
	earned    kitty.Wei // in fees, by calling its births
	estimated bool      // the books lack some of its spending
	advice    advice
	changed   bool

	discoverers []kitty.ID // the kitties that met it by taking a jewel
}

// findWinner looks for a kitty that has met the target since the chase began, even if it has since been sold.
func (c *savedChase) findWinner(f *chaseFacts) {
	r := c.request.Plan
	for k := range f.everOwned {
		if !c.isMetBy(k) {
			continue
		}
		_, had := slices.BinarySearch(c.Had, k.ID)
		if !had && (!r.MaxGen.Known || int(k.Generation.Value) <= r.MaxGen.Value) && (c.winner == 0 || k.ID < c.winner) {
			c.winner = k.ID
		}
	}
}
