package speed

import (
	"fmt"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"cattery/collection/census"
	"cattery/genetics"
	"cattery/internal/app/apptest"
	"cattery/internal/app/chase"
	"cattery/internal/app/session"
	"cattery/internal/hint"
	"cattery/internal/testkit"
	"cattery/kitty"
)

// breeder returns a collection of 1,000 kitties and 200,000 listings, which are real or bred from real ones, and a way to
// make its command lines, with a census of them all.
func (p programs) breeder(b *testing.B) (db string, command func(args ...string) []string) {
	game := realKitties(b, 201_000)
	censusFile := censusFrom(b, game)
	var own, market []kitty.Kitty
	for i, k := range game {
		if i%201 == 0 {
			own = append(own, k)
		} else {
			market = append(market, k)
		}
	}
	db = synced(b, own, list(market))
	return db, func(args ...string) []string {
		return p.command(db, append(args, "--offline", "--census", censusFile)...)
	}
}

// BenchmarkGoals lists the goals, against one ranking with the market.
func BenchmarkGoals(b *testing.B) {
	p := build(b)
	_, command := p.breeder(b)
	ranking := command("recommend", targets[1].text, "--market")
	b.Run("own", func(b *testing.B) { p.compareCPU(b, "goals", command("recommend"), "recommend", ranking) })
	b.Run("market", func(b *testing.B) { p.compareCPU(b, "goals", command("recommend", "--market"), "recommend", ranking) })
}

// BenchmarkStatus gives the status with 100,000 sales, against value and the goals together: with no chase, then with three
// that have no stored moves, and then with one more that uses the market.
func BenchmarkStatus(b *testing.B) {
	p := build(b)
	db, command := p.breeder(b)
	s := apptest.Open(b, session.Config{DB: db, Offline: true, Now: time.Now})
	apptest.SetSales(b, s, randomSales(100_000)...)
	compare := func(b *testing.B) {
		var status, parts runs
		var both series
		for b.Loop() {
			p.watch(b, &status, command("status")...)
			p.watch(b, &parts, command("value")...)
			p.watch(b, &parts, command("recommend")...)
			both, parts = append(both, parts.cpu[0]+parts.cpu[1]), runs{}
		}
		report(b, "status", status.cpu, "both", both)
	}
	b.Run("alone", compare)
	for i, target := range []string{"wingtips", "cerulian ragdoll", "manx"} {
		testkit.Must(session.Do(b.Context(), s, hint.Input{hint.Name: fmt.Sprint("chase", i), hint.Target: target}, chase.Parse, chase.Save))
	}
	b.Run("chases", compare)
	withMarket := hint.Input{hint.Name: "bought", hint.Target: "cerulian tongue", hint.Market: "1"}
	testkit.Must(session.Do(b.Context(), s, withMarket, chase.Parse, chase.Save))
	b.Run("market-chase", compare)
}

// censusFrom returns the file of a complete census of some kitties. Plain ones fill the gaps between their ids.
func censusFrom(b *testing.B, kitties []kitty.Kitty) string {
	whole := slices.Repeat([]kitty.Kitty{{}}, int(kitties[len(kitties)-1].ID))
	for _, k := range kitties {
		whole[k.ID-1] = k
	}
	for i := range whole {
		k := &whole[i]
		k.ID, k.Generation.Known, k.Parents.Known, k.BirthTime.Known = kitty.ID(i+1), true, true, true
	}
	path := filepath.Join(b.TempDir(), "census.db")
	db := testkit.Must(census.Open(b.Context(), path, genetics.Builtin()))
	defer db.Close()
	apptest.Steps(b, db.Store(b.Context(), census.Sync{Supply: kitty.ID(len(whole)), Time: time.Now()}, whole), db.Count(b.Context()))
	return path
}
