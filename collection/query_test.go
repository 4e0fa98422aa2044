package collection

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"cattery/genetics"
	"cattery/internal/hint"
	"cattery/internal/sqlitefile"
	"cattery/internal/testkit"
	"cattery/kitty"
)

func TestGenesViewAgreesWithGo(t *testing.T) {
	db := everyKind(t)
	var want []string
	for _, k := range inScope(t, db, All) {
		for trait := range genetics.Trait(genetics.NumTraits) {
			for _, slot := range []genetics.Slot{genetics.H1, genetics.H2, genetics.H3, genetics.Primary} {
				g := k.Genes.Gene(trait, slot)
				want = append(want, fmt.Sprintf("%d|%s|%s|%d|%s|%s|%s|%s", k.ID, trait, slot, g.Value(), g, genetics.Builtin().Name(g), g.Tier(), k.Relation))
			}
		}
	}
	wantSQL(t, db, "SELECT * FROM all_genes ORDER BY kitty_id, instr('FU PA EC ES BC HC AC WE MO EN SE PU', trait), slot", strings.Join(want, "\n"))
	wantSQL(t, db, "SELECT count(*), group_concat(DISTINCT kitty_id ORDER BY kitty_id) FROM genes", "288|1,2,3,4,5,7")

	importKitties(t, db, kitty.Kitty{ID: 1001, Genes: genes1001, Relation: kitty.Own})
	wantSQL(t, db, "SELECT slot, code, name, tier FROM genes WHERE kitty_id = 1001 AND trait = 'FU'",
		"P|FU14|ragamuffin|base\nH1|FU14|ragamuffin|base\nH2|FU14|ragamuffin|base\nH3|FU11|himalayan|base")
}

func TestOtherViews(t *testing.T) {
	db := everyKind(t)
	wantSQL(t, db, "SELECT group_concat(state, ' ' ORDER BY id) FROM all_kitties", "ready resting pregnant for-sale for-sire gone unknown for-sale ready")
	wantSQL(t, db, "SELECT * FROM kitties WHERE id = 3",
		"3|n/a|1|1|2|2017-11-23 06:20:02|"+genesOf(3).String()+"|own|pregnant|"+strings.ToLower(bob.String())+"|20|4|15|9|||||"+genesOf(3).Kai()+"||||")
	wantSQL(t, db, "SELECT count(*), count(owner) FROM kitties", "6|5")
	wantSQL(t, db, "SELECT * FROM tags ORDER BY 1, 2", "1|=1+1\n1|größe\n1|keep\n6|keep\n6|sold")
	wantSQL(t, db, "SELECT kitty_id, kind, end_price_wei, started_at FROM auctions WHERE seller IN (SELECT address FROM wallets)",
		"4|sale|1|2020-09-13 12:26:40\n5|sire|1|2020-09-13 12:26:40")
	wantSQL(t, db, "SELECT at, block, kitty_id FROM events WHERE kind = 'gone'", "2024-05-01 12:00:00|20|6")
}

func TestTheHintNamesEveryView(t *testing.T) {
	db := newDB(t)
	_, err := trySQL(t.Context(), db, "SELECT * FROM cats")
	views := strings.Fields(testkit.Must(trySQL(t.Context(), db, "SELECT name FROM sqlite_schema WHERE type = 'view'")))
	fails(t, err, append(views, "game_slots", "jewels")...)
}

