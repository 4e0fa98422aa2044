// This file reads what the chases rest on, once for all of them, and finds those that are reached.

package chase

import (
	"cmp"
	"slices"
	"time"

	"cattery/collection"
	"cattery/internal/app/session"
	"cattery/internal/books"
	"cattery/kitty"
)

// facts are what the collection knows, read once for all of the chases.
type facts struct {
	*session.Facts
	session.Holdings
	gone        []kitty.Kitty
	kitties     session.Index // all of the above, and the strangers' kitties that the chases deal with
	books       chaseBooks
	listedSince map[time.Time][]kitty.Kitty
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

// readFacts does not read the market, which can take longer than a sync.
func readFacts(reading *session.Reading) (f facts, err error) {
	f.Facts, f.kitties, f.listedSince = reading.Facts, session.Index{}, map[time.Time][]kitty.Kitty{}
	if f.books, err = readBooks(reading); err != nil || len(f.books.chases) == 0 {
		return f, err
	}
	if f.Holdings, err = reading.Holdings(); err != nil {
		return f, err
	}
	if f.gone, err = reading.Collection.Kitties(collection.Gone); err != nil {
		return f, err
	}
	var strangers []kitty.ID
	for k := range f.everOwned {
		f.kitties[k.ID] = k
	}
	for _, c := range f.books.chases {
		findDiscoverers(reading, c, &f)
		c.findWinner(&f)
		strangers = append(append(strangers, c.advice.Awaited), c.advice.parents()...)
		for _, l := range c.advice.Listings {
			strangers = append(strangers, l.Kitty)
		}
	}
	for i := range f.books.entries {
		if e := &f.books.entries[i]; e.Kind == books.EntryHire {
			strangers = append(strangers, e.Sire)
		}
	}
	err = f.fetch(reading, strangers...)
	f.countSpending()
	return f, cmp.Or(err, reading.Failure())
}

// fetch adds to the index those of some kitties that are on record as strangers'.
func (f *facts) fetch(reading *session.Reading, ids ...kitty.ID) error {
	ids = slices.DeleteFunc(ids, func(id kitty.ID) bool {
		return id == 0 || f.kitties[id] != nil && f.kitties[id].Relation != kitty.Gone // which a stranger may have listed
	})
	return reading.Collection.EachOf(collection.Market|collection.Others, ids, func(k *kitty.Kitty) error {
		f.kitties[k.ID] = new(*k)
		return nil
	})
}

// listingsAfter returns the auctions that began after a time. It reads them once for all chases that ask for that time.
func (f *facts) listingsAfter(reading *session.Reading, t time.Time) (listings []kitty.Kitty, err error) {
	listings, known := f.listedSince[t]
	if !known {
		listings, err = reading.Collection.ListedSince(t)
		f.listedSince[t] = listings
	}
	return listings, err
}

// A savedChase is a chase while the board is drawn up.
type savedChase struct {
	collection.Chase
	request Request
	broken  error // why its settings can no longer be read, as after a change to the catalog

	advised   []kitty.Parents // every pair that it has advised
	winner    kitty.ID        // the kitty that reached it
	had       kitty.ID        // one that meets the target, but that the user had before
	births    int
	spent     kitty.Wei
	earned    kitty.Wei // in fees, by calling its births
	estimated bool      // the books lack some of its spending

	advice   advice
	stands   bool // the advice can still be followed
	outdated bool // it has yet to consider the newest kitties or listings
	changed  bool // it says something else than when it was read
	unsaved  bool
	booked   []kitty.ID // the kitties that no other chase may breed
	stock    uint64     // as [facts.stock] gives it; 0 until then

	discoverers []kitty.ID // the kitties that met it by taking a jewel
}

// findWinner looks for a kitty that meets the target and has come since the chase began, even if it has left again.
func (c *savedChase) findWinner(f *facts) {
	for k := range f.everOwned {
		switch {
		case !c.isMetBy(k):
		case !c.isOlderThan(k) && !c.sawArrive(f, k.ID):
			c.had = cmp.Or(c.had, k.ID)
		case c.wouldEndWith(k) && (c.winner == 0 || k.ID < c.winner):
			c.winner = k.ID
		}
	}
}

// wouldEndWith reports whether a kitty meets the target within the limit on the generation.
func (c *savedChase) wouldEndWith(k *kitty.Kitty) bool {
	most := c.request.Plan.MaxGen
	return c.isMetBy(k) && (!most.Known || int(k.Generation.Value) <= most.Value)
}

// sawArrive reports whether the books show that a kitty came from a stranger during the chase. The kitties of a wallet or
// a file that is added later are new only to the collection.
func (c *savedChase) sawArrive(f *facts, id kitty.ID) bool {
	if _, had := slices.BinarySearch(c.Had, id); had {
		return false
	}
	e := f.books.arrivals[id]
	return e != nil && c.hadBegun(e.Block, e.At)
}
