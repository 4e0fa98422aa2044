package speed

import (
	"bufio"
	"flag"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"cattery/collection/census"
	"cattery/genetics"
	"cattery/internal/devnet"
	"cattery/internal/devnet/proxy"
	"cattery/internal/testkit"
	"cattery/kitty"
)

var (
	gameSize  = flag.Int("game", 2_030_000, "how many kitties the census's benchmarks have")
	censusDir = flag.String("censuses", "", "a directory in which the census's benchmarks keep their files between runs")
)

// A censusRun is what it took to read a devnet into a new census.
type censusRun struct {
	runs
	calls int
	disk  int64 // the most bytes that its files had at once
}

func (p programs) takeCensus(b *testing.B, path string, kitties int, faults ...proxy.Fault) (run censusRun) {
	node := testkit.Must(devnet.Start(devnet.Config{Supply: kitty.ID(kitties)}))
	defer node.Close()
	// Calls take turns, since on a busy machine six at once would pass the node's time limit, and so be made smaller.
	var turn sync.Mutex
	inTurn := func(c *proxy.Call) {
		turn.Lock()
		defer turn.Unlock()
		c.Send(http.StatusOK, c.Forward())
	}
	front, done, most := proxy.Start(b, node.URL(), append(faults, inTurn)...), make(chan struct{}), make(chan int64, 1)
	go func() {
		var peak int64
		for running := true; running; {
			select {
			case <-done:
				running = false
			case <-time.After(20 * time.Millisecond):
			}
			var size int64
			for _, suffix := range []string{"", "-wal", "-shm"} {
				if info, err := os.Stat(path + suffix); err == nil {
					size += info.Size()
				}
			}
			peak = max(peak, size)
		}
		most <- peak
	}()
	p.watch(b, &run.runs, p.command(filepath.Join(b.TempDir(), "none.db"), "census", "--census", path, "-r", front.URL())...)
	close(done)
	run.calls, run.disk = front.Counts().Calls, <-most
	return run
}

func (run censusRun) report(b *testing.B) {
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(run.calls), "calls")
	b.ReportMetric(run.cpu.ms()/1000, "cpu-s")
	b.ReportMetric(float64(run.peak)/1e6, "memory-MB")
	b.ReportMetric(float64(run.disk)/1e6, "disk-MB")
}

func censusPath(b *testing.B, kitties int) string {
	if *censusDir == "" {
		return filepath.Join(b.TempDir(), "census.db")
	}
	return filepath.Join(*censusDir, fmt.Sprintf("census-%d.db", kitties))
}

// BenchmarkCensusRead reads a whole game, and a tenth of it, once each. Run it with -benchtime 1x.
func BenchmarkCensusRead(b *testing.B) {
	p := build(b)
	for name, kitties := range map[string]int{"tenth": *gameSize / 10, "whole": *gameSize} {
		b.Run("geth/"+name, func(b *testing.B) {
			path := censusPath(b, kitties)
			_ = os.Remove(path) // one that an earlier run kept
			p.takeCensus(b, path, kitties).report(b)
		})
	}
	b.Run("no-large-channel", func(b *testing.B) {
		noOverrides := proxy.NoOverrides(proxy.Error(http.StatusOK, -32602, "invalid params"))
		p.takeCensus(b, filepath.Join(b.TempDir(), "census.db"), *gameSize, noOverrides, proxy.NoRevertData).report(b)
	})
}

// censusOf returns the file of a census of a devnet.
func (p programs) censusOf(b *testing.B, kitties int) string {
	path := censusPath(b, kitties)
	if _, err := os.Stat(path); err != nil {
		p.takeCensus(b, path, kitties)
	}
	return path
}

