// Package ledger reads the books, in [Read], and what has happened to the user's kitties, in [History].
package ledger
