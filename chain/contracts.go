// This file has the addresses of the game's contracts, and encodes calls to contracts.

package chain

import (
	"math/big"
	"strings"

	"github.com/ethereum/go-ethereum/accounts/abi"
	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/crypto"

	"cattery/kitty"
)

// KittyCore returns the mainnet address of the game's main contract.
func KittyCore() kitty.Address { return address("0x06012c8cf97BEaD5deAe237070F9587f8E7A266d") }

// mainnetAuctions are the sale auction and the siring auction.
var mainnetAuctions = [2]kitty.Address{
	address("0xb1690C08E213a35Ed9bAb7B318DE14420FB57d8C"),
	address("0xC7af99Fe5513eB6710e6D5f44F9989dA40F27F26"),
}

func address(hex string) kitty.Address { return kitty.Address(common.HexToAddress(hex)) }

// pack encodes a call of a function such as "bid(uint256)". Arguments that do not
// fit the signature are a mistake in this package, so it panics.
func pack(signature string, args ...any) []byte {
	_, types, _ := strings.Cut(strings.TrimSuffix(signature, ")"), "(")
	packed, err := arguments(types).Pack(args...)
	if err != nil {
		panic(err)
	}
	return append(selector(signature), packed...)
}

// selector returns the four bytes that begin every call of a function.
func selector(signature string) []byte { return crypto.Keccak256([]byte(signature))[:4] }

// arguments parses a list of Solidity types, such as "address,uint256".
func arguments(types string) (args abi.Arguments) {
	for name := range strings.FieldsFuncSeq(types, func(r rune) bool { return r == ',' }) {
		t, err := abi.NewType(name, "", nil)
		if err != nil {
			panic(err)
		}
		args = append(args, abi.Argument{Type: t})
	}
	return args
}

// idArg returns an id as an argument of type uint256.
func idArg(id kitty.ID) *big.Int { return big.NewInt(int64(id)) }
