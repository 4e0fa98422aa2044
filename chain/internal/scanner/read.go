// This file is the job that reads all that the contracts know of some kitties.

package scanner

import (
	"context"
	"crypto/subtle"
	"math"
	"time"

	"cattery"
	"cattery/chain/internal/idset"
	"cattery/genetics"
)

// readBatch is about as many kitties as fit in a reply.
const readBatch = 360

// Read reads kitties at a survey's block. No id may be past the supply. It gives each
// call's kitties and their ids to keep, in any order but never concurrently. A deadline
// that is not zero pauses it, as it does [Scanner.Sweep].
func (s *Scanner) Read(
	ctx context.Context, at *Survey, ids idset.Set, deadline time.Time, keep func([]cattery.Kitty, idset.Set) error,
) error {
	return batchedScan[[]cattery.Kitty]{
		scan: at.scan(readJob, nil), batch: readBatch, items: rangeWords, keep: keep, until: deadline,
		decode: func(r *reply, ids idset.Set) []cattery.Kitty { return decodeKitties(r, ids, at.Block.Number) },
	}.run(ctx, s, ids)
}

func decodeKitties(r *reply, ids idset.Set, block uint64) []cattery.Kitty {
	kitties := make([]cattery.Kitty, 0, ids.Count())
	var owner cattery.Address
	for id := range ids.All {
		k := cattery.Kitty{ID: id}
		if listing := r.uint64(2); listing != 0 {
			k.Auction = &cattery.Auction{
				Kind:       [...]cattery.AuctionKind{1: cattery.Sale, 2: cattery.Siring}[listing],
				StartPrice: r.wei(), EndPrice: r.wei(),
				Duration: r.uint64(math.MaxUint64), StartedAt: int64(r.uint64(math.MaxInt64)),
			}
		}
		change := r.address() // the owner, XOR the one before
		subtle.XORBytes(owner[:], owner[:], change[:])
		k.Owner = owner
		k.Status = cattery.Known(cattery.Status{
			Block: block, Cooldown: cattery.Cooldown(r.uint64(uint64(cattery.MaxCooldown))),
			NextActionAt: r.uint64(math.MaxUint64), SiringWith: r.id(),
		})
		k.BirthTime = cattery.Known(int64(r.uint64(math.MaxInt64)))
		k.Parents = cattery.Known(cattery.Parents{Matron: r.id(), Sire: r.id()})
		k.Generation = cattery.Known(uint16(r.uint64(math.MaxUint16)))
		k.Genes = genetics.Genome(r.next(32))
		kitties = append(kitties, k)
	}
	return kitties
}
