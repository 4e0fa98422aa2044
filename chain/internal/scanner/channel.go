// This file chooses how a long reply leaves the node.
//
// What creation code returns is taken for a contract's code, and may not pass 24,576 bytes. That works on every node,
// but holds only some 550 births, where the gas of one call pays for ten times as many. Revert data has no such limit,
// and nor has the result of code that a state override puts at an address. Not every provider allows either.

package scanner

import (
	"context"
	"errors"
	"regexp"
	"strings"
	"sync"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"
	"github.com/ethereum/go-ethereum/rpc"

	"cattery/chain/internal/rpcpool"
	"cattery/kitty"
)

// A channel is a way to get the scanner's reply. They stand in the order in which they are tried.
type channel int

const (
	asRevertData channel = iota
	asOverrideResult
	asCode
)

// overrideAddress is where a state override puts the scanner. Nothing is deployed there.
var overrideAddress = common.HexToAddress("0x00000000000000000000000000000000ca77e41e")

// send runs a program at a block, and returns its reply.
func (via channel) send(
	ctx context.Context, n *rpcpool.Node, block kitty.Block, gas uint64, program []byte,
) ([]byte, error) {
	message := struct {
		From  common.Address  `json:"from"`
		To    *common.Address `json:"to,omitempty"`
		Input hexutil.Bytes   `json:"input"`
		Gas   hexutil.Uint64  `json:"gas,omitempty"`
	}{Input: program, Gas: hexutil.Uint64(gas)}
	var overrides []any
	if via == asOverrideResult {
		message.To, message.Input = &overrideAddress, nil
		overrides = append(overrides, map[common.Address]map[string]hexutil.Bytes{overrideAddress: {"code": program}})
	}
	callAt := func(block any) (reply hexutil.Bytes, err error) {
		err = n.Eth.Client().CallContext(ctx, &reply, "eth_call", append([]any{message, block}, overrides...)...)
		return reply, err
	}
	reply, err := rpcpool.AtBlock(n,
		func() ([]byte, error) { return callAt(rpc.BlockNumberOrHashWithHash(block.Hash, false)) },
		func() ([]byte, error) { return callAt(hexutil.Uint64(block.Number)) })
	if f, ok := errors.AsType[*rpcpool.Fault](err); ok && via == asRevertData {
		// Some nodes put a word before the hex.
		if _, digits, _ := strings.Cut(f.RevertData, "0x"); digits != "" {
			return common.FromHex(digits), nil
		}
	}
	return reply, err
}

// callForLongReply is [Scanner.call] through the first channel that the node allows.
func (s *Scanner) callForLongReply(ctx context.Context, n *rpcpool.Node, work scan, items []word) (*reply, error) {
	stored, _ := s.channels.LoadOrStore(n, new(channelChoice))
	choice := stored.(*channelChoice)
	via := choice.next()
	r, err := s.callThrough(ctx, n, via, work, items)
	if err == nil {
		choice.worked(via)
	} else if via != asCode && mayBeRefusal(err) {
		choice.failed(via)
		return nil, rpcpool.ErrAgain
	}
	return r, err
}

// mayBeRefusal reports whether a fault can be a provider's way to refuse a channel. They have many.
func mayBeRefusal(err error) bool {
	switch rpcpool.KindOf(err) {
	case rpcpool.NoFault, rpcpool.Silent, rpcpool.Throttled, rpcpool.OutOfGas, rpcpool.StateGone, rpcpool.Behind:
		return false
	case rpcpool.TooMuch:
		return tooManyArguments.MatchString(err.Error())
	}
	return true
}

var tooManyArguments = regexp.MustCompile(`(?i)argument|param|override`)

// A channelChoice is what has been learnt of one node's channels. A refusal cannot be told from a passing fault, so the
// large channels are tried again after a while, and less often each time that they fail.
type channelChoice struct {
	mu           sync.Mutex
	current      channel
	calls, retry int // how many calls have been made as code, and after how many to try the others again
}

func (c *channelChoice) next() channel {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.current
}

func (c *channelChoice) worked(used channel) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if used != asCode {
		c.current, c.retry = used, 0
		return
	}
	c.calls++
	if c.current == asCode && c.calls > c.retry {
		c.current, c.retry = asRevertData, 8*c.retry+8
	}
}

func (c *channelChoice) failed(used channel) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.current == used {
		c.current, c.calls = used+1, 0
	}
}
