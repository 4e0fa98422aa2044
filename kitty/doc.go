// Package kitty holds the things of the game: a [Kitty] with its state and its [Auction], amounts of [Wei], cooldowns,
// the rules of [Kinship], and a [Snapshot] of some wallets at one block. It knows nothing of SQL or RPC.
package kitty
