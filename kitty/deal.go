// This file has the prices that the user gives for a kitty, where the game's auctions did not see them.

package kitty

// A Side says which way a deal went.
type Side int

// The sides. A kitty has at most one deal on each.
const (
	Paid     Side = iota // the user got the kitty
	Received             // the user parted with it
)

// A Deal is the user's own word for a kitty's price. Collections store it as JSON.
type Deal struct {
	Price Wei   `json:"wei"`         // zero for a gift
	At    int64 `json:"at,omitzero"` // in Unix seconds; 0 if unknown
}

// Deals are a kitty's deals by [Side], each of which may be nil. They are never changed in place.
type Deals [2]*Deal

// Deal returns the user's word for one side, or nil.
func (k *Kitty) Deal(side Side) *Deal {
	if k.Deals == nil {
		return nil
	}
	return k.Deals[side]
}

// SetDeal replaces the user's word for one side. A nil deal takes it back.
func (k *Kitty) SetDeal(side Side, deal *Deal) {
	deals := Deals{k.Deal(Paid), k.Deal(Received)}
	if deals[side], k.Deals = deal, &deals; deals == (Deals{}) {
		k.Deals = nil
	}
}
