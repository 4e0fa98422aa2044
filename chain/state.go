// This file reads what a transaction depends on, and tries it on the node without sending it.

package chain

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"regexp"
	"slices"

	"github.com/ethereum/go-ethereum"
	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/types"

	"cattery/chain/internal/rpcpool"
	"cattery/chain/internal/scanner"
	"cattery/kitty"
)

// A State is the game and some kitties at one block. Its methods ask about the same block.
type State struct {
	Game     kitty.Game
	Kitties  []kitty.Kitty // in the order asked
	Auctions map[kitty.AuctionKind]AuctionTerms
	ChainID  uint64
	GasPrice kitty.Wei // what the node suggests

	pool *rpcpool.Pool
}

// WithState runs a job on the latest block, and again on a newer one if the node
// loses that block meanwhile. An id past the supply gives [ErrNoKitty].
func (c *Client) WithState(ctx context.Context, ids []kitty.ID, job func(*State) error) error {
	return c.atLatest(ctx, func(at *scanner.Survey) (err error) {
		s := &State{Game: at.Game, pool: c.pool, Auctions: map[kitty.AuctionKind]AuctionTerms{
			kitty.Sale:   {at.Auctions[0].Address, at.Auctions[0].Cut},
			kitty.Siring: {at.Auctions[1].Address, at.Auctions[1].Cut},
		}}
		s.Kitties, err = c.readKitties(ctx, at, ids)
		if err != nil {
			return err
		}
		err = c.pool.Do(ctx, func(ctx context.Context, n *rpcpool.Node) error {
			price, err := n.Eth.SuggestGasPrice(ctx)
			if err != nil {
				return n.Diagnose(err)
			}
			s.ChainID, s.GasPrice = n.ChainID(), kitty.WeiFromBig(price)
			return nil
		})
		if err != nil {
			return err
		}
		return job(s)
	})
}

// An Account is what an address can do with ether.
type Account struct {
	Balance kitty.Wei
	// IsContract means that it cannot sign a transaction. An address that has
	// code by an EIP-7702 delegation still can.
	IsContract bool
	// CanBePaid means that it takes ether with the 2,300 gas that the game's
	// payments come with. Only an address with code can fail to.
	CanBePaid bool
}

// Account reads an address.
func (s *State) Account(ctx context.Context, address kitty.Address) (Account, error) {
	who := common.Address(address)
	var balance *big.Int
	var code []byte
	err := s.pool.Do(ctx, func(ctx context.Context, n *rpcpool.Node) (err error) {
		balance, err = rpcpool.AtBlock(n,
			func() (*big.Int, error) { return n.Eth.BalanceAtHash(ctx, who, s.Game.Block.Hash) },
			func() (*big.Int, error) { return n.Eth.BalanceAt(ctx, who, s.number()) })
		if err != nil {
			return err
		}
		code, err = rpcpool.AtBlock(n,
			func() ([]byte, error) { return n.Eth.CodeAtHash(ctx, who, s.Game.Block.Hash) },
			func() ([]byte, error) { return n.Eth.CodeAt(ctx, who, s.number()) })
		return err
	})
	if err != nil {
		return Account{}, err
	}
	account := Account{Balance: kitty.WeiFromBig(balance), CanBePaid: true}
	if len(code) == 0 {
		return account, nil
	}
	_, delegated := types.ParseDelegation(code)
	account.IsContract = !delegated
	paid, err := s.call(ctx, testPayment(who, balance))
	account.CanBePaid = slices.Equal(paid, []byte{1})
	return account, err
}

// testPayment returns a call that pays an address with 2,300 gas, and answers with
// one byte: 1 if that worked. It pays one wei of the address's own, if it has any.
func testPayment(to common.Address, balance *big.Int) ethereum.CallMsg {
	value, gas := common.Big1, "0000" // the EVM adds 2,300 gas to a call that carries ether
	if balance.Sign() == 0 {
		value, gas = common.Big0, "08fc"
	}
	code := "6000808080" + // PUSH1 0, DUP1, DUP1, DUP1: no input and no output
		"3473" + common.Bytes2Hex(to[:]) + "61" + gas + "f1" + // CALLVALUE, PUSH20 to, PUSH2 gas, CALL
		"60005360016000f3" // PUSH1 0, MSTORE8, PUSH1 1, PUSH1 0, RETURN
	return ethereum.CallMsg{From: to, Value: value, Data: common.Hex2Bytes(code)}
}

// MayBreed reports whether the contract's canBreedWith allows a pair: they are not
// kin, and the matron's holder has the sire or has been approved for him.
func (s *State) MayBreed(ctx context.Context, matron, sire kitty.ID) (bool, error) {
	data := pack("canBreedWith(uint256,uint256)", idArg(matron), idArg(sire))
	answer, err := s.call(ctx, Call{To: KittyCore(), Data: data}.message())
	return new(big.Int).SetBytes(answer).Sign() != 0, err
}

// ErrCallFails is the error for a call that the contracts refuse.
var ErrCallFails = errors.New("the call fails")

// A DryRun is what a call that succeeds needs.
type DryRun struct {
	Gas             uint64 // the node's estimate
	NeedsAccessList bool   // it fails without [HireAccessList]
}

// Try runs a call from its sender without sending it. If it fails as it is, it is
// tried with [HireAccessList]. If it fails both ways, the error is [ErrCallFails].
func (s *State) Try(ctx context.Context, call Call) (run DryRun, err error) {
	message := call.message()
	_, err = s.call(ctx, message)
	if errors.Is(err, ErrCallFails) {
		run.NeedsAccessList, message.AccessList = true, HireAccessList()
		_, err = s.call(ctx, message)
	}
	if err != nil {
		return DryRun{}, err
	}
	// Not every node can estimate at a given block, so this is at the latest.
	run.Gas, err = rpcpool.Get(ctx, s.pool, func(ctx context.Context, n *rpcpool.Node) (uint64, error) {
		gas, err := n.Eth.EstimateGas(ctx, message)
		return gas, blameCall(n.Diagnose(err))
	})
	return run, err
}

func (c Call) message() ethereum.CallMsg {
	return ethereum.CallMsg{From: common.Address(c.From), To: new(common.Address(c.To)), Data: c.Data, Value: c.Value.Big()}
}

func (s *State) number() *big.Int { return new(big.Int).SetUint64(s.Game.Block.Number) }

func (s *State) call(ctx context.Context, message ethereum.CallMsg) ([]byte, error) {
	return rpcpool.Get(ctx, s.pool, func(ctx context.Context, n *rpcpool.Node) ([]byte, error) {
		answer, err := rpcpool.AtBlock(n,
			func() ([]byte, error) { return n.Eth.CallContractAtHash(ctx, message, s.Game.Block.Hash) },
			func() ([]byte, error) { return n.Eth.CallContract(ctx, message, s.number()) })
		return answer, blameCall(err)
	})
}

// callFailure matches the ways, other than a revert, in which nodes say that a call fails.
var callFailure = regexp.MustCompile(`(?i)invalid ?(fe)?opcode|bad instruction|insufficient (funds|balance)`)

// blameCall turns a fault that is the call's own into [ErrCallFails], so that it is not tried again.
func blameCall(err error) error {
	if rpcpool.KindOf(err) == rpcpool.Reverted || err != nil && callFailure.MatchString(err.Error()) {
		return fmt.Errorf("%w: %s", ErrCallFails, err.Error())
	}
	return err
}
