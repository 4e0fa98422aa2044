// These tests cover sending transactions and mining without a key.

package devnet

import (
	"math/big"
	"strings"
	"testing"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"
	"github.com/ethereum/go-ethereum/ethclient"

	"cattery/internal/testkit"
	"cattery/kitty"
)

func TestAnybodyCanSendOverHTTP(t *testing.T) {
	n := ForTest(t, Config{Kitties: founders(2, alice)})
	client, ctx := testkit.Must(ethclient.Dial(n.URL())), t.Context()
	defer client.Close()
	send := func(from kitty.Address, gas string) (hash common.Hash, err error) {
		data := kittyCore.pack("transfer", common.Address(bob), big.NewInt(1))
		tx := map[string]string{"from": from.String(), "to": kittyCore.address.Hex(), "data": hexutil.Encode(data)}
		if gas != "" {
			tx["gas"] = gas
		}
		return hash, client.Client().Call(&hash, "eth_sendTransaction", tx)
	}

	succeeded := testkit.Must(send(alice, ""))
	_, err := send(alice, "")
	if _, hasData := ethclient.RevertErrorData(err); !hasData || !strings.Contains(err.Error(), "not the holder") {
		t.Errorf("a revert without gas: %v", err)
	}
	if _, err := send(bob, "0x30000"); err == nil || !strings.Contains(err.Error(), "insufficient funds") {
		t.Errorf("a sender without ether: %v", err)
	}
	reverted := testkit.Must(send(alice, "0x30000"))
	if head := n.Head().Number; head != FirstBlock+2 {
		t.Errorf("the head is block %d, want two blocks mined", head)
	}

	check(t, client.Client().Call(nil, "anvil_mine", "0x12c")) // the blocks leave the node's cache
	balance := new(big.Int).Set(startingBalance)
	for hash, status := range map[common.Hash]uint64{succeeded: 1, reverted: 0} {
		receipt := testkit.Must(client.TransactionReceipt(ctx, hash))
		if receipt.Status != status || receipt.EffectiveGasPrice.Int64() != GasPrice {
			t.Errorf("got %+v, want status %d", receipt, status)
		}
		balance.Sub(balance, number(receipt.GasUsed*GasPrice))

		type sent struct{ From kitty.Address }
		var tx, ofReceipt sent
		var receipts []sent
		var block struct{ Transactions []sent }
		check(t, client.Client().Call(&tx, "eth_getTransactionByHash", hash),
			client.Client().Call(&ofReceipt, "eth_getTransactionReceipt", hash),
			client.Client().Call(&receipts, "eth_getBlockReceipts", receipt.BlockHash),
			client.Client().Call(&block, "eth_getBlockByHash", receipt.BlockHash, true))
		for i, got := range []sent{tx, ofReceipt, receipts[0], block.Transactions[0]} {
			if got.From != alice {
				t.Errorf("reply %d names %s as the sender", i+1, got.From)
			}
		}
		if _, _, err := client.TransactionByHash(ctx, hash); err != nil {
			t.Errorf("go-ethereum's client refuses the transaction: %v", err)
		}
	}
	if got := testkit.Must(client.BalanceAt(ctx, common.Address(alice), nil)); got.Cmp(balance) != 0 {
		t.Errorf("the sender has %v, want %v", got, balance)
	}
}

func TestAnvilMine(t *testing.T) {
	n := ForTest(t, Config{})
	rpc := n.client.Client()
	check(t, rpc.Call(nil, "anvil_mine"), rpc.Call(nil, "anvil_mine", 2), rpc.Call(nil, "anvil_mine", "0x3"))
	before := n.Head()
	check(t, rpc.Call(nil, "anvil_mine", 4, 900))
	if after := n.Head(); after.Number != FirstBlock+10 || after.Time.Sub(before.Time) != time.Hour {
		t.Errorf("from %+v to %+v", before, after)
	}
	if err := rpc.Call(nil, "anvil_mine", "0xffffffffffffffff"); err == nil {
		t.Error("no limit on the blocks")
	}
}

