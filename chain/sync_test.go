package chain

import (
	"testing"

	"cattery"
	"cattery/internal/devnet"
	"cattery/internal/testkit"
)

func TestFirstSync(t *testing.T) {
	for name, config := range map[string]devnet.Config{
		"mainnet rules":               {},
		"amsterdam":                   {Amsterdam: true},
		"10M gas":                     {GasCap: 10e6},
		"amsterdam with little gas":   {Amsterdam: true, GasCap: 3e6},
		"a contract and a delegation": {ContractWallets: []cattery.Address{alice}, DelegatedWallets: []cattery.Address{bob}},
	} {
		t.Run(name, func(t *testing.T) {
			config.Supply, config.Kitties = 20_000, crowd(450, 40, bob, nil)
			w := newWorld(t, config)
			check(t, w.Breed(aliceHeld, otherSiring), w.Breed(aliceHeld+1, bobHeld), w.Strand(aliceHeld+2, cattery.Sale))
			c := dial(t, w.URL())
			got := w.mustSync(c, requestFor(alice, bob, carol))
			if len(got.Kitties) != 463 || len(got.Sires) != 1 || c.told() != "" {
				t.Errorf("got %d kitties and %d sires, and was told %q", len(got.Kitties), len(got.Sires), c.told())
			}
			request := requestFor(alice)
			request.Market = true
			if got := w.mustSync(c, request); len(got.Market.Value) != 3 {
				t.Errorf("the market has %d kitties, want 3", len(got.Market.Value))
			}
		})
	}
}

func TestSnapshotHasTheGameAndTheWallets(t *testing.T) {
	w := newWorld(t, devnet.Config{})
	check(t, w.Transfer(aliceHeld, bob), w.Transfer(aliceHeld+1, bob), w.Govern(wei(4e16), true, devnet.OriginalScience))
	c := dial(t, w.URL())
	got := w.mustSync(c, SyncRequest{Wallets: []cattery.Wallet{{Address: alice, Name: "alice.eth"}, {Address: alice}}})
	game := cattery.Game{Block: w.Head(), Supply: 300, Fee: wei(4e16), SecondsPerBlock: 15, Paused: true}
	if wallet := (cattery.Wallet{Address: alice, Name: "alice.eth", Nonce: 2}); got.Game != game || len(got.Wallets) != 1 || got.Wallets[0] != wallet {
		t.Errorf("got %+v and %+v", got.Game, got.Wallets)
	}
	if got := testkit.Must(c.Game(t.Context())); got != game {
		t.Errorf("Game gave %+v", got)
	}
}
