// This file describes a kitty for scripts, and gives its price at this moment.

package session

import (
	"fmt"

	"cattery/collection/kittyfile"
	"cattery/internal/display"
	"cattery/internal/hint"
	"cattery/kitty"
)

// A Kitty is a kitty as the commands print it.
type Kitty struct {
	kittyfile.Record
	Price     kitty.Optional[kitty.Wei] `json:"current_price_wei"`
	*Standing                           // nil without a census
}

// Describe gives a kitty's JSON form, without its standing.
func (f *Facts) Describe(k *kitty.Kitty) Kitty {
	return Kitty{kittyfile.NewRecord(k, f.Catalog), f.Price(k), nil}
}

// Price returns what a kitty at auction costs now.
func (f *Facts) Price(k *kitty.Kitty) kitty.Optional[kitty.Wei] {
	if k.Auction == nil {
		return kitty.Optional[kitty.Wei]{}
	}
	return kitty.Known(k.Auction.PriceAt(f.ChainNow))
}

// PriceTrend says where a moving price ends, and when. It is "" if the price no longer moves.
func (f *Facts) PriceTrend(k *kitty.Kitty) string {
	auction := k.Auction
	if auction == nil || auction.StartPrice == auction.EndPrice {
		return ""
	}
	left := float64(auction.Duration) - float64(max(f.ChainNow.Unix()-auction.StartedAt, 0))
	if left <= 0 {
		return ""
	}
	direction := "falling"
	if auction.EndPrice.Compare(auction.StartPrice) > 0 {
		direction = "rising"
	}
	return fmt.Sprintf("%s to %s in %s", direction, display.Price(auction.EndPrice), display.Seconds(left))
}

// A Profile is one kitty in full.
type Profile struct {
	Kitty     *kitty.Kitty  // its ID is 0 for a bare genome
	Recipes   []RecipeMatch // the fancies and purrstiges that it is, or may be
	GenesOnly []RecipeMatch // those that it is not, although it has their genes
	Standing  *Standing     // nil without a census
	Marks     []string      // what is notable about it
	Notes     hint.Notes

	Approvals []Approval // those that are open; nil unless the node has just been asked
	Removable bool       // only a file told of it, or made it the user's
}

// An Approval lets an address other than its holder do something with a kitty. It lapses when the kitty changes hands.
type Approval struct {
	Kind    ApprovalKind  `json:"kind"`
	Address kitty.Address `json:"address"`
}

// An ApprovalKind says what an approval allows.
type ApprovalKind string

// The kinds of approval.
const (
	ApprovalToTake  ApprovalKind = "transfer"
	ApprovalToBreed ApprovalKind = "siring"
)

// ApprovalWords returns a line for each open approval. For one of the user's kitties it also says that there is none, or
// that this is unknown.
func (p Profile) ApprovalWords() (lines []string) {
	for _, a := range p.Approvals {
		allows := map[ApprovalKind]string{ApprovalToTake: "may take it at any time", ApprovalToBreed: "may use it once as a sire"}
		lines = append(lines, a.Address.String()+" "+allows[a.Kind])
	}
	switch {
	case len(lines) > 0 || p.Kitty.Relation != kitty.Own:
		return lines
	case p.Approvals == nil:
		return []string{"unknown without a node"}
	}
	return []string{"none"}
}

// Profile describes a kitty by what the catalog says of it.
func (f *Facts) Profile(k *kitty.Kitty) Profile {
	p := Profile{Kitty: k}
	p.Recipes, p.GenesOnly = f.recipeMatches(k)
	return p
}
