// This file builds the transactions that a user's wallet can send.

package chain

import "cattery"

// A Call is an unsigned transaction, for the user's own wallet to send.
type Call struct {
	From, To cattery.Address
	Data     []byte
	Value    cattery.Wei
}

// BreedWithAuto returns the call by which a matron's holder breeds her. A sire
// that another address holds needs [ApproveSiring] first.
func BreedWithAuto(holder cattery.Address, matron, sire cattery.ID, fee cattery.Wei) Call {
	return Call{holder, KittyCore(), pack("breedWithAuto(uint256,uint256)", idArg(matron), idArg(sire)), fee}
}

// ApproveSiring returns the call by which a sire's holder lets another address
// breed with him once.
func ApproveSiring(sireHolder, matronHolder cattery.Address, sire cattery.ID) Call {
	data := pack("approveSiring(address,uint256)", matronHolder, idArg(sire))
	return Call{From: sireHolder, To: KittyCore(), Data: data}
}

// BidOnSiringAuction returns the call by which a matron's holder hires a sire
// at auction and breeds her. The contract takes the sire first.
func BidOnSiringAuction(holder cattery.Address, matron, sire cattery.ID, priceAndFee cattery.Wei) Call {
	return Call{holder, KittyCore(), pack("bidOnSiringAuction(uint256,uint256)", idArg(sire), idArg(matron)), priceAndFee}
}
