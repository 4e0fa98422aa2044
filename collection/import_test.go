package collection

import (
	"bytes"
	"encoding/csv"
	"io"
	"iter"
	"os"
	"strings"
	"testing"
	"time"

	"cattery/collection/kittyfile"
	"cattery/genetics"
	"cattery/internal/sample"
	"cattery/internal/testkit"
	"cattery/kitty"
)

func TestImportRealKitties(t *testing.T) {
	db := newDB(t)
	changes, reports, err := db.Import(t.Context(), ImportRequest{
		Names: []string{testkit.DataFile(t, "kitties-100k.csv.gz")},
		Open:  func(name string) (io.ReadCloser, error) { return os.Open(name) },
	}, noon)
	check(t, err)
	equal(t, "warnings", reports[0].Notes, nil)
	wantCounts(t, changes, 99390, 99390, 0, 0)
	got := inScope(t, db, Own)
	equal(t, "kitty 1's birth", unixTime(got[0].BirthTime.Value).Format(time.RFC3339), "2017-11-23T06:19:59Z")
	equal(t, "kitties", got, testkit.RealKitties(t))
}

func TestImportTwiceChangesNothing(t *testing.T) {
	db, family := newDB(t), sample.Family(1, 300, 20, 16)
	family[3].Name, family[3].Tags = "Tom", []string{"a", "b"}
	wantCounts(t, importKitties(t, db, family...), 300, 300, 0, 0)
	equal(t, "kitties", inScope(t, db, Own), family)
	equal(t, "state", inScope(t, db, Own)[0].State(), kitty.StateUnknown)
	before := testkit.Must(os.ReadFile(db.path))
	equal(t, "second import", importKitties(t, db, family...), Changes{Kitties: 300})
	equal(t, "the file is the same", bytes.Equal(testkit.Must(os.ReadFile(db.path)), before), true)
}

func TestImportAddsToWhatIsKnown(t *testing.T) {
	db := newDB(t)
	first, second := listed(1), listed(1)
	first.Genes[0], first.Name, first.Tags = 9, "Tom", []string{"b"}
	first.Parents = kitty.Known(kitty.Parents{Matron: 5, Sire: 6})
	second.Name, second.Note, second.Tags = "Jerry", "a note", []string{"A"}
	second.Generation, second.Parents = kitty.Known[uint16](3), kitty.Known(kitty.Parents{Matron: 7})
	importKitties(t, db, first)
	changes := importKitties(t, db, second)
	wantCounts(t, changes, 1, 0, 1, 0)
	equal(t, "warnings", testkit.Strings(changes.Notes), []string{
		"kitty #1: the file's generation or parents replace those of an earlier import",
		"kitty #1: it already has another name, which was kept",
	})
	want := first
	want.Generation, want.Parents.Value.Matron, want.Note, want.Tags = second.Generation, 7, "a note", []string{"a", "b"}
	equal(t, "kitty", kittyOf(t, db, 1), want)
}

func TestImportRelations(t *testing.T) {
	db := newDB(t)
	importKitties(t, db, listed(1))
	changes := testkit.Must(importFiles(t.Context(), db, ImportRequest{Others: true}, asCSV(listed(1), forSale(listed(2)))))
	wantCounts(t, changes, 2, 1, 0, 0)
	wantIDs(t, db, Own, 1)
	wantIDs(t, db, Others, 2)

	gone := listed(1)
	gone.Relation = kitty.Gone
	equal(t, "events", story(importKitties(t, db, gone, listed(2)).Events, ""), "gone #1, imported #2")
	wantIDs(t, db, Own, 2)
}

func TestOlderExportDoesNotUndoANewer(t *testing.T) {
	source, rested := newDB(t), held(2, alice)
	apply(t, source, snapshot(10, justAlice, held(1, alice), held(2, alice)))
	older := inScope(t, source, All)
	rested.Status.Value.Cooldown = 1
	apply(t, source, snapshot(20, justAlice, rested))
	newer := inScope(t, source, All)

	db := newDB(t)
	importKitties(t, db, older...)
	importKitties(t, db, newer...)
	equal(t, "after the newer", inScope(t, db, All), newer)
	equal(t, "warnings", testkit.Strings(importKitties(t, db, older...).Notes),
		[]string{"kitty #1: the file is older than the record, so whether the kitty is yours was left as it was"})
	equal(t, "after the older again", inScope(t, db, All), newer)

	// Forgetting a wallet is no sale, so an export brings its kitties back.
	testkit.Must(source.Forget(t.Context(), alice, noon))
	importKitties(t, source, newer...)
	wantIDs(t, source, Own, 2)
}

