// This file builds small kitties, targets and amounts for tests to spell out.

package testkit

import (
	"cattery"
	"cattery/genetics"
)

// Target reads a target with the built-in names.
func Target(text string) genetics.Target { return Must(genetics.Builtin().ParseTarget(text)) }

// Ether reads an amount, in ETH unless it names its unit.
func Ether(text string) cattery.Wei { return Must(cattery.ParseAmount(text, "eth")) }

// FurKitty returns one of the user's kitties, with the four given furs and gene 0 elsewhere.
func FurKitty(id cattery.ID, fur ...uint8) cattery.Kitty {
	return cattery.Kitty{ID: id, Genes: genetics.Genome{}.With(genetics.Fur, genetics.Quad(fur)), Relation: cattery.Own}
}

// Listed returns the kitty as a stranger's, at auction for a fixed price.
func Listed(k cattery.Kitty, kind cattery.AuctionKind, price cattery.Wei) cattery.Kitty {
	k.Relation, k.Auction = cattery.Other, &cattery.Auction{Kind: kind, StartPrice: price, EndPrice: price}
	return k
}
