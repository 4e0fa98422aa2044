// These tests cover what an import and a removal do to the user's own prices.

package collection

import (
	"testing"

	"cattery/internal/testkit"
	"cattery/kitty"
)

func priced(id kitty.ID) kitty.Kitty {
	k := listed(id)
	k.SetDeal(kitty.Paid, &kitty.Deal{Price: testkit.Ether("0.1")})
	return k
}

func TestAnotherHoldersPricesAreNotTheUsers(t *testing.T) {
	db := newDB(t)
	testkit.Must(importFiles(t.Context(), db, ImportRequest{Others: true}, asCSV(priced(1))))
	equal(t, "the prices", kittyOf(t, db, 1).Deals, nil)
}

func TestRemovingAKittyThatTheChainGaveTakesItsPrice(t *testing.T) {
	db, stranger := newDB(t), held(1, bob)
	stranger.Relation = kitty.Other
	testkit.Must(db.Remember(t.Context(), []kitty.Kitty{stranger}))
	importKitties(t, db, priced(1))
	_, err := db.Remove(t.Context(), []kitty.ID{1}, false)
	fails(t, err, "a price")
	testkit.Must(db.Remove(t.Context(), []kitty.ID{1}, true))
	equal(t, "the prices", kittyOf(t, db, 1).Deals, nil)
	wantIDs(t, db, Others, 1)
}
