package kittyfile

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"iter"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"cattery/collection/internal/annotation"
	"cattery/genetics"
	"cattery/internal/sample"
	"cattery/internal/testkit"
	"cattery/kitty"
)

var writers = map[string]func(io.Writer, []kitty.Kitty, *genetics.Catalog) error{
	"csv": forSlice(WriteCSV), "json": forSlice(WriteJSON),
}

func forSlice(
	write func(io.Writer, iter.Seq[*kitty.Kitty], *genetics.Catalog) error,
) func(io.Writer, []kitty.Kitty, *genetics.Catalog) error {
	return func(w io.Writer, kitties []kitty.Kitty, catalog *genetics.Catalog) error {
		var pointers []*kitty.Kitty
		for i := range kitties {
			pointers = append(pointers, &kitties[i])
		}
		return write(w, slices.Values(pointers), catalog)
	}
}

func TestAnyWritingComesBack(t *testing.T) {
	text := rapid.Custom(func(t *rapid.T) string {
		return rapid.StringOfN(rapid.RuneFrom([]rune("'\"=+-@,; \t\r\n\\\x00\x1b\u00a0\ufeffa1猫")), 0, 8, -1).Draw(t, "text")
	})
	for seed := range 500 {
		k := kitty.Kitty{ID: 1, Genes: genes1001, Relation: kitty.Own}
		k.Name, k.Note = text.Example(2*seed), text.Example(2*seed+1)
		testkit.Must(annotation.Tidy(&k))
		for name, write := range writers {
			var out bytes.Buffer
			check(t, write(&out, []kitty.Kitty{k}, genetics.Builtin()))
			equal(t, name, testkit.Must(readFrom(t.Context(), name, &out)).Kitties[0], k)
		}
	}
}

func TestRecord(t *testing.T) {
	text := func(k kitty.Kitty) string {
		return string(testkit.Must(json.Marshal(NewRecord(&k, genetics.Builtin()))))
	}
	contains(t, text(kitty.Kitty{Genes: genes1001}), `{"id":null,"name":null,"generation":null,"matron_id":null,"sire_id":null,`,
		`"genes":"`+hex1001+`","kai":"`+kai1001+`","state":"unknown"`, `"owner":null`, `"cooldown_index":null`,
		`"FU":["FU14","FU14","FU14","FU11"]`, `"PU":["PU09","PU09","PU09","PU09"]`, `"recipes":[]`, `"tags":[]`)

	k := forSale(1)
	for _, genes := range testkit.Must(genetics.Builtin().Recipe(genetics.KindFancy, "ducat")).Needs {
		k.Genes = k.Genes.With(genes[0].Trait(), genetics.Quad{genes[0].Value()})
	}
	contains(t, text(k), `"id":1,`, `"generation":0,"matron_id":0,"sire_id":0,"born_at":"2017-11-23T06:20:00Z"`, `"state":"for-sale"`,
		`"cooldown_index":0`, `"end_price_wei":"1"`, `"ducat"`, `"exclusive":"Genesis"`)
}

type closedPipe struct{}

func (closedPipe) Write([]byte) (int, error) { return 0, io.ErrClosedPipe }

func TestExportReportsAClosedPipe(t *testing.T) {
	for name, write := range writers {
		for _, n := range []int{2, 200} {
			err := write(closedPipe{}, sample.Family(1, n, 20, 16), genetics.Builtin())
			equal(t, name, errors.Is(err, io.ErrClosedPipe), true)
		}
	}
}
