// Package cattery holds the domain types of a CryptoKitties collection: kitties,
// auctions, cooldowns, who may breed with whom, filters, and a snapshot of
// wallets at one block. It knows nothing of SQL or RPC.
package cattery

import _ "embed" // for the schema

//go:embed schema.sql
var schema string

// Schema returns the SQL that creates an empty collection. Its comments are the
// manual of the file format.
func Schema() string { return schema }
