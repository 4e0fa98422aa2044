// These tests cover playing on the devnet, and the stand-ins' likeness to the real contracts.

package devnet

import (
	"math/big"
	"strings"
	"testing"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/types"
	"github.com/ethereum/go-ethereum/crypto"

	"cattery/genetics"
	"cattery/internal/sample"
	"cattery/internal/testkit"
	"cattery/kitty"
)

var alice, bob = kitty.Address{0xa1}, kitty.Address{0xb0}

func check(t *testing.T, errs ...error) {
	t.Helper()
	for i, err := range errs {
		if err != nil {
			t.Fatalf("step %d: %v", i+1, err)
		}
	}
}

func founders(n int, owner kitty.Address) []kitty.Kitty {
	kitties := sample.Family(1, n, n, 16)
	for i := range kitties {
		kitties[i].Owner = owner
	}
	return kitties
}

func wei(n int64) kitty.Wei { return kitty.WeiFromBig(big.NewInt(n)) }

func TestKittiesChangeHands(t *testing.T) {
	for name, config := range map[string]Config{
		"plain": {}, "amsterdam": {Amsterdam: true},
		"contract": {ContractWallets: []kitty.Address{alice}}, "delegated": {DelegatedWallets: []kitty.Address{alice}},
	} {
		t.Run(name, func(t *testing.T) {
			config.Kitties, config.Supply = founders(6, alice), 10
			n := ForTest(t, config)
			sale := kitty.Auction{Kind: kitty.Sale, StartPrice: wei(9e15), EndPrice: wei(1e15)}
			sire := kitty.Auction{Kind: kitty.Siring, StartPrice: wei(1e15), EndPrice: wei(2e15)}
			check(t, n.Transfer(1, bob), n.Transfer(10, alice), n.List(2, sale), n.Buy(2, bob), n.List(3, sale), n.List(4, sire),
				n.Breed(1, 4), n.List(5, sire), n.Cancel(5), n.Breed(6, 9), n.Strand(5, kitty.Sale), n.Transfer(10, bob), n.Reorg(1))
			for id, want := range map[kitty.ID]struct {
				owner kitty.Address
				state kitty.State
			}{
				1: {bob, kitty.StatePregnant}, 2: {bob, kitty.StateReady}, 3: {alice, kitty.StateForSale},
				4: {alice, kitty.StateReady}, 5: {kitty.Address(auctions[kitty.Sale].address), kitty.StateReady},
				6: {alice, kitty.StatePregnant}, 9: {Stranger, kitty.StateResting}, 10: {alice, kitty.StateReady},
			} {
				if k := testkit.Must(n.Kitty(id)); k.Owner != want.owner || k.State() != want.state {
					t.Errorf("%s is %s with %s, want %v", id, k.State(), k.Owner, want)
				}
			}
			if err := n.Breed(6, 10); err == nil || !strings.Contains(err.Error(), "not ready") {
				t.Errorf("breeding a pregnant matron: %v", err)
			}
			if drift := time.Since(n.Head().Time).Abs(); drift > time.Minute {
				t.Errorf("the head is %v from the clock", drift)
			}
		})
	}
}

func TestASignedTransactionIsMined(t *testing.T) {
	key := testkit.Must(crypto.GenerateKey())
	n := ForTest(t, Config{Kitties: founders(2, kitty.Address(crypto.PubkeyToAddress(key.PublicKey)))})
	tx := types.MustSignNewTx(key, types.LatestSignerForChainID(big.NewInt(1337)), &types.LegacyTx{
		To: &kittyCore.address, Data: kittyCore.pack("transfer", common.Address(bob), big.NewInt(2)), Gas: 200_000, GasPrice: big.NewInt(1e9),
	})
	check(t, n.client.SendTransaction(t.Context(), tx))
	for deadline := time.Now().Add(time.Minute); testkit.Must(n.Kitty(2)).Owner != bob; time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("the transfer was not mined")
		}
	}
}

