// This file finds out why a transaction failed, which its receipt does not say.

package devnet

import (
	"bytes"
	"errors"

	"github.com/ethereum/go-ethereum/accounts/abi"
	"github.com/ethereum/go-ethereum/common/hexutil"
	"github.com/ethereum/go-ethereum/core/tracing"
	"github.com/ethereum/go-ethereum/core/vm"
)

// noteFailure returns the hooks by which an EVM sets *failure to the outcome of each transaction: its error, or nil.
func noteFailure(failure *error) *tracing.Hooks {
	return &tracing.Hooks{OnExit: func(depth int, output []byte, _ uint64, err error, _ bool) {
		if depth > 0 {
			return
		}
		*failure = err
		if errors.Is(err, vm.ErrExecutionReverted) {
			*failure = revertError{bytes.Clone(output)}
		}
	}}
}

// A revertError has the words, and over JSON-RPC the code and data, that go-ethereum gives a call that reverts.
type revertError struct{ data hexutil.Bytes }

func (e revertError) Error() string {
	if reason, err := abi.UnpackRevert(e.data); err == nil {
		return "execution reverted: " + reason
	}
	return "execution reverted"
}

func (revertError) ErrorCode() int   { return 3 }
func (e revertError) ErrorData() any { return e.data }
