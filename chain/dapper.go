// This file reads a Dapper wallet's keys, and writes and reads the call by which a key acts through one.

package chain

import (
	"bytes"
	"context"
	"errors"
	"math/big"
	"slices"

	"github.com/ethereum/go-ethereum/common"

	"cattery/kitty"
)

// ErrNotDapper is the error for a contract that does not answer as a Dapper wallet does.
var ErrNotDapper = errors.New("not a Dapper wallet")

// Cosigner returns who must sign with a key for a Dapper wallet to obey it. That is the key itself if it acts alone,
// and zero if it is no key of that wallet.
func (s *State) Cosigner(ctx context.Context, wallet, key kitty.Address) (kitty.Address, error) {
	version, err := s.word(ctx, wallet, pack("authVersion()"))
	if errors.Is(err, ErrCallFails) || err == nil && version == (common.Hash{}) {
		return kitty.Address{}, ErrNotDapper
	} else if err != nil {
		return kitty.Address{}, err
	}
	versionAndKey := new(big.Int).Add(version.Big(), common.Address(key).Big())
	cosigner, err := s.word(ctx, wallet, pack("authorizations(uint256)", versionAndKey))
	if errors.Is(err, ErrCallFails) {
		err = ErrNotDapper
	}
	return addressIn(cosigner), err
}

// The argument of invoke0 is one byte and then the inner calls. Each of those is its address, its value, the length of
// its data, and the data.
const (
	invokeSignature = "invoke0(bytes)"
	// allOrNone, as the first byte, makes a failed inner call undo the transaction. With 0 the wallet would hide it.
	allOrNone  = 1
	valueAt    = common.AddressLength
	lengthAt   = valueAt + common.HashLength
	callDataAt = lengthAt + common.HashLength
)

// Invoke returns the call by which a key has a Dapper wallet make some calls, all or none. They must all be from that
// wallet, which pays their values. The key pays only the gas.
func Invoke(key kitty.Address, inner ...Call) Call {
	script := []byte{allOrNone}
	for _, call := range inner {
		value, length := common.BigToHash(call.Value.Big()), common.BigToHash(big.NewInt(int64(len(call.Data))))
		script = slices.Concat(script, call.To[:], value[:], length[:], call.Data)
	}
	return Call{From: key, To: inner[0].From, Data: pack(invokeSignature, script)}
}

// Invoked is the reverse of [Invoke]: it returns the calls that c asks of a Dapper wallet, each from that wallet, or nil
// if c is no well-formed invoke0. Unless allOrNothing, any of them may have failed in a transaction that succeeded.
func (c Call) Invoked() (inner []Call, allOrNothing bool) {
	encoded, isInvoke := bytes.CutPrefix(c.Data, selector(invokeSignature))
	args, err := arguments("bytes").Unpack(encoded)
	if !isInvoke || err != nil || len(args[0].([]byte)) == 0 {
		return nil, false
	}
	script := args[0].([]byte)
	for rest := script[1:]; len(rest) > 0; {
		if len(rest) < callDataAt {
			return nil, false
		}
		value, length := new(big.Int).SetBytes(rest[valueAt:lengthAt]), new(big.Int).SetBytes(rest[lengthAt:callDataAt])
		if length.Cmp(big.NewInt(int64(len(rest)-callDataAt))) > 0 {
			return nil, false
		}
		end := callDataAt + int(length.Int64())
		inner = append(inner, Call{c.To, kitty.Address(rest[:valueAt]), rest[callDataAt:end], kitty.WeiFromBig(value)})
		rest = rest[end:]
	}
	return inner, script[0] == allOrNone
}
