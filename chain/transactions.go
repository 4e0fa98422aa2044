// This file reads transactions, receipts and nonces from one node. The callers decide how hard to try: a trace cannot
// do without an answer, while the books note what they lack and go on.

package chain

import (
	"context"
	"errors"
	"math/big"
	"strings"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"
	"github.com/ethereum/go-ethereum/core/types"

	"cattery/chain/internal/rpcpool"
	"cattery/kitty"
)

// A transaction has the fields of one that are used here. Unlike go-ethereum's type, it can be read from a transaction
// of any later fork.
type transaction struct {
	Hash  common.Hash    `json:"hash"`
	From  kitty.Address  `json:"from"`
	To    kitty.Address  `json:"to"` // zero if it creates a contract
	Nonce hexutil.Uint64 `json:"nonce"`
	Value *hexutil.Big   `json:"value"`
	Input hexutil.Bytes  `json:"input"`

	Gas        hexutil.Uint64   `json:"gas"` // the limit
	AccessList types.AccessList `json:"accessList"`
}

// A receipt has the fields of one that are used here. go-ethereum's own type leaves out the sender.
type receipt struct {
	Tx        common.Hash    `json:"transactionHash"`
	Block     hexutil.Uint64 `json:"blockNumber"`
	BlockHash common.Hash    `json:"blockHash"`
	From      kitty.Address  `json:"from"`
	To        kitty.Address  `json:"to"`
	Status    hexutil.Uint64 `json:"status"`
	GasUsed   hexutil.Uint64 `json:"gasUsed"`
	GasPrice  *hexutil.Big   `json:"effectiveGasPrice"`
	Logs      []types.Log    `json:"logs"`
}

func (r *receipt) succeeded() bool { return uint64(r.Status) == types.ReceiptStatusSuccessful }

// gas returns what the sender paid for gas.
func (r *receipt) gas() kitty.Wei {
	return kitty.WeiFromBig(new(big.Int).Mul(r.GasPrice.ToInt(), new(big.Int).SetUint64(uint64(r.GasUsed))))
}

// A working node has two ways to say that it has not found a transaction. go-ethereum gives the second until it has
// indexed all of its blocks, and the transaction may then be in one of the rest.
var (
	errNoTransaction = errors.New("the node does not know the transaction")
	errStillIndexing = errors.New("the node has not indexed all of its transactions yet")
)

// notFound reports whether an error is one of those two. Neither is a fault of the node.
func notFound(err error) bool {
	return errors.Is(err, errNoTransaction) || errors.Is(err, errStillIndexing)
}

func fetchTransaction(ctx context.Context, n *rpcpool.Node, hash common.Hash) (*transaction, error) {
	return fetchByHash(ctx, n, "eth_getTransactionByHash", hash, func(t *transaction) bool {
		return t.Hash == hash && t.Value != nil
	})
}

func fetchReceipt(ctx context.Context, n *rpcpool.Node, hash common.Hash) (*receipt, error) {
	return fetchByHash(ctx, n, "eth_getTransactionReceipt", hash, func(r *receipt) bool {
		return r.Tx == hash && !r.From.IsZero() && r.GasPrice != nil && r.GasPrice.ToInt().BitLen() <= 128
	})
}

// fetchByHash calls a method that takes a transaction's hash. An answer that is not valid is a fault of the node.
func fetchByHash[T any](
	ctx context.Context, n *rpcpool.Node, method string, hash common.Hash, valid func(*T) bool,
) (*T, error) {
	var answer *T
	switch err := n.Eth.Client().CallContext(ctx, &answer, method, hash); {
	case err != nil && strings.Contains(err.Error(), "indexing is in progress"):
		return nil, errStillIndexing
	case err != nil:
		return nil, n.Diagnose(err)
	case answer == nil:
		return nil, errNoTransaction
	case !valid(answer):
		return nil, n.Faultf(rpcpool.Unreliable, "its reply is not the transaction that was asked for")
	}
	return answer, nil
}

// fetchNonce returns an address's nonce at the end of a block, which is how many transactions it had sent by then.
func fetchNonce(ctx context.Context, n *rpcpool.Node, address kitty.Address, block kitty.Block) (uint64, error) {
	who := common.Address(address)
	return rpcpool.AtBlock(n,
		func() (uint64, error) { return n.Eth.NonceAtHash(ctx, who, block.Hash) },
		func() (uint64, error) { return n.Eth.NonceAt(ctx, who, new(big.Int).SetUint64(block.Number)) })
}

// nonceAt is fetchNonce for a caller that cannot do without the answer.
func nonceAt(ctx context.Context, pool *rpcpool.Pool, address kitty.Address, block kitty.Block) (uint64, error) {
	return rpcpool.Get(ctx, pool, func(ctx context.Context, n *rpcpool.Node) (uint64, error) {
		return fetchNonce(ctx, n, address, block)
	})
}
