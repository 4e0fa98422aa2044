// This file lists the stages of a sync, and runs them as one job.

package follow

import (
	"context"
	"slices"
	"time"

	"cattery/chain"
	"cattery/internal/app/session"
	"cattery/internal/hint"
	"cattery/internal/progress"
	"cattery/kitty"
)

// A stage is one part of a sync. It stores what it reads before it returns, and goes on from whatever an earlier run
// stored. So a stage that fails or is interrupted loses nothing of those before it.
type stage struct {
	name string // what it reads, such as "the market"
	// plan says before the sync begins whether it has this stage.
	plan func(*session.Reading, SyncRequest) (stagePlan, error)
	// run adds what it finds to the job's result.
	run func(context.Context, *job) error
	// longStep is the step of its progress that takes the time, and calls is about how many calls the whole of that step
	// makes in the real game. They serve to estimate the time left, and may be left out.
	longStep string
	calls    float64
}

// A stagePlan is what a stage has to do in one sync.
type stagePlan struct {
	wanted bool
	needed bool    // its failure fails the sync; otherwise that is only a note
	share  float64 // of the stage's calls that are still to be made, from 0 to 1
}

// stages stand in the order in which they run. The others need the first, and none needs any other.
var stages = []stage{
	{name: "your wallets", plan: planWallets, run: syncWallets, longStep: "sweeping", calls: 200},
	{name: "the imported kitties", plan: planImported, run: syncImported},
	{name: "the market", plan: planMarket, run: syncMarket, longStep: "reading the market", calls: 90},
	{name: "the census", plan: planCensus, run: syncCensus, longStep: "reading the census", calls: 350},
	{name: "the list of sales", plan: planSales, run: syncSales, longStep: "reading sales", calls: 100},
}

// A plannedStage is a stage that a sync has.
type plannedStage struct {
	stage
	stagePlan
}

// A job is one sync under way.
type job struct {
	session *session.Session
	request SyncRequest
	node    *chain.Client
	synced  Synced

	// The sync before this one, or nil, and the last that this one has stored. They have only the game and the handover.
	previous, stored *kitty.Snapshot
}

// Sync brings the files up to date, stage by stage. If a stage fails after the wallets have been stored, it returns what
// the others found as well as the error, and [Synced.Stored] is true.
func Sync(ctx context.Context, s *session.Session, r SyncRequest) (Synced, error) {
	r.Market = r.Market || r.All
	var before *session.Facts
	var planned []plannedStage
	err := s.Read(ctx, func(reading *session.Reading) (err error) {
		before = reading.Facts
		planned, err = planStages(reading, r)
		return err
	})
	if err != nil {
		return Synced{}, err
	}
	j := &job{session: s, request: r, node: r.following}
	if j.node == nil {
		if j.node, err = s.Dial(ctx); err != nil {
			return Synced{}, err
		}
		defer j.node.Close()
	}
	err = j.run(ctx, planned)
	if j.synced.Stored() && ctx.Err() == nil && r.following == nil { // A watch has its own news of the chases.
		tellChases(ctx, s, before.LastSync, &j.synced)
	}
	return j.synced, err
}

// planStages returns the stages that a sync has, or an error if it would have nothing to read.
func planStages(reading *session.Reading, r SyncRequest) (planned []plannedStage, err error) {
	for _, stage := range stages {
		plan, err := stage.plan(reading, r)
		if err != nil {
			return nil, err
		} else if plan.wanted {
			planned = append(planned, plannedStage{stage, plan})
		}
	}
	needed := func(p plannedStage) bool { return p.needed }
	if len(reading.Wallets)+len(r.Wallets) == 0 && !slices.ContainsFunc(planned[1:], needed) {
		return nil, hint.Withf(hint.Usage.Errorf("no wallet is known yet"), "%s", hint.AddWallet)
	}
	return planned, nil
}

// run goes through the stages. It goes on after a later one has failed, and returns the first such error.
func (j *job) run(ctx context.Context, planned []plannedStage) (failure error) {
	display := &stageDisplay{Reporter: progress.From(ctx), planned: planned, now: time.Now}
	ctx = progress.With(ctx, display)
	for i, stage := range planned {
		display.begin(i)
		err := stage.run(ctx, j)
		j.synced.Hosts = j.node.Hosts()
		switch {
		case err == nil && i == 0 && display.isLong() && j.request.Early != nil:
			j.request.Early(j.synced)
		case err == nil:
		case i == 0:
			return err
		case ctx.Err() != nil:
			j.synced.Notes.Add("the sync was stopped while it read %s; the same sync goes on from there", stage.name)
			return ctx.Err()
		case stage.needed && failure == nil:
			failure = hint.Withf(hint.Errorf("%s could not be read: %w", stage.name, err), "%s", adviceAfter(err))
		default:
			j.synced.Notes.Add("%s was not brought up to date: %v", stage.name, err)
		}
	}
	return failure
}

func adviceAfter(err error) hint.Text {
	const kept = "what was read is stored, and the same sync goes on from there"
	if advice := hint.Advice(err); advice != nil {
		return hint.Textf("%s; %s", advice, kept)
	}
	return hint.Textf(kept)
}
