// This file is the record of a sale, and of the blocks whose sales have been read.

package kitty

import "time"

// A SaleRecord says that a kitty was sold, when and for how much.
type SaleRecord struct {
	Kitty ID
	At    time.Time
	Price Wei    // what the buyer paid, before the auction's cut
	Block uint64 // 0 if a file told of the sale
}

// A SaleSpan is the blocks after one and up to another. Their hashes play no part.
type SaleSpan struct{ After, Last Block }

// SalesRead are all the sales of the game's sale auction in some blocks.
type SalesRead struct {
	SaleSpan
	Sales []SaleRecord
}
