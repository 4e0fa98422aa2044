package speed

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"cattery/collection"
	"cattery/collection/kittyfile"
	"cattery/genetics"
	"cattery/internal/testkit"
	"cattery/kitty"
)

// programs are the built commands.
type programs struct{ cattery, probe string }

func build(b *testing.B) programs {
	return programs{testkit.Build(b, "cattery/cmd/cattery"), testkit.Build(b, "cattery/internal/speed/probe")}
}

// runs are what some runs of one command took.
type runs struct {
	times, cpu series
	peak       int64 // in bytes
}

func (p programs) watch(b *testing.B, r *runs, command ...string) {
	out, err := exec.CommandContext(b.Context(), p.probe, append([]string{"watch"}, command...)...).CombinedOutput()
	var took, cpu time.Duration
	var peak int64
	if _, scanErr := fmt.Sscan(string(out), &took, &peak, &cpu); err != nil || scanErr != nil {
		b.Fatalf("%v: %s", command, out)
	}
	r.times, r.cpu, r.peak = append(r.times, took), append(r.cpu, cpu), max(r.peak, peak)
}

func (p programs) command(db string, args ...string) []string {
	return append([]string{p.cattery, "--db", db}, args...)
}

func (p programs) recommend(db, text string, flags ...string) []string {
	return append(p.command(db, "recommend", text, "--top", strconv.Itoa(top)), flags...)
}

// compare runs two commands by turns, and reports the first against the second.
func (p programs) compare(b *testing.B, name string, command []string, baseName string, base []string) {
	var first, second runs
	for b.Loop() {
		p.watch(b, &first, command...)
		p.watch(b, &second, base...)
	}
	report(b, name, first.times, baseName, second.times)
	b.ReportMetric(float64(first.peak)/1e6, name+"-MB")
}

func writeCSV(b *testing.B, kitties []kitty.Kitty) string {
	file := testkit.Must(os.Create(filepath.Join(b.TempDir(), "kitties.csv")))
	defer file.Close()
	if err := kittyfile.WriteCSV(file, testkit.Pointers(kitties), genetics.Builtin()); err != nil {
		b.Fatal(err)
	}
	return file.Name()
}

// imported returns a collection's file.
func (p programs) imported(b *testing.B, kitties []kitty.Kitty) string {
	db := filepath.Join(b.TempDir(), "kitties.db")
	p.watch(b, new(runs), p.command(db, "import", writeCSV(b, kitties))...)
	return db
}

// synced returns a collection's file, as a sync with the market leaves it.
func synced(b *testing.B, own, market []kitty.Kitty) string {
	wallet := kitty.Address{1}
	for i := range own {
		own[i].Owner = wallet
	}
	for _, kitties := range [][]kitty.Kitty{own, market} {
		for i := range kitties {
			k := &kitties[i]
			k.Status, k.BirthTime = kitty.Known(kitty.Status{Block: 1, Cooldown: k.Cooldown()}), kitty.Known[int64](1)
		}
	}
	path := filepath.Join(b.TempDir(), "kitties.db")
	db := testkit.Must(collection.Open(b.Context(), path, genetics.Builtin()))
	defer db.Close()
	testkit.Must(db.Apply(b.Context(), kitty.Snapshot{
		Game:    kitty.Game{Block: kitty.Block{Number: 1, Time: time.Now()}, Supply: market[len(market)-1].ID, Fee: fee, SecondsPerBlock: 15},
		Wallets: []kitty.Wallet{{Address: wallet}}, Kitties: own, Market: kitty.Known(market),
	}, nil, time.Now()))
	return path
}

func BenchmarkAgainstReading(b *testing.B) {
	p := build(b)
	eachTarget(b, func(b *testing.B, from source) func(*testing.B, string) {
		db := p.imported(b, from.kitties(b, 100_000))
		return func(b *testing.B, text string) {
			p.compare(b, "recommend", p.recommend(db, text), "read", []string{p.probe, "read", db})
		}
	})
}

func BenchmarkMarketAgainstReading(b *testing.B) {
	p := build(b)
	for _, order := range []string{"chance", "cost"} {
		b.Run(order, func(b *testing.B) {
			eachTarget(b, func(b *testing.B, from source) func(*testing.B, string) {
				var own []kitty.Kitty
				market := from.kitties(b, 201_000)
				for i := 0; i < len(market); i += 201 {
					own, market[i].ID = append(own, market[i]), 0
				}
				db := synced(b, own, list(slices.DeleteFunc(market, func(k kitty.Kitty) bool { return k.ID == 0 })))
				return func(b *testing.B, text string) {
					p.compare(b, "recommend", p.recommend(db, text, "--market", "--sort", order), "read", []string{p.probe, "read", db})
				}
			})
		})
	}
}

func BenchmarkProcessGrowth(b *testing.B) {
	p := build(b)
	for _, from := range sources {
		b.Run(from.name, func(b *testing.B) {
			few, many := from.kitties(b, 100_000), from.kitties(b, 1_000_000)
			small, large := p.imported(b, few), p.imported(b, many)
			for _, c := range targets {
				b.Run(c.name, func(b *testing.B) {
					p.compare(b, "1M", p.recommend(large, c.text), "100k", p.recommend(small, c.text))
				})
			}
			b.Run("list", func(b *testing.B) {
				args := []string{"list", "hidden:ragamuffin", "carries:luckystripe", "not:crazy", "--csv"}
				p.compare(b, "1M", p.command(large, args...), "100k", p.command(small, args...))
			})
			for _, args := range [][]string{{"list"}, {"list", "--json", "--sort", "gen"}, {"export"}} {
				b.Run("every-kitty/"+strings.Join(args, ""), func(b *testing.B) {
					p.compare(b, "1M", p.command(large, args...), "100k", p.command(small, args...))
				})
			}
			b.Run("import", func(b *testing.B) {
				smallCSV, largeCSV := writeCSV(b, few), writeCSV(b, many)
				var first, second runs
				for b.Loop() {
					p.watch(b, &first, p.command(filepath.Join(b.TempDir(), "new.db"), "import", largeCSV)...)
					p.watch(b, &second, p.command(filepath.Join(b.TempDir(), "new.db"), "import", smallCSV)...)
				}
				report(b, "1M", first.times, "100k", second.times)
				b.ReportMetric(float64(first.peak)/1e6, "1M-MB")
			})
		})
	}
}
