// These tests cover the short questions, and the calls that the package builds.

package chain

import (
	"encoding/hex"
	"errors"
	"math"
	"math/big"
	"math/rand/v2"
	"strings"
	"testing"

	"cattery/genetics"
	"cattery/internal/devnet"
	"cattery/internal/devnet/proxy"
	"cattery/internal/sample"
	"cattery/internal/testkit"
	"cattery/kitty"
)

func TestKittiesByID(t *testing.T) {
	t.Parallel()
	most := kitty.WeiFromBig(new(big.Int).Sub(new(big.Int).Lsh(big.NewInt(1), 128), big.NewInt(1)))
	extreme := kitty.Kitty{
		ID: 50, Genes: testkit.Must(genetics.ParseGenome("0x" + strings.Repeat("ef", 32))), Owner: kitty.Address{0xef, 19: 0xff},
		Generation: kitty.Known[uint16](math.MaxUint16), BirthTime: kitty.Known[int64](math.MaxInt64),
		Parents: kitty.Known(kitty.Parents{Matron: math.MaxUint32, Sire: 1}),
		Status:  kitty.Known(kitty.Status{Block: devnet.FirstBlock, NextActionAt: math.MaxUint64, Cooldown: kitty.MaxCooldown}),
		Auction: &kitty.Auction{Kind: kitty.Siring, EndPrice: most, StartedAt: 1, Duration: math.MaxUint64},
	}
	w := newWorld(t, devnet.Config{Kitties: []kitty.Kitty{extreme}})
	c := dial(t, w.URL())
	ids := []kitty.ID{300, otherSiring, 50, 1, 299, 1}
	want := make([]kitty.Kitty, len(ids))
	for i, id := range ids {
		want[i] = testkit.Must(w.Kitty(id))
	}
	want[2] = extreme
	sameKitties(t, "by id", testkit.Must(c.Kitties(t.Context(), ids)), want)

	for _, id := range []kitty.ID{0, 301, math.MaxUint32} {
		_, err := c.Kitties(t.Context(), []kitty.ID{1, id})
		if failsWith(t, err, id.String(), "the highest id is 300"); !errors.Is(err, ErrNoKitty) {
			t.Errorf("%v is not ErrNoKitty", err)
		}
	}
}

func TestKittiesWaitsOutALagOnOneBlock(t *testing.T) {
	t.Parallel()
	w := newWorld(t, devnet.Config{})
	p := proxy.Start(t, w.URL(), proxy.Every(4, func(*proxy.Call) { check(t, w.Mine(1)) }), proxy.On("eth_call", proxy.Lag(3)))
	if got := testkit.Must(dial(t, p.URL()).Kitties(t.Context(), []kitty.ID{1})); got[0].Status.Value.Block != devnet.FirstBlock {
		t.Errorf("read at block %d", got[0].Status.Value.Block)
	}
}

func TestBlock(t *testing.T) {
	t.Parallel()
	w := newWorld(t, devnet.Config{Amsterdam: true})
	c, earlier := dial(t, w.URL()), w.Head()
	check(t, w.Mine(2))
	for _, want := range []kitty.Block{earlier, w.Head()} {
		if got := testkit.Must(c.Block(t.Context(), want.Number)); got != want {
			t.Errorf("got %v, want %v", got, want)
		}
	}
	for _, number := range []uint64{13, math.MaxUint64} {
		_, err := c.Block(t.Context(), number)
		failsWith(t, err, "is not mined yet: the chain is at block 12")
	}
}

