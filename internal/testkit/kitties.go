// This file builds small kitties, targets and amounts for tests to spell out.

package testkit

import (
	"fmt"
	"iter"

	"cattery/genetics"
	"cattery/kitty"
)

// Target reads a target with the built-in names.
func Target(text string) genetics.Target { return Must(genetics.Builtin().ParseTarget(text)) }

// Ether reads an amount, in ETH unless it names its unit.
func Ether(text string) kitty.Wei { return Must(kitty.ParseAmount(text, "eth")) }

// FurKitty returns one of the user's kitties, with the four given furs and gene 0 elsewhere.
func FurKitty(id kitty.ID, fur ...uint8) kitty.Kitty {
	return kitty.Kitty{ID: id, Genes: genetics.Genome{}.With(genetics.Fur, genetics.Quad(fur)), Relation: kitty.Own}
}

// Listed returns the kitty as a stranger's, at auction for a fixed price.
func Listed(k kitty.Kitty, kind kitty.AuctionKind, price kitty.Wei) kitty.Kitty {
	k.Relation, k.Auction = kitty.Other, &kitty.Auction{Kind: kind, StartPrice: price, EndPrice: price}
	return k
}

// Pointers yields the address of each kitty, as the writers of files take them.
func Pointers(kitties []kitty.Kitty) iter.Seq[*kitty.Kitty] {
	return func(yield func(*kitty.Kitty) bool) {
		for i := 0; i < len(kitties) && yield(&kitties[i]); i++ {
		}
	}
}

// Strings returns the text of each value, such as the words of each of some notes. It is nil if there are none.
func Strings[T fmt.Stringer](values []T) (texts []string) {
	for _, value := range values {
		texts = append(texts, value.String())
	}
	return texts
}
