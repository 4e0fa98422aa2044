// This file fills the census from a node or from files, and keeps it up to date.

package follow

import (
	"context"
	"errors"
	"fmt"
	"io"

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
	defer spareMemory()()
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
		err = readCensusAlone(ctx, s, db, before)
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

// readCensusAlone is readCensus outside a sync.
func readCensusAlone(ctx context.Context, s *session.Session, db *census.DB, e census.Extent) error {
	node, err := s.Dial(ctx)
	if err != nil {
		return err
	}
	defer node.Close()
	served, err := node.Chain(ctx)
	if err != nil {
		return err
	}
	return readCensus(ctx, s, db, e, node, served)
}

func readCensus(
	ctx context.Context, s *session.Session, db *census.DB, e census.Extent, node *chain.Client, served kitty.Chain,
) error {
	if err := s.CheckCensusChain(e, served); err != nil {
		return err
	}
	return node.Births(ctx, chain.BirthsRequest{
		After: e.ReadTo, AsSynced: true,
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

// mostKittensInSync is how far behind a census may be for any sync to catch it up: some ten calls.
const mostKittensInSync = 50_000

// planCensus has every sync keep up a census that is there, and one of All take or finish it.
func planCensus(reading *session.Reading, r SyncRequest) (stagePlan, error) {
	plan := stagePlan{wanted: r.All || reading.HasCensusFile(), needed: r.All}
	if r.All && (reading.Census == nil || !reading.Census.Extent().Complete()) {
		plan.share = 1
	}
	return plan, nil
}

func syncCensus(ctx context.Context, j *job) error {
	db, e, err := openCensus(ctx, j.session)
	if err != nil {
		return err
	}
	if farBehind := !e.LastSync.Known || j.stored.Game.Supply > e.ReadTo+mostKittensInSync; farBehind && !j.request.All {
		j.synced.Notes.Add("the census lacks too much of the chain for a quick sync to read it; %s", hint.FinishCensus)
		return nil
	}
	if j.request.All {
		defer spareMemory()()
	}
	served, err := session.Get(ctx, j.session, func(r *session.Reading) (kitty.Chain, error) { return r.Chain, nil })
	if err == nil {
		err = readCensus(ctx, j.session, db, e, j.node, served)
	}
	if err == nil {
		e, err = countCensus(ctx, db)
	}
	j.synced.Census = kitty.Optional[int]{Value: e.Kitties, Known: err == nil}
	return err
}
