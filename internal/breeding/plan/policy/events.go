// This file moves a state on by the game's rules: a breeding starts a pregnancy and two rests, and a birth ends it.

package policy

import (
	"encoding/binary"
	"math"
	"slices"

	"cattery/genetics"
	"cattery/internal/breeding"
	"cattery/kitty"
)

// A Pregnancy is a kitten on the way.
type Pregnancy struct {
	Matron, Sire *kitty.Kitty
	Due          float64                         // in seconds from the start of the chase
	Kitten       kitty.Optional[genetics.Genome] // if the chain has already fixed it
	From         [2]int                          // the parents' places in the state, or [Inherited]
}

// Inherited is the From of a pregnancy that began before the chase.
var Inherited = [2]int{-1, -1}

// Expect takes in a pregnancy, unless its kitten would be past the generation limit.
func (st *State) Expect(p Pregnancy) {
	if kitty.KittenGeneration(p.Matron, p.Sire) > st.limit {
		return
	}
	at := len(st.Pregnancies)
	for at > 0 && st.Pregnancies[at-1].Due > p.Due {
		at--
	}
	st.Pregnancies = slices.Insert(st.Pregnancies, at, p)
}

// Rest has a kitty breed now: it rests, and its cooldown grows.
func (st *State) Rest(i int) {
	a := &st.Kitties[i]
	a.ReadyAt, a.CooldownIndex = st.Now+st.rest(a.CooldownIndex), a.CooldownIndex.Next()
}

// Breed starts a pregnancy of a matron and a sire that are ready. It returns the wei that this costs.
func (st *State) Breed(pair [2]int) (wei float64) {
	matron, sire := &st.Kitties[pair[0]], &st.Kitties[pair[1]]
	wei = st.costs.Cost(1, "", 0) + st.approvalCost(matron, sire)
	for _, i := range pair {
		a := &st.Kitties[i]
		if a.Listing != nil && !a.Used {
			wei += a.Listing.wei
		}
		a.Used = true
		st.Rest(i)
	}
	st.Expect(Pregnancy{Matron: matron.Kitty, Sire: sire.Kitty, Due: matron.ReadyAt, From: pair})
	if sire.ForHire() {
		st.sendHome(pair[1])
	}
	return wei
}

func (g *Goal) approvalCost(a, b *Kitty) float64 {
	if breeding.NeedsApproval(a.Kitty, b.Kitty) {
		return g.costs.Approval()
	}
	return 0
}

// NextDue returns the time of the next birth, which is infinite if no kitten is on the way.
func (st *State) NextDue() float64 {
	if len(st.Pregnancies) == 0 {
		return never
	}
	return st.Pregnancies[0].Due
}

// Draw returns the kitten that the next birth gives in a chase, by mixGenes. Each of a couple's kittens has its own
// random numbers, so chases with the same seed have the same luck wherever they breed the same pair.
func (st *State) Draw(seed uint64) genetics.Genome {
	p := &st.Pregnancies[0]
	if p.Kitten.Known {
		return p.Kitten.Value
	}
	a, b, parents := p.Matron, p.Sire, coupleOf(p.Matron.ID, p.Sire.ID)
	if b.ID < a.ID {
		a, b = b, a
	}
	var hash [32]byte
	binary.BigEndian.PutUint64(hash[:], seed)
	binary.BigEndian.PutUint64(hash[8:], uint64(a.ID)<<32|uint64(b.ID))
	return genetics.Mix(a.Genes, b.Genes, uint64(st.litters[parents]), hash)
}

// Deliver moves the clock to the next birth, and takes in its kitten.
func (st *State) Deliver(id kitty.ID, genes genetics.Genome) *Kitty {
	p := st.Pregnancies[0]
	st.Pregnancies, st.Now = st.Pregnancies[1:], max(st.Now, p.Due)
	st.Add(p.kitten(id, genes))
	return &st.Kitties[len(st.Kitties)-1]
}

// kitten returns the pregnancy's kitten. It belongs to the matron's wallet, and a matron from the market is bought
// into the sire's.
func (p *Pregnancy) kitten(id kitty.ID, genes genetics.Genome) Kitty {
	k := &kitty.Kitty{
		ID: id, Genes: genes, Relation: kitty.Own,
		Generation: kitty.Known(uint16(min(kitty.KittenGeneration(p.Matron, p.Sire), math.MaxUint16))),
		Parents:    kitty.Known(kitty.Parents{Matron: p.Matron.ID, Sire: p.Sire.ID}),
	}
	if p.Matron.Relation == kitty.Own {
		k.Owner = p.Matron.Owner
	} else if p.Sire.Relation == kitty.Own {
		k.Owner = p.Sire.Owner
	}
	kitten := NewKitty(k)
	kitten.Born, kitten.From = true, p.From
	return kitten
}
