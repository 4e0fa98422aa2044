// This file chooses a target's features, and works out each kitty's vector of them.

package rank

import (
	"encoding/binary"
	"slices"

	"cattery/genetics"
	"cattery/internal/breeding"
	"cattery/kitty"
)

// A feature is one number about a kitty: it adds up a weight for each slot of a
// trait that holds one of some values. No feature exceeds 127, so that eight of
// them can be compared at once in a 64-bit word.
type feature struct {
	trait   genetics.Trait
	values  genetics.ValueSet
	weights [genetics.NumSlots]uint8
}

// fullWeight is the sum of the frontWeights.
const fullWeight = 64

// frontWeights is how often, out of fullWeight, each slot's gene is the one that
// a parent offers as the kitten's primary. Their sum tells which slots went into it.
var frontWeights = func() (weights [genetics.NumSlots]uint8) {
	for slot := range genetics.Slot(genetics.NumSlots) {
		weights[slot] = uint8(int32(breeding.PassOn(slot)) / halfUnit)
	}
	return weights
}()

// A layout says what the vectors for one target hold.
type layout struct {
	features  []feature
	influence []influence // of each feature
	shares    []uint8     // what each unit of a feature adds to the kitty's budget, in shareUnits
	words     []word
	width     int // of a vector, in bytes
}

// shareUnit keeps shares so small that a word's add up within 16 bits.
const shareUnit = 128

// A word says how to work out eight features of a vector, packed into 64 bits.
type word struct {
	steps []step
	// The shares of the even and of the odd features, in 16 bits each and in reverse,
	// so that one multiplication weighs four features and adds them up.
	shares [2]uint64
}

// A step is a lookup table: what each value in each slot of one trait adds to a word.
type step struct {
	adds  [genetics.NumSlots * genetics.NumValues]uint64
	trait genetics.Trait
}

// add returns a feature's place in the vector.
func (l *layout) add(n feature, influence influence) int {
	i := slices.Index(l.features, n)
	if i < 0 {
		i = len(l.features)
		l.features, l.influence, l.shares = append(l.features, n), append(l.influence, 0), append(l.shares, 0)
	}
	l.influence[i] = max(l.influence[i], influence)
	return i
}

// finish prepares the words, once every feature and share is known.
func (l *layout) finish() {
	l.words = make([]word, (len(l.features)+wordSize-1)/wordSize)
	l.width = (len(l.words) + 1) * wordSize
	for i, n := range l.features {
		w, place := &l.words[i/wordSize], i%wordSize
		w.shares[place%2] |= uint64(l.shares[i]) << (48 - place/2*16)
		if len(w.steps) == 0 || w.steps[len(w.steps)-1].trait != n.trait {
			w.steps = append(w.steps, step{trait: n.trait})
		}
		adds := &w.steps[len(w.steps)-1].adds
		for slot, weight := range n.weights {
			for v := range n.values.All() {
				adds[slot*genetics.NumValues+int(v)] += uint64(weight) << (8 * place)
			}
		}
	}
}

// Most of a search's time goes on making its vectors. They are made a run at a time
// and trait by trait, which keeps each loop within the processor's registers.
const runLength = 128

// vectors returns the vectors of the kitties that are wanted, which number count.
func (l *layout) vectors(kitties []kitty.Kitty, count int, wanted func(*kitty.Kitty) bool) []byte {
	vectors := make([]byte, count*l.width)
	var genomes [runLength]genetics.Genome
	var words, trailers [runLength]uint64
	next := 0
	for run := range slices.Chunk(vectors, runLength*l.width) {
		n := len(run) / l.width
		for i := 0; i < n; next++ {
			if count == len(kitties) || wanted(&kitties[next]) {
				genomes[i], trailers[i] = kitties[next].Genes, uint64(next)
				i++
			}
		}
		for i := range l.words {
			clear(words[:n])
			for j := range l.words[i].steps {
				l.words[i].steps[j].apply(words[:n], genomes[:n])
			}
			l.words[i].addBudget(trailers[:n], words[:n])
			scatter(run[i*wordSize:], l.width, words[:n])
		}
		scatter(run[l.width-wordSize:], l.width, trailers[:n])
	}
	return vectors
}

// apply reads the genomes' bits itself, at half the cost of Genome.Quad.
//
//go:noinline
func (s *step) apply(words []uint64, genomes []genetics.Genome) {
	bit := 20 * uint(s.trait)
	start, shift := min(28-bit/8, 28), bit%8
	genomes = genomes[:len(words)]
	for i := range words {
		q := uint(binary.BigEndian.Uint32(genomes[i][start:start+4])) >> shift
		words[i] += s.adds[q%32] + s.adds[32+q>>5%32] + s.adds[64+q>>10%32] + s.adds[96+q>>15%32]
	}
}

func (w *word) addBudget(trailers, words []uint64) {
	const evenFeatures = 0x00ff00ff00ff00ff
	if w.shares == [2]uint64{} {
		return
	}
	for i, features := range words {
		sum := (features&evenFeatures*w.shares[0] + features>>8&evenFeatures*w.shares[1]) >> 48
		trailers[i] += sum * shareUnit << 32
	}
}

func scatter(vectors []byte, width int, words []uint64) {
	for i, word := range words {
		binary.LittleEndian.PutUint64(vectors[i*width:i*width+wordSize], word)
	}
}
