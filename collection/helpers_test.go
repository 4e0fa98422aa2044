package collection

import (
	"context"
	"database/sql"
	"fmt"
	"io"
	"math/rand/v2"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"

	"cattery/collection/kittyfile"
	"cattery/genetics"
	"cattery/internal/hint"
	"cattery/internal/sample"
	"cattery/internal/sqlitefile"
	"cattery/internal/testkit"
	"cattery/kitty"
)

// Kitty 1001 as published.
const (
	hex1001 = "0x00004a52931ce4085c14bdce014a0318846a0c808c60294a6314a34a1295b9ce"
	kai1001 = "aaaa 7885 22f2 agff 1661 7755 e979 2441 6667 7664 a9aa cfff"
	hex1111 = "0x000042d28390864842e7b9c900c6321086438c6098ca298c728867425cf6b1ac"
)

var (
	genes1001 = testkit.Must(genetics.ParseGenome(hex1001))
	noon      = time.Date(2024, 5, 1, 12, 0, 0, 0, time.UTC)

	alice, bob, stranger = kitty.Address{0xa1}, kitty.Address{0xb0}, kitty.Address{0x5e}
)

func newPath(tb testing.TB) string { return filepath.Join(tb.TempDir(), "kitties.db") }

func newDB(tb testing.TB) *DB { return openDB(tb, newPath(tb)) }

func openDB(tb testing.TB, path string) *DB {
	tb.Helper()
	db, err := Open(tb.Context(), path, genetics.Builtin())
	check(tb, err)
	return db
}

