package speed

import (
	"path/filepath"
	"slices"
	"testing"
	"time"

	"cattery/collection/census"
	"cattery/genetics"
	"cattery/internal/app/apptest"
	"cattery/internal/testkit"
	"cattery/kitty"
)

// BenchmarkGoals has 1,000 kitties and 200,000 listings, which are real or bred from real ones, and a census of them all.
// It lists the goals, against one ranking with the market.
func BenchmarkGoals(b *testing.B) {
	p := build(b)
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
	db := synced(b, own, list(market))
	command := func(args ...string) []string {
		return p.command(db, append(args, "--offline", "--census", censusFile)...)
	}
	ranking := command("recommend", targets[1].text, "--market")
	b.Run("own", func(b *testing.B) { p.compareCPU(b, "goals", command("recommend"), "recommend", ranking) })
	b.Run("market", func(b *testing.B) { p.compareCPU(b, "goals", command("recommend", "--market"), "recommend", ranking) })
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
