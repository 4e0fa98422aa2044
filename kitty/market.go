// This file lets a sync refresh the market on record, without reading or storing all of it again.

package kitty

// A KnownMarket is what a sync needs to know of the market on record.
type KnownMarket struct {
	Game         Game   // at the sync that last read it
	Handover     []byte // of that sync's snapshot
	Sale, Siring []ID   // the strangers' kitties that were at auction then
	ReadLater    []ID   // those whose listing on record is from a later block
}

// MarketChanges bring a [KnownMarket] up to a snapshot's block.
type MarketChanges struct {
	Since    Block   // of the known market
	Replaced []ID    // whatever listing one of these had is void
	Listings []Kitty // those of them that a stranger has at auction now, by rising id
	Size     int     // how many listings the whole market has now
}