// collectionFrom returns the file of a collection with 1,000 of a census's kitties, and every tenth on the market. It
// also returns the newest of the user's, whose family is the largest.
func collectionFrom(b *testing.B, censusFile string) (db string, newest kitty.ID) {
	var own, market []kitty.Kitty
	err := testkit.Must(census.Open(b.Context(), censusFile, genetics.Builtin())).View(b.Context(), func(v *census.View) error {
		step := v.Extent().HighestID / 1000
		return v.Each(func(k *kitty.Kitty) error {
			if k.ID%step == 1 {
				k.Relation, newest = kitty.Own, k.ID
				own = append(own, *k)
			} else if k.ID%10 == 0 {
				market = append(market, *k)
			}
			return nil
		})
	})
	if err != nil {
		b.Fatal(err)
	}
	return synced(b, own, list(market)), newest
}

// compareCPU is compare by processor time, which a busy machine disturbs less.
func (p programs) compareCPU(b *testing.B, name string, command []string, baseName string, base []string) {
	var first, second runs
	for b.Loop() {
		p.watch(b, &first, command...)
		p.watch(b, &second, base...)
	}
	report(b, name, first.cpu, baseName, second.cpu)
	b.ReportMetric(float64(first.peak)/1e6, name+"-MB")
}

func BenchmarkCensusAnswers(b *testing.B) {
	p := build(b)
	whole, tenth, none := p.censusOf(b, *gameSize), p.censusOf(b, *gameSize/10), filepath.Join(b.TempDir(), "none.db")
	db, newest := collectionFrom(b, whole)
	with := func(censusFile string, args ...string) []string {
		return p.command(db, append(args, "--offline", "--census", censusFile)...)
	}
	b.Run("show", func(b *testing.B) {
		p.compareCPU(b, "with", with(whole, "show", newest.String()), "without", with(none, "show", newest.String()))
	})
	// The oldest kitty has the most children, and the newest the most ancestors.
	for name, id := range map[string]kitty.ID{"oldest": 1, "newest": newest} {
		b.Run("page/"+name, func(b *testing.B) {
			path := fmt.Sprintf("/kitty/%d", id)
			getWith, getWithout := serve(b, with(whole, "serve", "--port", "0")), serve(b, with(none, "serve", "--port", "0"))
			var first, second series
			for b.Loop() {
				for range 20 {
					first.time(func() { getWith(path) })
					second.time(func() { getWithout(path) })
				}
			}
			report(b, "with", first, "without", second)
		})
	}
	for _, filter := range []string{
		"copies:2-:ragdoll", "near:ducat", "near:driver", "born:2017..2018-03", "type:specialedition", "--sort=passes:ragdoll",
		"hidden:wingtips+ragdoll+gen:0-9", "jewel:diamond", "is:fancy", "rarity:<1000", "not:id:1",
	} {
		b.Run("filter/"+filter, func(b *testing.B) {
			search := with(whole, "list", "--game", filter, "--limit", "100")
			p.compareCPU(b, "list", search, "scan", []string{p.probe, "scan", whole})
		})
	}
	b.Run("growth", func(b *testing.B) {
		args := []string{"list", "--game", "hidden:wingtips", "ragdoll"}
		p.compareCPU(b, "whole", with(whole, args...), "tenth", with(tenth, args...))
	})
}

// serve starts the page, and returns a function that gets one of its views.
func serve(b *testing.B, command []string) (get func(path string)) {
	server := exec.CommandContext(b.Context(), command[0], command[1:]...)
	stdout := testkit.Must(server.StdoutPipe())
	if err := server.Start(); err != nil {
		b.Fatal(err)
	}
	b.Cleanup(func() { _ = server.Wait() }) // its context kills it
	site := strings.TrimSpace(testkit.Must(bufio.NewReader(stdout).ReadString('\n')))
	return func(path string) {
		reply, err := http.Get(site + path)
		if err != nil || reply.StatusCode != http.StatusOK {
			b.Fatal(reply, err)
		}
		defer reply.Body.Close()
		testkit.Must(io.Copy(io.Discard, reply.Body))
	}
}
