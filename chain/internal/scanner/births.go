// This file is the job that reads what never changes about kitties: genes, parents, generation and birth time.

package scanner

import (
	"context"
	"encoding/binary"

	"cattery/chain/internal/idset"
	"cattery/genetics"
	"cattery/kitty"
)

const (
	// birthsBatch is a little more than the 5,900 kitties that 50 million gas pays for.
	birthsBatch = 6144
	// birthsInCode is about as many as fit in a contract's code.
	birthsInCode = 550
	// birthSize is the bytes of one kitty in a reply.
	birthSize = 44
)

// Births reads kitties at a survey's block, without their owners or states. No id may be past the supply. It gives them
// to keep by rising id, some thousands at a time, and reuses the slice.
func (s *Scanner) Births(ctx context.Context, at *Survey, ids idset.Set, keep func([]kitty.Kitty) error) error {
	early := map[kitty.ID][]byte{} // runs of records that came before their turn, by first id
	todo := ids.Ranges()
	var kitties []kitty.Kitty
	return batchedScan[[]byte]{
		scan: at.scan(birthsJob, nil), batch: birthsBatch, longAbove: birthsInCode, items: rangeItems,
		decode: func(r *reply, done idset.Set) []byte { return r.bytes(int(done.Count()) * birthSize) },
		keep: func(records []byte, done idset.Set) error {
			for _, run := range done.Ranges() {
				size := int(run.Last-run.First+1) * birthSize
				early[run.First], records = records[:size], records[size:]
			}
			for len(todo) > 0 && early[todo[0].First] != nil {
				first := todo[0].First
				kitties = decodeBirths(kitties[:0], first, early[first])
				delete(early, first)
				if last := kitties[len(kitties)-1].ID; last == todo[0].Last {
					todo = todo[1:]
				} else {
					todo[0].First = last + 1
				}
				if err := keep(kitties); err != nil {
					return err
				}
			}
			return nil
		},
	}.run(ctx, s, ids)
}

// decodeBirths appends the kitties in some records, whose ids rise by one from first.
func decodeBirths(kitties []kitty.Kitty, first kitty.ID, records []byte) []kitty.Kitty {
	threeBytes := func(b []byte) kitty.ID { return kitty.ID(b[0])<<16 | kitty.ID(b[1])<<8 | kitty.ID(b[2]) }
	for id := first; len(records) > 0; id, records = id+1, records[birthSize:] {
		kitties = append(kitties, kitty.Kitty{
			ID:         id,
			Genes:      genetics.Genome(records),
			BirthTime:  kitty.Known(int64(binary.BigEndian.Uint32(records[32:]))),
			Parents:    kitty.Known(kitty.Parents{Matron: threeBytes(records[36:]), Sire: threeBytes(records[39:])}),
			Generation: kitty.Known(binary.BigEndian.Uint16(records[42:])),
		})
	}
	return kitties
}
