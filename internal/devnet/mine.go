// This file mines blocks, and takes them back as a reorganisation does.

package devnet

import (
	"context"
	"encoding/binary"
	"fmt"
	"math/big"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core"
	"github.com/ethereum/go-ethereum/core/types"
	"github.com/ethereum/go-ethereum/core/types/bal"
	"github.com/ethereum/go-ethereum/core/vm"
)

// Mine adds empty blocks. Timestamps follow the clock, but must rise by at
// least a second a block.
func (n *Node) Mine(blocks int) error {
	n.mining.Lock()
	defer n.mining.Unlock()
	for left := blocks; left > 0; left-- {
		if err := n.seal(time.Now().Add(-time.Duration(left)*time.Second), mayFail); err != nil {
			return err
		}
	}
	return nil
}

// MineEvery adds empty blocks a fixed time apart, whatever the clock says. That
// moves the chain's time, and the prices of auctions with it.
func (n *Node) MineEvery(blocks int, interval time.Duration) error {
	n.mining.Lock()
	defer n.mining.Unlock()
	for range blocks {
		if err := n.seal(n.Head().Time.Add(interval), mayFail); err != nil {
			return err
		}
	}
	return nil
}

// Reorg drops the latest blocks with their transactions, and mines as many
// empty ones in their place.
func (n *Node) Reorg(blocks int) error {
	if err := n.Rewind(blocks); err != nil {
		return err
	}
	return n.Mine(blocks)
}

// Rewind drops the latest blocks, so that what comes next is mined on a fork.
func (n *Node) Rewind(blocks int) error {
	n.mining.Lock()
	defer n.mining.Unlock()
	chain := n.backend.BlockChain()
	ancestor := chain.GetBlockByNumber(n.Head().Number - uint64(blocks))
	if ancestor == nil {
		return fmt.Errorf("the chain is shorter than %d blocks", blocks)
	}
	_, err := chain.SetCanonical(ancestor)
	return err
}

// mineSubmitted mines each signed transaction that the node is sent, until it stops.
func (n *Node) mineSubmitted(submitted <-chan core.NewTxsEvent, stopped <-chan error) {
	for {
		select {
		case <-stopped: //nolint:errcheck // the subscription only ever ends by closing
			return
		case event := <-submitted:
			n.mining.Lock()
			for _, tx := range event.Txs {
				// The pool also hands back the unsigned ones that Rewind dropped.
				if _, unsigned := n.senders.Load(tx.Hash()); !unsigned {
					_ = n.seal(time.Now(), mayFail, tx) // dropped if it no longer fits the state
				}
			}
			n.mining.Unlock()
		}
	}
}

// A failureRule says what becomes of a block in which a transaction reverts or runs out of gas.
type failureRule int

const (
	mayFail     failureRule = iota // the block is mined, as on any chain
	mustSucceed                    // the block is not mined, and the failure is returned as an error
)

// seal builds a block on the head, and has the node import it as it would a peer's.
func (n *Node) seal(at time.Time, rule failureRule, txs ...*types.Transaction) error {
	ctx, chain := context.Background(), n.backend.BlockChain()
	rules, parent := chain.Config(), chain.CurrentBlock()
	state, err := chain.State()
	if err != nil {
		return err
	}
	n.mined++
	header := &types.Header{
		ParentHash: parent.Hash(), Coinbase: miner, Number: new(big.Int).Add(parent.Number, common.Big1),
		Time:     max(parent.Time+1, uint64(at.Unix())),
		Extra:    binary.BigEndian.AppendUint64(nil, n.mined),
		GasLimit: parent.GasLimit, BaseFee: new(big.Int), Difficulty: new(big.Int),
		ExcessBlobGas: new(uint64), BlobGasUsed: new(uint64), ParentBeaconRoot: new(common.Hash),
	}
	if rules.IsAmsterdam(header.Number, header.Time) {
		header.SlotNumber = new(n.mined)
	}
	var failure error
	evm := vm.NewEVM(core.NewEVMBlockContext(header, chain, nil), state, rules, vm.Config{Tracer: noteFailure(&failure)})
	accessed := bal.NewConstructionBlockAccessList()
	accessed.Merge(core.PreExecution(ctx, header.ParentBeaconRoot, parent, rules, evm, header.Number, header.Time))

	body := types.Body{Transactions: txs, Withdrawals: types.Withdrawals{}}
	var receipts types.Receipts
	gas := core.NewGasPool(header.GasLimit)
	for i, tx := range txs {
		state.SetTxContext(tx.Hash(), i, uint32(i+1))
		receipt, touched, err := core.ApplyTransaction(ctx, evm, gas, state, header, tx)
		if err != nil {
			return err
		}
		if failure != nil && rule == mustSucceed {
			return failure
		}
		accessed.Merge(touched)
		receipts = append(receipts, receipt)
	}
	header.GasUsed = gas.Used()

	requests, touched, err := core.PostExecution(ctx, rules, header.Number, header.Time, nil, nil, evm, uint32(len(txs)+1))
	if err != nil {
		return err
	}
	accessed.Merge(touched)
	header.RequestsHash = new(types.CalcRequestsHash(requests))
	_, err = chain.InsertChain(types.Blocks{core.AssembleBlock(chain, header, state, &body, receipts, accessed)})
	return err
}
