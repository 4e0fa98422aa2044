// This file runs the watch behind the page, and tells each browser its news.

package web

import (
	"context"
	"net/http"
	"slices"
	"strings"
	"sync"

	"cattery/internal/app/follow"
	"cattery/internal/app/session"
	"cattery/internal/hint"
)

// A watchJob is the watch that the server was started with.
type watchJob struct {
	mu    sync.Mutex
	state watchState
}

// A watchState is what static/watching.js asks for.
type watchState struct {
	Syncs   int      `json:"syncs"`   // how many there have been; a view drawn before the last is out of date
	News    []string `json:"news"`    // all that still holds, the weightiest first
	Trouble string   `json:"trouble"` // why the node cannot be followed at the moment
}

func (j *watchJob) update(change func(*watchState)) {
	j.mu.Lock()
	defer j.mu.Unlock()
	change(&j.state)
}

// run watches until ctx ends. The request's own Report and Trouble are still told, and may be nil.
func (j *watchJob) run(ctx context.Context, open *session.Session, r follow.WatchRequest) {
	report, trouble := r.Report, r.Trouble
	r.KeepTrying = true
	r.Headlines = func(headlines []follow.News) {
		j.update(func(s *watchState) {
			s.Syncs, s.News = s.Syncs+1, nil
			for _, n := range headlines {
				s.News = append(s.News, headline(n))
			}
		})
	}
	r.Report = func(news []follow.News) error {
		if report != nil {
			_ = report(news) // the page goes on without a reader of the command's output
		}
		return nil
	}
	r.Trouble = func(err error) {
		j.setTrouble("Not following the chain at the moment, and trying again: ", err)
		if trouble != nil {
			trouble(err)
		}
	}
	j.setTrouble("The watch has stopped: ", follow.Watch(ctx, open, r))
}

// headline words an event as the history does, as in "Sold: #7 for 0.1 ETH", and leaves other news as it is.
func headline(n follow.News) string {
	if what := eventWords(n.Event); what != "" {
		return strings.TrimSpace(what + ": " + n.Subject() + " " + n.Label)
	}
	return n.Message
}

func (j *watchJob) setTrouble(prefix string, err error) {
	j.update(func(s *watchState) {
		s.Trouble = ""
		if err != nil {
			s.Trouble = prefix + hint.Message(err).String()
		}
	})
}

// now returns the state of the watch, or nil if the server has none.
func (j *watchJob) now() (state *watchState) {
	if j != nil {
		j.update(func(s *watchState) { state = new(*s) })
	}
	return state
}

// Watching returns the watch as it stood before the view was loaded, or nil.
func (p *page) Watching() *watchState { return p.watched }

// Live reports whether the view may be drawn again under the user's hands. Those that carry
// out something, such as a transaction, may not.
func (p *page) Live() bool {
	return !p.Posted() &&
		!slices.Contains([]string{"prepare", "payment", "sync", "files", "forget", "remove", "census"}, p.view.name)
}

func (s *server) watchStatus(w http.ResponseWriter, _ *http.Request) { writeJSON(w, s.watch.now()) }
