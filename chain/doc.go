// Package chain reads CryptoKitties from an Ethereum node. It never signs or
// sends anything.
//
// The contract cannot list a wallet's kitties, so [Client.Sync] sweeps the ids
// with a program that runs inside eth_call. Free nodes limit, lag and fail, and
// a sync gives either the exact collection at one block or an error.
// docs/nodes.md explains why.
package chain
