package speed

import (
	"math"
	"math/rand/v2"
	"testing"
	"time"

	"cattery/internal/app/apptest"
	"cattery/internal/app/session"
	"cattery/kitty"
)

// BenchmarkValue appraises a kitty with a census and 100,000 sales, against listing the same market. With a limit, list
// only scans it.
func BenchmarkValue(b *testing.B) {
	p := build(b)
	censusFile := p.censusOf(b, *gameSize)
	db, newest := collectionFrom(b, censusFile)
	apptest.SetSales(b, apptest.Open(b, session.Config{DB: db, Offline: true, Now: time.Now}), randomSales(*gameSize)...)
	command := func(args ...string) []string {
		return p.command(db, append(args, "--offline", "--census", censusFile)...)
	}
	value := command("value", newest.String())
	b.Run("all", func(b *testing.B) { p.compareCPU(b, "value", value, "list", command("list", "--market")) })
	b.Run("limited", func(b *testing.B) {
		p.compareCPU(b, "value", value, "list", command("list", "--market", "--limit", "20"))
	})
}

// randomSales returns 100,000 sales of the last year, of kitties up to an id.
func randomSales(highest int) []kitty.SaleRecord {
	sales, rng := make([]kitty.SaleRecord, 100_000), rand.New(rand.NewPCG(1, 1))
	for i := range sales {
		sales[i] = kitty.SaleRecord{
			Kitty: 1 + kitty.ID(rng.IntN(highest)), At: time.Now().Add(-time.Duration(i) * 5 * time.Minute),
			Price: kitty.WeiFromEther(0.01 * math.Exp(rng.NormFloat64())),
		}
	}
	return sales
}
