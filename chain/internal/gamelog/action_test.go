// These tests cover reading logs as events, and events as actions.

package gamelog

import (
	"math/big"
	"reflect"
	"testing"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/types"

	"cattery/internal/books"
	"cattery/kitty"
)

var (
	core, sale, siring = kitty.Address{19: 1}, kitty.Address{19: 2}, kitty.Address{19: 3}
	alice, bob         = kitty.Address{19: 4}, kitty.Address{19: 5}
)

// The Transfer topic is the one that every token shares, as ERC-20 publishes it.
func TestDecode(t *testing.T) {
	transfer := common.HexToHash("0xddf252ad1be2c89b69c2b068fc378daa952ba7f163c4a11628f55a4df523b3ef")
	data := make([]byte, 96)
	data[31], data[63], data[94], data[95] = 4, 5, 3, 0xe9
	got, err := Decode(&types.Log{Address: common.Address(core), Topics: []common.Hash{transfer}, Data: data, Index: 2})
	want := Event{Place: Place{Index: 2}, Kind: Transfer, Contract: core, From: alice, To: bob, Kitty: 1001}
	if err != nil || got != want {
		t.Errorf("got %+v, %v", got, err)
	}
	for _, wrong := range []types.Log{
		{Data: data}, {Topics: []common.Hash{{1}}, Data: data}, {Topics: []common.Hash{transfer}, Data: data[:64]},
	} {
		if _, err := Decode(&wrong); err == nil {
			t.Errorf("%+v was read", wrong)
		}
	}
}

// One transaction buys a kitty, breeds her, and then hires a sire for another.
func TestActionsOfABatch(t *testing.T) {
	price := kitty.WeiFromBig(big.NewInt(7))
	got := Actions([]Event{
		{Kind: AuctionSuccessful, Contract: sale, Kitty: 1, Price: price, To: alice},
		{Kind: Transfer, Contract: core, Kitty: 1, From: sale, To: alice},
		{Kind: Pregnant, Contract: core, Kitty: 1, Matron: 1, Sire: 2, To: alice},
		{Kind: AuctionSuccessful, Contract: siring, Kitty: 3, Price: price, To: core},
		{Kind: Transfer, Contract: core, Kitty: 3, From: siring, To: bob},
		{Kind: Pregnant, Contract: core, Kitty: 4, Matron: 4, Sire: 3, To: alice},
	}, siring)
	want := []Action{
		{Kind: books.EntryBuy, Auction: kitty.Sale, Kitty: 1, Price: price, By: alice},
		{Kind: books.EntryBreed, Auction: kitty.Sale, Kitty: 1, Matron: 1, Sire: 2, By: alice},
		{Kind: books.EntryHire, Auction: kitty.Siring, Kitty: 4, Matron: 4, Sire: 3, Price: price, By: alice, Other: bob},
	}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got  %+v\nwant %+v", got, want)
	}
}

func TestASaleFindsItsSellerInAnEarlierListing(t *testing.T) {
	s := Selection{Wallets: []kitty.Address{alice}}
	s.AddEarlier([]Action{{Kind: books.EntryBuy, Kitty: 1, By: bob}, {Kind: books.EntryBuy, Kitty: 2, By: bob}})
	s.AddEarlier([]Action{{Kind: books.EntryList, Kitty: 1, By: alice}})
	want := []Action{{Kind: books.EntryBuy, Kitty: 1, By: bob, Other: alice}, {Kind: books.EntryList, Kitty: 1, By: alice}}
	if !reflect.DeepEqual(s.Own, want) || len(s.Purchases) != 1 {
		t.Errorf("got %+v", s)
	}
}
