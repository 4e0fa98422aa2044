// This file plays the game as any address, without its key.

package devnet

import (
	"cmp"
	"fmt"
	"math/big"
	"slices"
	"strings"

	"github.com/ethereum/go-ethereum/common"

	"cattery/kitty"
)

const defaultDuration = 24 * 60 * 60

func number[T kitty.ID | uint64](n T) *big.Int { return new(big.Int).SetUint64(uint64(n)) }

func (n *Node) transact(from kitty.Address, value kitty.Wei, c contract, method string, args ...any) error {
	if err := n.Send(from, kitty.Address(c.address), c.pack(method, args...), value, CloneAccessList...); err != nil {
		return fmt.Errorf("%s: %w", method, err)
	}
	return nil
}

// asOwner sends a transaction without ether from a kitty's holder or seller.
func (n *Node) asOwner(id kitty.ID, c contract, method string, args ...any) error {
	k, err := n.Kitty(id)
	if err != nil {
		return err
	}
	return n.transact(k.Owner, kitty.Wei{}, c, method, args...)
}

// Transfer has a kitty's holder give it away.
func (n *Node) Transfer(id kitty.ID, to kitty.Address) error {
	return n.asOwner(id, kittyCore, "transfer", common.Address(to), number(id))
}

// Approve has a kitty's holder let an address take it.
func (n *Node) Approve(id kitty.ID, taker kitty.Address) error {
	return n.asOwner(id, kittyCore, "approve", common.Address(taker), number(id))
}

// Strand has a kitty's holder send it to an auction contract without listing it.
func (n *Node) Strand(id kitty.ID, kind kitty.AuctionKind) error {
	return n.asOwner(id, kittyCore, "strand", auctions[kind].address, number(id))
}

// List has a kitty's holder put it up for auction, from now, and for a day
// unless the terms give a duration.
func (n *Node) List(id kitty.ID, terms kitty.Auction) error {
	method := "createSaleAuction"
	if terms.Kind == kitty.Siring {
		method = "createSiringAuction"
	}
	duration := number(cmp.Or(terms.Duration, defaultDuration))
	return n.asOwner(id, kittyCore, method, number(id), terms.StartPrice.Big(), terms.EndPrice.Big(), duration)
}

// Cancel has a kitty's seller end its auction.
func (n *Node) Cancel(id kitty.ID) error {
	auction, err := n.auctionOf(id)
	if err != nil {
		return err
	}
	return n.asOwner(id, auctions[auction.Kind], "cancelAuction", number(id))
}

// Buy buys a kitty that is for sale.
func (n *Node) Buy(id kitty.ID, buyer kitty.Address) error {
	auction, err := n.auctionOf(id)
	if err != nil {
		return err
	}
	return n.transact(buyer, enoughFor(auction), auctions[kitty.Sale], "bid", number(id))
}

func enoughFor(a *kitty.Auction) kitty.Wei { return a.StartPrice.Add(a.EndPrice) }

func (n *Node) auctionOf(id kitty.ID) (*kitty.Auction, error) {
	k, err := n.Kitty(id)
	if err == nil && k.Auction == nil {
		err = fmt.Errorf("kitty %s is not at auction", id)
	}
	return k.Auction, err
}

// Breed has the matron's holder breed her. A sire at auction is hired, and
// another holder's sire is approved first, in a block of its own.
func (n *Node) Breed(matronID, sireID kitty.ID) error {
	matron, err := n.Kitty(matronID)
	if err != nil {
		return err
	}
	sire, err := n.Kitty(sireID)
	if err != nil {
		return err
	}
	fee, err := read[*big.Int](n, kittyCore, "autoBirthFee")
	if err != nil {
		return err
	}
	if sire.Auction != nil {
		bid := enoughFor(sire.Auction).Add(kitty.WeiFromBig(fee))
		hire := kittyCore.pack("bidOnSiringAuction", number(sireID), number(matronID))
		return n.Send(matron.Owner, kitty.Address(kittyCore.address), hire, bid, slices.Concat(HireAccessList, CloneAccessList)...)
	}
	if sire.Owner != matron.Owner {
		if err := n.asOwner(sireID, kittyCore, "approveSiring", common.Address(matron.Owner), number(sireID)); err != nil {
			return err
		}
	}
	return n.transact(matron.Owner, kitty.WeiFromBig(fee), kittyCore, "breedWithAuto", number(matronID), number(sireID))
}

// GiveBirth mines until the matron is due, has a stranger call giveBirth, and
// returns the kitten.
func (n *Node) GiveBirth(matronID kitty.ID) (kitty.Kitty, error) {
	matron, err := n.Kitty(matronID)
	if err != nil {
		return kitty.Kitty{}, err
	}
	if status := matron.Status.Value; status.SiringWith != 0 && status.NextActionAt > status.Block+1 {
		if err := n.Mine(int(status.NextActionAt - status.Block - 1)); err != nil {
			return kitty.Kitty{}, err
		}
	}
	if err := n.transact(Stranger, kitty.Wei{}, kittyCore, "giveBirth", number(matronID)); err != nil {
		return kitty.Kitty{}, err
	}
	kitten, err := n.Supply()
	if err != nil {
		return kitty.Kitty{}, err
	}
	return n.Kitty(kitten)
}

// Govern sets what the game's officers can: the birth fee, the pause, and the
// GeneScience.
func (n *Node) Govern(fee kitty.Wei, paused bool, science Science) error {
	return n.transact(Stranger, kitty.Wei{}, kittyCore, "govern", fee.Big(), paused, sciences[science])
}

// SetName points an ENS name, in lower case, at an address.
func (n *Node) SetName(name string, to kitty.Address) error {
	return n.transact(Stranger, kitty.Wei{}, ensRegistry, "register", strings.Split(name, "."), common.Address(to))
}
