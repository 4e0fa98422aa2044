// These tests cover what a sync leaves in a collection's file for a later one: checkpoints and handovers.

package chain

import (
	"encoding/json"
	"fmt"
	"testing"

	"cattery/internal/devnet"
	"cattery/internal/devnet/proxy"
	"cattery/internal/testkit"
	"cattery/kitty"
)

// releasedAuctions is how the first release stored the auction contracts of a new world.
const releasedAuctions = `[
	{"Address":"0xb1690C08E213a35Ed9bAb7B318DE14420FB57d8C","Held":4,"Ether":"0","Cut":375},
	{"Address":"0xC7af99Fe5513eB6710e6D5f44F9989dA40F27F26","Held":2,"Ether":"0","Cut":375}]`

func TestACheckpointOfTheFirstReleaseGoesOn(t *testing.T) {
	t.Parallel()
	w := newWorld(t, devnet.Config{})
	request := requestFor(alice)
	request.Checkpoints = &memoryCheckpoints{state: fmt.Appendf(nil, `{"Format":1,"Origin":0,"Market":false,
		"Block":{"Number":10,"Hash":%s,"Time":"2026-01-01T00:00:00Z"},"Supply":300,
		"Wallets":{"%s":{"Held":7,"Nonce":0,"HasCode":false}},"Auctions":%s,
		"Found":[{"First":1,"Last":8}],"Unswept":[{"First":226,"Last":300}],"Moved":false}`,
		testkit.Must(json.Marshal(w.Head().Hash)), alice, releasedAuctions)}
	relist(w)
	c := dial(t, w.URL())
	if w.mustSync(c, request); c.told() != "going on with an interrupted sweep, 75% done" {
		t.Errorf("was told %q", c.told())
	}
}

func TestAHandoverOfTheFirstReleaseIsRead(t *testing.T) {
	t.Parallel()
	w := newWorld(t, devnet.Config{})
	first := w.mustSync(dial(t, w.URL()), requestFor(alice))
	relist(w)
	check(t, w.Mine(1))
	for listed, want := range map[int]string{2: "the ether that an auction contract has earned", 3: "has lost some"} {
		first.Handover = fmt.Appendf(nil, `{"Block":"0x%x","Auctions":%s,"Listed":{"%s":%d}}`,
			first.Game.Block.Hash, releasedAuctions, alice, listed)
		c := dialWith(t, Options{patience: quick}, proxy.Start(t, w.URL(), emptyLogs).URL())
		w.mustSync(c, since(first))
		contains(t, c.told(), want)
	}
}

// Logs that leave out a birth may have left out anything else.
func TestLogsMustShowEveryBirth(t *testing.T) {
	t.Parallel()
	w := newWorld(t, devnet.Config{})
	check(t, w.Breed(otherHeld, otherHeld+1))
	first := w.mustSync(dial(t, w.URL()), requestFor(alice))
	testkit.Must(w.GiveBirth(otherHeld))
	check(t, w.Transfer(aliceHeld, alice), w.Mine(1))
	c := dialWith(t, Options{patience: quick}, proxy.Start(t, w.URL(), emptyLogs).URL())
	w.mustSync(c, since(first))
	contains(t, c.told(), "they show 0 of 1 births")
}

// A listing that the saved sweep never saw, and that no log shows, is missed by the wallets' counts.
func TestTheMarketIsCheckedAgainstTheAuctionsCounts(t *testing.T) {
	t.Parallel()
	w := newWorld(t, slowSweep())
	request := requestFor(alice)
	request.Market = true
	request.Checkpoints = interrupt(w, request)
	check(t, w.List(otherHeld, kitty.Auction{Kind: kitty.Siring}))
	c := dial(t, proxy.Start(t, w.URL(), noLogs).URL())
	w.mustSync(c, request)
	contains(t, c.told(), "holds 3 kitties by balanceOf, but 2 were found")
}
