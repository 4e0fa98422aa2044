// This file reads and writes Ethereum addresses.

package kitty

import (
	"encoding/hex"
	"fmt"
	"strings"

	"golang.org/x/crypto/sha3"
)

// An Address is an Ethereum address.
type Address [20]byte

// ParseAddress reads "0x" and 40 hex digits. Mixed case is an EIP-55 checksum,
// and must be right.
func ParseAddress(s string) (Address, error) {
	var a Address
	s = strings.TrimSpace(s)
	digits := strings.TrimPrefix(strings.TrimPrefix(s, "0x"), "0X")
	if len(digits) != 2*len(a) {
		// Not quoted: what has the wrong length may be a private key.
		return a, fmt.Errorf("not an address: it has %d characters where 40 hex digits should follow 0x", len(digits))
	}
	if _, err := hex.Decode(a[:], []byte(digits)); err != nil {
		return Address{}, fmt.Errorf("%q is not an address: it has a character that is no hex digit", s)
	}
	if digits != strings.ToLower(digits) && digits != strings.ToUpper(digits) && digits != a.String()[2:] {
		return Address{}, fmt.Errorf("address %s fails its checksum, so a character is probably mistyped", s)
	}
	return a, nil
}

// IsZero reports whether a is the zero address, which is nobody's wallet.
func (a Address) IsZero() bool { return a == Address{} }

// String returns the address with its EIP-55 checksum.
func (a Address) String() string {
	digits := []byte(hex.EncodeToString(a[:]))
	keccak := sha3.NewLegacyKeccak256()
	keccak.Write(digits)
	sum := keccak.Sum(nil)
	for i, d := range digits {
		if d >= 'a' && sum[i/2]<<(4*(i%2)) >= 0x80 {
			digits[i] = d - 'a' + 'A'
		}
	}
	return "0x" + string(digits)
}

// MarshalText returns the address with its checksum.
func (a Address) MarshalText() ([]byte, error) { return []byte(a.String()), nil }

// UnmarshalText reads what [ParseAddress] reads.
func (a *Address) UnmarshalText(text []byte) (err error) {
	*a, err = ParseAddress(string(text))
	return err
}
