// Package gamelog reads the logs of KittyCore and its two auctions as typed events, and the events as what players
// did. It makes no call.
package gamelog

import (
	"errors"
	"math/big"
	"slices"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/types"
	"github.com/ethereum/go-ethereum/crypto"

	"cattery/internal/books"
	"cattery/kitty"
)

// A Kind is the name of an event in the contracts.
type Kind int

// The events of KittyCore, and then those of the auctions.
const (
	Transfer Kind = iota
	Approval
	Birth
	Pregnant
	AuctionCreated
	AuctionSuccessful
	AuctionCancelled
)

// Topics identify the events, by Kind. No argument of any event is indexed, so a log has no other topic.
var Topics = []common.Hash{
	Transfer:          crypto.Keccak256Hash([]byte("Transfer(address,address,uint256)")),
	Approval:          crypto.Keccak256Hash([]byte("Approval(address,address,uint256)")),
	Birth:             crypto.Keccak256Hash([]byte("Birth(address,uint256,uint256,uint256,uint256)")),
	Pregnant:          crypto.Keccak256Hash([]byte("Pregnant(address,uint256,uint256,uint256)")),
	AuctionCreated:    crypto.Keccak256Hash([]byte("AuctionCreated(uint256,uint256,uint256,uint256)")),
	AuctionSuccessful: crypto.Keccak256Hash([]byte("AuctionSuccessful(uint256,uint256,address)")),
	AuctionCancelled:  crypto.Keccak256Hash([]byte("AuctionCancelled(uint256)")),
}

var arguments = [...]int{
	Transfer: 3, Approval: 3, Birth: 5, Pregnant: 4, AuctionCreated: 4, AuctionSuccessful: 3, AuctionCancelled: 1,
}

// A Place is where a log stands on the chain.
type Place struct {
	Block     uint64
	BlockHash common.Hash
	Tx        books.TxHash
	Index     uint // among the block's logs
}

// An Event is one log. A field that its kind does not have is zero.
type Event struct {
	Place
	Kind     Kind
	Contract kitty.Address
	Time     int64 // of its block, in Unix seconds; 0 from a node that does not say

	Kitty        kitty.ID      // the kitten of a Birth, and the matron of a Pregnant
	Matron, Sire kitty.ID      // of a Birth or a Pregnant
	From         kitty.Address // of a Transfer, and the holder who gives an Approval
	To           kitty.Address // also the holder in a Birth or a Pregnant, and an auction's winner
	Price        kitty.Wei     // at which an auction starts, or at which it is won
}

// ErrNoEvent is the error for a log that is none of the game's events.
var ErrNoEvent = errors.New("it has a log that was not asked for")

// Decode reads a log.
func Decode(l *types.Log) (Event, error) {
	if len(l.Topics) != 1 {
		return Event{}, ErrNoEvent
	}
	kind := Kind(slices.Index(Topics, l.Topics[0]))
	if kind < 0 || len(l.Data) != arguments[kind]*common.HashLength {
		return Event{}, ErrNoEvent
	}
	word := func(i int) []byte { return l.Data[i*common.HashLength:][:common.HashLength] }
	address := func(i int) kitty.Address { return kitty.Address(common.BytesToAddress(word(i))) }
	number := func(i int) *big.Int { return new(big.Int).SetBytes(word(i)) }
	id := func(i int) kitty.ID { return kitty.ID(number(i).Uint64()) }

	e := Event{
		Place: Place{l.BlockNumber, l.BlockHash, books.TxHash(l.TxHash), l.Index},
		Kind:  kind, Contract: kitty.Address(l.Address), Time: int64(l.BlockTimestamp),
	}
	switch kind {
	case Transfer, Approval:
		e.From, e.To, e.Kitty = address(0), address(1), id(2)
	case Birth:
		e.To, e.Kitty, e.Matron, e.Sire = address(0), id(1), id(2), id(3)
	case Pregnant:
		e.To, e.Kitty, e.Matron, e.Sire = address(0), id(1), id(1), id(2)
	case AuctionCreated:
		e.Kitty, e.Price = id(0), kitty.WeiFromBig(number(1))
	case AuctionSuccessful:
		e.Kitty, e.Price, e.To = id(0), kitty.WeiFromBig(number(1)), address(2)
	case AuctionCancelled:
		e.Kitty = id(0)
	}
	return e, nil
}
