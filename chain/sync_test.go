// These tests cover a first sync.

package chain

import (
	"cmp"
	"fmt"
	"testing"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/crypto"

	"cattery/internal/devnet"
	"cattery/internal/devnet/proxy"
	"cattery/internal/progress"
	"cattery/internal/testkit"
	"cattery/kitty"
)

func TestFirstSync(t *testing.T) {
	t.Parallel()
	for name, config := range map[string]devnet.Config{
		"mainnet rules":               {Supply: 14_000},
		"amsterdam":                   {Amsterdam: true},
		"10M gas":                     {GasCap: 10e6},
		"amsterdam with little gas":   {Amsterdam: true, GasCap: 3e6},
		"a contract and a delegation": {ContractWallets: []kitty.Address{alice}, DelegatedWallets: []kitty.Address{bob}},
	} {
		t.Run(name, func(t *testing.T) {
			config.Supply = cmp.Or(config.Supply, 3000)
			config.Kitties = crowd(450, int(config.Supply)/500, bob, nil)
			w := newWorld(t, config)
			check(t, w.Breed(aliceHeld, otherSiring), w.Breed(aliceHeld+1, bobHeld), w.Strand(aliceHeld+2, kitty.Sale))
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
	t.Parallel()
	w := newWorld(t, devnet.Config{})
	check(t, w.Transfer(aliceHeld, bob), w.Transfer(aliceHeld+1, bob), w.Govern(wei(4e16), true, devnet.OriginalScience))
	c := dial(t, w.URL())
	got := w.mustSync(c, SyncRequest{Wallets: []kitty.Wallet{{Address: alice, Name: "alice.eth"}, {Address: alice}}})
	game := kitty.Game{Block: w.Head(), Supply: 300, Fee: wei(4e16), SecondsPerBlock: 12, Paused: true}
	if wallet := (kitty.Wallet{Address: alice, Name: "alice.eth", Nonce: 2}); got.Game != game || len(got.Wallets) != 1 || got.Wallets[0] != wallet {
		t.Errorf("got %+v and %+v", got.Game, got.Wallets)
	}
	if got := testkit.Must(c.Game(t.Context())); got != game {
		t.Errorf("Game gave %+v", got)
	}
}

func TestAWalletOf20000Kitties(t *testing.T) {
	t.Parallel()
	kitties := crowd(20_000, 1, carol, nil)
	w := newWorld(t, devnet.Config{Supply: 21_000, Kitties: kitties})
	got := testkit.Must(dial(t, w.URL()).Sync(t.Context(), requestFor(carol)))
	for i := range kitties {
		k := &kitties[i]
		k.Status = kitty.Known(kitty.Status{Block: devnet.FirstBlock, Cooldown: k.Cooldown()})
		k.BirthTime = got.Kitties[0].BirthTime
	}
	sameKitties(t, "own", got.Kitties, kitties)
}

func TestTheMostWallets(t *testing.T) {
	t.Parallel()
	kitties, wallets := crowd(maxWallets, 2, alice, nil), make([]kitty.Address, maxWallets)
	for i := range kitties {
		wallets[i] = kitty.Address{1, byte(i >> 8), 19: byte(i)}
		kitties[i].Owner = wallets[i]
	}
	w := newWorld(t, devnet.Config{Supply: 1200, Kitties: kitties})
	w.mustSync(dial(t, w.URL()), requestFor(wallets...))
}

func TestNothingToFind(t *testing.T) {
	t.Parallel()
	w := newWorld(t, devnet.Config{})
	c := dial(t, w.URL())
	w.mustSync(c, since(w.mustSync(c, requestFor(carol))))
	if swept(w, c, requestFor()) {
		t.Error("swept for no wallets")
	}
	if got := testkit.Must(dial(t, devnet.ForTest(t, devnet.Config{}).URL()).Sync(t.Context(), requestFor(alice))); len(got.Kitties) > 0 {
		t.Errorf("a game without kitties gave %v", got.Kitties)
	}
}

// A checksum shows that the node ran the request, not that its state is sound.
func TestAnswersThatDoNotAddUp(t *testing.T) {
	t.Parallel()
	w := newWorld(t, devnet.Config{})
	slot := crypto.Keccak256Hash(common.LeftPadBytes(alice[:], 32), common.Hash{31: 2}.Bytes()) // of the stand-in's balanceOf
	p := proxy.Start(t, w.URL(), proxy.On("eth_call", func(c *proxy.Call) {
		c.Params = append(c.Params, fmt.Appendf(nil, `{"%s": {"stateDiff": {"%s": "%s"}}}`, KittyCore(), slot, common.Hash{31: 8}))
	}))
	request := requestFor(alice)
	request.Checkpoints = &memoryCheckpoints{}
	_, err := dial(t, p.URL()).Sync(t.Context(), request)
	failsWith(t, err, "do not add up", "holds 8 kitties by balanceOf, but 7 were found", "--rpc-url")
	w.mustSync(dial(t, w.URL()), request)
}

// The real contract lets a call of 50 million gas sweep about 13,200 ids.
func TestTheDevnetChargesTheRealGasForAnID(t *testing.T) {
	t.Parallel()
	w := newWorld(t, devnet.Config{Supply: 14_000})
	c, first := dialWith(t, Options{concurrency: 1}, w.URL()), uint64(0)
	c.listener.OnStep = func(p progress.Step) { first = cmp.Or(first, p.Done) }
	w.mustSync(c, requestFor(alice))
	if first < 13_000 || first > 13_250 {
		t.Errorf("a call swept %d ids", first)
	}
}
