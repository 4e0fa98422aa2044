// These tests cover the calls of a Dapper wallet.

package chain

import (
	"reflect"
	"slices"
	"testing"

	"github.com/ethereum/go-ethereum/common"

	"cattery/kitty"
)

func TestInvoke(t *testing.T) {
	wallet, sale := kitty.Address{0xda}, MainnetAuctions()[kitty.Sale]
	// This is laid out by hand, from the wallet's format.
	want := common.FromHex("a3c89c4f" +
		"0000000000000000000000000000000000000000000000000000000000000020" +
		"0000000000000000000000000000000000000000000000000000000000000079" +
		"01" + "b1690c08e213a35ed9bab7b318de14420fb57d8c" +
		"0000000000000000000000000000000000000000000000000000000000000100" +
		"0000000000000000000000000000000000000000000000000000000000000024" +
		"454a2ab3" + "0000000000000000000000000000000000000000000000000000000000000007" + "00000000000000")
	if got := Invoke(alice, sale.Bid(wallet, 7, wei(256))); !reflect.DeepEqual(got, Call{From: alice, To: wallet, Data: want}) {
		t.Errorf("got %+v", got)
	}

	inner := []Call{ReadSaleAuction(wallet), BidOnSiringAuction(wallet, 1, 2, wei(9e15))}
	call := Invoke(alice, inner...)
	if got, allOrNothing := call.Invoked(); !reflect.DeepEqual(got, inner) || !allOrNothing {
		t.Errorf("got %+v, %v", got, allOrNothing)
	}
	const script = 4 + 32 + 32
	call.Data[script] = 0
	if got, allOrNothing := call.Invoked(); len(got) != 2 || allOrNothing {
		t.Errorf("with a first byte of 0, got %+v, %v", got, allOrNothing)
	}

	tooLong := slices.Clone(call.Data)
	tooLong[script+1+lengthAt] = 0xff
	for _, data := range [][]byte{
		nil, inner[1].Data, call.Data[:script+40], tooLong, pack(invokeSignature, []byte{}), pack(invokeSignature, []byte{1, 2}),
	} {
		if got, _ := (Call{Data: data}).Invoked(); got != nil {
			t.Errorf("%x gave %+v", data, got)
		}
	}
}
