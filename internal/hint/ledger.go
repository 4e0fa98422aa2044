// This file names the fields of the ledger.

package hint

// The fields that choose a part of the books, and how it is added up.
const (
	By    Field = "by"
	Since Field = "since"
	Year  Field = "year"
)
