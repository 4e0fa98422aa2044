// This file fills the census from a node or from files, and keeps it up to date.

package app

import (
	"context"
	"errors"
	"fmt"
	"io"
	"runtime/debug"

	"cattery/chain"
	"cattery/collection"
	"cattery/collection/census"
	"cattery/collection/kittyfile"
	"cattery/internal/display"
	"cattery/internal/hint"
	"cattery/kitty"
)

// A CensusRequest reads the kitties that the census lacks: from files if it names any, and otherwise from a node.
type CensusRequest struct {
	Files    []string
	Open     func(name string) (io.ReadCloser, error) // for the files
	Progress func(stage string, done, total uint64)   // may be nil
	Notify   func(message string)                     // may be nil
}

func (r CensusRequest) report(stage string, done, total kitty.ID) {
	if r.Progress != nil {
		r.Progress(stage, uint64(done), uint64(total))
	}
}

// A CensusSummary says how much of the game a census holds.
type CensusSummary struct {
	Kitties   int                    `json:"kitties"`
	HighestID kitty.ID               `json:"highest_id"`
	Missing   int                    `json:"missing"` // of the ids up to the highest
	Complete  bool                   `json:"complete"`
	Block     kitty.Optional[uint64] `json:"block"` // of the last reading from a node
	Added     int                    `json:"added"`
	Notes     Notes                  `json:"-"`
}

func summarize(e census.Extent) CensusSummary {
	return CensusSummary{
		Kitties: e.Kitties, HighestID: max(e.HighestID, e.Reading.Value.Supply), Missing: e.Missing(),
		Complete: e.Complete(), Block: kitty.Optional[uint64]{Value: e.Reading.Value.Block, Known: e.Reading.Known},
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

// TakeCensus reads the kitties that the census lacks, and counts them. What a node has given is kept even if it then
// fails, and the next census goes on from there. Offline and without files, it only finishes the count.
func (a *App) TakeCensus(ctx context.Context, r CensusRequest) (CensusSummary, error) {
	defer a.census.forget()
	if a.sample {
		return CensusSummary{}, usage(errSample)
	}
	// Counting holds some 80 MB without pointers. Collecting garbage often is then cheap, and halves the peak.
	defer debug.SetGCPercent(debug.SetGCPercent(25))
	db, before, err := a.openCensus(ctx)
	if err != nil {
		return CensusSummary{}, err
	}
	var notes Notes
	switch {
	case len(r.Files) > 0:
		err = importCensus(ctx, db, r, &notes)
	case a.config.Offline && before.Kitties > 0:
		notes.add("no new kittens were read: %v", errOffline)
	default:
		var node *chain.Client
		ctx := Listen(ctx, nil, r.Notify)
		if node, err = a.dial(ctx); err == nil {
			defer node.Close()
			err = a.readCensus(ctx, db, before, node, r)
		}
	}
	if err != nil {
		return CensusSummary{}, err
	}
	after, err := countCensus(ctx, db, r)
	summary := summarize(after)
	summary.Added, summary.Notes = max(0, after.Kitties-before.Kitties), notes
	if after.Kitties > 0 {
		a.noteExtent(&summary.Notes, after)
	}
	return summary, err
}

// openCensus opens the census to write to it. The extent is zero if there is none yet.
func (a *App) openCensus(ctx context.Context) (*census.DB, census.Extent, error) {
	db, err := census.Open(ctx, a.censusPath(), a.catalog)
	if err != nil {
		return nil, census.Extent{}, err
	}
	extent, err := extentOf(ctx, db)
	return db, extent, err
}

func extentOf(ctx context.Context, db *census.DB) (extent census.Extent, err error) {
	err = db.View(ctx, func(v *census.View) error {
		extent = v.Extent()
		return nil
	})
	if errors.Is(err, census.ErrNone) {
		err = nil
	}
	return extent, err
}

func countCensus(ctx context.Context, db *census.DB, r CensusRequest) (census.Extent, error) {
	err := db.Count(ctx, func(done, total kitty.ID) { r.report("counting", done, total) })
	if err != nil && !errors.Is(err, census.ErrNone) {
		return census.Extent{}, err
	}
	return extentOf(ctx, db)
}

func importCensus(ctx context.Context, db *census.DB, r CensusRequest, notes *Notes) error {
	return db.Import(ctx, func(add func(*kitty.Kitty) error) error {
		for i, name := range r.Files {
			r.report("reading files", kitty.ID(i), kitty.ID(len(r.Files)))
			file, err := r.Open(name)
			if err != nil {
				return err
			}
			report, err := kittyfile.Each(ctx, name, file, func(row *kittyfile.Row) error {
				err := errors.New("the kitty has no genes")
				if row.HasGenes {
					err = add(&row.Kitty)
				}
				if err != nil {
					return fmt.Errorf("%s, line %d: %w", name, row.Line, err)
				}
				return nil
			})
			file.Close()
			if err != nil {
				return err
			}
			notes.addWarnings(report.Notes)
		}
		return nil
	})
}

func (a *App) readCensus(ctx context.Context, db *census.DB, e census.Extent, node *chain.Client, r CensusRequest) error {
	served, err := node.Chain(ctx)
	if err != nil {
		return err
	}
	if err := a.sameChain(e, served); err != nil {
		return err
	}
	return node.Births(ctx, chain.BirthsRequest{
		After: e.ReadTo,
		Holds: func(kitties []kitty.Kitty) (n int, err error) {
			err = db.View(ctx, func(v *census.View) (err error) {
				n, err = v.Holds(kitties)
				return err
			})
			return n, err
		},
		Keep: func(game kitty.Game, kitties []kitty.Kitty) error {
			if len(kitties) > 0 {
				r.report("reading the census", kitties[len(kitties)-1].ID, game.Supply)
			}
			reading := census.Reading{Chain: served, Block: game.Block.Number, Time: game.Block.Time, Supply: game.Supply}
			return db.Store(ctx, reading, kitties)
		},
	})
}

// sameChain refuses a census that a node of another chain has filled.
func (a *App) sameChain(e census.Extent, other kitty.Chain) error {
	if own := e.Reading.Value.Chain; !own.Matches(other) {
		return hint.Withf(fmt.Errorf("%s is a census of %s, not of %s", a.censusPath(), own, other),
			"delete it, or name another file with %s", hint.Census)
	}
	return nil
}

// checkCensusChain refuses a census of another chain than the collection's.
func (a *App) checkCensusChain(ctx context.Context, e census.Extent) error {
	own, err := read(ctx, a, (*collection.View).Chain)
	if err != nil {
		return err
	}
	return a.sameChain(e, own)
}

// mostKittensInSync is how far behind a census may be for a sync to catch it up: some ten calls.
const mostKittensInSync = 50_000

// keepUpCensus adds the new kittens to the census, if there is one, after a sync. The sync has succeeded, so a failure
// here is only a note.
func (a *App) keepUpCensus(ctx context.Context, node *chain.Client, game kitty.Game, notes *Notes) {
	defer a.census.forget()
	db, e, err := a.openCensus(ctx)
	switch {
	case err != nil:
	case e.Kitties == 0:
		return
	case !e.Reading.Known || game.Supply > e.ReadTo+mostKittensInSync:
		notes.add("the census lacks too much of the chain for a sync to read it; %s", hint.FinishCensus)
	default:
		var quiet CensusRequest
		if err = a.readCensus(ctx, db, e, node, quiet); err == nil {
			_, err = countCensus(ctx, db, quiet)
		}
	}
	if err != nil {
		notes.add("the census was not brought up to date: %v", err)
	}
}
