package chain

import (
	"github.com/ethereum/go-ethereum/crypto"

	"cattery"
)

// A Call is an unsigned transaction, for the user's own wallet to send.
type Call struct {
	From, To cattery.Address
	Data     []byte
	Value    cattery.Wei
}

// BreedWithAuto returns the call by which a matron's holder breeds her. A sire
// that another address holds needs [ApproveSiring] first.
func BreedWithAuto(holder cattery.Address, matron, sire cattery.ID, fee cattery.Wei) Call {
	return Call{holder, KittyCore(), callData("breedWithAuto(uint256,uint256)", idWord(matron), idWord(sire)), fee}
}

// ApproveSiring returns the call by which a sire's holder lets another address
// breed with him once.
func ApproveSiring(sireHolder, matronHolder cattery.Address, sire cattery.ID) Call {
	return Call{From: sireHolder, To: KittyCore(), Data: callData("approveSiring(address,uint256)", addressWord(matronHolder), idWord(sire))}
}

// BidOnSiringAuction returns the call by which a matron's holder hires a sire
// at auction and breeds her. The contract takes the sire first.
func BidOnSiringAuction(holder cattery.Address, matron, sire cattery.ID, priceAndFee cattery.Wei) Call {
	return Call{holder, KittyCore(), callData("bidOnSiringAuction(uint256,uint256)", idWord(sire), idWord(matron)), priceAndFee}
}

func idWord(id cattery.ID) word { return numberWord(uint64(id)) }

// callData encodes a call whose arguments are one word each.
func callData(signature string, args ...word) []byte {
	data := crypto.Keccak256([]byte(signature))[:4]
	for _, arg := range args {
		data = append(data, arg[:]...)
	}
	return data
}
