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
	pool   *rpcpool.Pool
	core   kitty.Address
	habits sync.Map // of *habits, by *rpcpool.Node
}

// New returns a scanner for the game whose main contract is at core.
func New(pool *rpcpool.Pool, core kitty.Address) *Scanner { return &Scanner{pool: pool, core: core} }

// callAs runs the program once, in one form, and opens its reply.
func (s *Scanner) callAs(ctx context.Context, n *rpcpool.Node, f form, work scan, items []byte) (*reply, error) {
	amsterdam := &s.habitsOf(n).amsterdam
	price := uint64(bytePrice)
	if f.via != asCode {
		price = 0
	} else if amsterdam.Load() {
		price = amsterdamBytePrice
	}
	request := work.request(f.via, price, items)
	data, err := f.send(ctx, n, work.block, slices.Concat(code, request))
	switch kind := rpcpool.KindOf(err); {
	case kind == rpcpool.OutOfGas && price == bytePrice:
		amsterdam.Store(true)
		return nil, rpcpool.ErrAgain
	case kind == rpcpool.Reverted && work.job != surveyJob && work.job != mixJob:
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
