// This file measures syncs by the built command, in a game as large as the real one.

package synctest

import (
	"flag"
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

// BenchmarkFirstSync varies the node and the wallet.
func BenchmarkFirstSync(b *testing.B) {
	binary := testkit.Build(b, "cattery/cmd/cattery")
	for _, tt := range []struct {
		name   string
		config devnet.Config
		wallet int
	}{
		{name: "10M gas", config: devnet.Config{GasCap: 10e6}, wallet: 500},
		{name: "amsterdam", config: devnet.Config{Amsterdam: true}, wallet: 500},
		{name: "20,000 kitties", wallet: 20_000},
	} {
		b.Run(tt.name, func(b *testing.B) {
			alices := spread(tt.wallet, 1, kitty.ID(2_000_000/tt.wallet), alice)
			tt.config.Kitties, tt.config.Supply = alices, realSupply
			p := proxy.Start(b, devnet.ForTest(b, tt.config).URL())
			var u user
			for b.Loop() {
				u = newUser(b, binary)
				measure(b, u, p, "sync", alice.String())
			}
			u.has(alices)
		})
	}
}

var gameSize = flag.Int("game", realSupply, "how many kitties the game of BenchmarkEverything has")

// BenchmarkEverything reads a game in which others have one kitty in ten at auction. Its last parts need the one before,
// so run it with -benchtime 1x.
func BenchmarkEverything(b *testing.B) {
	tenth := *gameSize * 200_000 / realSupply
	alices, others := spread(tenth/400, 1, 4000, alice), listed(spread(tenth, 2, 10, bob))
	for i := range others {
		others[i].Owner[1] = byte(i) // neighbours have different sellers
	}
	node := devnet.ForTest(b, devnet.Config{Kitties: slices.Concat(alices, others), Supply: kitty.ID(*gameSize)})
	binary, p := testkit.Build(b, "cattery/cmd/cattery"), proxy.Start(b, node.URL())
	var u user
	parent := b // whose directories outlast each part
	hasMarket := func(listings int) {
		if rows := strings.Count(u.run("list", "--market", "--csv", "--offline").stdout.String(), "\n") - 1; rows != listings {
			b.Errorf("the market has %d kitties, want %d", rows, listings)
		}
	}
	first := func(name string, through *proxy.Proxy, flags ...string) {
		b.Run(name, func(b *testing.B) {
			u = newUser(parent, binary)
			measure(b, u, through, append([]string{"sync", alice.String()}, flags...)...)
			if u.has(alices); len(flags) > 0 {
				hasMarket(len(others))
			}
		})
	}
	first("wallet", p)
	first("market", p, "--market")
	// This node mines a block for every 4 calls, as mainnet does for a caller who is allowed one in 3 seconds.
	gone := proxy.Error(403, -32602, "Archive requests require a personal token")
	forgetful := proxy.Start(b, node.URL(), proxy.Every(4, func(*proxy.Call) { check(b, node.Mine(1)) }),
		proxy.KeepState(16, gone), proxy.KeepLogs(128, gone))
	first("market, from a forgetful node", proxy.Start(b, forgetful.URL()), "--market")
	first("all", p, "--all")
	check(b, node.Mine(1000))
	b.Run("all, after 1,000 quiet blocks", func(b *testing.B) { measure(b, u, p, "sync", "--all") })
	check(b, node.Buy(others[0].ID, alice), node.Cancel(others[1].ID), node.List(7, terms))
	b.Run("all, after a sale, a cancellation and a listing", func(b *testing.B) {
		measure(b, u, p, "sync", "--all")
		hasMarket(len(others) - 1)
	})
}
