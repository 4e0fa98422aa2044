// This file keeps the names under which the first release offered what is now in package kittyfile.

package collection

import (
	"context"
	"io"
	"iter"

	"cattery"
	"cattery/collection/kittyfile"
	"cattery/genetics"
)

// The types of package kittyfile.
type (
	File          = kittyfile.File
	Record        = kittyfile.Record
	AuctionRecord = kittyfile.AuctionRecord
	TraitsRecord  = kittyfile.TraitsRecord
)

// ReadKitties is [kittyfile.Read].
func ReadKitties(ctx context.Context, name string, r io.Reader) (File, error) {
	return kittyfile.Read(ctx, name, r)
}

// WriteCSV is [kittyfile.WriteCSV] for a slice.
func WriteCSV(w io.Writer, kitties []cattery.Kitty, catalog *genetics.Catalog) error {
	return kittyfile.WriteCSV(w, pointersTo(kitties), catalog)
}

// WriteJSON is [kittyfile.WriteJSON] for a slice.
func WriteJSON(w io.Writer, kitties []cattery.Kitty, catalog *genetics.Catalog) error {
	return kittyfile.WriteJSON(w, pointersTo(kitties), catalog)
}

func pointersTo(kitties []cattery.Kitty) iter.Seq[*cattery.Kitty] {
	return func(yield func(*cattery.Kitty) bool) {
		for i := 0; i < len(kitties) && yield(&kitties[i]); i++ {
		}
	}
}

// NewRecord is [kittyfile.NewRecord].
func NewRecord(k *cattery.Kitty, catalog *genetics.Catalog) Record {
	return kittyfile.NewRecord(k, catalog)
}

// SpreadsheetText is [kittyfile.SpreadsheetText].
func SpreadsheetText(s string) string { return kittyfile.SpreadsheetText(s) }
