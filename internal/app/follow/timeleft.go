// This file adds the stage and the time left to the progress of a sync.

package follow

import (
	"fmt"
	"slices"
	"sync"
	"time"

	"cattery/internal/progress"
)

// paceAfter is how long a step must have run before its pace says anything.
const paceAfter = 2 * time.Second

// A stageDisplay passes a sync's progress on as that of one job.
type stageDisplay struct {
	progress.Reporter
	planned []plannedStage
	now     func() time.Time

	mu      sync.Mutex
	current int           // the index in planned
	first   progress.Step // the earliest report of the step under way
	firstAt time.Time
	perCall float64 // seconds, by the last long step that showed a pace
}

func (d *stageDisplay) begin(stage int) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.current, d.first = stage, progress.Step{}
}

// callsAfter returns about how many calls the stages after one will make.
func (d *stageDisplay) callsAfter(stage int) (calls float64) {
	for _, later := range d.planned[stage+1:] {
		calls += later.calls * later.share
	}
	return calls
}

// isLong reports whether the stages after the first have more than a moment's work.
func (d *stageDisplay) isLong() bool { return d.callsAfter(0) >= 10 }

// Step implements [progress.Reporter].
func (d *stageDisplay) Step(step progress.Step) {
	d.mu.Lock()
	if d.isLong() {
		step.Part = fmt.Sprintf("%s (%d of %d)", d.planned[d.current].name, d.current+1, len(d.planned))
	}
	step.Left = d.timeLeft(step)
	d.mu.Unlock()
	d.Reporter.Step(step)
}

// timeLeft gives the rest of a step the pace that it has had so far, and each call of the later stages the time that one
// has taken. It returns 0 until a pace is known.
func (d *stageDisplay) timeLeft(step progress.Step) time.Duration {
	if step.Stage != d.first.Stage || step.Done < d.first.Done {
		d.first, d.firstAt = step, d.now()
	}
	elapsed := d.now().Sub(d.firstAt)
	// A step can be another stage's long one, as when the market needs a sweep of its own.
	long := slices.IndexFunc(d.planned, func(p plannedStage) bool { return p.longStep == step.Stage })
	var whole float64 // the seconds that all of the step takes
	switch {
	case step.Total == 0:
		return 0
	case elapsed >= paceAfter && step.Done > d.first.Done:
		whole = elapsed.Seconds() * float64(step.Total) / float64(step.Done-d.first.Done)
		if long >= 0 {
			d.perCall = whole / d.planned[long].calls
		}
	case long >= 0:
		whole = d.perCall * d.planned[long].calls
	}
	after := d.current
	if long >= 0 {
		after = min(long, after)
	}
	later := d.callsAfter(after)
	if later > 0 && d.perCall == 0 {
		return 0
	}
	seconds := whole*(1-float64(step.Done)/float64(step.Total)) + d.perCall*later
	return time.Duration(seconds * float64(time.Second))
}
