// These tests cover the stand-ins against a game that was recorded on the real contracts.

package devnet

import (
	"encoding/csv"
	"math/big"
	"strings"
	"testing"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"
	"github.com/ethereum/go-ethereum/crypto"

	"cattery/internal/testkit"
	"cattery/kitty"
)

func replay(t *testing.T, config Config, rows [][]string) {
	t.Helper()
	n := ForTest(t, config)
	for i, step := range testkit.Must(ParseSteps(rows)) {
		got, _, err := n.Play(t.Context(), step)
		if err != nil || got != step.Recorded {
			t.Fatalf("step %d, %s: got %+v, %v", i+1, strings.Join(rows[i], ","), got, err)
		}
	}
}

func script(text string) [][]string {
	return testkit.Must(csv.NewReader(strings.NewReader(text)).ReadAll())
}

func TestTheRecordedGameReplays(t *testing.T) {
	replay(t, RecordedGame(), testkit.DataRows(t, "game-calls.csv"))
}

func TestTheRecordedDapperGameReplays(t *testing.T) {
	replay(t, RecordedDapperGame(), testkit.DataRows(t, "dapper-calls.csv"))
}

// B is no key of D, and needs a cosigner for F.
const dapperRules = `
B,D,invoke0,core.transfer(B 3),0,0,0,,
B,F,invoke0,core.transfer(B 4),0,0,0,,
K,D,invoke0,core.transfer(B 3),1,0,0,,
K,D,invoke0,core.transfer(B 3);core.transfer(B 4),0,0,0,,
K,D,invoke0,core.createSiringAuction(3 800 800 60),0,0,1,core.Transfer(D siring 3);siring.AuctionCreated(3 800 800 60),
K,F,invoke0,core.bidOnSiringAuction(3 4)=8000000000000800,0,2,0,,
K,F,invoke0,core.saleAuction();core.bidOnSiringAuction(3 4)=8000000000000800,0,0,0,,
K,F,invoke0,core.saleAuction();core.bidOnSiringAuction(3 4)=8000000000000800,0,2,1,siring.AuctionSuccessful(3 800 core);core.Transfer(siring D 3);core.Pregnant(F 4 3 +5),D:770 F:-8000000000000800 core:8000000000000000 siring:30
`

func TestADapperWalletObeysOnlyAKeyThatActsAlone(t *testing.T) {
	config := RecordedDapperGame()
	config.DapperWallets = append(config.DapperWallets, DapperWallet{Address: Players["F"], Key: Players["B"], Cosigner: Players["A"]})
	replay(t, config, script(dapperRules))
}

func TestADapperWalletCanBeToldToPassOverAFailure(t *testing.T) {
	n := ForTest(t, RecordedDapperGame())
	steps := testkit.Must(ParseSteps(script("K,D,invoke0,core.transfer(B 4);core.transfer(B 3),0,0,0,,")))
	tx := testkit.Must(steps[0].Transaction())
	tx.Data[4+32+32] = 0
	testkit.Must(n.Transact(tx))
	if owner := testkit.Must(n.Kitty(3)).Owner; owner != Players["B"] {
		t.Errorf("the second call left the kitty with %s", owner)
	}
	check(t, n.List(7, kitty.Auction{Kind: kitty.Sale, StartPrice: testkit.Ether("1")}), n.Buy(7, Players["F"]), n.Breed(7, 11))
}

// These outcomes are worked out from the game's rules.
const overpayments = `
A,core,createSiringAuction,1 10000 10000 60,0,0,1,core.Transfer(A siring 1);siring.AuctionCreated(1 10000 10000 60),
B,core,bidOnSiringAuction,1 2,8000000000010000,0,0,,
B,core,bidOnSiringAuction,1 2,8000000000009999,1,0,,
B,core,bidOnSiringAuction,1 2,8000000000010007,1,1,siring.AuctionSuccessful(1 10000 core);core.Transfer(siring A 1);core.Pregnant(B 2 1 +5),A:9625 B:-8000000000010007 core:8000000000000007 siring:375
,,wait,3,,,,,
C,core,giveBirth,2,0,0,0,,
C,core,giveBirth,2,0,0,1,core.Birth(B 25 2 1);core.Transfer(zero B 25),C:8000000000000000 core:-8000000000000000
B,core,createSaleAuction,25 999 999 60,0,0,1,core.Transfer(B sale 25);sale.AuctionCreated(25 999 999 60),
C,sale,bid,25,5000,0,1,sale.AuctionSuccessful(25 999 C);core.Transfer(sale C 25),B:962 C:-999 sale:37
C,core,breedWithAuto,3 6,8000000000000001,0,1,core.Pregnant(C 3 6 +5),C:-8000000000000001 core:8000000000000001
`

func TestOnlyAPurchaseReturnsItsChange(t *testing.T) { replay(t, RecordedGame(), script(overpayments)) }

// A cannot be paid with 2,300 gas.
const unpayable = `
A,core,createSaleAuction,1 999 999 60,0,0,1,core.Transfer(A sale 1);sale.AuctionCreated(1 999 999 60),
B,sale,bid,1,999,0,0,,
B,core,createSaleAuction,2 999 999 60,0,0,1,core.Transfer(B sale 2);sale.AuctionCreated(2 999 999 60),
A,sale,bid,2,999,0,0,,
A,core,createSaleAuction,4 0 0 60,0,0,1,core.Transfer(A sale 4);sale.AuctionCreated(4 0 0 60),
B,sale,bid,4,0,0,1,sale.AuctionSuccessful(4 0 B);core.Transfer(sale B 4),
A,core,breedWithAuto,7 10,8000000000000000,0,1,core.Pregnant(A 7 10 +5),A:-8000000000000000 core:8000000000000000
,,wait,5,,,,,
A,core,giveBirth,7,0,0,1,core.Birth(A 25 7 10);core.Transfer(zero A 25),
`

func TestPaymentsComeWith2300Gas(t *testing.T) {
	config := RecordedGame()
	config.UnpayableWallets = []kitty.Address{Players["A"]}
	replay(t, config, script(unpayable))
}

// The figures are those measured on the real KittyCore.
func TestReadsCostWhatTheGamesDo(t *testing.T) {
	n, meter := ForTest(t, Config{Kitties: founders(50, alice), Supply: 200}), contract{"Meter", common.Address{0x3e}}
	for signature, want := range map[string]float64{"getKitty(uint256)": 8000, "kittyIndexToOwner(uint256)": 3780} {
		selector := [4]byte(crypto.Keccak256([]byte(signature)))
		call := Transaction{To: &meter.address, Input: meter.pack("gasPerId", kittyCore.address, selector, big.NewInt(200))}
		deployed := map[common.Address]map[string]hexutil.Bytes{meter.address: {"code": meter.code()}}
		var reply common.Hash
		check(t, n.client.Client().Call(&reply, "eth_call", call, "latest", deployed))
		if got := float64(reply.Big().Int64()); got < 0.95*want || got > 1.05*want {
			t.Errorf("%s costs %v gas an id, want about %v", signature, got, want)
		}
	}
}