func TestMixGenes(t *testing.T) {
	t.Parallel()
	rng, parents := rand.New(rand.NewPCG(1, 1)), make([][2]genetics.Genome, 500)
	for i := range parents {
		parents[i] = [2]genetics.Genome{sample.Genome(rng, 32), sample.Genome(rng, 32)}
	}
	w := newWorld(t, devnet.Config{})
	p := proxy.Start(t, w.URL())
	c, addresses := dial(t, p.URL()), map[kitty.Address]bool{}
	for _, science := range []devnet.Science{devnet.DelayedScience, devnet.OriginalScience, devnet.AlteredScience} {
		check(t, w.Govern(wei(1), false, science))
		p.Set()
		address, births, err := c.MixGenes(t.Context(), parents)
		check(t, err, w.Mine(150))
		agree := 0
		for i, b := range births {
			if [2]genetics.Genome{b.Matron, b.Sire} == parents[i] && b.Kitten == genetics.Mix(b.Matron, b.Sire, b.Seed.Number, b.Seed.Hash) {
				agree++
			}
		}
		if want := map[bool]int{true: 0, false: 500}[science == devnet.AlteredScience]; agree != want || len(births) != 500 || addresses[address] || p.Counts().Calls > 8 {
			t.Errorf("%s at %s: %d of %d births agree, in %d calls", science, address, agree, len(births), p.Counts().Calls)
		}
		addresses[address] = true
	}
	check(t, w.Govern(wei(1), false, devnet.ClosedScience))
	_, _, err := c.MixGenes(t.Context(), parents)
	failsWith(t, err, "refuses to mix genes")
}

func TestResolve(t *testing.T) {
	t.Parallel()
	// From EIP-137.
	if got := namehash("foo.eth").Hex(); got != "0xde9b09fd7c5f901e23a3f19fecc54828e9c848539801e86591bd9801b019f84f" {
		t.Errorf("namehash is %s", got)
	}
	for _, registryOnly := range []bool{false, true} {
		w := newWorld(t, devnet.Config{NoUniversalResolver: registryOnly})
		check(t, w.SetName("alice.eth", alice), w.SetName("cats.bob.eth", bob), w.SetName("empty.eth", kitty.Address{}))
		c := dial(t, proxy.Start(t, w.URL(), proxy.Every(7, proxy.Garble)).URL())
		for name, want := range map[string]kitty.Address{"alice.eth": alice, " Alice.ETH ": alice, "cats.bob.eth": bob} {
			if got, err := c.Resolve(t.Context(), name); got != want || err != nil {
				t.Errorf("%q is %s, %v", name, got, err)
			}
		}
		for name, cause := range map[string]string{
			"nobody.eth": "has no address", "empty.eth": "has no address",
			"offchain.eth": map[bool]string{false: "kept off the chain", true: "has no address"}[registryOnly],
			"alice":        "not an ENS name", "alice..eth": "not an ENS name", "аlice.eth": "not an ENS name", strings.Repeat("a", 256) + ".eth": "not an ENS name",
		} {
			_, err := c.Resolve(t.Context(), name)
			failsWith(t, err, cause, "0x address instead")
		}
	}
}

func TestAddressesThatAreNoWallets(t *testing.T) {
	t.Parallel()
	c := dial(t, closedPort(t))
	many := make([]kitty.Address, 501)
	for cause, wallets := range map[string][]kitty.Address{
		"zero address": {alice, {}}, "auction contracts": {mainnetAuctions[1]}, "the limit is 500": many,
	} {
		_, err := c.Sync(t.Context(), requestFor(wallets...))
		failsWith(t, err, cause)
	}
}

func TestUnsignedCallsDoWhatTheySay(t *testing.T) {
	t.Parallel()
	w := newWorld(t, devnet.Config{})
	fee := testkit.Must(dial(t, w.URL()).Game(t.Context())).Fee
	for _, tt := range []struct {
		call     Call
		selector string
	}{
		{ApproveSiring(bob, alice, bobHeld), "4dfff04f"},
		{BreedWithAuto(alice, aliceHeld, bobHeld, fee), "f7d8c883"},
		{BidOnSiringAuction(alice, aliceHeld+1, otherSiring, fee.Add(forSire.EndPrice)), "ed60ade6"},
	} {
		if got := hex.EncodeToString(tt.call.Data[:4]); got != tt.selector {
			t.Errorf("selector %s, want %s", got, tt.selector)
		}
		check(t, w.Send(tt.call.From, tt.call.To, tt.call.Data, tt.call.Value, devnet.HireAccessList...))
	}
	for matron, sire := range map[kitty.ID]kitty.ID{aliceHeld: bobHeld, aliceHeld + 1: otherSiring} {
		if got := testkit.Must(w.Kitty(matron)).Status.Value.SiringWith; got != sire {
			t.Errorf("%s is pregnant by %s, want %s", matron, got, sire)
		}
	}
}
