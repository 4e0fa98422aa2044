// This file gives the user's kitties and the market whole, and reads each from the file only once in a reading.

package session

import (
	"cmp"
	"errors"

	"cattery/collection"
	"cattery/internal/hint"
	"cattery/kitty"
)

// Holdings are the user's kitties, each list by rising id. All who ask a reading share the lists, which are never changed.
type Holdings struct {
	AtHome []kitty.Kitty
	Listed []kitty.Kitty // at auction, where they cannot breed
}

// Holdings returns the user's kitties.
func (r *Reading) Holdings() (Holdings, error) {
	if r.holdings == nil {
		own, err := r.Collection.Kitties(collection.Own)
		if err != nil {
			return Holdings{}, err
		}
		r.holdings = &Holdings{AtHome: own[:0]}
		for i := range own {
			if own[i].AtAuction() {
				r.holdings.Listed = append(r.holdings.Listed, own[i])
			} else {
				r.holdings.AtHome = append(r.holdings.AtHome, own[i])
			}
		}
	}
	return *r.holdings, nil
}

// ErrNoMarket is the error for a question about a market that was never read.
var ErrNoMarket = hint.Conflict.Wrap(errors.New("the market has not been synced"))

// RequireMarket returns [ErrNoMarket], with its remedy, unless the market has been synced.
func (f *Facts) RequireMarket() error {
	if !f.MarketSync.Known {
		return hint.Withf(ErrNoMarket, "%s", hint.SyncMarket)
	}
	return nil
}

// Market returns the strangers' kitties at auction, by rising id. Like [Holdings], the list is shared.
func (r *Reading) Market() ([]kitty.Kitty, error) {
	err := r.RequireMarket()
	if err == nil && !r.market.Known {
		r.market.Value, err = r.Collection.Kitties(collection.Market)
		r.market.Known = err == nil
	}
	return r.market.Value, err
}

// EachForSale calls f for each stranger's kitty for sale, perhaps without its parents and with the pointer reused. It reads
// the file only if [Reading.Market] has not, and then keeps nothing.
func (r *Reading) EachForSale(f func(*kitty.Kitty) error) (err error) {
	if !r.market.Known {
		return r.Collection.EachListing(false, f)
	}
	for i := 0; i < len(r.market.Value) && err == nil; i++ {
		if k := &r.market.Value[i]; k.Auction.Kind == kitty.Sale {
			err = f(k)
		}
	}
	return err
}

// Where returns the kitties that pass a test, and leaves the list as it is. It copies nothing if all of them pass.
func Where(kitties []kitty.Kitty, wanted func(*kitty.Kitty) bool) []kitty.Kitty {
	var places []int
	for i := range kitties {
		if wanted(&kitties[i]) {
			places = append(places, i)
		}
	}
	if len(places) == len(kitties) {
		return kitties
	}
	passed := make([]kitty.Kitty, len(places))
	for i, place := range places {
		passed[i] = kitties[place]
	}
	return passed
}

// NoteEmpty says that the collection has no kitties, and how to add some.
func NoteEmpty(notes *hint.Notes) { notes.Add("the collection is empty: %s", hint.AddKitties) }

// A Window is the part of a long list that is asked for. The zero Window is all of it.
type Window struct {
	Offset int
	Limit  int // 0 for no limit
}

// Within returns the part of a list that lies in a window.
func Within[T any](w Window, all []T) []T {
	all = all[min(w.Offset, len(all)):]
	return all[:min(cmp.Or(w.Limit, len(all)), len(all))]
}
