// Package cattery holds only the schema of a collection, which stands at the top of the project as its first page.
// The command is in cmd/cattery.
package cattery

import _ "embed" // for the schema

// Schema is the SQL that creates an empty collection. Its comments are the manual of the file format.
//
//go:embed schema.sql
var Schema string