func TestBirthFollowsTheSeedBlock(t *testing.T) {
	parents := founders(4, alice)
	n := ForTest(t, Config{Kitties: parents})
	for i, late := range []int{0, 300} {
		matron, sire := parents[2*i], parents[2*i+1]
		check(t, n.Breed(matron.ID, sire.ID), n.Mine(late))
		target := testkit.Must(n.Kitty(matron.ID)).Status.Value.NextActionAt - 1
		kitten := testkit.Must(n.GiveBirth(matron.ID))
		seed, _ := genetics.SeedBlock(target, n.Head().Number)
		want := genetics.Mix(matron.Genes, sire.Genes, seed, n.backend.BlockChain().GetCanonicalHash(seed))
		if kitten.Genes != want || kitten.Owner != alice || kitten.Generation.Value != 1 || (seed == target) != (late == 0) {
			t.Errorf("%d blocks late: got %+v, want genes %s", late, kitten, want)
		}
	}
}

func TestGeneScienceGivesTheRecordedBirths(t *testing.T) {
	rows := testkit.DataRows(t, "mixgenes.csv")
	n := ForTest(t, Config{})
	science := contract{string(OriginalScience), sciences[OriginalScience]}
	for i, row := range rows {
		arg := func(column int) *big.Int { v, _ := new(big.Int).SetString(row[column], 0); return v }
		if got := testkit.Must(read[*big.Int](n, science, "mixWithHash", arg(0), arg(1), arg(2), common.HexToHash(row[3]))); got.Cmp(arg(4)) != 0 {
			t.Errorf("birth %d: got %#x, want %s", i+1, got, row[4])
		}
	}
}

func TestKinshipGivesTheRecordedAnswers(t *testing.T) {
	rows, named := testkit.DataRows(t, "can-breed.csv"), map[kitty.ID]bool{}
	for _, row := range rows {
		named[testkit.ID(row[0])], named[testkit.ID(row[3])] = true, true
	}
	var kitties []kitty.Kitty
	for _, k := range testkit.RealKitties(t) {
		if named[k.ID] {
			kitties = append(kitties, k)
		}
	}
	n := ForTest(t, Config{Kitties: kitties})
	for _, row := range rows {
		got := testkit.Must(read[bool](n, kittyCore, "canBreedWith", number(testkit.ID(row[0])), number(testkit.ID(row[3]))))
		if want := row[6] == "true"; got != want {
			t.Errorf("%v: got %t", row, got)
		}
	}
}

func TestTheRealContractsTraps(t *testing.T) {
	n := ForTest(t, Config{Kitties: founders(2, alice), Supply: 30_000})
	for _, tt := range []struct {
		method string
		arg    any
		want   string
	}{
		{"getKitty", number[uint64](30_001), "invalid opcode"},
		{"ownerOf", number[uint64](30_001), "reverted"},
		{"tokensOfOwner", common.Address(alice), "out of gas"},
	} {
		if _, err := n.call(kittyCore, tt.method, tt.arg); err == nil || !strings.Contains(err.Error(), tt.want) {
			t.Errorf("%s: got %v, want %q", tt.method, err, tt.want)
		}
	}
	if got := testkit.Must(read[*big.Int](n, kittyCore, "balanceOf", common.Address{})); got.Int64() != 1 {
		t.Errorf("the zero address has %v kitties, want 1", got)
	}
	if got := testkit.Must(n.Kitty(0)); got.Genes.String() != "0x"+strings.Repeat("f", 64) || !got.Owner.IsZero() {
		t.Errorf("kitty 0 is %+v", got)
	}
}

func TestAuctionPricesAgreeWithTheModel(t *testing.T) {
	kitties, started := founders(3, alice), time.Now().Unix()-1000
	for i, terms := range [][3]int64{{1e18, 7, 7001}, {7, 1e18, 7001}, {1e18, 5, 600}} {
		kitties[i].Auction = &kitty.Auction{Kind: kitty.Sale, StartPrice: wei(terms[0]), EndPrice: wei(terms[1]), Duration: uint64(terms[2]), StartedAt: started}
	}
	n := ForTest(t, Config{Kitties: kitties})
	for _, k := range kitties {
		got := testkit.Must(read[*big.Int](n, auctions[kitty.Sale], "getCurrentPrice", number(k.ID)))
		if want := k.Auction.PriceAt(n.Head().Time); got.Cmp(want.Big()) != 0 {
			t.Errorf("%s costs %v, want %v", k.ID, got, want)
		}
	}
}
