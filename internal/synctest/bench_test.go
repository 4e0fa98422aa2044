// This file measures syncs by the built command, in a game as large as the real one.

package synctest

import (
	"fmt"
	"math/big"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"cattery/internal/devnet"
	"cattery/internal/devnet/proxy"
	"cattery/internal/testkit"
	"cattery/kitty"
)

const realSupply = 2_030_000

var terms = kitty.Auction{
	Kind: kitty.Sale, StartPrice: kitty.WeiFromBig(big.NewInt(2e16)), EndPrice: kitty.WeiFromBig(big.NewInt(5e15)),
}

func listed(kitties []kitty.Kitty) []kitty.Kitty {
	for i := range kitties {
		kitties[i].Auction = &terms
	}
	return kitties
}

// measure runs a sync, and reports its calls and its peak memory.
func measure(b *testing.B, u user, p *proxy.Proxy, args ...string) {
	p.Set()
	sync := u.start(append(args, "--rpc-url", p.URL())...)
	ended := make(chan error)
	go func() { ended <- sync.Wait() }()
	for peak := 0.0; ; {
		select {
		case <-time.After(2 * time.Millisecond):
			peak = max(peak, peakMemory(sync.Process.Pid))
		case err := <-ended:
			if err != nil {
				b.Fatalf("%v: %s", err, &sync.stderr)
			}
			b.ReportMetric(float64(p.Counts().Calls), "calls")
			b.ReportMetric((sync.ProcessState.UserTime() + sync.ProcessState.SystemTime()).Seconds(), "cpu-s")
			if peak > 0 {
				b.ReportMetric(peak, "peak-MB")
			}
			return
		}
	}
}

var highWaterMark = regexp.MustCompile(`VmHWM:\s*(\d+) kB`)

// peakMemory is in MB, or 0 without /proc. A child's rusage will not do: it
// starts from its parent's peak, and the parent holds the devnet.
func peakMemory(pid int) float64 {
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid))
	if match := highWaterMark.FindSubmatch(status); match != nil {
		return testkit.Must(strconv.ParseFloat(string(match[1]), 64)) * 1024 / 1e6
	}
	return 0
}

// BenchmarkSync follows one 500-kitty wallet through its syncs. Each needs the
// one before, so run it whole, with -benchtime 1x.
func BenchmarkSync(b *testing.B) {
	alices, forSale := spread(500, 1, 4000, alice), listed(spread(2, 2, 1, bob))
	node := devnet.ForTest(b, devnet.Config{Kitties: slices.Concat(alices, forSale), Supply: realSupply})
	u, p := newUser(b, testkit.Build(b, "cattery/cmd/cattery")), proxy.Start(b, node.URL())

	b.Run("first", func(b *testing.B) { measure(b, u, p, "sync", alice.String()) })
	u.has(alices)

	check(b, node.Mine(1000))
	b.Run("nothing changed", func(b *testing.B) { measure(b, u, p, "sync") })

	check(b, node.Breed(alices[1].ID, alices[2].ID), node.Breed(alices[3].ID, 7), node.Breed(alices[4].ID, 8),
		node.List(alices[5].ID, terms), node.List(alices[0].ID, terms), node.Buy(alices[0].ID, bob),
		node.Buy(2, alice), node.Buy(3, alice), node.List(3, terms))
	kittens := []kitty.Kitty{testkit.Must(node.GiveBirth(alices[1].ID)), testkit.Must(node.GiveBirth(alices[3].ID))}
	b.Run("births, sales and listings", func(b *testing.B) { measure(b, u, p, "sync") })
	u.has(alices[1:], forSale, kittens)
}

// BenchmarkFirstSync varies the node, the wallet and the market.
func BenchmarkFirstSync(b *testing.B) {
	binary := testkit.Build(b, "cattery/cmd/cattery")
	for _, tt := range []struct {
		name           string
		config         devnet.Config
		wallet, others int
		market         bool
	}{
		{name: "10M gas", config: devnet.Config{GasCap: 10e6}, wallet: 500},
		{name: "amsterdam", config: devnet.Config{Amsterdam: true}, wallet: 500},
		{name: "20,000 kitties", wallet: 20_000},
		{name: "among 200,000 listings", wallet: 500, others: 200_000},
		{name: "market of 200,000", wallet: 500, others: 200_000, market: true},
	} {
		b.Run(tt.name, func(b *testing.B) {
			alices, others := spread(tt.wallet, 1, kitty.ID(2_000_000/tt.wallet), alice), listed(spread(tt.others, 2, 10, bob))
			for i := range others {
				others[i].Owner[1] = byte(i) // neighbours have different sellers
			}
			tt.config.Kitties, tt.config.Supply = slices.Concat(alices, others), realSupply
			p := proxy.Start(b, devnet.ForTest(b, tt.config).URL())
			var u user
			for b.Loop() {
				u = newUser(b, binary)
				measure(b, u, p, "sync", alice.String(), "--market="+strconv.FormatBool(tt.market))
			}
			u.has(alices)
			if tt.market {
				if rows := strings.Count(u.run("list", "--market", "--csv").stdout.String(), "\n") - 1; rows != tt.others {
					b.Errorf("the market has %d kitties", rows)
				}
			}
		})
	}
}

// BenchmarkMarket reads 200,000 listings from a node that keeps state and logs for 60 blocks and
// mines one for every 12 calls, as mainnet does for a caller who is allowed one a second.
func BenchmarkMarket(b *testing.B) {
	alices, others := spread(500, 1, 4000, alice), listed(spread(200_000, 2, 10, bob))
	for i := range others {
		others[i].Owner[1] = byte(i)
	}
	node := devnet.ForTest(b, devnet.Config{Kitties: slices.Concat(alices, others), Supply: realSupply})
	u, p := newUser(b, testkit.Build(b, "cattery/cmd/cattery")), proxy.Start(b, node.URL())
	gone := proxy.Error(403, -32602, "Archive requests require a personal token")
	forgetful := proxy.Start(b, node.URL(), proxy.Every(12, func(*proxy.Call) { check(b, node.Mine(1)) }),
		proxy.KeepState(60, gone), proxy.KeepLogs(60, gone))
	b.Run("first, from a forgetful node", func(b *testing.B) {
		measure(b, u, proxy.Start(b, forgetful.URL()), "sync", alice.String(), "--market")
	})
	check(b, node.Mine(1000))
	b.Run("after 1,000 quiet blocks", func(b *testing.B) { measure(b, u, p, "sync", "--market") })
	check(b, node.Buy(others[0].ID, alice), node.Cancel(others[1].ID), node.List(7, terms))
	b.Run("after a sale, a cancellation and a listing", func(b *testing.B) { measure(b, u, p, "sync", "--market") })
	if rows := strings.Count(u.run("list", "--market", "--csv", "--offline").stdout.String(), "\n") - 1; rows != len(others)-1 {
		b.Errorf("the market has %d kitties", rows)
	}
}
