// Package testkit gives tests their inputs: the reference data that lies beside
// the checkout, and generated kitties for where it does not.
package testkit

import (
	"compress/gzip"
	"encoding/csv"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"testing"
	"time"

	"cattery/genetics"
	"cattery/kitty"
)

// DataFile returns the path of a file in ../shared/data. Without the file the
// test is skipped, or fails if CATTERY_REQUIRE_DATA is set.
func DataFile(tb testing.TB, name string) string {
	tb.Helper()
	_, here, _, _ := runtime.Caller(0)
	path := filepath.Join(filepath.Dir(here), "..", "..", "..", "shared", "data", name)
	if _, err := os.Stat(path); err != nil {
		Missing(tb, "reference data "+name)
	}
	return path
}

// Missing skips a test for want of something that users need not have, or
// fails it if CATTERY_REQUIRE_DATA is set, as it is in CI.
func Missing(tb testing.TB, what string) {
	tb.Helper()
	if os.Getenv("CATTERY_REQUIRE_DATA") != "" {
		tb.Fatalf("%s is missing", what)
	}
	tb.Skipf("%s is missing", what)
}

// DataRows returns the rows of a CSV file in ../shared/data, without its header.
func DataRows(tb testing.TB, name string) [][]string {
	tb.Helper()
	file := Must(os.Open(DataFile(tb, name)))
	defer file.Close()
	var r io.Reader = file
	if strings.HasSuffix(name, ".gz") {
		r = Must(gzip.NewReader(file))
	}
	return Must(csv.NewReader(r).ReadAll())[1:]
}

// RealKitties returns the 99,390 real kitties by rising id, as the user's own.
func RealKitties(tb testing.TB) []kitty.Kitty {
	tb.Helper()
	rows := DataRows(tb, "kitties-100k.csv.gz")
	kitties := make([]kitty.Kitty, len(rows))
	for i, row := range rows {
		kitties[i] = kitty.Kitty{
			ID:         ID(row[0]),
			Generation: kitty.Known(uint16(Must(strconv.Atoi(row[1])))),
			Parents:    kitty.Known(kitty.Parents{Matron: ID(row[2]), Sire: ID(row[3])}),
			BirthTime:  kitty.Known(Must(time.Parse(time.DateTime, row[4])).Unix()),
			Genes:      Must(genetics.ParseGenome(row[5])),
			Relation:   kitty.Own,
		}
	}
	return kitties
}

// ID reads an id from a data file, where "" and "0" are none.
func ID(s string) kitty.ID { return kitty.ID(Must(strconv.Atoi("0" + s))) }

// Must returns v, and panics on an error in a test's own set-up.
func Must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}
