// This file loads the compiled stand-ins for the game's contracts.

package devnet

import (
	_ "embed"
	"encoding/json"
	"sync"

	"github.com/ethereum/go-ethereum/accounts/abi"
	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"
	"github.com/ethereum/go-ethereum/core/types"

	"cattery/kitty"
)

// Stranger holds every kitty that was given no owner, and the filler kitties.
var Stranger = kitty.Address(common.HexToAddress("0x57a9e50000000000000000000000000000000057"))

// A Science is one of the GeneScience contracts that the core can be set to use.
type Science string

// The sciences.
const (
	OriginalScience Science = "GeneScience"        // the default
	DelayedScience  Science = "DelayedGeneScience" // reverts until 6 blocks after the target
	AlteredScience  Science = "AlteredGeneScience" // gives other kittens than the game's
	ClosedScience   Science = "ClosedGeneScience"  // always reverts
)

// A contract is a stand-in: its name in contracts/, and its address.
type contract struct {
	name    string
	address common.Address
}

var (
	kittyCore         = contract{"Core", common.HexToAddress("0x06012c8cf97BEaD5deAe237070F9587f8E7A266d")}
	ensRegistry       = contract{"Names", common.HexToAddress("0x00000000000C2E074eC69A0dFb2997BA6C7d2e1e")}
	universalResolver = contract{"UniversalResolver", common.HexToAddress("0xeEeEEEeE14D718C2B47D9923Deab1335E144EeEe")}
	walletCode        = contract{"Wallet", common.HexToAddress("0x7702")}
	unpayableCode     = contract{"UnpayableWallet", common.HexToAddress("0x7703")}
	dapperCode        = contract{"Dapper", common.HexToAddress("0xda99e20000000000000000000000000000000110")}

	auctions = map[kitty.AuctionKind]contract{
		kitty.Sale:   {"Auction", common.HexToAddress("0xb1690C08E213a35Ed9bAb7B318DE14420FB57d8C")},
		kitty.Siring: {"Auction", common.HexToAddress("0xC7af99Fe5513eB6710e6D5f44F9989dA40F27F26")},
	}
	sciences = map[Science]common.Address{
		OriginalScience: common.HexToAddress("0xf97e0A5b616dfFC913e72455Fde9eA8bBe946a2B"),
		DelayedScience:  common.HexToAddress("0x5c1e02"),
		AlteredScience:  common.HexToAddress("0x5c1e03"),
		ClosedScience:   common.HexToAddress("0x5c1e04"),
	}
)

// HireAccessList names KittyCore's slot 11. A hire reverts without it.
var HireAccessList = types.AccessList{{Address: kittyCore.address, StorageKeys: []common.Hash{word(slotSale)}}}

//go:embed contracts/compiled.json
var compiledJSON []byte

type artifact struct {
	ABI  abi.ABI
	Code hexutil.Bytes
}

var artifacts = sync.OnceValue(func() (byName map[string]artifact) {
	if err := json.Unmarshal(compiledJSON, &byName); err != nil {
		panic(err)
	}
	return byName
})

func (c contract) code() []byte { return artifacts()[c.name].Code }
func (c contract) abi() abi.ABI { return artifacts()[c.name].ABI }

// pack encodes a call. It can fail only by a mistake in this package.
func (c contract) pack(method string, args ...any) []byte {
	data, err := c.abi().Pack(method, args...)
	if err != nil {
		panic(err)
	}
	return data
}
