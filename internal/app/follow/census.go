// This file fills the census from a node or from files, and keeps it up to date.

package follow

import (
	"context"
	"errors"
	"fmt"
	"io"
	"runtime/debug"

	"cattery/chain"
	"cattery/collection/census"
	"cattery/collection/kittyfile"
	"cattery/internal/app/session"
	"cattery/internal/hint"
	"cattery/internal/progress"
	"cattery/kitty"
)

// A CensusRequest reads the kitties that the census lacks: from files if it names any, and otherwise from a node.
type CensusRequest struct {
	Files []string
	Open  func(name string) (io.ReadCloser, error) // for the files
}

// TakeCensus reads the kitties that the census lacks, and counts them. What a node has given is kept even if it then
// fails, and the next census goes on from there. Offline and without files, it only finishes the count.
func TakeCensus(ctx context.Context, s *session.Session, r CensusRequest) (session.CensusSummary, error) {
	facts := s.BareFacts()
	if facts.Sample {
		return session.CensusSummary{}, hint.Usage.Wrap(facts.WhyNoChain)
	}
	// Counting holds some 80 MB without pointers. Collecting garbage often is then cheap, and halves the peak.
	defer debug.SetGCPercent(debug.SetGCPercent(25))
	db, before, err := openCensus(ctx, s)
	if err != nil {
		return session.CensusSummary{}, err
	}
	var notes hint.Notes
	switch {
	case len(r.Files) > 0:
		err = importCensus(ctx, db, r, &notes)
	case facts.WhyNoChain != nil && before.Kitties > 0:
		notes.Add("no new kittens were read: %v", facts.WhyNoChain)
	default:
		var node *chain.Client
		if node, err = s.Dial(ctx); err == nil {
			defer node.Close()
			err = readCensus(ctx, s, db, before, node)
		}
	}
	if err != nil {
		return session.CensusSummary{}, err
	}
	after, err := countCensus(ctx, db)
	summary := session.Summarize(after)
	summary.Added, summary.Notes = max(0, after.Kitties-before.Kitties), notes
	if after.Kitties > 0 {
		facts.NoteExtent(&summary.Notes, after)
	}
	return summary, err
}

// openCensus opens the census to write to it. The extent is zero if there is none yet.
func openCensus(ctx context.Context, s *session.Session) (*census.DB, census.Extent, error) {
	db, err := s.OpenCensus(ctx)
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

func countCensus(ctx context.Context, db *census.DB) (census.Extent, error) {
	err := db.Count(ctx)
	if err != nil && !errors.Is(err, census.ErrNone) {
		return census.Extent{}, err
	}
	return extentOf(ctx, db)
}

func importCensus(ctx context.Context, db *census.DB, r CensusRequest, notes *hint.Notes) error {
	return db.Import(ctx, func(add func(*kitty.Kitty) error) error {
		for i, name := range r.Files {
			progress.Report(ctx, "reading files", i, len(r.Files))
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
			*notes = append(*notes, report.Notes...)
		}
		return nil
	})
}

func readCensus(ctx context.Context, s *session.Session, db *census.DB, e census.Extent, node *chain.Client) error {
	served, err := node.Chain(ctx)
	if err != nil {
		return err
	}
	if err := s.CheckCensusChain(e, served); err != nil {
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
				progress.Report(ctx, "reading the census", kitties[len(kitties)-1].ID, game.Supply)
			}
			sync := census.Sync{Chain: served, Block: game.Block.Number, Time: game.Block.Time, Supply: game.Supply}
			return db.Store(ctx, sync, kitties)
		},
	})
}

// mostKittensInSync is how far behind a census may be for a sync to catch it up: some ten calls.
const mostKittensInSync = 50_000

// keepUpCensus adds the new kittens to the census, if there is one, after a sync. The sync has succeeded, so a failure
// here is only a note.
func keepUpCensus(ctx context.Context, s *session.Session, node *chain.Client, game kitty.Game, notes *hint.Notes) {
	db, e, err := openCensus(ctx, s)
	switch {
	case err != nil:
	case e.Kitties == 0:
		return
	case !e.LastSync.Known || game.Supply > e.ReadTo+mostKittensInSync:
		notes.Add("the census lacks too much of the chain for a sync to read it; %s", hint.FinishCensus)
	default:
		if err = readCensus(ctx, s, db, e, node); err == nil {
			_, err = countCensus(ctx, db)
		}
	}
	if err != nil {
		notes.Add("the census was not brought up to date: %v", err)
	}
}
