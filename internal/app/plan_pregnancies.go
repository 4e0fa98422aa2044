// This file tells the planner of the kittens that are already on the way.

package app

import (
	"context"

	"cattery/genetics"
	"cattery/internal/breeding/plan"
	"cattery/internal/display"
	"cattery/kitty"
)

// kittensOnTheWay returns the pregnancies among the user's kitties. A kitten that is due is given exactly, if a node
// can be asked.
func (a *App) kittensOnTheWay(ctx context.Context, own []kitty.Kitty, notes *Notes) (expected []plan.Pregnancy) {
	var matrons, overdue []kitty.Kitty
	for i := range own {
		if k := &own[i]; pregnant(k) {
			matrons = append(matrons, *k)
			if k.Status.Value.NextActionAt <= k.Status.Value.Block+1 {
				overdue = append(overdue, *k)
			}
		}
	}
	if len(matrons) == 0 {
		return nil
	}
	sires, err := a.siresOf(ctx, matrons, true)
	foretold := a.foretellOverdue(ctx, overdue, sires)
	for i := range matrons {
		if sire := sires[matrons[i].Status.Value.SiringWith]; sire != nil {
			p := plan.Pregnancy{Matron: &matrons[i], Sire: sire}
			p.Kitten.Value, p.Kitten.Known = foretold[matrons[i].ID]
			expected = append(expected, p)
		}
	}
	if n := len(matrons) - len(expected); n > 0 {
		notes.add("the plan cannot count on %s on the way, for want of the sire's genes: %v", display.Plural(n, "kitten"), err)
	}
	if n := len(expected); n > 0 {
		notes.add("the plan counts on %s on the way (%d foretold exactly), and its births and costs come on top",
			display.Plural(n, "kitten"), len(foretold))
	}
	return expected
}

// foretellOverdue returns, by matron, the kittens that a birth in the next block would give. It leaves out those that
// the node cannot tell, and the plan then goes by their odds.
func (a *App) foretellOverdue(ctx context.Context, overdue []kitty.Kitty, sires kittyIndex) map[kitty.ID]genetics.Genome {
	kittens := map[kitty.ID]genetics.Genome{}
	if len(overdue) == 0 {
		return kittens
	}
	due := map[kitty.ID]uint64{}
	for i := range overdue {
		due[overdue[i].ID] = overdue[i].Status.Value.NextActionAt
	}
	fresh, _ := a.reread(ctx, overdue)
	for i := range fresh {
		matron, sire := &fresh[i], sires[fresh[i].Status.Value.SiringWith]
		if sire == nil || matron.Status.Value.NextActionAt != due[matron.ID] {
			continue
		}
		p := a.pregnancy(matron, sire, Target{}, blockClock{})
		if a.foretell(ctx, &p, matron, sire, Target{}, blockClock{}) == nil {
			kittens[matron.ID] = p.Profile.Kitty.Genes
		}
	}
	return kittens
}
