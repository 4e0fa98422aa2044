// This file keeps the names under which the first release offered what is now in package kittyfile.

package collection

import (
	"context"
	"io"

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

// WriteCSV is [kittyfile.WriteCSV].
func WriteCSV(w io.Writer, kitties []cattery.Kitty, catalog *genetics.Catalog) error {
	return kittyfile.WriteCSV(w, kitties, catalog)
}

// WriteJSON is [kittyfile.WriteJSON].
func WriteJSON(w io.Writer, kitties []cattery.Kitty, catalog *genetics.Catalog) error {
	return kittyfile.WriteJSON(w, kitties, catalog)
}

// NewRecord is [kittyfile.NewRecord].
func NewRecord(k *cattery.Kitty, catalog *genetics.Catalog) Record {
	return kittyfile.NewRecord(k, catalog)
}

// SpreadsheetText is [kittyfile.SpreadsheetText].
func SpreadsheetText(s string) string { return kittyfile.SpreadsheetText(s) }