func TestKaiAndPricesInSQL(t *testing.T) {
	db, s := newDB(t), snapshot(10, justAlice)
	// The sync's block is stored as read just now, so it is the present by the chain's clock.
	now := s.Game.Block.Time.Unix()
	offer := func(id kitty.ID, from, to string, startedAt int64, duration uint64) kitty.Kitty {
		k := held(id, stranger)
		k.Genes = genes1001
		k.Auction = &kitty.Auction{
			Kind: kitty.Sale, StartPrice: testkit.Ether(from), EndPrice: testkit.Ether(to), StartedAt: startedAt, Duration: duration,
		}
		return k
	}
	const year = 365 * 86400
	testkit.Must(db.Apply(t.Context(), withMarket(s,
		offer(1, "1", "0.2", now-year/4, year), offer(2, "100", "300", now-year/2, year), offer(3, "5", "0.01", now-99, 60),
		offer(4, "2", "1", now+year, year), offer(5, "2", "1", now, 1<<64-1), offer(6, "2", "1", now, 0)), nil, time.Now()))
	wantSQL(t, db, "SELECT group_concat(printf('%.2f', current_price_eth), ' ' ORDER BY kitty_id) FROM auctions",
		"0.80 200.00 0.01 2.00 2.00 1.00")
	wantSQL(t, db, "SELECT DISTINCT kai FROM all_kitties", "aaaa 7885 22f2 agff 1661 7755 e979 2441 6667 7664 a9aa cfff")
}

// Every query in the manual must do what it says, here and in the sqlite3 shell.
func TestManualQueries(t *testing.T) {
	// Kitty 2 differs from 1001 in purrstige, secret and fur: b is 10, r is 25,
	// c is himalayan and f is ragamuffin.
	first, second := forSale(held(1, alice)), held(2, alice)
	first.Genes = genes1001
	second.Genes = testkit.Must(genetics.ParseGenome("aaab 78r5 22f2 agff 1661 7755 e979 2441 6667 7664 a9aa fcfc"))
	offer := func(id kitty.ID, kind kitty.AuctionKind, eth string) kitty.Kitty {
		k := forSale(held(id, stranger))
		k.Auction.Kind, k.Auction.EndPrice = kind, testkit.Must(kitty.ParseAmount(eth, "eth"))
		return k
	}
	db := newDB(t)
	apply(t, db, snapshot(10, justAlice, held(3, alice)))
	apply(t, db, withMarket(snapshot(20, justAlice, first, second),
		offer(4, kitty.Sale, "100"), offer(5, kitty.Sale, "0.02"), offer(6, kitty.Siring, "0.01")))
	check(t, errors.Join(db.tag(t.Context(), 1, "a", "keep"), db.tag(t.Context(), 2, "keeper"), db.tag(t.Context(), 3, "keep")))
	answers := []string{
		"2|H1\n2|H3",
		"1|PU09",
		"2|0|SE25||m2",
		"PU10||2\nSE25||2",
		"1|for-sale|" + strings.ToLower(alice.String()) + "\n3|gone|",
		"5|0.0200\n4|100.0000",
	}

	manual := testkit.Must(os.ReadFile(filepath.Join("..", "docs", "reference.md")))
	queries := regexp.MustCompile("(?s)```sql\r?\n(.*?)```").FindAllSubmatch(manual, -1)
	equal(t, "queries in the manual", len(queries), len(answers))
	results := map[string]string{}
	for i, match := range queries {
		wantSQL(t, db, string(match[1]), answers[i])
		results[string(match[1])] = answers[i]
	}
	t.Run("sqlite3", func(t *testing.T) {
		if err := exec.Command("sqlite3", ":memory:", "CREATE TABLE t (n INT) STRICT; SELECT json('1')").Run(); err != nil {
			t.Skip("there is no sqlite3 shell of version 3.38 or later")
		}
		for query, want := range results {
			shell := exec.Command("sqlite3", "-init", os.DevNull, "-batch", db.path)
			shell.Stdin = strings.NewReader(query)
			equal(t, query, strings.TrimSpace(strings.ReplaceAll(string(testkit.Must(shell.Output())), "\r", "")), want)
		}
	})
}

func TestGeneNamesFollowTheCatalog(t *testing.T) {
	db := everyKind(t)
	const query = "SELECT name FROM gene WHERE code = 'PU26'"
	catalog := testkit.Must(genetics.Builtin().WithName(genetics.Purrstige.Gene(26), "mine"))
	wantSQL(t, testkit.Must(Open(t.Context(), db.path, catalog)), query, "mine")
	wantSQL(t, db, query, "")
}

