// This file writes the scanner's requests and reads its replies. scanner.yul describes the format.

package scanner

import (
	"bytes"
	"encoding/binary"
	"errors"
	"math"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/crypto"

	"cattery/chain/internal/idset"
	"cattery/kitty"
)

// A job is one of the things that the scanner can do.
type job uint64

const (
	surveyJob job = iota + 1
	sweepJob
	readJob
	mixJob
	birthsJob

	// revertFlag, added to a job, makes the scanner revert with its reply.
	revertFlag job = 256
)

// The gas that a byte of reply costs, since a node takes it for contract code.
const (
	bytePrice          = 200
	amsterdamBytePrice = 1531 // 1,530, and a little for hashing it
)

// A scan is a request to the scanner without its items, which differ from call to call.
type scan struct {
	job      job
	block    kitty.Block
	contract kitty.Address
	auctions [2]kitty.Address
	wallets  []kitty.Address
}

type word = common.Hash

func numberWord(n uint64) (w word) {
	binary.BigEndian.PutUint64(w[24:], n)
	return w
}

func addressWord(a kitty.Address) word { return common.BytesToHash(a[:]) }

// rangeItems returns the items of a job that takes ids.
func rangeItems(ids idset.Set) (items []byte) {
	for _, r := range ids.Ranges() {
		items = binary.BigEndian.AppendUint64(items, uint64(r.First)<<32|uint64(r.Last))
	}
	return items
}

func joinWords(words []word) (joined []byte) {
	for _, w := range words {
		joined = append(joined, w[:]...)
	}
	return joined
}

func (s scan) request(via channel, price uint64, items []byte) []byte {
	if via == asRevertData {
		s.job += revertFlag
	}
	words := []word{
		numberWord(uint64(s.job)), numberWord(price), addressWord(s.contract),
		addressWord(s.auctions[0]), addressWord(s.auctions[1]), numberWord(uint64(len(s.wallets))),
	}
	for _, wallet := range s.wallets {
		words = append(words, addressWord(wallet))
	}
	return append(joinWords(words), items...)
}

const checksumSize = 8

// A reply gives the scanner's numbers one by one. After the first mistake it gives
// zeros, and finish returns the mistake.
type reply struct {
	done uint64 // items
	rest []byte
	err  error
}

// openReply checks that data is whole, and answers this request and no other.
func openReply(request, data []byte) *reply {
	end := len(data) - checksumSize
	if end < 4 || !bytes.Equal(data[end:], crypto.Keccak256(request, data[:end])[:checksumSize]) {
		return &reply{err: errors.New("it fails its checksum")}
	}
	return &reply{done: uint64(binary.BigEndian.Uint32(data)), rest: data[4:end]}
}

func (r *reply) fail(why string) {
	if r.err == nil {
		r.err, r.rest = errors.New(why), nil
	}
}

// next returns a number that fits in size bytes.
func (r *reply) next(size int) (w word) {
	if len(r.rest) == 0 || int(r.rest[0]) > size || int(r.rest[0]) >= len(r.rest) {
		r.fail("a number is missing or too long")
		return w
	}
	end := 1 + int(r.rest[0])
	w, r.rest = common.BytesToHash(r.rest[1:end]), r.rest[end:]
	return w
}

func (r *reply) uint64(limit uint64) uint64 {
	n := binary.BigEndian.Uint64(r.next(8).Bytes()[24:])
	if n > limit {
		r.fail("a number is out of range")
		return 0
	}
	return n
}

func (r *reply) id() kitty.ID           { return kitty.ID(r.uint64(math.MaxUint32)) }
func (r *reply) wei() kitty.Wei         { return kitty.WeiFromBig(r.next(32).Big()) }
func (r *reply) address() kitty.Address { return kitty.Address(r.next(20).Bytes()[12:]) }

// bytes returns the next n bytes as they are.
func (r *reply) bytes(n int) (b []byte) {
	if len(r.rest) < n {
		r.fail("it is too short")
		return nil
	}
	b, r.rest = r.rest[:n], r.rest[n:]
	return b
}

func (r *reply) finish() error {
	if len(r.rest) > 0 {
		r.fail("it is too long")
	}
	return r.err
}
