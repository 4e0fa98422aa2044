// This file checks that a call's value is found in each wallet's way of wrapping it.

package chain

import (
	"math/big"
	"slices"
	"testing"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"

	"cattery/internal/testkit"
	"cattery/kitty"
)

func TestTheValueOfAWrappedCall(t *testing.T) {
	call, second := BreedWithAuto(alice, 1, 2, testkit.Ether("0.058")), BreedWithAuto(alice, 3, 4, testkit.Ether("1"))
	again := BreedWithAuto(alice, 1, 2, testkit.Ether("0.008"))
	wrapped := func(data []byte) []byte { return testkit.Must(arguments("bytes").Pack(data)) }
	value := common.BigToHash(call.Value.Big())
	for name, c := range map[string]struct {
		input []byte
		known bool
	}{
		"invoke0":                {Invoke(bob, second, call).Data, true},
		"through a cosigner":     {wrapped(Invoke(bob, call, second).Data), true},
		"packed, with no length": {wrapped(slices.Concat(call.To[:], value[:], call.Data)), true},
		"as the ABI's arguments": {
			testkit.Must(arguments("address,uint256,bytes").Pack(common.Address(call.To), value.Big(), call.Data)), true,
		},
		"twice, with two values": {Invoke(bob, call, again).Data, false},
		"with no value":          {wrapped(call.Data), false},
		"another call":           {Invoke(bob, second).Data, false},
	} {
		tx := &transaction{From: bob, To: alice, Input: c.input, Value: (*hexutil.Big)(big.NewInt(7))}
		got := tx.valueOf(BreedWithAuto(alice, 1, 2, kitty.Wei{}))
		if got.Known != c.known || c.known && got.Value != call.Value {
			t.Errorf("%s: got %+v", name, got)
		}
	}
}
