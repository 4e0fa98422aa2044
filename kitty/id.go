// This file reads a kitty's id in the forms that people type and paste.

package kitty

import (
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"cattery/internal/typed"
)

// An ID is a kitty's number. Ids run from 1, and 0 stands for none.
type ID uint32

// String returns the id as breeders write it, such as "#1001".
func (id ID) String() string { return "#" + strconv.FormatUint(uint64(id), 10) }

const (
	// kittyCoreInURL is the game's contract, by which OpenSea and the pictures' server name a kitty.
	kittyCoreInURL = `0x06012c8cf97bead5deae237070f9587f8e7a266d`
	// maxIDDigits is the length of the largest uint256, to which an id may be padded.
	maxIDDigits = 78
)

var kittyURL = regexp.MustCompile(`(?i)(?:https?://)?(?:\w+\.)?` +
	`(?:cryptokitties\.co/(?:kitty|(?:v\d/)?kitties|` + kittyCoreInURL + `)` +
	`|opensea\.io/(?:[a-z-]+/)?(?:assets|item)/(?:ethereum/)?` + kittyCoreInURL + `)` +
	`/(\d+)(?:[/?#.]\S*)?`)

// ParseID reads an id: as "1001", "#1001" or "1,001", in hex as "0x3e9", padded
// with zeros or not, or as the address of the kitty's page at the game or at OpenSea.
func ParseID(s string) (ID, error) {
	digits := strings.TrimPrefix(strings.TrimSpace(s), "#")
	if n, err := strconv.ParseUint(digits, 10, 32); err == nil && n > 0 && len(digits) <= 10 {
		return ID(n), nil // The usual form comes first, since a file may hold millions.
	}
	var n uint64
	var err error
	// A word of the contract's reply is hex even without "0x".
	if hex, isHex := strings.CutPrefix(strings.ToLower(digits), "0x"); isHex || len(digits) == 64 {
		n, err = strconv.ParseUint(hex, 16, 32)
		digits = hex
	} else {
		digits = kittyURL.ReplaceAllString(digits, "$1")
		n, err = typed.Whole(digits)
	}
	// With a space in it, "100 200" may be two ids.
	if err != nil || n == 0 || n > math.MaxUint32 || len(digits) > maxIDDigits || strings.ContainsFunc(digits, unicode.IsSpace) {
		return 0, fmt.Errorf("%.40q is not a kitty id: ids run from 1 to 4294967295", s)
	}
	return ID(n), nil
}

// ShortenURLs replaces each address of a kitty's page in some text with the kitty's id, as in "#1001".
func ShortenURLs(text string) string { return kittyURL.ReplaceAllString(text, "#$1") }

// IDs returns the ids of some kitties, in their order.
func IDs(kitties []Kitty) []ID {
	ids := make([]ID, len(kitties))
	for i := range kitties {
		ids[i] = kitties[i].ID
	}
	return ids
}
