// This file is the job that finds which ids belong to some addresses.

package scanner

import (
	"context"
	"time"

	"cattery/chain/internal/idset"
	"cattery/kitty"
)

// sweepBatch is a little more than the 13,200 ids that 50 million gas pays for.
// It also keeps a call short on a node with a higher cap.
const sweepBatch = 16_384

// Sweep looks through ids for the kitties that some owners hold or have at auction. It
// tells keep, never concurrently, what each call found and which ids it looked at. After
// the deadline it starts no more calls, and returns [ErrPaused] if ids are left.
func (s *Scanner) Sweep(
	ctx context.Context, at *Survey, owners []kitty.Address, ids idset.Set, deadline time.Time,
	keep func(found, done idset.Set) error,
) error {
	return batchedScan[idset.Set]{
		scan: at.scan(sweepJob, owners), batch: sweepBatch, items: rangeWords,
		decode: decodeSweep, keep: keep, until: deadline,
	}.run(ctx, s, ids)
}

// decodeSweep reads ids, each given as its distance from the one before.
func decodeSweep(r *reply, swept idset.Set) idset.Set {
	var ids []kitty.ID
	for previous := kitty.ID(0); len(r.rest) > 0; {
		id := previous + r.id()
		if id <= previous || !swept.Has(id) {
			r.fail("it names an id that was not asked about")
			return idset.Set{}
		}
		ids, previous = append(ids, id), id
	}
	return idset.Of(ids)
}
