package breeding

import (
	"encoding/binary"
	"slices"

	"cattery"
	"cattery/genetics"
)

// A lane adds up a weight for each slot of a trait that holds one of some
// values. No lane exceeds 127, so eight of them compare in one word.
type lane struct {
	trait   genetics.Trait
	values  genetics.ValueSet
	weights [genetics.NumSlots]uint8
}

// fullWeight is the sum of the frontWeights.
const fullWeight = 64

// frontWeights is how often, out of fullWeight, each slot's gene is the one that
// a parent offers as the kitten's primary. Their sum tells which slots went into it.
var frontWeights = func() (weights [genetics.NumSlots]uint8) {
	q := genetics.Quad{0, 2, 4, 6} // no two of these mutate
	odds := genetics.Shows(q, q)
	for slot, v := range q {
		weights[slot] = uint8(odds[v] / (genetics.Certain / fullWeight))
	}
	return weights
}()

// PassOn returns the odds that a kitten shows the gene in one slot of one
// parent, mutations aside.
func PassOn(slot genetics.Slot) genetics.Odds {
	return genetics.Odds(int32(frontWeights[slot]) * halfUnit)
}

// A layout says what the rows for one target hold.
type layout struct {
	lanes  []lane
	sway   []sway  // of each lane
	shares []uint8 // the potency in each unit of a lane, in shareUnits
	words  []word
	width  int // of a row, in bytes
}

// shareUnit keeps shares so small that a word's add up within 16 bits.
const shareUnit = 128

// A word is how to work out eight lanes of a row.
type word struct {
	steps []step
	// The shares of the even and of the odd lanes, in 16 bits each and in reverse,
	// so that one multiplication weighs four lanes and adds them up.
	shares [2]uint64
}

// A step holds what each value in each slot of one trait adds to a word.
type step struct {
	adds  [genetics.NumSlots * genetics.NumValues]uint64
	trait genetics.Trait
}

// add returns a lane's place in the row.
func (l *layout) add(n lane, sway sway) int {
	i := slices.Index(l.lanes, n)
	if i < 0 {
		i = len(l.lanes)
		l.lanes, l.sway, l.shares = append(l.lanes, n), append(l.sway, 0), append(l.shares, 0)
	}
	l.sway[i] = max(l.sway[i], sway)
	return i
}

// finish prepares the words, once every lane and share is known.
func (l *layout) finish() {
	l.words = make([]word, (len(l.lanes)+wordSize-1)/wordSize)
	l.width = (len(l.words) + 1) * wordSize
	for i, n := range l.lanes {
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

// Most of a search's time goes on making its rows. They are made a run at a time
// and trait by trait, which keeps each loop within the processor's registers.
const runLength = 128

// rows returns the rows of the kitties that are wanted, which number count.
func (l *layout) rows(kitties []cattery.Kitty, count int, wanted func(*cattery.Kitty) bool) []byte {
	rows := make([]byte, count*l.width)
	var genomes [runLength]genetics.Genome
	var words, tails [runLength]uint64
	next := 0
	for run := range slices.Chunk(rows, runLength*l.width) {
		n := len(run) / l.width
		for i := 0; i < n; next++ {
			if count == len(kitties) || wanted(&kitties[next]) {
				genomes[i], tails[i] = kitties[next].Genes, uint64(next)
				i++
			}
		}
		for i := range l.words {
			clear(words[:n])
			for j := range l.words[i].steps {
				l.words[i].steps[j].apply(words[:n], genomes[:n])
			}
			l.words[i].addPotency(tails[:n], words[:n])
			scatter(run[i*wordSize:], l.width, words[:n])
		}
		scatter(run[l.width-wordSize:], l.width, tails[:n])
	}
	return rows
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

func (w *word) addPotency(tails, words []uint64) {
	const evenLanes = 0x00ff00ff00ff00ff
	if w.shares == [2]uint64{} {
		return
	}
	for i, lanes := range words {
		sum := (lanes&evenLanes*w.shares[0] + lanes>>8&evenLanes*w.shares[1]) >> 48
		tails[i] += sum * shareUnit << 32
	}
}

func scatter(rows []byte, width int, words []uint64) {
	for i, word := range words {
		binary.LittleEndian.PutUint64(rows[i*width:i*width+wordSize], word)
	}
}
