// This file tells one Ethereum chain from another.

package kitty

import (
	"encoding/hex"
	"fmt"
	"strconv"
	"strings"
)

// A Chain identifies the chain that some facts were read from. The zero Chain is unknown.
type Chain struct {
	ID uint64 // as eth_chainId gives it
	// Genesis is the hash of block 0, which tells development chains of one id apart. It is
	// zero for mainnet, whose nodes need not keep old blocks, and where a node does not give it.
	Genesis [32]byte
}

// IsMainnet reports whether c is Ethereum's own chain.
func (c Chain) IsMainnet() bool { return c.ID == 1 }

// Matches reports whether two chains agree in all that is known of both.
func (c Chain) Matches(d Chain) bool {
	var unknown [32]byte
	return c.ID == 0 || d.ID == 0 ||
		c.ID == d.ID && (c.Genesis == d.Genesis || c.Genesis == unknown || d.Genesis == unknown)
}

// String names the chain for a message.
func (c Chain) String() string {
	switch {
	case c.IsMainnet():
		return "Ethereum mainnet"
	case c.Genesis == [32]byte{}:
		return fmt.Sprintf("development chain %d", c.ID)
	}
	return fmt.Sprintf("development chain %d (genesis 0x%x…)", c.ID, c.Genesis[:4])
}

// MarshalText returns the id, and after a colon the genesis hash in hex if it is known.
func (c Chain) MarshalText() ([]byte, error) {
	if c.Genesis == [32]byte{} {
		return strconv.AppendUint(nil, c.ID, 10), nil
	}
	return fmt.Appendf(nil, "%d:%x", c.ID, c.Genesis), nil
}

// UnmarshalText reads what [Chain.MarshalText] writes.
func (c *Chain) UnmarshalText(text []byte) error {
	digits, hash, hasHash := strings.Cut(string(text), ":")
	id, idErr := strconv.ParseUint(digits, 10, 64)
	genesis, hashErr := hex.DecodeString(hash)
	if idErr != nil || hashErr != nil || hasHash && len(genesis) != len(c.Genesis) {
		return fmt.Errorf("%.80q does not identify a chain", text)
	}
	*c = Chain{ID: id}
	copy(c.Genesis[:], genesis)
	return nil
}