func TestABatchWarmsTheSlotForAHire(t *testing.T) {
	kitties := founders(2, alice)
	kitties[1].Owner, kitties[1].Auction = bob, &kitty.Auction{Kind: kitty.Siring}
	n := ForTest(t, Config{Kitties: kitties, DelegatedWallets: []kitty.Address{alice}})
	warm := Transaction{To: &kittyCore.address, Data: kittyCore.pack("saleAuction")}
	hire := Transaction{
		To: &kittyCore.address, Data: kittyCore.pack("bidOnSiringAuction", big.NewInt(2), big.NewInt(1)),
		Value: (*hexutil.Big)(big.NewInt(birthFee)),
	}
	if _, err := n.Transact(Batch(common.Address(alice), hire)); err == nil {
		t.Error("the hire alone succeeded")
	}
	testkit.Must(n.Transact(Batch(common.Address(alice), warm, hire)))
	if state := new(testkit.Must(n.Kitty(1))).State(); state != kitty.StatePregnant {
		t.Errorf("the matron is %s", state)
	}
}

// A birth's gas depends on the kitten, and so on the hash of the block before the first in which it is due.
func TestABirthSentWithoutGasSucceedsInItsFirstBlock(t *testing.T) {
	const pairs = 20
	n := ForTest(t, Config{Kitties: founders(2*pairs, alice)})
	for matron := kitty.ID(1); matron < 2*pairs; matron += 2 {
		check(t, n.Breed(matron, matron+1), n.Mine(4))
		testkit.Must(n.Transact(Transaction{
			From: new(common.Address(alice)), To: &kittyCore.address, Data: kittyCore.pack("giveBirth", number(matron)),
		}))
	}
	if born := testkit.Must(n.Supply()) - 2*pairs; born != pairs {
		t.Errorf("%d of %d kittens were born", born, pairs)
	}
}

// The price rises by the second, so a bid that is enough at the head is too low in the next block.
func TestATransactionIsJudgedInItsOwnBlock(t *testing.T) {
	kitties := founders(2, alice)
	kitties[0].Owner, kitties[1].Auction = bob, &kitty.Auction{Kind: kitty.Sale, EndPrice: wei(1e18)}
	n, sale := ForTest(t, Config{Kitties: kitties}), auctions[kitty.Sale]
	price, bid := testkit.Must(read[*big.Int](n, sale, "getCurrentPrice", big.NewInt(2))), sale.pack("bid", big.NewInt(2))
	_, err := n.Transact(Transaction{From: new(common.Address(bob)), To: &sale.address, Data: bid, Value: (*hexutil.Big)(price)})
	for _, err := range []error{err, n.Send(bob, kitty.Address(sale.address), bid, kitty.WeiFromBig(price))} {
		if err == nil || err.Error() != "execution reverted: bid too low" || n.Head().Number != FirstBlock {
			t.Errorf("got %v, at block %d", err, n.Head().Number)
		}
	}
}

func TestASenderWithLittleEtherNeedNotNameItsGas(t *testing.T) {
	n := ForTest(t, Config{Kitties: founders(1, alice)})
	check(t, n.Transfer(1, bob))
	giveBack := Transaction{
		From: new(common.Address(bob)), To: &kittyCore.address,
		Data: kittyCore.pack("transfer", common.Address(alice), big.NewInt(1)),
	}
	if _, err := n.Transact(giveBack); err == nil || !strings.Contains(err.Error(), "insufficient funds") {
		t.Errorf("a sender without ether: %v", err)
	}
	check(t, n.Send(alice, bob, nil, wei(100_000*GasPrice)))
	if testkit.Must(n.Transact(giveBack)); testkit.Must(n.Kitty(1)).Owner != alice {
		t.Error("the kitty was not given back")
	}
}
