// This file puts stand-ins for Dapper wallets on the chain, and acts through them.

package devnet

import (
	"cmp"
	"fmt"
	"math/big"
	"slices"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/types"

	"cattery/kitty"
)

// A DapperWallet is a contract that holds kitties and ether, and one of its keys. A wallet with several keys is given
// once for each.
type DapperWallet struct {
	Address, Key kitty.Address
	Cosigner     kitty.Address // who must sign with the key; zero if the key acts alone
	Clone        bool          // the wallet is an EIP-1167 clone of a full one
}

// CloneAccessList names the code that every clone runs. A bid on a clone's listing reverts without it.
var CloneAccessList = types.AccessList{{Address: dapperCode.address, StorageKeys: []common.Hash{}}}

// Storage slots, as contracts/Dapper.sol declares them.
const (
	slotAuthVersion = iota
	slotAuthorizations
)

// deployDapperWallets gives each wallet its code and its keys, and ether to both.
func deployDapperWallets(alloc types.GenesisAlloc, wallets []DapperWallet) error {
	alloc[dapperCode.address] = types.Account{Code: dapperCode.code(), Balance: new(big.Int)}
	version := common.Hash{11: 1}
	for _, w := range wallets {
		code := dapperCode.code()
		if w.Clone {
			code = common.FromHex("363d3d373d3d3d363d73" + dapperCode.address.Hex()[2:] + "5af43d82803e903d91602b57fd5bf3")
		}
		account := alloc[common.Address(w.Address)]
		if account.Code == nil {
			account = types.Account{Code: code, Balance: startingBalance, Storage: storage{word(slotAuthVersion): version}}
		} else if !slices.Equal(account.Code, code) {
			return fmt.Errorf("%s cannot be that Dapper wallet, since it has other code", w.Address)
		}
		versionAndKey := version
		copy(versionAndKey[12:], w.Key[:])
		account.Storage[entry(slotAuthorizations, versionAndKey)] = addressWord(common.Address(cmp.Or(w.Cosigner, w.Key)))
		alloc[common.Address(w.Address)] = account
	}
	for _, w := range wallets {
		if _, funded := alloc[common.Address(w.Key)]; !funded {
			alloc[common.Address(w.Key)] = types.Account{Balance: startingBalance}
		}
	}
	return nil
}

// Invoke returns the transaction by which a key has a Dapper wallet make several calls, all or none. Only To, Value and
// Data of each call count.
func Invoke(key, wallet kitty.Address, calls ...Transaction) Transaction {
	script := []byte{1}
	for _, call := range calls {
		value := common.BigToHash(cmp.Or(call.Value.ToInt(), common.Big0))
		script = slices.Concat(script, call.To[:], value[:], word(uint64(len(call.Data))).Bytes(), call.Data)
	}
	return Transaction{From: new(common.Address(key)), To: new(common.Address(wallet)), Data: dapperCode.pack("invoke0", script)}
}
