// These tests cover reading the scanner's replies.

package scanner

import (
	"slices"
	"testing"

	"github.com/ethereum/go-ethereum/crypto"

	"cattery/chain/internal/idset"
	"cattery/kitty"
)

func sealed(request, body []byte) []byte {
	return slices.Concat(body, crypto.Keccak256(request, body)[:checksumSize])
}

func TestASweepsReply(t *testing.T) {
	request, asked := []byte("request"), idset.Between(4, 9).Union(idset.Between(299, 400))
	whole := sealed(request, []byte{0, 0, 0, 106, 1, 11, 1, 2, 2, 2, 77})
	r := openReply(request, whole)
	if got := decodeSweep(r, asked); r.finish() != nil || r.done != 106 ||
		!slices.Equal(slices.Collect(got.Wanted.All), []kitty.ID{5, 300}) || !slices.Equal(slices.Collect(got.AtAuction.All), []kitty.ID{6}) {
		t.Errorf("got %v, %+v", got, r)
	}
	bad := [][]byte{
		sealed([]byte("another request"), whole[:len(whole)-checksumSize]),
		sealed(request, []byte{0, 0, 0, 1, 1, 20}),       // not asked about
		sealed(request, []byte{0, 0, 0, 1, 1, 10, 0}),    // twice
		sealed(request, []byte{0, 0, 0, 1, 1, 10, 2, 1}), // half a number
	}
	for i := range whole {
		flipped := slices.Clone(whole)
		flipped[i] ^= 1
		bad = append(bad, whole[:i], flipped)
	}
	for _, data := range bad {
		r := openReply(request, data)
		if got := decodeSweep(r, asked); r.finish() == nil {
			t.Errorf("%x was read as %v", data, got)
		}
	}
}

// The body gets a right checksum, or the fuzzer would never get past it.
func FuzzReply(f *testing.F) {
	f.Add([]byte{0, 0, 0, 106, 1, 11, 1, 2, 2, 2, 77})
	f.Add([]byte{0, 0, 0, 1, 1, 9, 4, 255, 255, 255, 253})
	f.Add([]byte{0, 0, 0, 1, 1, 1, 1, 9, 1, 2, 1, 60, 1, 7, 1, 0xa1, 1, 13, 0, 0, 1, 1, 0, 0, 0, 2, 0xca, 0x7})
	f.Fuzz(func(t *testing.T, body []byte) {
		asked := idset.Between(4, 9).Union(idset.Between(299, 400))
		r := openReply(nil, sealed(nil, body))
		if found := decodeSweep(r, asked); r.finish() == nil && found.Wanted.Union(found.AtAuction).Without(asked).Count() > 0 {
			t.Errorf("found %v among %v", found, asked)
		}
		r = openReply(nil, sealed(nil, body))
		if k := decodeKitties(r, idset.Between(0, 1), 1)[0]; k.Cooldown() > kitty.MaxCooldown || k.BirthTime.Value < 0 {
			t.Errorf("read %+v", k)
		}
		decodeSurvey(openReply(nil, sealed(nil, body)), kitty.Block{}, []kitty.Address{{1}}, []uint64{1})
	})
}
