// This file gives the other questions the census, if there is one, and says what it is worth.

package app

import (
	"cmp"
	"context"
	"errors"
	"os"
	"path/filepath"
	"sync"
	"time"

	"cattery/collection/census"
	"cattery/genetics"
	"cattery/internal/display"
	"cattery/internal/hint"
)

// A censusState is the census as it was last looked at. Its db is nil if there is none that can be used.
type censusState struct {
	db      *census.DB
	catalog *genetics.Catalog // with the tally, unless db is nil
	extent  census.Extent
	problem error // why a file that is there cannot be used
}

// A censusCache keeps the state until the file changes, as it may under a page that is served for days.
type censusCache struct {
	mu    sync.Mutex
	stamp [2]fileStamp
	state *censusState
}

type fileStamp struct{ size, modified int64 }

func stampOf(path string) fileStamp {
	if info, err := os.Stat(path); err == nil && info.Size() > 0 {
		return fileStamp{info.Size(), info.ModTime().UnixNano()}
	}
	return fileStamp{}
}

func (c *censusCache) forget() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.state = nil
}

func (a *App) censusPath() string {
	return cmp.Or(a.config.Census, filepath.Join(filepath.Dir(a.config.DB), "census.db"))
}

// censusState looks at the census. Everything works without one, so a fault of its file is part of the state.
func (a *App) censusState() *censusState {
	c, path := &a.census, a.censusPath()
	c.mu.Lock()
	defer c.mu.Unlock()
	if stamp := [2]fileStamp{stampOf(path), stampOf(path + "-wal")}; c.state == nil || stamp != c.stamp {
		c.stamp, c.state = stamp, &censusState{catalog: a.catalog}
		if err := a.loadCensus(context.Background(), c.state); !errors.Is(err, census.ErrNone) {
			c.state.problem = err
		}
	}
	return c.state
}

func (a *App) loadCensus(ctx context.Context, s *censusState) error {
	db, err := census.Open(ctx, a.censusPath(), a.catalog)
	if err != nil {
		return err
	}
	var tally *genetics.Tally
	var current bool
	load := func(v *census.View) (err error) {
		s.extent = v.Extent()
		tally, current, err = v.Tally()
		return err
	}
	if err := db.View(ctx, load); err != nil {
		return err
	}
	if err := a.checkCensusChain(ctx, s.extent); err != nil {
		return err
	}
	if s.extent.CountedTo == 0 {
		return hint.Withf(errors.New("it has not been finished"), "%s", hint.FinishCensus)
	}
	// A census that cannot be written still answers for all but the recipes that the user has changed.
	if !current && db.FollowCatalog(ctx) == nil {
		if err := db.View(ctx, load); err != nil {
			return err
		}
	}
	s.db, s.catalog = db, a.catalog.WithTally(tally)
	return nil
}

// withCensus calls f with a view of the census, which is nil if there is none.
func (a *App) withCensus(ctx context.Context, f func(*census.View) error) error {
	if db := a.censusState().db; db != nil {
		return db.View(ctx, f)
	}
	return f(nil)
}

// noteCensus qualifies figures from the census. Without one it says what one would add, unless that is "".
func (a *App) noteCensus(notes *Notes, wouldAdd string) {
	switch s := a.censusState(); {
	case s.problem != nil && hint.Advice(s.problem) != nil:
		notes.add("the census is left out: %v; %s", s.problem, hint.Advice(s.problem))
	case s.problem != nil:
		notes.add("the census is left out: %v", s.problem)
	case s.db == nil && wouldAdd != "" && !a.sample:
		notes.add("a census of the whole game would add %s; %s", wouldAdd, hint.TakeCensus)
	case s.db != nil:
		a.noteExtent(notes, s.extent)
	}
}

// noteExtent says how incomplete a census is, or else how old, once that is over a day.
func (a *App) noteExtent(notes *Notes, e census.Extent) {
	const consequence = "so its counts, jewels, numbers and families may be wrong"
	switch reading := e.Reading.Value; {
	case e.Complete() && a.chainNow().Sub(reading.Time) > 24*time.Hour:
		notes.add("the census is as of block %d, %s; a sync adds the kittens since",
			reading.Block, display.Age(reading.Time, a.chainNow()))
	case e.Complete():
	case e.CountedTo < e.HighestID:
		notes.add("the census is incomplete: it has been counted only to %s, %s; %s",
			e.CountedTo, consequence, hint.FinishCensus)
	case e.Missing() > 0:
		notes.add("the census is incomplete: it ends at %s and lacks %s, %s; %s",
			e.HighestID, display.Plural(e.Missing(), "id"), consequence, hint.FinishCensus)
	default:
		notes.add("the census may be incomplete: it comes from files and ends at %s, %s; %s",
			e.HighestID, consequence, hint.FinishCensus)
	}
}

// needsCensus gives advice to the error of a question that only a census can answer, and leaves any other alone.
func (a *App) needsCensus(err error) error {
	if !errors.Is(err, genetics.ErrNoTally) {
		return err
	}
	if problem := a.censusState().problem; problem != nil {
		return hint.Errorf("that needs the census, which cannot be used: %w", problem)
	}
	return hint.Withf(err, "%s", hint.TakeCensus)
}

// CensusNotes qualifies figures from the census, or without one says that it would add them.
func (a *App) CensusNotes(figures string) (notes Notes) {
	a.noteCensus(&notes, figures)
	return notes
}
