// This file writes results, notes, progress and errors to the terminal.

package main

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"sync"
	"syscall"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"cattery/internal/display"
	"cattery/internal/hint"
	"cattery/internal/progress"
	"cattery/internal/redact"
)

// A console is where a command reads and writes. Results go to stdout, and
// everything else to stderr.
type console struct {
	stdin     io.Reader
	stdout    *bufio.Writer // its first error is kept, and reported by the last Flush
	stderr    io.Writer
	now       func() time.Time
	color     bool // on stdout
	live      bool // stderr can show a progress bar
	json, csv bool

	mu       sync.Mutex // for stderr and what follows
	stage    string
	bar      *progressbar.ProgressBar
	reported time.Time
}

func isTerminal(f *os.File) bool { return term.IsTerminal(int(f.Fd())) && os.Getenv("TERM") != "dumb" }

func colorTerminal(f *os.File) bool { return isTerminal(f) && os.Getenv("NO_COLOR") == "" }

func (c *console) printf(format string, args ...any) { fmt.Fprintf(c.stdout, format, args...) }

// say writes one line to stderr, after the results so far.
func (c *console) say(prefix, text string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.bar != nil {
		_ = c.bar.Clear()
	}
	fmt.Fprintln(c.stderr, prefix+display.Text(text))
}

// Note writes one note. With Step, it makes the console a [progress.Reporter].
func (c *console) Note(text hint.Text) { c.say("note: ", word(text)) }

// notes qualifies the results, so it follows them.
func (c *console) notes(notes hint.Notes) {
	_ = c.stdout.Flush()
	for _, text := range notes {
		c.Note(text)
	}
}

// tell writes a line that frames the results: with them for a person, and out
// of their way for a script.
func (c *console) tell(format string, args ...any) {
	if c.json || c.csv {
		c.say("", fmt.Sprintf(format, args...))
	} else {
		c.printf("%s\n", display.Text(fmt.Sprintf(format, args...)))
	}
}

// Step shows a bar on a terminal. Elsewhere it writes a line for each
// stage, and another every few seconds.
func (c *console) Step(step progress.Step) {
	c.mu.Lock()
	defer c.mu.Unlock()
	stage, done, total := step.Title(), step.Done, step.Total
	changed := stage != c.stage
	c.stage = stage
	if !c.live {
		if changed || c.now().Sub(c.reported) > 5*time.Second {
			c.reported = c.now()
			if total > 0 {
				stage += fmt.Sprintf(": %s of %s", display.Count(done), display.Count(total))
			}
			fmt.Fprintln(c.stderr, stage+when(step.Left > 0, "; "+step.TimeLeft()))
		}
		return
	}
	if changed || c.bar == nil || c.bar.IsFinished() {
		c.clearBar()
		c.bar = progressbar.NewOptions64(int64(max(total, 1)), progressbar.OptionSetWriter(c.stderr),
			progressbar.OptionSetDescription(stage), progressbar.OptionClearOnFinish(),
			progressbar.OptionSetPredictTime(false), progressbar.OptionSetElapsedTime(false),
			progressbar.OptionThrottle(100*time.Millisecond), progressbar.OptionSetRenderBlankState(true))
	}
	c.bar.Describe(stage + when(step.Left > 0, "; "+step.TimeLeft()))
	c.bar.ChangeMax64(int64(max(total, done, 1)))
	_ = c.bar.Set64(int64(done))
}

func (c *console) endProgress() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.clearBar()
}

func (c *console) clearBar() {
	if c.bar != nil {
		_ = c.bar.Clear()
		c.bar = nil
	}
}

// exitCode reports an error, and returns the code to exit with.
func (c *console) exitCode(err error) int {
	if err == nil || closedPipe(err) {
		return 0
	}
	first, _, _ := strings.Cut(redact.URLs(word(hint.Message(err))), "\n")
	c.say("cattery: ", first)
	if advice := word(hint.Advice(err)); advice != "" {
		c.say("hint: ", advice)
	}
	if hint.CodeOf(err) == hint.Usage {
		return 2
	}
	return 1
}

// closedPipe reports whether stdout's reader has seen enough, as head does.
func closedPipe(err error) bool {
	write, ok := errors.AsType[*os.PathError](err)
	return ok && write.Path == os.Stdout.Name() && errors.Is(write, syscall.EPIPE)
}

// whenSlow shows a job's steps only once it has taken a second. It is for questions, which are mostly answered by then.
type whenSlow struct {
	*console
	began time.Time
}

// Step implements [progress.Reporter].
func (w whenSlow) Step(step progress.Step) {
	if time.Since(w.began) > time.Second {
		w.console.Step(step)
	}
}
