package genetics

import (
	"math/rand/v2"
	"testing"
)

func TestTimesEqualsProduct(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for range 1000 {
		var odds []Odds
		chance := Product()
		for range NumTraits {
			o := []Odds{1, Certain - 1, Certain, Odds(rng.IntN(int(Certain)))}[rng.IntN(4)]
			if odds, chance = append(odds, o), chance.Times(o); chance != Product(odds...) {
				t.Fatalf("%v multiply to %v, want %v", odds, chance.Float64(), Product(odds...).Float64())
			}
		}
	}
}
