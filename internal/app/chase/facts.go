// This file reads what the chases rest on, once for all of them, and finds those that are reached.

package chase

import (
	"cmp"
	"slices"
	"time"

	"cattery/collection"
	"cattery/internal/app/advise"
	"cattery/internal/app/session"
	"cattery/internal/hint"
	"cattery/kitty"
)

// facts are what the collection knows, read once for all of the chases.
type facts struct {
	*session.Facts
	session.Holdings
	market  []kitty.Kitty // empty unless a chase uses it
	gone    []kitty.Kitty
	kitties session.Index // all of the above
	books   chaseBooks
	notes   hint.Notes
}

// everOwned yields the kitties that are or were the user's.
func (f *facts) everOwned(yield func(*kitty.Kitty) bool) {
	for _, group := range [][]kitty.Kitty{f.AtHome, f.Listed, f.gone} {
		for i := range group {
			if !yield(&group[i]) {
				return
			}
		}
	}
}

func (f *facts) marketBlock() uint64 { return f.MarketSync.Value.Game.Block.Number }

// chargedFee is the breeding fee as the last sync read it.
func (f *facts) chargedFee() kitty.Optional[kitty.Wei] {
	return kitty.Optional[kitty.Wei]{Value: f.LastSync.Value.Game.Fee, Known: f.LastSync.Known}
}

// after returns the time at which a wait ends that is counted from the last sync, or nil if there was none.
func (f *facts) after(wait time.Duration) *time.Time {
	if !f.LastSync.Known {
		return nil
	}
	return new(f.LastSync.Value.At.Add(wait).UTC().Truncate(time.Second))
}

func readFacts(reading *session.Reading) (f facts, err error) {
	f.Facts = reading.Facts
	if f.books, err = readBooks(reading); err != nil || len(f.books.chases) == 0 {
		return f, err
	}
	usesMarket := f.MarketSync.Known && f.books.find(func(c *savedChase) bool { return c.request.Plan.Market }) != nil
	if usesMarket {
		if f.market, err = reading.Market(); err != nil {
			return f, err
		}
	}
	if f.Holdings, err = reading.Holdings(); err != nil {
		return f, err
	}
	if f.gone, err = reading.Collection.Kitties(collection.Gone); err != nil {
		return f, err
	}
	f.notes, err = advise.StockNotes(reading, usesMarket)
	f.kitties = session.Index{}
	for _, group := range [][]kitty.Kitty{f.gone, f.market, f.AtHome, f.Listed} {
		for i := range group {
			f.kitties[group[i].ID] = &group[i]
		}
	}
	for _, c := range f.books.chases {
		findDiscoverers(reading, c, &f)
		c.findWinner(&f)
	}
	f.countSpending()
	return f, cmp.Or(err, reading.Failure())
}

// A savedChase is a chase while the board is drawn up.
type savedChase struct {
	collection.Chase
	request Request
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
func (c *savedChase) findWinner(f *facts) {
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
