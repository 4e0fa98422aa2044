// This file generates the filler kitties, which stand for the rest of the game. They take no storage, so that millions
// start at once: Core.sol asks for one through a precompiled contract, which breeds it from its ancestors on first use.

package devnet

import (
	"encoding/binary"
	"errors"
	"math/rand/v2"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/vm"

	"cattery/genetics"
	"cattery/internal/sample"
	"cattery/kitty"
)

// firstBredFiller is the lowest id that can have parents. From there on, one filler in fifty is of generation 0.
const firstBredFiller = 501

// fillers are one devnet's filler kitties. Each depends only on its id and on which ids the devnet was given, and none
// descends from a kitty that it was given.
type fillers struct {
	given map[kitty.ID]bool
	start time.Time

	mu   sync.Mutex
	bred []filler // by id
}

type filler struct {
	genes      genetics.Genome
	parents    kitty.Parents
	generation uint16
	exists     bool
}

func (f *filler) kitty(id kitty.ID) kitty.Kitty {
	return kitty.Kitty{ID: id, Genes: f.genes, Parents: kitty.Known(f.parents), Generation: kitty.Known(f.generation)}
}

// breed returns a filler. Its parents are two earlier fillers that are no kin, and its genes come from mixGenes.
func (all *fillers) breed(id kitty.ID) kitty.Kitty {
	f := &all.bred[id]
	if f.exists {
		return f.kitty(id)
	}
	rng := rand.New(rand.NewPCG(uint64(id), 0))
	for tries := 0; id >= firstBredFiller && tries < 8 && rng.IntN(50) > 0; tries++ {
		matronID, sireID := 1+kitty.ID(rng.Uint32N(uint32(id-1))), 1+kitty.ID(rng.Uint32N(uint32(id-1)))
		if all.given[matronID] || all.given[sireID] {
			continue
		}
		if matron, sire := all.breed(matronID), all.breed(sireID); kitty.CanBreed(&matron, &sire) {
			kitten := sample.Kitten(rng, id, &matron, &sire)
			*f = filler{kitten.Genes, kitten.Parents.Value, kitten.Generation.Value, true}
			return kitten
		}
	}
	*f = filler{genes: sample.Genome(rng, 16), exists: true}
	return f.kitty(id)
}

// milestones are roughly when the real game reached each id.
var milestones = []struct {
	id kitty.ID
	at int64
}{
	{0, defaultBirth}, {firstBredFiller, defaultBirth}, {100_000, day(2017, 12, 5)}, {500_000, day(2018, 1, 31)},
	{1_000_000, day(2018, 9, 12)}, {1_800_000, day(2020, 1, 1)}, {2_000_000, day(2021, 1, 1)},
	{2_022_000, day(2023, 12, 1)}, {2_030_000, day(2026, 10, 1)},
}

func day(year int, month time.Month, d int) int64 {
	return time.Date(year, month, d, 0, 0, 0, 0, time.UTC).Unix()
}

// birthTime interpolates between the milestones. No filler is born after the devnet's start.
func (all *fillers) birthTime(id kitty.ID) int64 {
	for i, to := range milestones[1:] {
		if from := milestones[i]; id <= to.id {
			return min(from.at+(to.at-from.at)*int64(id-from.id)/int64(to.id-from.id), all.start.Unix())
		}
	}
	return min(milestones[len(milestones)-1].at, all.start.Unix())
}

// go-ethereum has one table of precompiled contracts for all the nodes of a process. So each devnet's fillers have a
// key, which its Core contract sends along with the id.
var (
	fillersByKey  sync.Map // of *fillers, by uint64
	lastFillerKey atomic.Uint64
)

func init() { vm.PrecompiledContractsOsaka[common.HexToAddress("0xf111e4")] = fillerContract{} }

// registerFillers returns the key of a new devnet's fillers, which must be deleted from fillersByKey when it closes.
func registerFillers(config Config, start time.Time) (key uint64) {
	all, supply := &fillers{given: map[kitty.ID]bool{}, start: start}, config.Supply
	for i := range config.Kitties {
		all.given[config.Kitties[i].ID], supply = true, max(supply, config.Kitties[i].ID)
	}
	all.bred = make([]filler, min(supply, lastBredFiller)+1)
	key = lastFillerKey.Add(1)
	fillersByKey.Store(key, all)
	return key
}

// lastBredFiller bounds the memory of a devnet with a huge supply. The fillers above it are all of generation 0.
const lastBredFiller = 4_000_000

func (all *fillers) kitty(id kitty.ID) (k kitty.Kitty) {
	all.mu.Lock()
	defer all.mu.Unlock()
	if int(id) < len(all.bred) {
		k = all.breed(id)
	} else {
		k.Genes = sample.Genome(rand.New(rand.NewPCG(uint64(id), 0)), 16)
	}
	k.BirthTime = kitty.Known(all.birthTime(id))
	return k
}

// fillerContract takes two words, a key and an id, and returns the filler as the eight words of Core.sol's Record.
type fillerContract struct{}

func (fillerContract) Name() string              { return "FILLER" }
func (fillerContract) RequiredGas([]byte) uint64 { return 0 }

func (fillerContract) Run(input []byte) ([]byte, error) {
	if len(input) != 64 {
		return nil, errors.New("a filler is asked for by a key and an id")
	}
	all, ok := fillersByKey.Load(binary.BigEndian.Uint64(input[24:]))
	if !ok {
		return nil, errors.New("the devnet is closed")
	}
	k := all.(*fillers).kitty(kitty.ID(binary.BigEndian.Uint32(input[60:])))
	record := slices.Grow(k.Genes[:], 7*32)
	parents := k.Parents.Value
	for _, n := range [...]uint64{
		uint64(k.BirthTime.Value), 0, uint64(parents.Matron), uint64(parents.Sire),
		0, uint64(k.Cooldown()), uint64(k.Generation.Value),
	} {
		record = binary.BigEndian.AppendUint64(append(record, make([]byte, 24)...), n)
	}
	return record, nil
}
