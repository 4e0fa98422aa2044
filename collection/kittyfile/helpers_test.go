package kittyfile

import (
	"fmt"
	"reflect"
	"strings"
	"testing"

	"cattery/genetics"
	"cattery/internal/hint"
	"cattery/internal/testkit"
	"cattery/kitty"
)

// Kitty 1001 as published.
const (
	hex1001     = "0x00004a52931ce4085c14bdce014a0318846a0c808c60294a6314a34a1295b9ce"
	decimal1001 = "512955438081049600613224346938352058409509756310147795204209859701881294"
	kai1001     = "aaaa 7885 22f2 agff 1661 7755 e979 2441 6667 7664 a9aa cfff"
	hex1111     = "0x000042d28390864842e7b9c900c6321086438c6098ca298c728867425cf6b1ac"
)

var (
	genes1001 = testkit.Must(genetics.ParseGenome(hex1001))
	alice     = kitty.Address{0xa1}
)

func check(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

func equal[T any](tb testing.TB, what string, got, want T) {
	tb.Helper()
	if !reflect.DeepEqual(got, want) {
		tb.Fatalf("%s:\n got %.2000s\nwant %.2000s", what, fmt.Sprintf("%+v", got), fmt.Sprintf("%+v", want))
	}
}

// fails checks that an error, or its hint, says each of the things.
func fails(tb testing.TB, err error, things ...string) {
	tb.Helper()
	if err == nil {
		tb.Fatalf("no error, want one with %q", things)
	}
	contains(tb, err.Error()+"\n"+hint.Of(err), things...)
}

func contains(tb testing.TB, text string, things ...string) {
	tb.Helper()
	for _, thing := range things {
		if !strings.Contains(text, thing) {
			tb.Fatalf("%q lacks %q", text, thing)
		}
	}
}

// forSale is a kitty with every fact known, and the largest auction that there can be.
func forSale(id kitty.ID) kitty.Kitty {
	return kitty.Kitty{
		ID: id, Genes: genes1001, Owner: alice,
		Generation: kitty.Known[uint16](0),
		Parents:    kitty.Known(kitty.Parents{}),
		BirthTime:  kitty.Known(1_511_417_999 + int64(id)),
		Status:     kitty.Known(kitty.Status{}),
		Auction: &kitty.Auction{
			Kind:       kitty.Sale,
			StartPrice: testkit.Must(kitty.ParseWei("340282366920938463463374607431768211455")),
			EndPrice:   testkit.Must(kitty.ParseWei("1")),
			StartedAt:  1_600_000_000,
			Duration:   1<<64 - 1,
		},
	}
}
