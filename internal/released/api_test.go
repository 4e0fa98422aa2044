// This file uses the names in testdata/api-exceptions.txt as a program written against the release does. It passes if
// it compiles.

package released

import (
	"context"
	"io"
	"time"

	"cattery"
	"cattery/collection"
	"cattery/genetics"
)

var (
	_ func(context.Context, string, io.Reader) (collection.File, error) = collection.ReadKitties
	_ func(*cattery.Kitty, *genetics.Catalog) collection.Record         = collection.NewRecord

	_ interface {
		Import(context.Context, []collection.File, bool, time.Time) (collection.Changes, error)
	} = (*collection.DB)(nil)

	_ = collection.File{Name: "", Kitties: []cattery.Kitty{}, Warnings: []string{}}
	_ = collection.Record{Auction: &collection.AuctionRecord{Kind: cattery.Sale}, Traits: collection.TraitsRecord{}}
	_ = collection.AuctionRecord{} == collection.AuctionRecord{StartPrice: cattery.Wei{}}
)

// The constant was corrected to the contract's real setting, and is still a constant.
const _ uint64 = cattery.DefaultSecondsPerBlock
