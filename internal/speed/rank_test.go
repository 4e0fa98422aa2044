package speed

import (
	"testing"

	"cattery"
	"cattery/internal/breeding"
)

func rank(b *testing.B, own, market []cattery.Kitty, q breeding.Query) breeding.Ranking {
	ranking, err := breeding.Rank(b.Context(), own, market, q)
	if err != nil {
		b.Fatal(err)
	}
	return ranking
}

// eachTarget runs a benchmark for each source and target. Its set-up is shared
// by a source's targets.
func eachTarget(b *testing.B, setUp func(*testing.B, source) func(b *testing.B, text string)) {
	for _, from := range sources {
		b.Run(from.name, func(b *testing.B) {
			run := setUp(b, from)
			for _, c := range targets {
				b.Run(c.name, func(b *testing.B) { run(b, c.text) })
			}
		})
	}
}

func BenchmarkAgainstLoop(b *testing.B) {
	eachTarget(b, func(b *testing.B, from source) func(*testing.B, string) {
		kitties := from.kitties(b, 10_000)
		return func(b *testing.B, text string) {
			q := breeding.Query{Target: target(text), Top: top}
			var slow, fast series
			for b.Loop() {
				var want []looped
				var got breeding.Ranking
				slow.time(func() { want = loop(kitties, q.Target.Genes()) })
				for range 25 {
					fast.time(func() { got = rank(b, kitties, nil, q) })
				}
				agree(b, got.Pairs, want)
			}
			report(b, "loop", slow, "rank", fast)
		}
	})
}

func BenchmarkRankGrowth(b *testing.B) {
	eachTarget(b, func(b *testing.B, from source) func(*testing.B, string) {
		few, many := from.kitties(b, 100_000), from.kitties(b, 1_000_000)
		return func(b *testing.B, text string) {
			q := breeding.Query{Target: target(text), Top: top}
			var small, large series
			for b.Loop() {
				large.time(func() { rank(b, many, nil, q) })
				small.time(func() { rank(b, few, nil, q) })
			}
			report(b, "1M", large, "100k", small)
		}
	})
}

// BenchmarkModes sets each way of ranking 100,000 kitties against the plain one.
func BenchmarkModes(b *testing.B) {
	const four = "ragamuffin luckystripe strawberry crazy"
	for _, from := range sources {
		b.Run(from.name, func(b *testing.B) {
			own := from.kitties(b, 100_000)
			market := list(from.kitties(b, 100_000)[1000:])
			for _, c := range []struct {
				name, text string
				q          breeding.Query
			}{
				{"any", four, breeding.Query{Match: breeding.MatchAny}},
				{"count", four, breeding.Query{Match: breeding.MatchCount}},
				{"time", four, breeding.Query{Sort: breeding.ByTime}},
				{"market-cost", four, breeding.Query{Sort: breeding.ByCost, Prices: breeding.Prices{Fee: cattery.Known(fee)}}},
				{"with", four, breeding.Query{With: &own[500]}},
				{"disjoint", four, breeding.Query{Disjoint: true}},
				{"carries", "carries:ragamuffin carries:luckystripe carries:strawberry carries:crazy", breeding.Query{}},
				{"pure", "pure:ragamuffin pure:luckystripe", breeding.Query{}},
				{"two-recipes", "fancy:ducat/furmione", breeding.Query{}},
			} {
				b.Run(c.name, func(b *testing.B) {
					c.q.Target, c.q.Top = target(c.text), top
					mine, theirs := own, []cattery.Kitty(nil)
					if c.q.Sort == breeding.ByCost {
						mine, theirs = own[:1000], market
					}
					var mode, plain series
					for b.Loop() {
						mode.time(func() { rank(b, mine, theirs, c.q) })
						plain.time(func() { rank(b, own, nil, breeding.Query{Target: target(four), Top: top}) })
					}
					report(b, "mode", mode, "plain", plain)
				})
			}
		})
	}
}
