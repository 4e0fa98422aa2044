// This file holds the JSON-RPC methods that let anybody play without a key.

package devnet

import (
	"context"
	"encoding/json"
	"fmt"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/math"
	"github.com/ethereum/go-ethereum/rpc"
)

// The limits of one anvil_mine. The longest cooldown is 50,400 blocks.
const (
	maxMinedBlocks  = 100_000
	maxMineInterval = 365 * 24 * 60 * 60
)

// anvilAPI serves the anvil_ methods.
type anvilAPI struct{ node *Node }

// Mine serves anvil_mine. Both arguments are optional: how many blocks, and the
// seconds between them.
func (api anvilAPI) Mine(blocks, interval *math.HexOrDecimal64) error {
	if blocks == nil {
		blocks = new(math.HexOrDecimal64(1))
	}
	switch {
	case *blocks > maxMinedBlocks:
		return fmt.Errorf("at most %d blocks are mined at once", maxMinedBlocks)
	case interval == nil:
		return api.node.Mine(int(*blocks))
	case *interval > maxMineInterval:
		return fmt.Errorf("blocks are at most %d seconds apart", maxMineInterval)
	}
	return api.node.MineEvery(int(*blocks), time.Duration(*interval)*time.Second)
}

// unsignedAPI replaces some of go-ethereum's eth_ methods. It sends transactions
// without a signature. Since go-ethereum works a sender out from the signature,
// it also corrects the sender in each reply that names one.
type unsignedAPI struct{ node *Node }

func newUnsignedAPI(n *Node) (*unsignedAPI, error) {
	server := rpc.NewServer()
	for _, api := range n.backend.APIs() {
		if err := server.RegisterName(api.Namespace, api.Service); err != nil {
			return nil, err
		}
	}
	n.original = rpc.DialInProc(server)
	return &unsignedAPI{n}, nil
}

// An object is a transaction, a receipt or a block, with its fields left as JSON.
type object map[string]json.RawMessage

// SendTransaction serves eth_sendTransaction.
func (api *unsignedAPI) SendTransaction(t Transaction) (common.Hash, error) {
	return api.node.Transact(t)
}

// GetTransactionByHash serves eth_getTransactionByHash.
func (api *unsignedAPI) GetTransactionByHash(ctx context.Context, hash common.Hash) (tx object, err error) {
	err = api.node.original.CallContext(ctx, &tx, "eth_getTransactionByHash", hash)
	api.nameSenders("hash", tx)
	return tx, err
}

// GetTransactionReceipt serves eth_getTransactionReceipt.
func (api *unsignedAPI) GetTransactionReceipt(ctx context.Context, hash common.Hash) (receipt object, err error) {
	err = api.node.original.CallContext(ctx, &receipt, "eth_getTransactionReceipt", hash)
	api.nameSenders("transactionHash", receipt)
	return receipt, err
}

// GetBlockReceipts serves eth_getBlockReceipts.
func (api *unsignedAPI) GetBlockReceipts(ctx context.Context, block json.RawMessage) (receipts []object, err error) {
	err = api.node.original.CallContext(ctx, &receipts, "eth_getBlockReceipts", block)
	api.nameSenders("transactionHash", receipts...)
	return receipts, err
}

// GetBlockByNumber serves eth_getBlockByNumber.
func (api *unsignedAPI) GetBlockByNumber(ctx context.Context, number json.RawMessage, full bool) (object, error) {
	return api.block(ctx, "eth_getBlockByNumber", number, full)
}

// GetBlockByHash serves eth_getBlockByHash.
func (api *unsignedAPI) GetBlockByHash(ctx context.Context, hash json.RawMessage, full bool) (object, error) {
	return api.block(ctx, "eth_getBlockByHash", hash, full)
}

func (api *unsignedAPI) block(ctx context.Context, method string, which json.RawMessage, full bool) (object, error) {
	var block object
	err := api.node.original.CallContext(ctx, &block, method, which, full)
	if err != nil || block == nil || !full {
		return block, err
	}
	var txs []object
	if err := json.Unmarshal(block["transactions"], &txs); err != nil {
		return nil, err
	}
	api.nameSenders("hash", txs...)
	block["transactions"], err = json.Marshal(txs)
	return block, err
}

// nameSenders sets "from" in each object whose hashField names an unsigned transaction.
func (api *unsignedAPI) nameSenders(hashField string, objects ...object) {
	for _, o := range objects {
		var hash common.Hash
		if json.Unmarshal(o[hashField], &hash) != nil {
			continue // the node knows no such transaction
		}
		if sender, unsigned := api.node.senders.Load(hash); unsigned {
			o["from"] = fmt.Appendf(nil, `"%#x"`, sender.(common.Address).Bytes())
		}
	}
}
