package speed

import (
	"testing"

	"cattery/internal/breeding"
	"cattery/internal/breeding/rank"
	"cattery/kitty"
)

func mustRank(b *testing.B, own, market []kitty.Kitty, q rank.Query) rank.Ranking {
	ranking, err := rank.Rank(b.Context(), own, market, q)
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
			q := rank.Query{Target: target(text), Top: top}
			var slow, fast series
			for b.Loop() {
				var want []looped
				var got rank.Ranking
				slow.time(func() { want = loop(kitties, q.Target.Genes()) })
				for range 25 {
					fast.time(func() { got = mustRank(b, kitties, nil, q) })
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
			q := rank.Query{Target: target(text), Top: top}
			var small, large series
			for b.Loop() {
				large.time(func() { mustRank(b, many, nil, q) })
				small.time(func() { mustRank(b, few, nil, q) })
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
				q          rank.Query
			}{
				{"any", four, rank.Query{Match: rank.MatchAny}},
				{"count", four, rank.Query{Match: rank.MatchCount}},
				{"time", four, rank.Query{Sort: rank.ByTime}},
				{"market-cost", four, rank.Query{Sort: rank.ByCost, Prices: breeding.Prices{Fee: kitty.Known(fee)}}},
				{"with", four, rank.Query{With: &own[500]}},
				{"disjoint", four, rank.Query{Disjoint: true}},
				{"carries", "carries:ragamuffin carries:luckystripe carries:strawberry carries:crazy", rank.Query{}},
				{"pure", "pure:ragamuffin pure:luckystripe", rank.Query{}},
				{"two-recipes", "fancy:ducat/furmione", rank.Query{}},
			} {
				b.Run(c.name, func(b *testing.B) {
					c.q.Target, c.q.Top = target(c.text), top
					mine, theirs := own, []kitty.Kitty(nil)
					if c.q.Sort == rank.ByCost {
						mine, theirs = own[:1000], market
					}
					var mode, plain series
					for b.Loop() {
						mode.time(func() { mustRank(b, mine, theirs, c.q) })
						plain.time(func() { mustRank(b, own, nil, rank.Query{Target: target(four), Top: top}) })
					}
					report(b, "mode", mode, "plain", plain)
				})
			}
		})
	}
}
