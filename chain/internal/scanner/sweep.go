// This file is the job that finds which ids belong to some addresses.

package scanner

import (
	"context"
	"math"
	"time"

	"cattery/chain/internal/idset"
	"cattery/kitty"
)

// sweepBatch is a little more than the 13,200 ids that 50 million gas pays for.
// It also keeps a call short on a node with a higher cap.
const sweepBatch = 16_384

// Swept is what a sweep has found among some ids.
type Swept struct {
	Wanted    idset.Set // the kitties that the owners hold or have at auction
	AtAuction idset.Set // the others that an auction contract holds
}

// Sweep looks through ids for the kitties of some owners. It tells keep, never concurrently, what each call found and
// which ids it looked at. After the deadline it starts no more calls, and returns [ErrPaused] if ids are left.
func (s *Scanner) Sweep(
	ctx context.Context, at *Survey, owners []kitty.Address, ids idset.Set, deadline time.Time,
	keep func(found Swept, done idset.Set) error,
) error {
	return batchedScan[Swept]{
		scan: at.scan(sweepJob, owners), batch: sweepBatch, items: rangeItems,
		decode: decodeSweep, keep: keep, until: deadline,
	}.run(ctx, s, ids)
}

// decodeSweep reads ids. Each is given as twice its distance from the one before, plus one if it is wanted.
func decodeSweep(r *reply, swept idset.Set) Swept {
	var ids [2][]kitty.ID
	for previous := kitty.ID(0); len(r.rest) > 0; {
		number := r.uint64(2*math.MaxUint32 + 1)
		id := previous + kitty.ID(number/2)
		if id <= previous || !swept.Has(id) {
			r.fail("it names an id that was not asked about")
			return Swept{}
		}
		ids[number%2], previous = append(ids[number%2], id), id
	}
	return Swept{Wanted: idset.Of(ids[1]), AtAuction: idset.Of(ids[0])}
}
