// This file lists the user's pregnant kitties, and foretells their kittens.

package advise

import (
	"cmp"
	"context"
	"slices"
	"time"

	"cattery/internal/app/session"
	"cattery/internal/count"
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
	Kitten    *session.Kitty            `json:"kitten"`
	SeedBlock kitty.Optional[uint64]    `json:"seed_block"`
	LastBlock kitty.Optional[uint64]    `json:"last_block"` // in which a birth still gives Kitten
	LastAt    kitty.Optional[time.Time] `json:"last_at"`    // estimated from LastBlock
	Matches   kitty.Optional[bool]      `json:"matches"`    // whether Kitten meets the target
	Profile   session.Profile           `json:"-"`          // of Kitten
}

// Pregnancies are the user's pregnant kitties, the soonest due first.
type Pregnancies struct {
	Target string
	All    []Pregnancy
	Notes  hint.Notes
}

// ParseDue reads the target, if there is one.
func ParseDue(reading *session.Reading, in hint.Input) (session.Target, error) {
	p := reading.Parser(in)
	t := p.OptionalTarget()
	return t, p.Err
}

// Due lists the user's pregnant kitties. It asks the node about all the user's kitties, since any
// may have bred since the last sync. Without the node it gives the odds of those on record.
func Due(ctx context.Context, reading *session.Reading, t session.Target) (due Pregnancies, err error) {
	due.Target, due.Notes = t.Words, reading.TargetNotes(t)
	holdings, err := reading.Holdings()
	if err = cmp.Or(err, reading.NoteAge(&due.Notes, false)); err != nil {
		return due, err
	}
	own := slices.Concat(holdings.AtHome, holdings.Listed)
	found, err := reading.Find(ctx, session.Afresh, kitty.IDs(own)...)
	if err != nil {
		return due, err
	}
	for i := range own {
		if now := found.Live[own[i].ID]; now != nil {
			noteBirth(&due.Notes, &own[i], now)
			own[i] = *now
		}
	}
	reach := session.Anywhere
	if len(found.Live) == 0 && found.WhyNot != nil {
		noteNoAnswer(own, found.WhyNot, &due.Notes)
		reach = session.OnRecord
	}
	noteUnread(own, &due.Notes)
	matrons := session.Where(own, hasKnownSire)
	sires, err := reading.Find(ctx, reach, siresOf(matrons)...)
	if err != nil {
		return due, err
	} else if sires.Missing() != nil {
		due.Notes.Add("some sires are unknown, and so are their odds: %v", sires.Missing())
	}
	var nodeErr error
	for i := range matrons {
		matron, live := &matrons[i], found.Live[matrons[i].ID] != nil
		clock := blockClock{reading.Block(), reading.LastSync.Value.At}
		if live {
			clock = blockClock{matron.Status.Value.Block, reading.Now}
		}
		sire := sires.Kitties[matron.Status.Value.SiringWith]
		t := t
		if sire != nil {
			if t, err = reading.ForKittenOf(t, matron, sire, &due.Notes); err != nil {
				return due, err
			}
		}
		p := pregnancy(reading, matron, sire, t, clock)
		if live && nodeErr == nil && sire != nil && matron.KittenIsFixed() {
			var forecast Forecast
			if forecast, nodeErr = Foretell(ctx, reading, matron, sire); nodeErr == nil {
				p.addKitten(reading, forecast, t, clock)
			} else {
				due.Notes.Add("some kittens are not foretold, since the node failed: %v", nodeErr)
			}
		}
		due.All = append(due.All, p)
	}
	slices.SortStableFunc(due.All, func(p, q Pregnancy) int { return cmp.Compare(p.DueBlock, q.DueBlock) })
	return due, ctx.Err()
}

// hasKnownSire reports whether the chain says that a kitty is pregnant. A file's word gives no date to go by.
func hasKnownSire(k *kitty.Kitty) bool { return k.Status.Known && k.Pregnant() }

// noteBirth says what has happened to a matron since she was read into the file.
func noteBirth(notes *hint.Notes, then, now *kitty.Kitty) {
	switch {
	case hasKnownSire(then) && !now.Pregnant():
		notes.Add("%s has given birth since the last sync", now.ID)
	case now.Pregnant() && now.Relation != kitty.Own:
		notes.Add("%s has moved to %s since the last sync, and her kitten goes with her", now.ID, now.Owner)
	case now.Pregnant():
		session.NoteChange(notes, then, now)
	}
}

// noteNoAnswer says what an answer lacks when the node could not be asked.
func noteNoAnswer(kitties []kitty.Kitty, why error, notes *hint.Notes) {
	if slices.ContainsFunc(kitties, func(k kitty.Kitty) bool { return hasKnownSire(&k) }) {
		notes.Add("only the odds are given, since the node could not be asked: %v", why)
	} else if !session.AskedNoNode(why) {
		notes.Add("a kitty that has bred since the last sync is missing, since the node could not be asked: %v", why)
	}
}

// noteUnread says which kitties may be pregnant without being listed, since only a file told of them.
func noteUnread(kitties []kitty.Kitty, notes *hint.Notes) {
	unknown, reported := 0, 0
	for i := range kitties {
		unknown += count.If(kitties[i].State() == kitty.StateUnknown)
		reported += count.If(kitties[i].Reported != nil && kitties[i].State() == kitty.StatePregnant)
	}
	if reported > 0 {
		notes.Add("left out: %s that only a file calls pregnant; a sync reads the sire and the date",
			display.Plural(reported, "kitty"))
	}
	if unknown > 0 {
		notes.Add("state unknown for %s, so any of them may be pregnant: a sync reads it",
			display.Plural(unknown, "kitty"))
	}
}

func siresOf(matrons []kitty.Kitty) (ids []kitty.ID) {
	for i := range matrons {
		ids = append(ids, matrons[i].Status.Value.SiringWith)
	}
	return ids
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
func pregnancy(reading *session.Reading, matron, sire *kitty.Kitty, t session.Target, clock blockClock) Pregnancy {
	status := matron.Status.Value
	p := Pregnancy{
		Matron: matron.ID, Sire: status.SiringWith, DueAt: clock.timeOf(status.NextActionAt),
		DueBlock: status.NextActionAt, TargetBlock: status.TargetBlock(),
	}
	if !matron.Due() {
		p.Wait = matron.Wait().Seconds()
	}
	if sire != nil {
		p.Outcomes = outcomes(reading, matron.Genes, sire.Genes, t.Target)
		p.Chance = kitty.Optional[float64]{Value: t.Chance(matron.Genes, sire.Genes).Float64(), Known: t.Given()}
	}
	return p
}

func (p *Pregnancy) addKitten(reading *session.Reading, f Forecast, t session.Target, clock blockClock) {
	p.Profile = reading.Profile(f.Kitten)
	p.Kitten, p.SeedBlock = new(reading.Describe(f.Kitten)), kitty.Known(f.SeedBlock)
	p.LastBlock, p.LastAt = kitty.Known(f.LastBlock), clock.timeOf(f.LastBlock)
	p.Matches = kitty.Optional[bool]{Value: t.Matches(f.Kitten.Genes), Known: t.Given()}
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
