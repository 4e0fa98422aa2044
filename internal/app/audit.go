// This file checks cattery's genetics against the contract and against the births in the file.

package app

import (
	"context"
	"math/rand/v2"

	"cattery"
	"cattery/collection"
	"cattery/genetics"
	"cattery/internal/sample"
)

// An Audit compares cattery's model with the game.
type Audit struct {
	Contract ContractAudit `json:"contract"`
	Births   BirthAudit    `json:"births"`
}

// A ContractAudit compares genetics.Mix with the current GeneScience, bit for bit.
type ContractAudit struct {
	Checked    bool             `json:"checked"`
	Reason     *string          `json:"reason"` // why it could not be checked
	Address    *cattery.Address `json:"gene_science"`
	Compared   int              `json:"compared"`
	Mismatches int              `json:"mismatches"`
}

// A BirthAudit compares the exact odds with the births in the file.
type BirthAudit struct {
	Births     int          `json:"checked"` // kitties whose parents are both in the file
	Impossible []cattery.ID `json:"impossible"`
	// A mutation is counted where the primary is a gene that neither parent
	// carries in that trait. Any other cannot be told from inheritance.
	Expected    float64 `json:"expected_mutations"`
	Observed    int     `json:"observed_mutations"`
	Calibration []Band  `json:"calibration"`
}

// A Band gathers every prediction "this kitten shows this gene" whose chance
// is above From and at most To.
type Band struct {
	From        float64 `json:"from"`
	To          float64 `json:"to"`
	Predictions int     `json:"predictions"`
	Expected    float64 `json:"expected"`
	Observed    int     `json:"observed"`
}

// Audit asks whether the model is still the game's. A node that cannot be
// asked is part of the answer, not an error.
func (a *App) Audit(ctx context.Context) (audit Audit, err error) {
	kitties, err := read(ctx, a, func(v *collection.View) ([]cattery.Kitty, error) { return v.Kitties(collection.All) })
	if err != nil {
		return audit, err
	}
	audit.Births = auditBirths(kitties)
	if audit.Contract, err = a.auditContract(ctx); err != nil {
		audit.Contract = ContractAudit{Reason: new(err.Error())}
	}
	return audit, ctx.Err()
}

func (a *App) auditContract(ctx context.Context) (ContractAudit, error) {
	node, err := a.node(ctx)
	if err != nil {
		return ContractAudit{}, err
	}
	address, births, err := node.MixGenes(ctx, auditParents())
	audit := ContractAudit{Checked: true, Address: &address, Compared: len(births)}
	for _, b := range births {
		audit.Mismatches += count(genetics.Mix(b.Matron, b.Sire, b.Seed.Number, b.Seed.Hash) != b.Kitten)
	}
	return audit, err
}

// auditParents is a spread of genomes: random ones, and for every mutation,
// purebreds that offer it in all twelve traits.
func auditParents() (parents [][2]genetics.Genome) {
	rng := rand.New(rand.NewPCG(1, 1))
	for even := uint8(0); even < genetics.NumValues; even += 2 {
		var a, b genetics.Genome
		for t := range genetics.Trait(genetics.NumTraits) {
			a = a.With(t, genetics.Quad{even, even, even, even})
			b = b.With(t, genetics.Quad{even + 1, even + 1, even + 1, even + 1})
		}
		parents = append(parents, [2]genetics.Genome{a, b}, [2]genetics.Genome{b, a},
			[2]genetics.Genome{sample.Genome(rng, 16), sample.Genome(rng, 16)},
			[2]genetics.Genome{sample.Genome(rng, 32), sample.Genome(rng, 32)})
	}
	return parents
}

func auditBirths(kitties []cattery.Kitty) BirthAudit {
	audit := BirthAudit{Impossible: []cattery.ID{}}
	from := 0.0
	for _, to := range []float64{0.01, 0.05, 0.1, 0.2, 0.3, 0.4, 0.5, 0.7, 0.9, 1} {
		audit.Calibration, from = append(audit.Calibration, Band{From: from, To: to}), to
	}
	index := make(kittyIndex, len(kitties))
	for i := range kitties {
		index[kitties[i].ID] = &kitties[i]
	}
	for i := range kitties {
		k := &kitties[i]
		matron, sire := index[k.Parents.Value.Matron], index[k.Parents.Value.Sire]
		if matron == nil || sire == nil {
			continue
		}
		audit.Births++
		possible := true
		for t := range genetics.Trait(genetics.NumTraits) {
			possible = audit.add(matron.Genes.Quad(t), sire.Genes.Quad(t), k.Genes.Quad(t)) && possible
		}
		if !possible {
			audit.Impossible = append(audit.Impossible, k.ID)
		}
	}
	return audit
}

// add counts one trait of one birth, and reports whether the model allows it:
// the primary has a chance, and each hidden gene is a parent's.
func (audit *BirthAudit) add(matron, sire, kitten genetics.Quad) bool {
	carried, shown := matron.Values()|sire.Values(), kitten[genetics.Primary]
	shows := genetics.Shows(matron, sire)
	for value, odds := range shows {
		if odds == 0 {
			continue
		}
		chance, band := odds.Float64(), 0
		for chance > audit.Calibration[band].To {
			band++
		}
		audit.Calibration[band].Predictions++
		audit.Calibration[band].Expected += chance
		audit.Calibration[band].Observed += count(uint8(value) == shown)
		if !carried.Has(uint8(value)) {
			audit.Expected += chance
		}
	}
	audit.Observed += count(!carried.Has(shown))
	return shows[shown] > 0 &&
		carried.Has(kitten[genetics.H1]) && carried.Has(kitten[genetics.H2]) && carried.Has(kitten[genetics.H3])
}
