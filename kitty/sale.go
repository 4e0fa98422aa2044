// This file is the record of one sale of a kitty.

package kitty

import "time"

// A SaleRecord says that a kitty was sold, when and for how much.
type SaleRecord struct {
	Kitty ID
	At    time.Time
	Price Wei    // what the buyer paid, before the auction's cut
	Block uint64 // 0 if a file told of the sale
}
