// This file lists the user's pregnant kitties, and foretells their kittens.

package app

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"cattery/chain"
	"cattery/collection"
	"cattery/genetics"
	"cattery/internal/display"
	"cattery/internal/hint"
	"cattery/kitty"
)

// A Pregnancy is one pregnant kitty and what she will give.
type Pregnancy struct {
	Matron      kitty.ID                  `json:"matron"`
	Sire        kitty.ID                  `json:"sire"`
	DueBlock    uint64                    `json:"due_block"`
	Wait        float64                   `json:"wait_seconds"` // 0 once she is due
	DueAt       kitty.Optional[time.Time] `json:"due_at"`       // estimated from DueBlock
	TargetBlock uint64                    `json:"target_block"`
	Chance      kitty.Optional[float64]   `json:"chance"` // of the target, if one was given
	Outcomes    []Outcome                 `json:"outcomes"`

	// Known once the target block is mined.
	Kitten    *Kitty                    `json:"kitten"`
	SeedBlock kitty.Optional[uint64]    `json:"seed_block"`
	LastBlock kitty.Optional[uint64]    `json:"last_block"` // in which a birth still gives Kitten
	LastAt    kitty.Optional[time.Time] `json:"last_at"`    // estimated from LastBlock
	Matches   kitty.Optional[bool]      `json:"matches"`    // whether Kitten meets the target
	Profile   Profile                   `json:"-"`          // of Kitten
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

// Due lists the user's pregnant kitties. It asks the node about all the user's kitties, since any
// may have bred since the last sync. Without the node it gives the odds of those on record.
func (a *App) Due(ctx context.Context, t Target) (Pregnancies, error) { return a.due(ctx, t, true) }

// DueOnRecord gives the pregnancies and their odds from the file alone, without waiting for a node.
func (a *App) DueOnRecord(ctx context.Context, t Target) (Pregnancies, error) {
	return a.due(ctx, t, false)
}

func (a *App) due(ctx context.Context, t Target, live bool) (due Pregnancies, err error) {
	due.Target, due.Notes = t.reading, a.recipeNotes(t)
	var matrons []kitty.Kitty
	var last kitty.Optional[collection.SyncInfo]
	err = a.db.View(ctx, func(v *collection.View) (err error) {
		if matrons, err = v.Kitties(collection.Own); err != nil {
			return err
		}
		if last, err = v.LastSync(); err != nil {
			return err
		}
		return a.noteAge(v, false, &due.Notes)
	})
	if err != nil {
		return due, err
	}
	clock := blockClock{last.Value.Game.Block.Number, last.Value.At}
	if live {
		fresh, err := a.reread(ctx, matrons)
		if errors.Is(err, chain.ErrNoKitty) && last.Known {
			// A file gave an id that the game lacks, which must not hide the kittens of the rest.
			born := keep(slices.Clone(matrons), func(k *kitty.Kitty) bool { return k.ID <= last.Value.Game.Supply })
			fresh, err = a.reread(ctx, born)
			fresh = append(fresh, matrons[len(born):]...) // the kitties are in the order of their ids
		}
		live = err == nil
		if live {
			noteBirths(matrons, fresh, &due.Notes)
			matrons = fresh
		} else if ctx.Err() == nil {
			noteNoAnswer(matrons, err, &due.Notes)
		}
	}
	noteUnread(matrons, &due.Notes)
	matrons = keep(matrons, pregnant)
	sires, err := a.siresOf(ctx, matrons, live)
	if err != nil && ctx.Err() == nil {
		due.Notes.add("some sires are unknown, and so are their odds: %v", err)
	}
	foretell := live
	for i := range matrons {
		status := matrons[i].Status.Value
		if live {
			clock = blockClock{status.Block, a.Now()}
		}
		sire := sires[status.SiringWith]
		p := a.pregnancy(&matrons[i], sire, t, clock)
		if foretell && sire != nil && status.Block >= p.TargetBlock {
			if err := a.foretell(ctx, &p, &matrons[i], sire, t, clock); err != nil {
				due.Notes.add("some kittens are not foretold, since the node failed: %v", err)
				foretell = false
			}
		}
		due.All = append(due.All, p)
	}
	slices.SortStableFunc(due.All, func(p, q Pregnancy) int { return cmp.Compare(p.DueBlock, q.DueBlock) })
	return due, ctx.Err()
}

func pregnant(k *kitty.Kitty) bool { return k.Status.Value.SiringWith != 0 }

// noteBirths says what has happened to the matrons since they were read into the file.
func noteBirths(old, fresh []kitty.Kitty, notes *Notes) {
	for i := range fresh {
		switch now, then := &fresh[i], &old[i]; {
		case pregnant(then) && !pregnant(now):
			notes.add("%s has given birth since the last sync", now.ID)
		case pregnant(now) && now.Relation != kitty.Own:
			notes.add("%s has moved to %s since the last sync, and her kitten goes with her", now.ID, now.Owner)
		case pregnant(now):
			noteChange(then, now, notes)
		}
	}
}

// noteNoAnswer says what an answer lacks when the node could not be asked.
func noteNoAnswer(kitties []kitty.Kitty, why error, notes *Notes) {
	if slices.ContainsFunc(kitties, func(k kitty.Kitty) bool { return pregnant(&k) }) {
		notes.add("only the odds are given, since the node could not be asked: %v", why)
	} else if !askedNoNode(why) {
		notes.add("a kitty that has bred since the last sync is missing, since the node could not be asked: %v", why)
	}
}

// noteUnread says which kitties may be pregnant without being listed, since only a file told of them.
func noteUnread(kitties []kitty.Kitty, notes *Notes) {
	unknown, reported := 0, 0
	for i := range kitties {
		unknown += count(kitties[i].State() == kitty.StateUnknown)
		reported += count(kitties[i].Reported != nil && kitties[i].State() == kitty.StatePregnant)
	}
	if reported > 0 {
		notes.add("left out: %s that only a file calls pregnant; a sync reads the sire and the date",
			display.Plural(reported, "kitty"))
	}
	if unknown > 0 {
		notes.add("state unknown for %s, so any of them may be pregnant: a sync reads it",
			display.Plural(unknown, "kitty"))
	}
}

// siresOf finds the sires of pregnant matrons, and fetches those that the file lacks if it may.
func (a *App) siresOf(ctx context.Context, matrons []kitty.Kitty, fetch bool) (kittyIndex, error) {
	var ids []kitty.ID
	for i := range matrons {
		ids = append(ids, matrons[i].Status.Value.SiringWith)
	}
	if fetch {
		return a.find(ctx, ids)
	}
	sires := kittyIndex{}
	missing, err := read(ctx, a, func(v *collection.View) ([]kitty.ID, error) { return sires.load(v, ids...) })
	if err == nil && len(missing) > 0 {
		err = fmt.Errorf("%s is not in the collection", missing[0])
	}
	return sires, err
}

// A blockClock estimates the time of any block from that of one. The zero blockClock knows none.
type blockClock struct {
	block uint64
	at    time.Time
}

func (c blockClock) timeOf(block uint64) kitty.Optional[time.Time] {
	const century = 1 << 28 // in blocks; a time.Duration holds little more
	blocks := max(-century, min(float64(block)-float64(c.block), century))
	at := c.at.Add(time.Duration(blocks) * kitty.BlockTime).UTC().Truncate(time.Second)
	return kitty.Optional[time.Time]{Value: at, Known: !c.at.IsZero()}
}

// pregnancy gives what needs no node. The sire may be nil.
func (a *App) pregnancy(matron, sire *kitty.Kitty, t Target, clock blockClock) Pregnancy {
	status := matron.Status.Value
	p := Pregnancy{
		Matron: matron.ID, Sire: status.SiringWith, DueAt: clock.timeOf(status.NextActionAt),
		DueBlock: status.NextActionAt, TargetBlock: max(status.NextActionAt, 1) - 1,
	}
	if status.NextActionAt > status.Block {
		p.Wait = matron.Wait().Seconds()
	}
	if sire != nil {
		p.Outcomes = a.outcomes(matron.Genes, sire.Genes, t.Target)
		p.Chance = kitty.Optional[float64]{Value: t.Chance(matron.Genes, sire.Genes).Float64(), Known: t.given()}
	}
	return p
}

// foretell adds the kitten to a pregnancy whose target block has been mined.
func (a *App) foretell(ctx context.Context, p *Pregnancy, matron, sire *kitty.Kitty, t Target, clock blockClock) error {
	node, err := a.node(ctx)
	if err != nil {
		return err
	}
	number, last := genetics.SeedBlock(p.TargetBlock, matron.Status.Value.Block+1)
	seed, err := node.Block(ctx, number)
	if err != nil {
		return err
	}
	p.Profile = a.profile(kitten(matron, sire, seed))
	p.Kitten, p.SeedBlock = new(a.Describe(p.Profile.Kitty)), kitty.Known(number)
	p.LastBlock, p.LastAt = kitty.Known(last), clock.timeOf(last)
	p.Matches = kitty.Optional[bool]{Value: t.Matches(p.Profile.Kitty.Genes), Known: t.given()}
	return nil
}

// Likeliest returns each trait's likeliest cattribute, where that has a name.
func (p Pregnancy) Likeliest() (likeliest []Outcome) {
	for i, o := range p.Outcomes {
		if o.Name != nil && (i == 0 || p.Outcomes[i-1].Trait != o.Trait) {
			likeliest = append(likeliest, o)
		}
	}
	return likeliest
}

// Mutations returns the outcomes that a mutation can give.
func (p Pregnancy) Mutations() []Outcome {
	return slices.DeleteFunc(slices.Clone(p.Outcomes), func(o Outcome) bool { return !o.Mutation })
}
