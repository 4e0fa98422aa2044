package display

import (
	"math"
	"testing"

	"cattery/internal/testkit"
	"cattery/kitty"
)

func TestWording(t *testing.T) {
	ether := func(s string) string { return Ether(testkit.Must(kitty.ParseAmount(s, "eth"))) }
	for _, tt := range [][2]string{
		{Percent(0), "0%"}, {Percent(1), "100%"}, {Percent(0.140625), "14.06%"}, {Percent(0.0042724609375), "0.427%"},
		{Percent(0.000002), "0.000200%"}, {Percent(math.Ldexp(1, -228)), "2.32e-67%"}, {Percent(0.999999), ">99.99%"},
		{Number(7.11), "7.1"}, {Number(12345.6), "12,346"}, {Number(1e30), "1.00e+30"},
		{ether("0"), "0 ETH"}, {ether("0.008"), "0.008 ETH"}, {ether("100"), "100 ETH"}, {ether("1wei"), "0.000000000000000001 ETH"}, {ether("2000"), "2,000 ETH"},
		{Seconds(48), "48s"}, {Seconds(3600), "1h"}, {Seconds(90000), "1d 1h"}, {Seconds(1e300), ">100y"},
		{Plural(1, "kitty"), "1 kitty"}, {Plural(2000, "kitty"), "2,000 kitties"}, {Plural(0, "birth"), "0 births"},
		{Text("Zoë 🐱\x1b[2J\n\u202e\u009b\xff"), `Zoë 🐱\x1b[2J\n\u202e\u009b` + "\ufffd"},
	} {
		if tt[0] != tt[1] {
			t.Errorf("got %q, want %q", tt[0], tt[1])
		}
	}
}
