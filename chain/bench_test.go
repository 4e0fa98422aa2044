// This file measures what running calls side by side gains.

package chain

import (
	"testing"
	"time"

	"cattery/internal/devnet"
	"cattery/internal/devnet/proxy"
	"cattery/internal/testkit"
)

// BenchmarkSideBySide adds 500 ms to every call of a first sync, in a game as large as the real one.
func BenchmarkSideBySide(b *testing.B) {
	node := devnet.ForTest(b, devnet.Config{Kitties: crowd(500, 4000, alice, nil), Supply: 2_030_000})
	url := proxy.Start(b, node.URL(), proxy.Delay(500*time.Millisecond)).URL()
	seconds := func(opts Options) float64 {
		began := time.Now()
		testkit.Must(dialWith(b, opts, url).Sync(b.Context(), requestFor(alice)))
		return time.Since(began).Seconds()
	}
	for b.Loop() {
		serial, parallel := seconds(Options{concurrency: 1}), seconds(Options{})
		b.ReportMetric(serial, "one-at-a-time-s")
		b.ReportMetric(parallel, "side-by-side-s")
		b.ReportMetric(serial/parallel, "speed-up")
	}
}
