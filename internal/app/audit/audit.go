// This file checks cattery's genetics against the contract and against real births.

package audit

import (
	"context"
	"math/rand/v2"

	"cattery/genetics"
	"cattery/internal/app/session"
	"cattery/internal/count"
	"cattery/internal/hint"
	"cattery/internal/sample"
	"cattery/kitty"
)

// A Report compares cattery's model with the game.
type Report struct {
	Contract ContractAudit `json:"contract"`
	Births   BirthAudit    `json:"births"`
	Notes    hint.Notes    `json:"-"`
}

// A ContractAudit compares genetics.Mix with the current GeneScience, bit for bit.
type ContractAudit struct {
	Checked    bool           `json:"checked"`
	Reason     *string        `json:"reason"` // why it could not be checked
	Address    *kitty.Address `json:"gene_science"`
	Compared   int            `json:"compared"`
	Mismatches int            `json:"mismatches"`
}

// Run asks whether the model is still the game's. A node that cannot be
// asked is part of the answer, not an error.
func Run(ctx context.Context, reading *session.Reading) (report Report, err error) {
	if report.Births, err = auditBirths(reading); err != nil {
		return report, err
	}
	reading.NoteCensus(&report.Notes, "every birth of the game")
	report.Births.noteOutliers(&report.Notes)
	if report.Contract, err = auditContract(ctx, reading); err != nil {
		report.Contract = ContractAudit{Reason: new(err.Error())}
	}
	return report, ctx.Err()
}

func auditContract(ctx context.Context, reading *session.Reading) (ContractAudit, error) {
	node, err := reading.Node(ctx)
	if err != nil {
		return ContractAudit{}, err
	}
	address, births, err := node.MixGenes(ctx, auditParents())
	report := ContractAudit{Checked: true, Address: &address, Compared: len(births)}
	for _, b := range births {
		report.Mismatches += count.If(genetics.Mix(b.Matron, b.Sire, b.Seed.Number, b.Seed.Hash) != b.Kitten)
	}
	return report, err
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
