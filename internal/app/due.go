// This file lists the user's pregnant kitties, and foretells their kittens.

package app

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"cattery"
	"cattery/collection"
	"cattery/genetics"
	"cattery/internal/display"
	"cattery/internal/hint"
)

// A Pregnancy is one pregnant kitty and what she will give.
type Pregnancy struct {
	Matron      cattery.ID                `json:"matron"`
	Sire        cattery.ID                `json:"sire"`
	DueBlock    uint64                    `json:"due_block"`
	Wait        float64                   `json:"wait_seconds"` // 0 once she is due
	TargetBlock uint64                    `json:"target_block"`
	Chance      cattery.Optional[float64] `json:"chance"` // of the target, if one was given
	Outcomes    []Outcome                 `json:"outcomes"`

	// Known once the target block is mined.
	Kitten    *Kitty                   `json:"kitten"`
	SeedBlock cattery.Optional[uint64] `json:"seed_block"`
	LastBlock cattery.Optional[uint64] `json:"last_block"` // in which a birth still gives Kitten
	Matches   cattery.Optional[bool]   `json:"matches"`    // whether Kitten meets the target
	Profile   Profile                  `json:"-"`          // of Kitten
}

// Pregnancies are the user's pregnant kitties, the soonest due first.
type Pregnancies struct {
	Target string
	All    []Pregnancy
	Notes  Notes
}

// ParseDue reads the target, if there is one.
func (a *App) ParseDue(in hint.Input) (Target, error) {
	p := a.parser(in)
	t := p.optionalTarget()
	return t, p.err
}

// Due lists the kitties that were pregnant at the last sync. It asks the node
// about them again, because a kitten foretold from stale facts would be wrong.
// Without the node it gives the odds alone.
func (a *App) Due(ctx context.Context, t Target) (due Pregnancies, err error) {
	due.Target, due.Notes = t.reading, a.recipeNotes(t)
	var matrons []cattery.Kitty
	err = a.db.View(ctx, func(v *collection.View) (err error) {
		if matrons, err = v.Kitties(collection.Own); err != nil {
			return err
		}
		return a.noteAge(v, false, &due.Notes)
	})
	unknown, reported := 0, 0
	for i := range matrons {
		unknown += count(matrons[i].State() == cattery.StateUnknown)
		reported += count(matrons[i].Reported != nil && matrons[i].State() == cattery.StatePregnant)
	}
	if reported > 0 {
		due.Notes.add("left out: %s that only a file calls pregnant; a sync reads the sire and the date",
			display.Plural(reported, "kitty"))
	}
	if unknown > 0 {
		due.Notes.add("state unknown for %s, so any of them may be pregnant: a sync reads it",
			display.Plural(unknown, "kitty"))
	}
	matrons = keep(matrons, pregnant)
	if err != nil || len(matrons) == 0 {
		return due, err
	}
	fresh, err := a.reread(ctx, matrons, &due.Notes)
	live := err == nil
	if live {
		matrons = fresh
	} else if ctx.Err() == nil {
		due.Notes.add("only the odds are given, since the node could not be asked: %v", err)
	}

	var ids []cattery.ID
	for i := range matrons {
		ids = append(ids, matrons[i].Status.Value.SiringWith)
	}
	sires, err := a.find(ctx, ids)
	if err != nil && ctx.Err() == nil {
		due.Notes.add("some sires are unknown, and so are their odds: %v", err)
	}
	for i := range matrons {
		p, err := a.pregnancy(ctx, &matrons[i], sires[ids[i]], t, live)
		if err != nil {
			return due, err
		}
		due.All = append(due.All, p)
	}
	slices.SortStableFunc(due.All, func(p, q Pregnancy) int { return cmp.Compare(p.DueBlock, q.DueBlock) })
	return due, ctx.Err()
}

func pregnant(k *cattery.Kitty) bool { return k.Status.Value.SiringWith != 0 }

// reread gives those of the matrons that are still pregnant, as they are now.
func (a *App) reread(ctx context.Context, matrons []cattery.Kitty, notes *Notes) ([]cattery.Kitty, error) {
	node, err := a.node()
	if err != nil {
		return nil, err
	}
	ids := make([]cattery.ID, len(matrons))
	for i := range matrons {
		ids[i] = matrons[i].ID
	}
	fresh, err := node.Kitties(ctx, ids)
	if err != nil {
		return nil, err
	}
	for i := range fresh {
		switch now, then := &fresh[i], &matrons[i]; {
		case now.Status.Value.Block < then.Status.Value.Block:
			return nil, fmt.Errorf("it is at block %d, behind the last sync", now.Status.Value.Block)
		case !pregnant(now):
			notes.add("%s has given birth since the last sync", now.ID)
		case now.Genes.Kai() != then.Genes.Kai():
			notes.add("the chain gives %s other genes than the file did, and these odds use the chain's: "+
				"a sync corrects them", now.ID)
		case now.Owner != then.Owner:
			notes.add("%s has moved to %s since the last sync, and her kitten goes with her", now.ID, now.Owner)
		}
	}
	return keep(fresh, pregnant), nil
}

func (a *App) pregnancy(ctx context.Context, matron, sire *cattery.Kitty, t Target, live bool) (Pregnancy, error) {
	status := matron.Status.Value
	p := Pregnancy{
		Matron: matron.ID, Sire: status.SiringWith,
		DueBlock: status.NextActionAt, TargetBlock: max(status.NextActionAt, 1) - 1,
	}
	if status.NextActionAt > status.Block {
		p.Wait = matron.Wait().Seconds()
	}
	if sire == nil {
		return p, nil
	}
	p.Outcomes = a.outcomes(matron.Genes, sire.Genes, t.Target)
	p.Chance = cattery.Optional[float64]{Value: t.Chance(matron.Genes, sire.Genes).Float64(), Known: t.given()}
	if !live || status.Block < p.TargetBlock {
		return p, nil
	}
	node, err := a.node()
	if err != nil {
		return p, err
	}
	number, last := genetics.SeedBlock(p.TargetBlock, status.Block+1)
	seed, err := node.Block(ctx, number)
	if err != nil {
		return p, err
	}
	p.Profile = a.profile(kitten(matron, sire, seed))
	p.Kitten, p.SeedBlock, p.LastBlock = new(a.Describe(p.Profile.Kitty)), cattery.Known(number), cattery.Known(last)
	p.Matches = cattery.Optional[bool]{Value: t.Matches(p.Profile.Kitty.Genes), Known: t.given()}
	return p, nil
}
