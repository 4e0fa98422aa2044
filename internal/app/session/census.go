// This file gives the other questions the census, if there is one, and says what it is worth.

package session

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"cattery/collection/census"
	"cattery/genetics"
	"cattery/internal/display"
	"cattery/internal/hint"
	"cattery/kitty"
)

// OpenCensus opens the census's file, which need not exist.
func (s *Session) OpenCensus(ctx context.Context) (*census.DB, error) {
	return census.Open(ctx, s.config.Census, s.catalog)
}

// errRecount says that the census was counted by other recipes than the catalog's.
var errRecount = errors.New("the catalog has changed")

// withCensus calls f with the census added to the reading. Everything works without one, so if it cannot be opened, that
// is only a fact for [Facts.NoteCensus] to tell.
func (r *Reading) withCensus(ctx context.Context, f func() error) error {
	db, err := r.session.OpenCensus(ctx)
	view := func(mayRecount bool) error {
		return db.View(ctx, func(v *census.View) error {
			if err := r.takeCensus(v, mayRecount); err != nil {
				return err
			}
			return f()
		})
	}
	if err == nil {
		err = view(true)
	}
	if r.Census == nil && errors.Is(err, errRecount) {
		// A census that cannot be written still answers for all but the recipes that the user has changed.
		_ = db.FollowCatalog(ctx)
		err = view(false)
	}
	if r.Census != nil {
		return err
	}
	if !errors.Is(err, census.ErrNone) {
		r.censusProblem = err
	}
	return f()
}

// takeCensus makes a census the reading's, if it can be used.
func (r *Reading) takeCensus(v *census.View, mayRecount bool) error {
	tally, current, err := v.Tally()
	if err = cmp.Or(err, r.session.CheckCensusChain(v.Extent(), r.Chain)); err != nil {
		return err
	}
	if v.Extent().CountedTo == 0 {
		return hint.Withf(errors.New("it has not been finished"), "%s", hint.FinishCensus)
	}
	if !current && mayRecount {
		return errRecount
	}
	r.Census, r.censusExtent, r.Catalog = v, v.Extent(), r.Catalog.WithTally(tally)
	return nil
}

// CheckCensusChain refuses a census that a node of another chain has filled.
func (s *Session) CheckCensusChain(e census.Extent, other kitty.Chain) error {
	if own := e.LastSync.Value.Chain; !own.Matches(other) {
		return hint.Withf(fmt.Errorf("%s is a census of %s, not of %s", s.config.Census, own, other),
			"delete it, or name another file with %s", hint.Census)
	}
	return nil
}

// HasCensus reports whether there is a census that can be used.
func (f *Facts) HasCensus() bool { return f.Catalog.Tally() != nil }

// HasCensusFile reports whether a census has been begun, whether or not it can be used.
func (f *Facts) HasCensusFile() bool { return f.HasCensus() || f.censusProblem != nil }

// NoteCensus qualifies figures from the census. Without one it says what one would add, unless that is "".
func (f *Facts) NoteCensus(notes *hint.Notes, wouldAdd string) {
	switch problem := f.censusProblem; {
	case problem != nil && hint.Advice(problem) != nil:
		notes.AddOn(hint.OnCensus, "the census is left out: %v; %s", problem, hint.Advice(problem))
	case problem != nil:
		notes.AddOn(hint.OnCensus, "the census is left out: %v", problem)
	case f.HasCensus():
		f.NoteExtent(notes, f.censusExtent)
	case wouldAdd != "" && !f.Sample:
		notes.AddOn(hint.OnCensus, "a census of the whole game would add %s; %s", wouldAdd, hint.TakeCensus)
	}
}

// NoteExtent says how incomplete a census is, or else how old, once that is over a day.
func (f *Facts) NoteExtent(notes *hint.Notes, e census.Extent) {
	const consequence = "so its counts, jewels, numbers and families may be wrong"
	switch last := e.LastSync.Value; {
	case e.Complete() && f.ChainNow.Sub(last.Time) > 24*time.Hour:
		notes.AddOn(hint.OnAge, "the census is as of the sync %s, at block %d; a sync adds the kittens since",
			display.Age(last.Time, f.ChainNow), last.Block)
	case e.Complete():
	case e.CountedTo < e.HighestID:
		notes.AddOn(hint.OnCensus, "the census is incomplete: it has been counted only to %s, %s; %s",
			e.CountedTo, consequence, hint.FinishCensus)
	case e.Missing() > 0:
		notes.AddOn(hint.OnCensus, "the census is incomplete: it ends at %s and lacks %s, %s; %s",
			e.HighestID, display.Plural(e.Missing(), "id"), consequence, hint.FinishCensus)
	default:
		notes.AddOn(hint.OnCensus, "the census may be incomplete: it comes from files and ends at %s, %s; %s",
			e.HighestID, consequence, hint.FinishCensus)
	}
}

// NeedsCensus gives advice to the error of a question that only a census can answer, and leaves any other alone.
func (f *Facts) NeedsCensus(err error) error {
	if !errors.Is(err, genetics.ErrNoTally) {
		return err
	}
	if f.censusProblem != nil {
		return hint.Errorf("that needs the census, which cannot be used: %w", f.censusProblem)
	}
	return hint.Withf(err, "%s", hint.TakeCensus)
}

// A CensusSummary says how much of the game a census holds.
type CensusSummary struct {
	Kitties   int                    `json:"kitties"`
	HighestID kitty.ID               `json:"highest_id"`
	Missing   int                    `json:"missing"` // of the ids up to the highest
	Complete  bool                   `json:"complete"`
	Block     kitty.Optional[uint64] `json:"block"` // of the last reading from a node
	Added     int                    `json:"added"`
	Notes     hint.Notes             `json:"-"`
}

// Summarize says how much of the game a census of some extent holds.
func Summarize(e census.Extent) CensusSummary {
	return CensusSummary{
		Kitties: e.Kitties, HighestID: max(e.HighestID, e.LastSync.Value.Supply), Missing: e.Missing(),
		Complete: e.Complete(), Block: kitty.Optional[uint64]{Value: e.LastSync.Value.Block, Known: e.LastSync.Known},
	}
}

// String says in a sentence what the census holds.
func (s CensusSummary) String() string {
	kitties := display.Plural(s.Kitties, "kitty")
	if s.Complete {
		return fmt.Sprintf("The census has all %s of the game, as of block %s.", kitties, display.Count(s.Block.Value))
	}
	return fmt.Sprintf("The census has %s. Of the ids up to %s it lacks %s.",
		kitties, display.Count(int(s.HighestID)), display.Count(s.Missing))
}
