// This file reads what a transaction depends on: the game, some kitties and some accounts, all at one block.

package chain

import (
	"bytes"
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

	client *Client
	at     *scanner.Survey
}

// WithState runs a job on the latest block, and again on a newer one if the node
// loses that block meanwhile. An id past the supply gives [ErrNoKitty].
func (c *Client) WithState(ctx context.Context, ids []kitty.ID, job func(*State) error) error {
	return c.atLatest(ctx, func(at *scanner.Survey) error {
		s, err := c.stateOf(ctx, at, ids)
		if err != nil {
			return err
		}
		return job(s)
	})
}

// StateAt returns the state at the end of a block. Most nodes have that only for the last few minutes.
func (c *Client) StateAt(ctx context.Context, number uint64, ids []kitty.ID) (*State, error) {
	h, err := c.header(ctx, number)
	if err != nil {
		return nil, err
	}
	at, err := c.scanner.Survey(ctx, h.block(), h.Bloom, nil, nil)
	if err != nil {
		return nil, err
	}
	return c.stateOf(ctx, at, ids)
}

func (c *Client) stateOf(ctx context.Context, at *scanner.Survey, ids []kitty.ID) (s *State, err error) {
	s = &State{Game: at.Game, client: c, at: at, Auctions: map[kitty.AuctionKind]AuctionTerms{
		kitty.Sale:   {at.Auctions[0].Address, at.Auctions[0].Cut},
		kitty.Siring: {at.Auctions[1].Address, at.Auctions[1].Cut},
	}}
	if s.Kitties, err = s.Read(ctx, ids); err != nil {
		return nil, err
	}
	return s, c.pool.Do(ctx, func(ctx context.Context, n *rpcpool.Node) error {
		price, err := n.Eth.SuggestGasPrice(ctx)
		if err != nil {
			return n.Diagnose(err)
		}
		s.ChainID, s.GasPrice = n.ChainID(), kitty.WeiFromBig(price)
		return nil
	})
}

// Read returns more kitties, in the order asked.
func (s *State) Read(ctx context.Context, ids []kitty.ID) ([]kitty.Kitty, error) {
	return s.client.readKitties(ctx, s.at, ids)
}

// Balance returns an address's ether.
func (s *State) Balance(ctx context.Context, address kitty.Address) (kitty.Wei, error) {
	who := common.Address(address)
	balance, err := rpcpool.Get(ctx, s.client.pool, func(ctx context.Context, n *rpcpool.Node) (*big.Int, error) {
		return rpcpool.AtBlock(n,
			func() (*big.Int, error) { return n.Eth.BalanceAtHash(ctx, who, s.Game.Block.Hash) },
			func() (*big.Int, error) { return n.Eth.BalanceAt(ctx, who, s.number()) })
	})
	if err != nil {
		return kitty.Wei{}, err
	}
	return kitty.WeiFromBig(balance), nil
}

// An Account is what an address can do with ether.
type Account struct {
	Balance kitty.Wei
	// IsContract means that it cannot sign a transaction. An address that has
	// code by an EIP-7702 delegation still can.
	IsContract bool
	// CloneOf is the contract whose code it runs, if it is an EIP-1167 clone, and is otherwise zero.
	CloneOf kitty.Address
	// CanBePaid means that it takes ether with the 2,300 gas that the game's payments come with, once CloneOf is warm.
	// Only an address with code can fail to.
	CanBePaid bool
}

// The code of a clone is the address of its implementation between these.
var cloneStart, cloneEnd = common.FromHex("363d3d373d3d3d363d73"), common.FromHex("5af43d82803e903d91602b57fd5bf3")

// Account reads an address.
func (s *State) Account(ctx context.Context, address kitty.Address) (Account, error) {
	who := common.Address(address)
	balance, err := s.Balance(ctx, address)
	if err != nil {
		return Account{}, err
	}
	code, err := rpcpool.Get(ctx, s.client.pool, func(ctx context.Context, n *rpcpool.Node) ([]byte, error) {
		return rpcpool.AtBlock(n,
			func() ([]byte, error) { return n.Eth.CodeAtHash(ctx, who, s.Game.Block.Hash) },
			func() ([]byte, error) { return n.Eth.CodeAt(ctx, who, s.number()) })
	})
	account := Account{Balance: balance, CanBePaid: true}
	if len(code) == 0 {
		return account, err
	}
	_, delegated := types.ParseDelegation(code)
	account.IsContract = !delegated
	isClone := len(code) == len(cloneStart)+len(address)+len(cloneEnd) &&
		bytes.HasPrefix(code, cloneStart) && bytes.HasSuffix(code, cloneEnd)
	if isClone {
		account.CloneOf = kitty.Address(code[len(cloneStart):])
	}
	payment := testPayment(who, balance.Big())
	payment.AccessList = account.accessList()
	paid, err := s.call(ctx, payment)
	account.CanBePaid = slices.Equal(paid, []byte{1})
	return account, err
}

// accessList names what must be warm for the account to be paid. A clone's call to a cold implementation alone takes
// more than 2,300 gas.
func (a Account) accessList() types.AccessList {
	if a.CloneOf.IsZero() {
		return nil
	}
	return types.AccessList{{Address: common.Address(a.CloneOf), StorageKeys: []common.Hash{}}}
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
	answer, err := s.word(ctx, KittyCore(), pack("canBreedWith(uint256,uint256)", idArg(matron), idArg(sire)))
	return answer != common.Hash{}, err
}

// Approvals returns who may take a kitty, and who may breed with it once. Either is zero for nobody.
func (c *Client) Approvals(ctx context.Context, id kitty.ID) (taker, breeder kitty.Address, err error) {
	err = c.atLatest(ctx, func(at *scanner.Survey) error {
		s := State{Game: at.Game, client: c, at: at}
		mayTake, err := s.word(ctx, KittyCore(), pack("kittyIndexToApproved(uint256)", idArg(id)))
		if err != nil {
			return err
		}
		mayBreed, err := s.word(ctx, KittyCore(), pack("sireAllowedToAddress(uint256)", idArg(id)))
		taker, breeder = addressIn(mayTake), addressIn(mayBreed)
		return err
	})
	return taker, breeder, err
}

// word calls a view that answers with one word. It is zero if the answer is anything else.
func (s *State) word(ctx context.Context, contract kitty.Address, data []byte) (common.Hash, error) {
	answer, err := s.call(ctx, Call{To: contract, Data: data}.message())
	if len(answer) != common.HashLength {
		return common.Hash{}, err
	}
	return common.Hash(answer), err
}

// addressIn returns the low 160 bits of a word.
func addressIn(word common.Hash) kitty.Address { return kitty.Address(common.BytesToAddress(word[:])) }

// ErrCallFails is the error for a call that the contracts refuse.
var ErrCallFails = errors.New("the call fails")

func (c Call) message() ethereum.CallMsg {
	return ethereum.CallMsg{From: common.Address(c.From), To: new(common.Address(c.To)), Data: c.Data, Value: c.Value.Big()}
}

func (s *State) number() *big.Int { return new(big.Int).SetUint64(s.Game.Block.Number) }

func (s *State) call(ctx context.Context, message ethereum.CallMsg) ([]byte, error) {
	return rpcpool.Get(ctx, s.client.pool, func(ctx context.Context, n *rpcpool.Node) ([]byte, error) {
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
