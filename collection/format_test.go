package collection

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"cattery/genetics"
	"cattery/internal/sqlitefile"
	"cattery/internal/testkit"
	"cattery/kitty"
)

// future is the current format and two more, which rewrite every kitty. Since
// neither step can be run twice, a half-made upgrade would show.
var future = withMigrations(currentFormat,
	"ALTER TABLE kitty ADD COLUMN padding BLOB; UPDATE kitty SET padding = zeroblob(600)",
	"CREATE INDEX kitty_by_genes ON kitty (genes); UPDATE kitty SET note = coalesce(note, '') || length(padding)",
)

func withMigrations(f sqlitefile.Format, more ...string) sqlitefile.Format {
	f.Schema, f.Migrations = "SELECT no_such_function()", slices.Concat(f.Migrations, more)
	return f
}

func openFuture(ctx context.Context, path string) (*DB, error) {
	return open(ctx, path, genetics.Builtin(), future)
}

func TestUpgrade(t *testing.T) {
	for steps := range 2 {
		db := everyKind(t)
		want := inScope(t, db, All)
		for i := range want {
			want[i].Note += "600"
		}
		between := withMigrations(currentFormat, future.Migrations[len(currentFormat.Migrations):][:steps]...)
		testkit.Must(open(t.Context(), db.path, genetics.Builtin(), between))
		for range 2 {
			equal(t, "kitties", inScope(t, testkit.Must(openFuture(t.Context(), db.path)), All), want)
		}
		fails(t, db.tag(t.Context(), 1, "a"), "a newer cattery wrote it")
	}
}

func TestFailedUpgradeChangesNothing(t *testing.T) {
	db := everyKind(t)
	want := inScope(t, db, All)
	broken := withMigrations(future, "DELETE FROM no_such_table")
	_, err := open(t.Context(), db.path, genetics.Builtin(), broken)
	fails(t, err, "cannot upgrade the collection from format")
	equal(t, "kitties", inScope(t, db, All), want)
}

// format1 returns the path of a collection as the first release wrote it. testdata/format1.sql never changes.
func format1(t *testing.T) string {
	path := newPath(t)
	tamper(t, path, string(testkit.Must(os.ReadFile(filepath.Join("testdata", "format1.sql")))))
	return path
}

func TestMigratedSchemaIsThatOfANewFile(t *testing.T) {
	layout := regexp.MustCompile(`--.*|[\s"]`)
	schema := func(db *DB) []string {
		const query = "SELECT name, sql, '<end>' FROM sqlite_schema ORDER BY name"
		return strings.Split(layout.ReplaceAllString(testkit.Must(trySQL(t.Context(), db, query)), ""), "<end>")
	}
	migrated, fresh := schema(openDB(t, format1(t))), schema(newDB(t))
	for _, object := range slices.Concat(migrated, fresh) {
		if !slices.Contains(fresh, object) {
			t.Errorf("only a migrated file has %s", object)
		} else if !slices.Contains(migrated, object) {
			t.Errorf("only a new file has %s", object)
		}
	}
	wantSQL(t, openDB(t, format1(t)), "PRAGMA user_version", "3")
}

func TestAPaymentOfFormat2IsKept(t *testing.T) {
	path := format1(t)
	tamper(t, path, currentFormat.Migrations[0]+`; PRAGMA user_version = 2;
		INSERT INTO payment VALUES (7, 100, 1, 2, 'breedWithAuto', 'It breeds.', unhex('aa' || hex(zeroblob(19))),
			unhex('cc' || hex(zeroblob(19))), x'f7', NULL, 'open', '{"hash":"0xab' || hex(zeroblob(31)) || '"}')`)
	p := look(t, openDB(t, path), func(v *View) (Payment, error) { return v.Payment(7) })
	call := PaymentCall{Kitty: 1, Sire: 2, Function: "breedWithAuto", From: kitty.Address{0xaa}, To: kitty.Address{0xcc}, Data: []byte{0xf7}}
	equal(t, "calls", p.Calls, []PaymentCall{call})
	if p.Signer != call.From || p.Tx[0] != 0xab || p.State != PaymentOpen || p.Summary != "It breeds." {
		t.Errorf("got %+v", p)
	}
}

func TestWhatFormat2InferredBecomesUnknown(t *testing.T) {
	path, plain, withCode := format1(t), kitty.Address{0xa1}, kitty.Address{0xc0}
	script := currentFormat.Migrations[0] + "; PRAGMA user_version = 2;"
	for i, e := range []struct {
		kind           string
		wallet         kitty.Address
		received, sent bool
		gross          int
	}{
		{"breed", plain, false, true, 9}, {"hire", withCode, false, true, 9}, {"buy", withCode, false, true, 9},
		{"birth", plain, true, true, 8}, {"birth", plain, true, false, 0}, {"birth", withCode, true, false, 0},
		{"transfer", plain, false, true, 0}, {"transfer", plain, false, false, 0}, {"transfer", plain, true, true, 0},
	} {
		script += fmt.Sprintf(`INSERT INTO book_entry (at, block, tx, log_index, kind, wallet, other, kitty_id, received, sent, gross)
			VALUES (0, %[1]d + 1, zeroblob(32), %[1]d, '%[2]s', x'%[3]x', randomblob(20), 1, %[4]t, %[5]t, '%[6]d');
			INSERT INTO book_period VALUES (NULL, %[1]d, %[1]d + 1, 0, 0, 0, '["0x%[3]x"]', '{}',
				CAST('{"Uncounted": false, "End": {"Wallets": {"0x%[3]x": {"HasCode": %[7]t}}}}' AS BLOB));`,
			i, e.kind, e.wallet[:], e.received, e.sent, e.gross, e.wallet == withCode)
	}
	tamper(t, path, script)
	db := openDB(t, path)
	wantSQL(t, db, "SELECT group_concat(coalesce(gross, '?'), ' ') FROM book_entry", "9 ? 9 ? 0 ? 0 ? ?")
	wantSQL(t, db, "SELECT group_concat(lacks, ' ' ORDER BY id) FROM book_period", "0 2 0 2 0 2 0 2 2")
}

func TestFormat1StillOpens(t *testing.T) {
	old, fresh := openDB(t, format1(t)), everyKind(t)
	equal(t, "kitties", inScope(t, old, All), inScope(t, fresh, All))
	equal(t, "snapshot", look(t, old, (*View).Snapshot), look(t, fresh, (*View).Snapshot))
	equal(t, "state", inScope(t, old, Own)[2].State(), kitty.StatePregnant)
}
