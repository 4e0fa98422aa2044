package collection

import (
	"context"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"testing"

	"cattery"
	"cattery/genetics"
	"cattery/internal/sqlitefile"
	"cattery/internal/testkit"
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

// testdata/format1.sql is a collection as the first release wrote it, and never
// changes. Upgraded, it must have the schema of a new file and all its content.
func TestFormat1StillOpens(t *testing.T) {
	path := newPath(t)
	tamper(t, path, string(testkit.Must(os.ReadFile(filepath.Join("testdata", "format1.sql")))))
	old, fresh := openDB(t, path), everyKind(t)
	layout := regexp.MustCompile(`--.*|[\s"]`)
	schema := func(db *DB) string {
		return layout.ReplaceAllString(testkit.Must(trySQL(t.Context(), db, "SELECT sql FROM sqlite_schema ORDER BY name")), "")
	}
	equal(t, "schema (does a change to schema.sql lack its migration?)", schema(old), schema(fresh))
	equal(t, "kitties", inScope(t, old, All), inScope(t, fresh, All))
	equal(t, "snapshot", look(t, old, (*View).Snapshot), look(t, fresh, (*View).Snapshot))
	equal(t, "state", inScope(t, old, Own)[2].State(), cattery.StatePregnant)
}
