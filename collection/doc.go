// Package collection keeps kitties in one SQLite file. Package kittyfile reads and writes the
// CSV and JSON files that they are imported from and exported to.
//
// A [DB] changes by whole transactions: [DB.Apply] for a sync, [DB.Import] for
// files, and [DB.Annotate] for what the user writes. It is read through
// a [View], or in the user's own SQL through [DB.Query]. The file's format is
// described by [cattery.Schema].
//
// Three sources tell of a kitty. The chain outranks a file, and neither
// overwrites what the user wrote.
package collection