func TestConflictImportsNothing(t *testing.T) {
	const header = "ID,Genome,Sire\n"
	const known = header + "5," + hex1001 + ",1\n"
	db := newDB(t)
	mustImport(t, db, known)
	for want, files := range map[string][]string{
		"a.csv, line 3, column 2 (Genome): kitty #5 is already known with other genes": {
			header + "4," + hex1001 + ",\n5," + hex1111 + ",\n",
		},
		"b.csv, line 2, column 2 (Genome): kitty #5 is also in a.csv, line 2, with other genes": {
			known, header + "5," + hex1111 + ",\n",
		},
		"a.csv, line 3, column 3 (Sire): kitty #4 is also in a.csv, line 2, with other parents": {
			header + "4," + hex1001 + ",1\n4," + kai1001 + ",2\n",
		},
	} {
		_, err := importFiles(t.Context(), db, ImportRequest{}, files...)
		fails(t, err, want, "nothing was imported")
		wantIDs(t, db, All, 5)
	}
}

var writers = map[string]func(io.Writer, iter.Seq[*kitty.Kitty], *genetics.Catalog) error{
	"csv": kittyfile.WriteCSV, "json": kittyfile.WriteJSON,
}

func TestExportComesBack(t *testing.T) {
	db := everyKind(t)
	want := inScope(t, db, All)
	for name, write := range writers {
		var out bytes.Buffer
		check(t, write(&out, testkit.Pointers(want), genetics.Builtin()))
		fresh := newDB(t)
		mustImport(t, fresh, out.String())
		equal(t, name, inScope(t, fresh, All), want)
		equal(t, name+" into its own collection", mustImport(t, db, out.String()), Changes{Kitties: len(want)})

		out.Reset()
		check(t, write(&out, testkit.Pointers(nil), genetics.Builtin()))
		equal(t, "an empty array", out.String() == "[]\n", name == "json")
		equal(t, "empty "+name, mustImport(t, db, out.String()), Changes{})
	}
}

func TestCSVIsSafeInASpreadsheet(t *testing.T) {
	var out bytes.Buffer
	check(t, kittyfile.WriteCSV(&out, testkit.Pointers(inScope(t, everyKind(t), All)), genetics.Builtin()))
	contains(t, out.String(), `"'=HYPERLINK(`, `"'@Tom`, `'=1+1 größe keep`, `,''=buy this`, `,'tis the sire`)
	for _, row := range testkit.Must(csv.NewReader(&out).ReadAll()) {
		for _, cell := range row {
			if cell != "" && (strings.ContainsAny(cell[:1], "=+-@\t\r") || len(cell) > 11 && strings.Trim(cell, "0123456789") == "") {
				t.Errorf("a spreadsheet would change %q", cell)
			}
		}
	}
}

func TestAnImportedListingOutlivesItsAuction(t *testing.T) {
	db := newDB(t)
	apply(t, db, withMarket(snapshot(10, justAlice), forSale(held(8, stranger))))
	testkit.Must(importFiles(t.Context(), db, ImportRequest{Others: true}, asCSV(listed(8))))
	apply(t, db, withMarket(snapshot(20, justAlice)))
	wantIDs(t, db, Others, 8)
}

func TestAnExportNewerThanTheSyncIsBelieved(t *testing.T) {
	db := newDB(t)
	apply(t, db, snapshot(10, justAlice))
	importKitties(t, db, append(snapshot(10, justAlice, held(1, alice)).Kitties, snapshot(11, justAlice, held(2, alice)).Kitties...)...)
	wantIDs(t, db, Gone, 1)
	wantIDs(t, db, Own, 2)
}

func TestAPlainRowKeepsTheOwnerAndTheAuction(t *testing.T) {
	db, full := newDB(t), forSale(listed(1))
	full.Owner = alice
	importKitties(t, db, full)
	importKitties(t, db, listed(1))
	equal(t, "kitty", kittyOf(t, db, 1), full)
}

func TestALaterRowIsCheckedAgainstAllEarlierOnes(t *testing.T) {
	second, third := listed(1), listed(1)
	second.Generation, third.Generation = kitty.Known[uint16](2), kitty.Known[uint16](3)
	_, err := tryImport(t.Context(), newDB(t), listed(1), second, third)
	fails(t, err, "with other generation")
}

func TestAnEditionOutlastsASyncAndYieldsToALaterFile(t *testing.T) {
	db := newDB(t)
	say := func(cells, want string) {
		t.Helper()
		testkit.Must(importFiles(t.Context(), db, ImportRequest{}, "id,genes,edition,edition_name\n1,"+genesOf(1).String()+","+cells))
		wantSQL(t, db, "SELECT edition, edition_name FROM kitties", want)
	}
	say("special,Algie", "special|Algie")
	apply(t, db, snapshot(10, justAlice, held(1, alice)))
	say(",", "special|Algie")
	say("special,", "special|Algie")
	say("shiny,", "shiny|")
	say("normal,", "|")
}
