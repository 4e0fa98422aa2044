package chain

import (
	"cmp"
	"context"
	"crypto/subtle"
	"errors"
	"fmt"
	"math"
	"slices"

	"cattery"
	"cattery/genetics"
)

// ErrNoKitty is the error for an id that no kitty has yet.
var ErrNoKitty = errors.New("no kitty")

// readBatch is about as many kitties as fit in a reply.
const readBatch = 360

// Kitties returns any kitties, in the order asked, as they are at one recent
// block. Their Relation is Other. An id past the supply gives [ErrNoKitty].
func (c *Client) Kitties(ctx context.Context, ids []cattery.ID) ([]cattery.Kitty, error) {
	if len(ids) == 0 {
		return nil, nil
	}
	var read []cattery.Kitty
	err := c.atLatest(ctx, func(s *survey) error {
		for _, id := range ids {
			if id == 0 || id > s.Supply {
				return fmt.Errorf("%w %s: the highest id is %d", ErrNoKitty, id, s.Supply)
			}
		}
		read = nil
		return drain(ctx, c, reading(s, func(found []cattery.Kitty, _ spans) error {
			read = append(read, found...)
			return nil
		}), spansOf(ids))
	})
	if err != nil {
		return nil, err
	}
	sortByID(read)
	kitties := make([]cattery.Kitty, len(ids))
	for i, id := range ids {
		kitties[i] = read[indexOf(read, id)]
	}
	return kitties, nil
}

func sortByID(kitties []cattery.Kitty) {
	slices.SortFunc(kitties, func(a, b cattery.Kitty) int { return cmp.Compare(a.ID, b.ID) })
}

// indexOf finds a kitty that is known to be among sorted ones.
func indexOf(kitties []cattery.Kitty, id cattery.ID) int {
	i, _ := slices.BinarySearchFunc(kitties, id, func(k cattery.Kitty, id cattery.ID) int { return cmp.Compare(k.ID, id) })
	return i
}

// reading is the chore of reading kitties, none of them past the supply.
func reading(s *survey, keep func([]cattery.Kitty, spans) error) chore[[]cattery.Kitty] {
	return chore[[]cattery.Kitty]{
		scan: s.scan(readJob), batch: readBatch, items: spanWords, keep: keep,
		decode: func(r *reply, ids spans) []cattery.Kitty { return decodeKitties(r, ids, s.Block.Number) },
	}
}

func decodeKitties(r *reply, ids spans, block uint64) []cattery.Kitty {
	kitties := make([]cattery.Kitty, 0, ids.count())
	var owner cattery.Address
	for id := range ids.ids {
		k := cattery.Kitty{ID: id}
		if listing := r.uint64(2); listing != 0 {
			k.Auction = &cattery.Auction{
				Kind:       [...]cattery.AuctionKind{1: cattery.Sale, 2: cattery.Siring}[listing],
				StartPrice: r.wei(), EndPrice: r.wei(), Duration: r.uint64(math.MaxUint64), StartedAt: int64(r.uint64(math.MaxInt64)),
			}
		}
		change := r.address()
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