func check(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

func equal[T any](tb testing.TB, what string, got, want T) {
	tb.Helper()
	if !reflect.DeepEqual(got, want) {
		tb.Fatalf("%s:\n got %.2000s\nwant %.2000s", what, fmt.Sprintf("%+v", got), fmt.Sprintf("%+v", want))
	}
}

// fails checks that an error, or its hint, says each of the things.
func fails(tb testing.TB, err error, things ...string) {
	tb.Helper()
	if err == nil {
		tb.Fatalf("no error, want one with %q", things)
	}
	contains(tb, err.Error()+"\n"+hint.Of(err), things...)
}

func contains(tb testing.TB, text string, things ...string) {
	tb.Helper()
	for _, thing := range things {
		if !strings.Contains(text, thing) {
			tb.Fatalf("%q lacks %q", text, thing)
		}
	}
}

// look returns what f reads in a view.
func look[T any](tb testing.TB, db *DB, f func(*View) (T, error)) (result T) {
	tb.Helper()
	check(tb, db.View(tb.Context(), func(v *View) (err error) {
		result, err = f(v)
		return err
	}))
	return result
}

func inScope(tb testing.TB, db *DB, s Scope) []kitty.Kitty {
	tb.Helper()
	return look(tb, db, func(v *View) ([]kitty.Kitty, error) { return v.Kitties(s) })
}

func kittyOf(tb testing.TB, db *DB, id kitty.ID) kitty.Kitty {
	tb.Helper()
	return look(tb, db, func(v *View) (kitty.Kitty, error) { return v.Kitty(id) })
}

func idsOf(kitties []kitty.Kitty) (ids []kitty.ID) {
	for _, k := range kitties {
		ids = append(ids, k.ID)
	}
	return ids
}

// wantIDs checks a scope's kitties.
func wantIDs(tb testing.TB, db *DB, s Scope, ids ...kitty.ID) {
	tb.Helper()
	equal(tb, fmt.Sprintf("scope %04b", s), idsOf(inScope(tb, db, s)), ids)
}

func genesOf(id kitty.ID) genetics.Genome {
	return sample.Genome(rand.New(rand.NewPCG(uint64(id), 0)), 31)
}

// listed is a kitty as a plain file tells of it.
func listed(id kitty.ID) kitty.Kitty {
	return kitty.Kitty{ID: id, Genes: genesOf(id), Relation: kitty.Own}
}

// held is a kitty as the chain shows it, at block 0 until snapshot sets that.
func held(id kitty.ID, owner kitty.Address) kitty.Kitty {
	return kitty.Kitty{
		ID:         id,
		Genes:      genesOf(id),
		Generation: kitty.Known[uint16](0),
		Parents:    kitty.Known(kitty.Parents{}),
		BirthTime:  kitty.Known(1_511_417_999 + int64(id)),
		Status:     kitty.Known(kitty.Status{}),
		Owner:      owner,
	}
}

func forSale(k kitty.Kitty) kitty.Kitty {
	k.Auction = &kitty.Auction{
		Kind:       kitty.Sale,
		StartPrice: testkit.Must(kitty.ParseWei("340282366920938463463374607431768211455")),
		EndPrice:   testkit.Must(kitty.ParseWei("1")),
		StartedAt:  1_600_000_000,
		Duration:   1<<64 - 1,
	}
	return k
}

func atBlock(block uint64, kitties ...kitty.Kitty) []kitty.Kitty {
	for i := range kitties {
		kitties[i].Status.Value.Block = block
	}
	return kitties
}

// snapshot has a supply of 1,000.
func snapshot(block uint64, wallets []kitty.Address, kitties ...kitty.Kitty) kitty.Snapshot {
	s := kitty.Snapshot{
		Game:    kitty.Game{Block: kitty.Block{Number: block, Hash: [32]byte{byte(block)}, Time: noon}, Supply: 1000, SecondsPerBlock: 15},
		Kitties: atBlock(block, kitties...),
	}
	for i := range s.Kitties {
		s.Kitties[i].Relation = kitty.Own
	}
	for _, a := range wallets {
		s.Wallets = append(s.Wallets, kitty.Wallet{Address: a})
	}
	return s
}

func withMarket(s kitty.Snapshot, listings ...kitty.Kitty) kitty.Snapshot {
	s.Market = kitty.Known(atBlock(s.Game.Block.Number, listings...))
	return s
}

var justAlice, both = []kitty.Address{alice}, []kitty.Address{alice, bob}

func apply(tb testing.TB, db *DB, s kitty.Snapshot) Changes {
	tb.Helper()
	changes, err := db.Apply(tb.Context(), s, nil, noon)
	check(tb, err)
	return changes
}

// importFiles imports texts, which are named a.csv, b.csv and so on.
func importFiles(ctx context.Context, db *DB, r ImportRequest, texts ...string) (Changes, error) {
	for i := range texts {
		r.Names = append(r.Names, fmt.Sprintf("%c.csv", 'a'+i))
	}
	r.Open = func(name string) (io.ReadCloser, error) {
		return io.NopCloser(strings.NewReader(texts[name[0]-'a'])), nil
	}
	changes, _, err := db.Import(ctx, r, noon)
	return changes, err
}

func asCSV(kitties ...kitty.Kitty) string {
	var text strings.Builder
	if err := kittyfile.WriteCSV(&text, testkit.Pointers(kitties), genetics.Builtin()); err != nil {
		panic(err)
	}
	return text.String()
}

func tryImport(ctx context.Context, db *DB, kitties ...kitty.Kitty) (Changes, error) {
	return importFiles(ctx, db, ImportRequest{}, asCSV(kitties...))
}

func importKitties(tb testing.TB, db *DB, kitties ...kitty.Kitty) Changes {
	tb.Helper()
	changes, err := tryImport(tb.Context(), db, kitties...)
	check(tb, err)
	return changes
}

func wantCounts(tb testing.TB, c Changes, kitties, added, updated, removed int) {
	tb.Helper()
	equal(tb, "kitties, added, updated, removed", [4]int{c.Kitties, c.Added, c.Updated, c.Removed}, [4]int{kitties, added, updated, removed})
}

// story writes out the events of the kinds that start with prefix, or with
// prefix "" those that are about coming and going.
func story(events []Event, prefix string) string {
	var lines []string
	for _, e := range events {
		if strings.HasPrefix(string(e.Kind), "new-") == (prefix != "") {
			lines = append(lines, strings.TrimSpace(fmt.Sprint(e.Kind, " ", e.Kitty, " ", e.Detail)))
		}
	}
	return strings.Join(lines, ", ")
}

// trySQL returns the rows of a query, with "|" between values and a line each.
func trySQL(ctx context.Context, db *DB, query string) (string, error) {
	var lines []string
	err := queryIn(ctx, db, query, func([]string) error { return nil }, func(values []Value) error {
		cells := make([]string, len(values))
		for i, v := range values {
			cells[i] = v.String()
		}
		lines = append(lines, strings.Join(cells, "|"))
		return nil
	})
	return strings.Join(lines, "\n"), err
}

func wantSQL(tb testing.TB, db *DB, query, want string) {
	tb.Helper()
	got, err := trySQL(tb.Context(), db, query)
	check(tb, err)
	equal(tb, query, got, want)
}

// tamper runs SQL on a file as another program would.
func tamper(tb testing.TB, path, script string) {
	tb.Helper()
	pool := testkit.Must(sql.Open("sqlite", sqlitefile.URI(path)))
	defer pool.Close()
	_, err := pool.Exec(script)
	check(tb, err)
}

// everyKind returns a collection with a kitty in each state and relation.
func everyKind(tb testing.TB) *DB {
	tb.Helper()
	ctx, db := tb.Context(), newDB(tb)
	resting, pregnant, sire := held(2, alice), held(3, bob), forSale(held(5, alice))
	resting.Status.Value = kitty.Status{NextActionAt: 500, Cooldown: 13}
	resting.Genes[0] = 0xff
	pregnant.Status.Value = kitty.Status{NextActionAt: 15, SiringWith: 9, Cooldown: 4}
	pregnant.Generation, pregnant.Parents = kitty.Known[uint16](1), kitty.Known(kitty.Parents{Matron: 1, Sire: 2})
	sire.Auction.Kind = kitty.Siring
	apply(tb, db, snapshot(10, both, held(6, alice)))
	s := snapshot(20, both, held(1, alice), resting, pregnant, forSale(held(4, alice)), sire)
	apply(tb, db, withMarket(s, forSale(held(8, stranger))))
	importKitties(tb, db, listed(7))
	testkit.Must(db.Remember(ctx, atBlock(21, held(9, stranger))))
	check(tb, db.tag(ctx, 1, "Keep", "=1+1", "größe"))
	check(tb, db.tag(ctx, 6, "keep", "sold"))
	check(tb, db.setName(ctx, 2, "@Tom, \"the\" cat; 猫"))
	check(tb, db.setName(ctx, 3, "n/a"))
	check(tb, db.setNote(ctx, 1, "=HYPERLINK(\"x\")\r\n\tsecond line"))
	check(tb, db.setNote(ctx, 8, "'=buy this"))
	check(tb, db.setNote(ctx, 9, "'tis the sire"))
	return db
}

// queryIn runs the user's SQL on a collection without a census.
func queryIn(ctx context.Context, db *DB, query string, columns func([]string) error, each func([]Value) error) error {
	return db.View(ctx, func(v *View) error { return v.Query(ctx, nil, query, columns, each) })
}
