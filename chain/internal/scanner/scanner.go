// Package scanner reads the game in bulk. It sends a small program, scanner.yul, as the
// creation code of an eth_call, so that the loop over kitties runs inside the node and
// nothing needs to be deployed. Each of the program's jobs has a file here.
package scanner

import (
	"context"
	_ "embed"
	"errors"
	"math"
	"slices"
	"strings"
	"sync"

	"github.com/ethereum/go-ethereum/common"

	"cattery/chain/internal/rpcpool"
	"cattery/kitty"
)

//go:embed scanner.hex
var codeHex string

var code = common.FromHex(strings.TrimSpace(codeHex))

// A Scanner runs the program on a pool's nodes. It is safe for concurrent use.
type Scanner struct {
	pool      *rpcpool.Pool
	core      kitty.Address
	amsterdam sync.Map // has each *rpcpool.Node that charges the Amsterdam fork's price for a reply
	channels  sync.Map // of *channelChoice, by *rpcpool.Node
	takesGas  sync.Map // of bool, by *rpcpool.Node: whether it lets a call name its gas
}

// New returns a scanner for the game whose main contract is at core.
func New(pool *rpcpool.Pool, core kitty.Address) *Scanner { return &Scanner{pool: pool, core: core} }

// call runs the program once and opens its reply.
func (s *Scanner) call(ctx context.Context, n *rpcpool.Node, work scan, items []word) (*reply, error) {
	if work.job == birthsJob {
		return s.callForLongReply(ctx, n, work, items)
	}
	return s.callThrough(ctx, n, asCode, work, items)
}

// callThrough is call for one channel.
func (s *Scanner) callThrough(
	ctx context.Context, n *rpcpool.Node, via channel, work scan, items []word,
) (*reply, error) {
	price := uint64(bytePrice)
	if _, ok := s.amsterdam.Load(n); ok {
		price = amsterdamBytePrice
	}
	if via != asCode {
		price = 0
	}
	gas := s.gasFor(n, work.job)
	if via == asRevertData {
		work.job += revertFlag
	}
	request := work.request(price, items)
	data, err := via.send(ctx, n, work.block, gas, slices.Concat(code, request))
	err = explain(ctx, n, work.block, err)
	switch kind := rpcpool.KindOf(err); {
	case s.refusesGas(n, gas, err):
		return nil, rpcpool.ErrAgain
	case kind == rpcpool.OutOfGas && price == bytePrice:
		s.amsterdam.Store(n, true)
		return nil, rpcpool.ErrAgain
	case kind == rpcpool.Reverted && (work.job == sweepJob || work.job == readJob || work.job == birthsJob):
		return nil, n.Nonsense(errors.New("a call that cannot fail has reverted"))
	case err != nil:
		return nil, err
	}
	r := openReply(request, data)
	at := r.uint64(math.MaxUint64)
	switch {
	case r.err != nil:
		return nil, n.Nonsense(r.err)
	case at == work.block.Number:
		return r, nil
	case n.UseNumbers(): // Some nodes take a block's hash for "latest" without a word.
		return nil, rpcpool.ErrAgain
	}
	return nil, n.Faultf(rpcpool.Behind, "it answered for block %d when asked about block %d", at, work.block.Number)
}
