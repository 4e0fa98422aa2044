// This file is the job that reads all that the contracts know of some kitties.

package scanner

import (
	"context"
	"crypto/subtle"
	"math"
	"time"

	"cattery/chain/internal/idset"
	"cattery/genetics"
	"cattery/kitty"
)

const (
	// readBatch is a little more than the listings that 50 million gas pays for. Their ids may lie far apart, and even
	// then the request stays well inside the limit on creation code.
	readBatch = 2800
	// kittiesInCode is about as many as fit in a contract's code.
	kittiesInCode = 360
)

// Read reads kitties at a survey's block. No id may be past the supply. It gives each
// call's kitties and their ids to keep, in any order but never concurrently. A deadline
// that is not zero pauses it, as it does [Scanner.Sweep].
func (s *Scanner) Read(
	ctx context.Context, at *Survey, ids idset.Set, deadline time.Time, keep func([]kitty.Kitty, idset.Set) error,
) error {
	return batchedScan[[]kitty.Kitty]{
		scan: at.scan(readJob, nil), batch: readBatch, longAbove: kittiesInCode, items: rangeItems,
		keep: keep, until: deadline,
		decode: func(r *reply, ids idset.Set) []kitty.Kitty { return decodeKitties(r, ids, at.Block.Number) },
	}.run(ctx, s, ids)
}

func decodeKitties(r *reply, ids idset.Set, block uint64) []kitty.Kitty {
	kitties := make([]kitty.Kitty, 0, ids.Count())
	var owner kitty.Address
	for id := range ids.All {
		k := kitty.Kitty{ID: id}
		if listing := r.uint64(2); listing != 0 {
			k.Auction = &kitty.Auction{
				Kind:       [...]kitty.AuctionKind{1: kitty.Sale, 2: kitty.Siring}[listing],
				StartPrice: r.wei(), EndPrice: r.wei(),
				Duration: r.uint64(math.MaxUint64), StartedAt: int64(r.uint64(math.MaxInt64)),
			}
		}
		change := r.address() // the owner, XOR the one before
		subtle.XORBytes(owner[:], owner[:], change[:])
		k.Owner = owner
		k.Status = kitty.Known(kitty.Status{
			Block: block, Cooldown: kitty.Cooldown(r.uint64(uint64(kitty.MaxCooldown))),
			NextActionAt: r.uint64(math.MaxUint64), SiringWith: r.id(),
		})
		k.BirthTime = kitty.Known(int64(r.uint64(math.MaxInt64)))
		k.Parents = kitty.Known(kitty.Parents{Matron: r.id(), Sire: r.id()})
		k.Generation = kitty.Known(uint16(r.uint64(math.MaxUint16)))
		k.Genes = genetics.Genome(r.next(32))
		kitties = append(kitties, k)
	}
	return kitties
}
