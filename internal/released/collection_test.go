// This file opens the collections that releases wrote, and compares them with what those releases read from them.

package released

import (
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"cattery/collection"
	"cattery/genetics"
	"cattery/internal/testkit"
)

// contents is what a release read from its own file: the CSV that each query gave.
type contents map[string]string

func contentsOf(p *program) contents {
	read := contents{}
	for view, columns := range viewsOf(p) {
		list := `"` + strings.Join(columns, `", "`) + `"`
		query := "SELECT " + list + " FROM " + view + " ORDER BY " + list
		read[query] = p.run("sql --csv", query)
	}
	return read
}

func contentsFile(collection string) string { return strings.TrimSuffix(collection, ".db") + ".json" }

// censusFile names the census that was recorded with a collection. The release of format 1 had none.
func censusFile(collection string) string { return strings.TrimSuffix(collection, ".db") + ".census" }

// copyOf returns a program whose collection is a copy of a file, with a copy of its census.
func copyOf(t *testing.T, built, file string) *program {
	p := &program{t: t, path: built, dir: t.TempDir()}
	p.check(os.WriteFile(p.collection(), testkit.Must(os.ReadFile(file)), 0o600))
	if census, err := os.ReadFile(censusFile(file)); !errors.Is(err, fs.ErrNotExist) {
		p.check(errors.Join(err, os.WriteFile(p.census(), census, 0o600)))
	}
	return p
}

func checkCollections(t *testing.T, built string) {
	files := testkit.Must(filepath.Glob(filepath.Join("testdata", "format*.db")))
	if len(files) == 0 {
		t.Fatal("no collection is recorded")
	}
	for _, file := range files {
		p := copyOf(t, built, file)
		var want contents
		p.check(json.Unmarshal(testkit.Must(os.ReadFile(contentsFile(file))), &want))
		for query, rows := range want {
			if got := p.run("sql --csv", query); got != rows {
				t.Errorf("%s: %s\ngot:\n%.2000s\nwant:\n%.2000s", file, query, got, rows)
			}
		}
		if got := p.run("sql --csv", "PRAGMA integrity_check"); !strings.Contains(got, "\nok") {
			t.Errorf("%s: %s", file, got)
		}
		p.run("tag 2 writable")
	}
}

// The views do not show the last sync, which the next one starts from. The numbers follow from livedIn.
func TestFormat1KeepsItsLastSync(t *testing.T) {
	p := copyOf(t, "", filepath.Join("testdata", "format1.db"))
	db := testkit.Must(collection.Open(t.Context(), p.collection(), genetics.Builtin()))
	defer db.Close()
	p.check(db.View(t.Context(), func(v *collection.View) error {
		s, market := testkit.Must(v.Snapshot()), testkit.Must(v.LastMarketSync())
		if len(s.Kitties) != 9 || s.Game.Supply != 14 || s.Game.Fee.String() != "8000000000000000" || len(s.Handover) == 0 {
			t.Errorf("the last sync has %d kitties, a handover of %d bytes, and %+v", len(s.Kitties), len(s.Handover), s.Game)
		}
		if len(s.Wallets) != 2 || s.Wallets[0].Name != "alice.eth" || s.Wallets[0].Nonce != 4 {
			t.Errorf("the wallets are %+v", s.Wallets)
		}
		if !market.Known || market.Value.Game.Block != s.Game.Block {
			t.Errorf("the market was read at %+v, want %+v", market, s.Game.Block)
		}
		return nil
	}))
}

// The views do not show a chase. The numbers follow from livedIn.
func TestFormat2KeepsItsChase(t *testing.T) {
	p := copyOf(t, "", filepath.Join("testdata", "format2.db"))
	db := testkit.Must(collection.Open(t.Context(), p.collection(), genetics.Builtin()))
	defer db.Close()
	p.check(db.View(t.Context(), func(v *collection.View) error {
		chases := testkit.Must(v.Chases())
		if len(chases) != 1 || chases[0].Name != "fox" || chases[0].Settings["budget"] != "0.5" {
			t.Errorf("the chases are %+v", chases)
		}
		if pairs := testkit.Must(v.AdvisedPairs()); len(pairs) == 0 {
			t.Error("the pairs that the chase advised are lost")
		}
		return nil
	}))
}
