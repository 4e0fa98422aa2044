// This file checks cattery's genetics against the contract and against real births.

package app

import (
	"context"
	"math/rand/v2"

	"cattery/genetics"
	"cattery/internal/sample"
	"cattery/kitty"
)

// An Audit compares cattery's model with the game.
type Audit struct {
	Contract ContractAudit `json:"contract"`
	Births   BirthAudit    `json:"births"`
	Notes    Notes         `json:"-"`
}

// A ContractAudit compares genetics.Mix with the current GeneScience, bit for bit.
type ContractAudit struct {
	Checked    bool           `json:"checked"`
	Reason     *string        `json:"reason"` // why it could not be checked
	Address    *kitty.Address `json:"gene_science"`
	Compared   int            `json:"compared"`
	Mismatches int            `json:"mismatches"`
}

// Audit asks whether the model is still the game's. A node that cannot be
// asked is part of the answer, not an error.
func (a *App) Audit(ctx context.Context) (audit Audit, err error) {
	if audit.Births, err = a.auditBirths(ctx); err != nil {
		return audit, err
	}
	a.noteCensus(&audit.Notes, "every birth of the game")
	audit.Births.noteOutliers(&audit.Notes)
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
