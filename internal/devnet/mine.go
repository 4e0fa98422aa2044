package devnet

import (
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"math/big"
	"time"

	"github.com/ethereum/go-ethereum"
	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core"
	"github.com/ethereum/go-ethereum/core/types"
	"github.com/ethereum/go-ethereum/core/types/bal"
	"github.com/ethereum/go-ethereum/core/vm"

	"cattery"
)

const transactionGas = 10_000_000

// Mine adds empty blocks. Timestamps follow the clock, but must rise by at
// least a second a block.
func (n *Node) Mine(blocks int) error {
	n.mining.Lock()
	defer n.mining.Unlock()
	for left := blocks; left > 0; left-- {
		if err := n.seal(time.Now().Add(-time.Duration(left) * time.Second)); err != nil {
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

// Send mines a transaction from any address, which is given the ether for it. A
// transaction that reverts is an error, and is not mined.
func (n *Node) Send(from, to cattery.Address, data []byte, value cattery.Wei) error {
	n.mining.Lock()
	defer n.mining.Unlock()
	state, err := n.backend.BlockChain().State()
	if err != nil {
		return err
	}
	sender, recipient := common.Address(from), common.Address(to)
	if state.GetCodeSize(sender) > 0 {
		return n.seal(time.Now(), message(operator, sender, walletCode.pack("execute", recipient, data), value))
	}
	return n.seal(time.Now(), message(operator, sender, nil, value), message(sender, recipient, data, value))
}

func message(from, to common.Address, data []byte, value cattery.Wei) ethereum.CallMsg {
	return ethereum.CallMsg{From: from, To: &to, Data: data, Value: value.Big()}
}

// seal builds a block on the head, and has the node import it as it would a peer's.
func (n *Node) seal(at time.Time, messages ...ethereum.CallMsg) error {
	ctx, chain := context.Background(), n.backend.BlockChain()
	rules, parent := chain.Config(), chain.CurrentBlock()
	state, err := chain.State()
	if err != nil {
		return err
	}
	n.mined++
	header := &types.Header{
		ParentHash: parent.Hash(), Number: new(big.Int).Add(parent.Number, common.Big1),
		Time:     max(parent.Time+1, uint64(at.Unix())),
		Extra:    binary.BigEndian.AppendUint64(nil, n.mined),
		GasLimit: parent.GasLimit, BaseFee: new(big.Int), Difficulty: new(big.Int),
		ExcessBlobGas: new(uint64), BlobGasUsed: new(uint64), ParentBeaconRoot: new(common.Hash),
	}
	if rules.IsAmsterdam(header.Number, header.Time) {
		header.SlotNumber = new(n.mined)
	}
	evm := vm.NewEVM(core.NewEVMBlockContext(header, chain, nil), state, rules, vm.Config{})
	accessed := bal.NewConstructionBlockAccessList()
	accessed.Merge(core.PreExecution(ctx, header.ParentBeaconRoot, parent, rules, evm, header.Number, header.Time))

	body := types.Body{Withdrawals: types.Withdrawals{}}
	var receipts types.Receipts
	gas := core.NewGasPool(header.GasLimit)
	for i, m := range messages {
		tx := impersonate(m, state.GetNonce(m.From))
		state.SetTxContext(tx.Hash(), i, uint32(i+1))
		receipt, touched, err := core.ApplyTransaction(ctx, evm, gas, state, header, tx)
		if err != nil {
			return err
		}
		if receipt.Status != types.ReceiptStatusSuccessful {
			return n.whyReverted(m)
		}
		accessed.Merge(touched)
		body.Transactions, receipts = append(body.Transactions, tx), append(receipts, receipt)
	}
	header.GasUsed = gas.Used()

	requests, touched, err := core.PostExecution(ctx, rules, header.Number, header.Time, nil, nil, evm, uint32(len(messages)+1))
	if err != nil {
		return err
	}
	accessed.Merge(touched)
	header.RequestsHash = new(types.CalcRequestsHash(requests))
	_, err = chain.InsertChain(types.Blocks{core.AssembleBlock(chain, header, state, &body, receipts, accessed)})
	return err
}

// whyReverted replays a message as a call, since a receipt holds no reason.
func (n *Node) whyReverted(m ethereum.CallMsg) error {
	funds := map[common.Address]map[string]string{m.From: {"balance": fmt.Sprintf("%#x", m.Value)}}
	call := map[string]string{"from": m.From.Hex(), "to": m.To.Hex(), "input": fmt.Sprintf("0x%x", m.Data), "value": fmt.Sprintf("%#x", m.Value)}
	if err := n.client.Client().Call(nil, "eth_call", call, "latest", funds); err != nil {
		return err
	}
	return errors.New("the transaction reverted")
}

// impersonate returns an unsigned transaction that passes for m.From's. A
// transaction remembers its sender once a signer has named it.
func impersonate(m ethereum.CallMsg, nonce uint64) *types.Transaction {
	tx := types.NewTx(&types.LegacyTx{
		Nonce: nonce, To: m.To, Data: m.Data, Value: m.Value, Gas: transactionGas,
		R: m.From.Big(), // keeps the hashes of two senders' transactions apart
	})
	_, _ = types.Sender(impostor{from: m.From}, tx)
	return tx
}

type impostor struct {
	types.Signer
	from common.Address
}

func (i impostor) Sender(*types.Transaction) (common.Address, error) { return i.from, nil }
func (impostor) Equal(types.Signer) bool                             { return true }
