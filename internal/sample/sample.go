// Package sample generates kitties for the demo, tests and benchmarks. None of
// them is a real kitty.
package sample

import (
	"encoding/binary"
	"math/rand/v2"

	"cattery/genetics"
	"cattery/kitty"
)

// Genome returns a genome whose genes are drawn evenly from the values below limit.
func Genome(rng *rand.Rand, limit int) (g genetics.Genome) {
	for t := range genetics.Trait(genetics.NumTraits) {
		var q genetics.Quad
		for slot := range q {
			q[slot] = uint8(rng.IntN(limit))
		}
		g = g.With(t, q)
	}
	return g
}

// Kitten returns the kitten of two kitties, drawn by mixGenes from a random
// block hash. It is the user's own, and its status is unknown.
func Kitten(rng *rand.Rand, id kitty.ID, matron, sire *kitty.Kitty) kitty.Kitty {
	var hash [32]byte
	binary.BigEndian.PutUint64(hash[:], rng.Uint64())
	return kitty.Kitty{
		ID:         id,
		Genes:      genetics.Mix(matron.Genes, sire.Genes, uint64(id), hash),
		Generation: kitty.Known(uint16(kitty.KittenGeneration(matron, sire))),
		Parents:    kitty.Known(kitty.Parents{Matron: matron.ID, Sire: sire.ID}),
		Relation:   kitty.Own,
	}
}

// Family returns n of the user's kitties, with ids from 1. The first founders
// (at least 2) are of generation 0, with genes below limit, and the rest are
// bred from earlier ones under the contract's rules.
func Family(seed uint64, n, founders, limit int) []kitty.Kitty {
	rng := rand.New(rand.NewPCG(seed, 0))
	kitties := make([]kitty.Kitty, 0, n)
	for len(kitties) < n {
		id := kitty.ID(len(kitties) + 1)
		if len(kitties) < founders {
			kitties = append(kitties, kitty.Kitty{
				ID:         id,
				Genes:      Genome(rng, limit),
				Generation: kitty.Known[uint16](0),
				Parents:    kitty.Known(kitty.Parents{}),
				Relation:   kitty.Own,
			})
		} else if a, b := &kitties[rng.IntN(len(kitties))], &kitties[rng.IntN(len(kitties))]; kitty.CanBreed(a, b) {
			kitties = append(kitties, Kitten(rng, id, a, b))
		}
	}
	return kitties
}
