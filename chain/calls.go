// This file builds the transactions that a user's wallet can send.

package chain

import (
	"math/big"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/types"

	"cattery/kitty"
)

// A Call is an unsigned transaction, for the user's own wallet to send.
type Call struct {
	From, To kitty.Address
	Data     []byte
	Value    kitty.Wei
}

// BreedWithAuto returns the call by which a matron's holder breeds her. A sire
// that another address holds needs [ApproveSiring] first.
func BreedWithAuto(holder kitty.Address, matron, sire kitty.ID, fee kitty.Wei) Call {
	return Call{holder, KittyCore(), pack("breedWithAuto(uint256,uint256)", idArg(matron), idArg(sire)), fee}
}

// ApproveSiring returns the call by which a sire's holder lets another address
// breed with him once.
func ApproveSiring(sireHolder, matronHolder kitty.Address, sire kitty.ID) Call {
	data := pack("approveSiring(address,uint256)", matronHolder, idArg(sire))
	return Call{From: sireHolder, To: KittyCore(), Data: data}
}

// BidOnSiringAuction returns the call by which a matron's holder hires a sire
// at auction and breeds her. The contract takes the sire first.
func BidOnSiringAuction(holder kitty.Address, matron, sire kitty.ID, priceAndFee kitty.Wei) Call {
	return Call{holder, KittyCore(), pack("bidOnSiringAuction(uint256,uint256)", idArg(sire), idArg(matron)), priceAndFee}
}

// HireAccessList returns the access list that names KittyCore's storage slot 11,
// saleAuction. An auction pays KittyCore with 2,300 gas, and KittyCore then reads
// that slot, which takes too much unless the transaction has touched it before.
func HireAccessList() types.AccessList {
	return types.AccessList{{Address: common.Address(KittyCore()), StorageKeys: []common.Hash{{31: 11}}}}
}

// ReadSaleAuction returns a call that only reads KittyCore's saleAuction. Before a
// hire in the same transaction, it does what [HireAccessList] does.
func ReadSaleAuction(from kitty.Address) Call {
	return Call{From: from, To: KittyCore(), Data: pack("saleAuction()")}
}

// Transfer returns the call by which a kitty's holder gives it to another address.
func Transfer(holder, to kitty.Address, id kitty.ID) Call {
	return Call{From: holder, To: KittyCore(), Data: pack("transfer(address,uint256)", to, idArg(id))}
}

// GiveBirth returns the call by which anybody delivers a due matron's kitten, and
// is paid the birth fee.
func GiveBirth(caller kitty.Address, matron kitty.ID) Call {
	return Call{From: caller, To: KittyCore(), Data: pack("giveBirth(uint256)", idArg(matron))}
}

// CreateAuction returns the call by which a kitty's holder offers it for sale or as
// a sire. The auction starts when the call is mined, whatever its StartedAt.
func CreateAuction(holder kitty.Address, id kitty.ID, auction kitty.Auction) Call {
	function := "createSaleAuction"
	if auction.Kind == kitty.Siring {
		function = "createSiringAuction"
	}
	data := pack(function+"(uint256,uint256,uint256,uint256)",
		idArg(id), auction.StartPrice.Big(), auction.EndPrice.Big(), new(big.Int).SetUint64(auction.Duration))
	return Call{From: holder, To: KittyCore(), Data: data}
}

// AuctionTerms say where one of the two auction contracts is, and what it charges.
type AuctionTerms struct {
	Address kitty.Address
	Cut     uint64 // the parts in 10,000 that it keeps of each price
}

// MainnetAuctions returns the terms last reported of mainnet, for when no node can be asked.
func MainnetAuctions() map[kitty.AuctionKind]AuctionTerms {
	return map[kitty.AuctionKind]AuctionTerms{
		kitty.Sale: {mainnetAuctions[0], 375}, kitty.Siring: {mainnetAuctions[1], 375},
	}
}

// Proceeds returns what a seller gets of a price.
func (t AuctionTerms) Proceeds(price kitty.Wei) kitty.Wei {
	return kitty.WeiFromBig(new(big.Int).Sub(price.Big(), cutOf(price, t.Cut).Big()))
}

// cutOf returns what an auction keeps of a price, given its parts in 10,000. The contract rounds it down.
func cutOf(price kitty.Wei, parts uint64) kitty.Wei {
	cut := new(big.Int).Mul(price.Big(), new(big.Int).SetUint64(parts))
	return kitty.WeiFromBig(cut.Quo(cut, big.NewInt(10_000)))
}

// Bid returns the call that buys a kitty at the sale auction, which returns any change.
func (t AuctionTerms) Bid(buyer kitty.Address, id kitty.ID, value kitty.Wei) Call {
	return Call{buyer, t.Address, pack("bid(uint256)", idArg(id)), value}
}

// Cancel returns the call by which a seller takes a kitty back from this auction.
func (t AuctionTerms) Cancel(seller kitty.Address, id kitty.ID) Call {
	return Call{From: seller, To: t.Address, Data: pack("cancelAuction(uint256)", idArg(id))}
}
