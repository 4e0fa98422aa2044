// Package kittyfile reads kitties from CSV and JSON files as players really have them, and writes files that it can
// read back. It knows nothing of SQL. docs/reference.md describes the formats.
package kittyfile
