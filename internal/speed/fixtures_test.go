package speed

import (
	"math/rand/v2"
	"slices"
	"sync"
	"testing"
	"time"

	"cattery/genetics"
	"cattery/internal/sample"
	"cattery/internal/testkit"
	"cattery/kitty"
)

const top = 20

var fee = testkit.Must(kitty.ParseAmount("0.008", "eth"))

// The targets are of genes that are common among the real kitties, which leaves
// the most pairs in the running.
var targets = []struct{ name, text string }{
	{"1-trait", "ragamuffin"},
	{"2-traits", "ragamuffin luckystripe"},
	{"4-traits", "ragamuffin luckystripe strawberry crazy"},
	{"7-traits", "ragamuffin luckystripe strawberry crazy greymatter swampgreen granitegrey"},
	{"mutation", "persian"},
	{"unreachable", "ragamuffin luckystripe EC30"},
}

func target(text string) genetics.Target { return testkit.Must(genetics.Builtin().ParseTarget(text)) }

// A source gives n kitties, all the user's, with ids from 1.
type source struct {
	name    string
	kitties func(b *testing.B, n int) []kitty.Kitty
}

var sources = []source{{"real", realKitties}, {"generated", generated}}

var realOnce struct {
	sync.Mutex
	kitties []kitty.Kitty
}

// realKitties returns an even sample of the real kitties. Past the 99,390 that
// there are, it breeds more from them.
func realKitties(b *testing.B, n int) []kitty.Kitty {
	realOnce.Lock()
	defer realOnce.Unlock()
	if realOnce.kitties == nil {
		realOnce.kitties = testkit.RealKitties(b)
	}
	all := realOnce.kitties
	kitties := make([]kitty.Kitty, 0, n)
	for i := range min(n, len(all)) {
		kitties = append(kitties, all[int64(i)*int64(len(all))/int64(min(n, len(all)))])
	}
	rng := rand.New(rand.NewPCG(1, 0))
	for len(kitties) < n {
		if matron, sire := &all[rng.IntN(len(all))], &all[rng.IntN(len(all))]; kitty.CanBreed(matron, sire) {
			kitties = append(kitties, sample.Kitten(rng, kitties[len(kitties)-1].ID+1, matron, sire))
		}
	}
	return kitties
}

// generated returns families whose founders, half of all, draw evenly on all 32
// genes. Only eye colour stops at 27, to leave one target out of reach.
func generated(_ *testing.B, n int) []kitty.Kitty {
	kitties := sample.Family(1, n, n/2, genetics.NumValues)
	for i := range kitties {
		q := kitties[i].Genes.Quad(genetics.EyeColor)
		for slot := range q {
			q[slot] %= 28
		}
		kitties[i].Genes = kitties[i].Genes.With(genetics.EyeColor, q)
	}
	return kitties
}

// list puts kitties on the market, half for sale and half for hire, at prices
// from 0.001 to about 1 ether.
func list(kitties []kitty.Kitty) []kitty.Kitty {
	rng := rand.New(rand.NewPCG(2, 0))
	cheapest := testkit.Must(kitty.ParseAmount("0.001", "eth"))
	for i := range kitties {
		price := cheapest.Times(float64(1 + rng.IntN(1<<rng.IntN(11))))
		kitties[i].Relation, kitties[i].Owner = kitty.Other, kitty.Address{2}
		kitties[i].Auction = &kitty.Auction{Kind: []kitty.AuctionKind{kitty.Sale, kitty.Siring}[i%2], StartPrice: price.Times(2), EndPrice: price, Duration: 86400}
	}
	return kitties
}

func timed(f func()) time.Duration {
	start := time.Now()
	f()
	return time.Since(start)
}

// A series is the times that one thing took.
type series []time.Duration

func (s *series) time(f func()) { *s = append(*s, timed(f)) }

// ms returns the median, in milliseconds.
func (s series) ms() float64 {
	return float64(slices.Sorted(slices.Values(s))[len(s)/2]) / float64(time.Millisecond)
}

// report gives the median times of two series, and the ratio of the first to the second.
func report(b *testing.B, name string, s series, baseName string, base series) {
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(s.ms(), name+"-ms")
	b.ReportMetric(base.ms(), baseName+"-ms")
	b.ReportMetric(s.ms()/base.ms(), name+"/"+baseName)
}