func TestValues(t *testing.T) {
	var names []string
	var got []Value
	check(t, queryIn(t.Context(), newDB(t), "/* ; */ SELECT NULL a, 9007199254740993 a, 0.5 b, 1e6 c, 'x;--' d, x'0aff' [e;], 1e999 f; -- done",
		func(columns []string) error { names = columns; return nil },
		func(values []Value) error { got = values; return nil }))
	equal(t, "columns", strings.Join(names, " "), "a a b c d e; f")
	equal(t, "text", fmt.Sprint(got), "[ 9007199254740993 0.5 1000000 x;-- 0x0aff +Inf]")
	equal(t, "JSON", string(testkit.Must(json.Marshal(got))), `[null,9007199254740993,0.5,1000000,"x;--","0x0aff","+Inf"]`)
	for i, v := range got {
		equal(t, "is text", v.IsText(), i == 4)
	}
}

func TestQueryOnlyReads(t *testing.T) {
	for _, db := range []*DB{everyKind(t), newDB(t)} {
		dir := filepath.Dir(db.path)
		before, _ := os.ReadFile(db.path)
		files := testkit.Must(os.ReadDir(dir))
		other := "'" + filepath.Join(dir, "other.db") + "'"
		for _, query := range []string{
			"DELETE FROM kitty", "UPDATE kitties SET name = 'x'", "WITH x AS (SELECT 1) DELETE FROM event RETURNING id",
			"DROP VIEW genes", "CREATE TABLE t (x)", "CREATE TEMP TABLE t (x)", "ANALYZE", "COMMIT",
			"ATTACH " + other + " AS other", "VACUUM", "VACUUM INTO " + other,
			"PRAGMA query_only = 0", "PRAGMA user_version = 9", "PRAGMA journal_mode = DELETE", "PRAGMA writable_schema = 1",
			"SELECT * FROM pragma_optimize", "SELECT " + sqlitefile.CallFunction + "('x')",
		} {
			_, err := trySQL(t.Context(), db, query)
			equal(t, query+" is invalid", hint.CodeOf(err), hint.Usage)
			fails(t, err, "read-only")
		}
		for query, says := range map[string]string{
			"SELECT 1; DELETE FROM kitty":    "more than one statement",
			"SELECT ';'; SELECT 2":           "more than one statement",
			" ; -- nothing":                  "empty",
			"SELECT 1\x00; SELECT 2":         "NUL",
			"SELECT * FROM cats":             "the query failed: no such table: cats\nthe views are all_genes, all_kitties",
			"SELECT * FROM kitty WHERE id=?": "missing argument",
		} {
			_, err := trySQL(t.Context(), db, query)
			fails(t, err, says)
		}
		after, _ := os.ReadFile(db.path)
		equal(t, "the file is the same", bytes.Equal(before, after), true)
		equal(t, "files", len(testkit.Must(os.ReadDir(dir))), len(files))
		wantSQL(t, db, "PRAGMA user_version", "3")
	}
}

func TestEndlessQueryStops(t *testing.T) {
	const numbers = "WITH RECURSIVE n (x) AS (SELECT 1 UNION ALL SELECT x + 1 FROM n) "
	db := everyKind(t)
	// Before the first row, between rows, and in search of a second row.
	for _, query := range []string{"SELECT max(x) FROM n", "SELECT x FROM n", "SELECT x FROM n WHERE x = 1"} {
		ctx, cancel := context.WithTimeout(t.Context(), 100*time.Millisecond)
		err := queryIn(ctx, db, numbers+query, func([]string) error { return nil }, func([]Value) error { return nil })
		cancel()
		equal(t, query, errors.Is(err, context.DeadlineExceeded), true)
	}
	err := queryIn(t.Context(), db, numbers+"SELECT x FROM n", func([]string) error { return nil }, func([]Value) error { return io.ErrClosedPipe })
	equal(t, "a closed pipe", errors.Is(err, io.ErrClosedPipe), true)
}
