package collection

import (
	"bytes"
	"cmp"
	"database/sql"
	"fmt"
	"io"
	"testing"

	"cattery/collection/kittyfile"
	"cattery/genetics"
	"cattery/internal/sample"
	"cattery/internal/sqlitefile"
	"cattery/internal/testkit"
	"cattery/kitty"
)

// bySize runs a benchmark at sizes ten times apart. Growth is linear if its
// time for each kitty stays level.
func bySize(b *testing.B, f func(b *testing.B, kitties []kitty.Kitty)) {
	for _, n := range []int{10_000, 100_000, 1_000_000} {
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			b.ReportAllocs()
			f(b, sample.Family(1, n, 500, 16))
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*n), "ns/kitty")
		})
	}
}

// BenchmarkImport reads an exported CSV file into a new collection.
func BenchmarkImport(b *testing.B) {
	bySize(b, func(b *testing.B, kitties []kitty.Kitty) {
		var text bytes.Buffer
		check(b, kittyfile.WriteCSV(&text, testkit.Pointers(kitties), genetics.Builtin()))
		for b.Loop() {
			open := func(string) (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(text.Bytes())), nil }
			_, _, err := newDB(b).Import(b.Context(), ImportRequest{Names: []string{"f"}, Open: open}, noon)
			check(b, err)
		}
	})
}

func BenchmarkKitties(b *testing.B) {
	bySize(b, func(b *testing.B, kitties []kitty.Kitty) {
		db := newDB(b)
		importKitties(b, db, kitties...)
		for b.Loop() {
			inScope(b, db, Own)
		}
	})
}

// BenchmarkKittiesThroughDatabaseSQL does the work of BenchmarkKitties without sqlitefile's direct scan.
func BenchmarkKittiesThroughDatabaseSQL(b *testing.B) {
	bySize(b, func(b *testing.B, kitties []kitty.Kitty) {
		db := newDB(b)
		importKitties(b, db, kitties...)
		for b.Loop() {
			var row kittyRow
			targets, loaded := row.targets(), make([]kitty.Kitty, 0, len(kitties))
			check(b, db.read(b.Context(), func(c *conn) error {
				return c.Each("SELECT "+kittyColumns+" FROM kitty WHERE relation = 1 ORDER BY id", func(rows *sql.Rows) error {
					loaded = append(loaded, kitty.Kitty{})
					return cmp.Or(rows.Scan(targets...), row.fill(&loaded[len(loaded)-1]))
				})
			}))
		}
	})
}

// BenchmarkPlainScan is the yardstick for BenchmarkKitties: the same rows
// through database/sql, with only the five columns that ranking cannot do without.
func BenchmarkPlainScan(b *testing.B) {
	bySize(b, func(b *testing.B, kitties []kitty.Kitty) {
		db := newDB(b)
		importKitties(b, db, kitties...)
		pool := testkit.Must(sql.Open("sqlite", sqlitefile.URI(db.path)))
		defer pool.Close()
		for b.Loop() {
			rows, err := pool.Query("SELECT id, genes, generation, matron_id, sire_id FROM kitty")
			check(b, err)
			var id, generation, matron, sire int64
			var genes []byte
			for err == nil && rows.Next() {
				err = rows.Scan(&id, &genes, &generation, &matron, &sire)
			}
			check(b, err)
			check(b, rows.Err())
		}
	})
}

// BenchmarkMarket replaces a market of 200,000 listings.
func BenchmarkMarket(b *testing.B) {
	db, listings := newDB(b), make([]kitty.Kitty, 200_000)
	for i := range listings {
		listings[i] = forSale(held(kitty.ID(i+2), stranger))
	}
	s := withMarket(snapshot(1, justAlice, held(1, alice)), listings...)
	apply(b, db, s)
	b.Run("sync", func(b *testing.B) {
		for b.Loop() {
			apply(b, db, s)
		}
	})
	b.Run("read", func(b *testing.B) {
		for b.Loop() {
			inScope(b, db, Market)
		}
	})
}
