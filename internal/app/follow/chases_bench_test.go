// This file measures what ten chases add to a sync and to a watch, and the board against recommend.

package follow

import (
	"cmp"
	"flag"
	"slices"
	"testing"
	"time"

	"cattery/internal/app/advise"
	"cattery/internal/app/apptest"
	"cattery/internal/app/chase"
	"cattery/internal/app/session"
	"cattery/internal/devnet"
	"cattery/internal/hint"
	"cattery/internal/sample"
	"cattery/internal/testkit"
	"cattery/kitty"
)

var (
	ownKitties = flag.Int("own", 200, "how many kitties the user of BenchmarkChases has")
	listings   = flag.Int("listings", 20_000, "how many kitties its market has")
)

// tenGoals returns the settings of ten chases. Every other one uses the market.
func tenGoals() (goals []hint.Input) {
	for i, target := range []string{
		"wingtips", "cerulian wingtips", "ragdoll cloudwhite dali", "pure:ragdoll", "norwegianforest",
		"sphynx jaguar thicccbrowz", "trioculus", "tigerpunk", "FU24", "PA25",
	} {
		goals = append(goals, hint.Input{hint.Name: target, hint.Target: target, hint.Market: []string{"", "1"}[i%2]})
	}
	return goals
}

// twins are two collections of one wallet. The first has ten chases, and the second none.
type twins struct {
	*testing.B
	game     *devnet.Node
	sessions [2]*session.Session
	unsold   []kitty.ID // the listings that are still to be cancelled
}

func startTwins(b *testing.B) *twins {
	t, kitties := &twins{B: b}, sample.Family(1, *ownKitties+*listings, *ownKitties+*listings, 16)
	for i := range kitties {
		if k := &kitties[i]; i < *ownKitties {
			k.Owner = watchedWallet
		} else {
			k.Owner, k.Auction, t.unsold = devnet.Players["C"], &forSale, append(t.unsold, k.ID)
		}
	}
	t.game = devnet.ForTest(b, devnet.Config{Kitties: kitties})
	for i := range t.sessions {
		t.sessions[i] = apptest.OpenOnline(b, b.TempDir(), t.game.URL())
		testkit.Must(Sync(b.Context(), t.sessions[i], SyncRequest{Wallets: watched.Wallets, Market: true}))
	}
	for _, goal := range tenGoals() {
		testkit.Must(session.Do(b.Context(), t.sessions[0], goal, chase.Parse, chase.Save))
	}
	return t
}

func (t *twins) board() chase.Board {
	return testkit.Must(apptest.Answer(t, t.sessions[0], chase.Draw, ""))
}

func (t *twins) cancelAListing() {
	apptest.Steps(t, t.game.Cancel(t.unsold[0]))
	t.unsold = t.unsold[1:]
}

// makeAMove calls a birth that a chase waits for, or else does the first thing that it advises. The chase is one with the
// market, or one without.
func (t *twins) makeAMove(market bool) {
	for _, c := range t.board().Chases {
		if (c.Settings[hint.Market] != "") != market {
			continue
		}
		for _, w := range c.Waiting {
			if w.Kitty.Pregnant() {
				apptest.Steps(t, t.game.Mine(int(w.Kitty.Wait()/kitty.BlockTime)+1))
				testkit.Must(t.game.GiveBirth(w.ID))
				return
			}
		}
		if len(c.Now) == 0 {
			continue
		}
		if m := c.Now[0]; len(m.Deals) > 0 {
			apptest.Steps(t, t.game.Buy(m.Deals[0].Kitty, watchedWallet))
			t.unsold = slices.DeleteFunc(t.unsold, func(id kitty.ID) bool { return id == m.Deals[0].Kitty })
		} else {
			apptest.Steps(t, t.game.Breed(m.Matron, m.Sire))
		}
		return
	}
	t.Fatal("no chase has a move")
}

// compare times two jobs after each change, and reports their medians and the ratio of those. They take turns to go first.
func compare(b *testing.B, change func(), job func(which int)) {
	var times [2][]float64
	for round := 0; b.Loop(); round++ {
		change()
		for _, which := range []int{round % 2, 1 - round%2} {
			began := time.Now()
			job(which)
			times[which] = append(times[which], time.Since(began).Seconds()*1000)
		}
	}
	median := func(values []float64) float64 { return slices.Sorted(slices.Values(values))[len(values)/2] }
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(median(times[0]), "chases-ms")
	b.ReportMetric(median(times[1]), "baseline-ms")
	b.ReportMetric(median(times[0])/median(times[1]), "ratio")
}

// BenchmarkChases needs a fixed number of rounds, such as -benchtime 9x.
func BenchmarkChases(b *testing.B) {
	t := startTwins(b)
	t.board()
	sync := func(which int) { testkit.Must(Sync(b.Context(), t.sessions[which], SyncRequest{Market: true})) }
	changes := []struct {
		name string
		make func()
	}{
		{"no news", func() { apptest.Steps(b, t.game.Mine(1)) }},
		{"a stranger cancels", t.cancelAListing},
		{"a move", func() { t.makeAMove(false) }},
		{"a move with the market", func() { t.makeAMove(true) }},
	}
	for _, change := range changes {
		b.Run("sync/"+change.name, func(b *testing.B) { compare(b, change.make, sync) })
	}

	var watchers [2]*watcher
	step := func(which int) {
		_, _, err := watchers[which].step(b.Context())
		apptest.Steps(b, err)
	}
	for i := range watchers {
		watchers[i] = testkit.Must(newWatcher(b.Context(), t.sessions[i], WatchRequest{Market: true}))
		defer watchers[i].node.Close()
		step(i)
	}
	for _, change := range changes {
		b.Run("watch/"+change.name, func(b *testing.B) { compare(b, change.make, step) })
	}

	// The baseline of the board is one recommend for each of its chases.
	look := func(which int) {
		if which == 0 {
			t.board()
			return
		}
		for _, goal := range tenGoals() {
			testkit.Must(apptest.Ask(b, t.sessions[1], goal, advise.ParseRecommend, advise.Recommend))
		}
	}
	for _, change := range changes {
		b.Run("board/"+change.name, func(b *testing.B) { compare(b, func() { change.make(); sync(0); sync(1) }, look) })
	}
	b.Run("board/every chase is new", func(b *testing.B) { compare(b, t.forgetAdvice, look) })
}

func (t *twins) forgetAdvice() {
	for _, goal := range tenGoals() {
		_, err := chase.Remove(t.Context(), t.sessions[0], goal[hint.Name])
		_, saveErr := session.Do(t.Context(), t.sessions[0], goal, chase.Parse, chase.Save)
		apptest.Steps(t, cmp.Or(err, saveErr))
	}
}
