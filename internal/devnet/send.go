// This file mines transactions that nobody has signed, from any address.

package devnet

import (
	"cmp"
	"errors"
	"fmt"
	"math/big"
	"slices"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"
	"github.com/ethereum/go-ethereum/core/types"
	"github.com/ethereum/go-ethereum/params"

	"cattery/kitty"
)

// GasPrice is what a [Transaction] pays for gas, in wei, unless it names a price.
const GasPrice = params.GWei

// ampleGas is the most that a transaction may have, and far more than any call of the game needs.
const ampleGas = params.MaxTxGas

// A Transaction is the argument of eth_sendTransaction. Only From is required.
type Transaction struct {
	From        *common.Address  `json:"from"`
	To          *common.Address  `json:"to,omitempty"`
	Value       *hexutil.Big     `json:"value,omitempty"`
	Data        hexutil.Bytes    `json:"data,omitempty"`
	Input       hexutil.Bytes    `json:"input,omitempty"` // the newer name of Data
	AccessList  types.AccessList `json:"accessList,omitempty"`
	Gas         hexutil.Uint64   `json:"gas,omitempty"`
	GasPrice    *hexutil.Big     `json:"gasPrice,omitempty"`
	MaxFee      *hexutil.Big     `json:"maxFeePerGas,omitempty"`
	PriorityFee *hexutil.Big     `json:"maxPriorityFeePerGas,omitempty"`
	Nonce       *hexutil.Uint64  `json:"nonce,omitempty"`
	ChainID     *hexutil.Big     `json:"chainId,omitempty"`
}

// price returns what the transaction pays for gas, which is never zero. The
// devnet has no base fee.
func (t *Transaction) price() *big.Int {
	positive := func(n *hexutil.Big) bool { return n != nil && n.ToInt().Sign() > 0 }
	price := big.NewInt(GasPrice)
	switch {
	case positive(t.GasPrice):
		return t.GasPrice.ToInt()
	case positive(t.PriorityFee):
		price = t.PriorityFee.ToInt()
	}
	if positive(t.MaxFee) && t.MaxFee.ToInt().Cmp(price) < 0 {
		return t.MaxFee.ToInt()
	}
	return price
}

// affordableGas is the limit for a transaction that names none: ampleGas, or as much as its sender can pay for.
//
// An estimate would not do. It runs on the head, so it has neither the time of the next block nor the head's own hash,
// and the gas of a sale or a birth depends on those.
func (t *Transaction) affordableGas(balance *big.Int) hexutil.Uint64 {
	gas := new(big.Int).Sub(balance, cmp.Or(t.Value.ToInt(), common.Big0))
	switch gas.Quo(gas, t.price()); {
	case gas.Cmp(number(ampleGas)) > 0:
		return hexutil.Uint64(ampleGas)
	case gas.Cmp(number(params.TxGas)) < 0:
		return hexutil.Uint64(params.TxGas) // The node then says that the funds are too low.
	}
	return hexutil.Uint64(gas.Uint64())
}

// Transact mines a transaction as its sender's wallet would have sent it. The
// sender pays for the value and the gas. One that names its gas is mined even if
// it reverts. Without gas, a revert is an error, and nothing is mined.
func (n *Node) Transact(t Transaction) (common.Hash, error) {
	n.mining.Lock()
	defer n.mining.Unlock()
	chain := n.backend.BlockChain()
	if t.From == nil {
		return common.Hash{}, errors.New("the transaction has no from")
	}
	if t.ChainID != nil && t.ChainID.ToInt().Cmp(chain.Config().ChainID) != 0 {
		return common.Hash{}, fmt.Errorf("the transaction is for chain %v, not %v", t.ChainID.ToInt(), chain.Config().ChainID)
	}
	state, err := chain.State()
	if err != nil {
		return common.Hash{}, err
	}
	rule := mayFail
	if t.Gas == 0 {
		t.Gas, rule = t.affordableGas(state.GetBalance(*t.From).ToBig()), mustSucceed
	}
	if t.Input == nil {
		t.Input = t.Data
	}
	nonce := cmp.Or(t.Nonce, new(hexutil.Uint64(state.GetNonce(*t.From))))
	tx := n.impersonate(*t.From, types.DynamicFeeTx{
		Nonce: uint64(*nonce), To: t.To, Value: t.Value.ToInt(), Data: t.Input, AccessList: t.AccessList,
		Gas: uint64(t.Gas), GasTipCap: t.price(), GasFeeCap: t.price(),
	})
	return tx.Hash(), n.seal(time.Now(), rule, tx)
}

// Send mines a transaction that costs its sender nothing: the sender is given the
// value, and gas is free. It is for setting a test's scene, and works for contract
// and Dapper wallets too. A transaction that would revert is an error, and is not mined.
func (n *Node) Send(from, to kitty.Address, data []byte, value kitty.Wei, accessList ...types.AccessTuple) error {
	n.mining.Lock()
	defer n.mining.Unlock()
	state, err := n.backend.BlockChain().State()
	if err != nil {
		return err
	}
	sender, recipient := common.Address(from), common.Address(to)
	free := func(from, to common.Address, data []byte, value kitty.Wei) *types.Transaction {
		return n.impersonate(from, types.DynamicFeeTx{
			Nonce: state.GetNonce(from), To: &to, Data: data, Value: value.Big(), AccessList: accessList, Gas: ampleGas,
		})
	}
	gift := free(operator, sender, nil, value)
	if i := slices.IndexFunc(n.dappers, func(w DapperWallet) bool { return w.Address == from && w.Cosigner.IsZero() }); i >= 0 {
		call := Invoke(n.dappers[i].Key, from, Transaction{To: &recipient, Data: data, Value: (*hexutil.Big)(value.Big())})
		return n.seal(time.Now(), mustSucceed, gift, free(*call.From, sender, call.Data, kitty.Wei{}))
	}
	if state.GetCodeSize(sender) > 0 {
		return n.seal(time.Now(), mustSucceed, free(operator, sender, walletCode.pack("execute", recipient, data), value))
	}
	return n.seal(time.Now(), mustSucceed, gift, free(sender, recipient, data, value))
}

// Batch returns the transaction by which one of [Config.DelegatedWallets] makes
// several calls, all or none. Only To, Value and Data of each call count.
func Batch(wallet common.Address, calls ...Transaction) Transaction {
	type walletCall struct {
		To    common.Address
		Value *big.Int
		Data  []byte
	}
	batch := make([]walletCall, len(calls))
	for i, call := range calls {
		batch[i] = walletCall{*call.To, cmp.Or(call.Value.ToInt(), common.Big0), call.Data}
	}
	return Transaction{From: &wallet, To: &wallet, Data: walletCode.pack("executeBatch", batch)}
}

// impersonate returns an unsigned transaction that passes for anybody's. That
// works because a transaction remembers its sender once a signer has named it.
func (n *Node) impersonate(from common.Address, fields types.DynamicFeeTx) *types.Transaction {
	fields.ChainID = n.backend.BlockChain().Config().ChainID
	// Clients want a signature of a valid form. This one also keeps the hashes
	// of two senders' transactions apart.
	fields.R, fields.S = new(big.Int).Add(from.Big(), common.Big1), common.Big1
	tx := types.NewTx(&fields)
	_, _ = types.Sender(impostor{from: from}, tx)
	n.senders.Store(tx.Hash(), from)
	return tx
}

// An impostor is a signer that names the same sender for every transaction.
type impostor struct {
	types.Signer
	from common.Address
}

func (i impostor) Sender(*types.Transaction) (common.Address, error) { return i.from, nil }
func (impostor) Equal(types.Signer) bool                             { return true }
