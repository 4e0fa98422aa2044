package display

import (
	"testing"

	"cattery/kitty"
)

func TestAPriceIsNeverRoundedDown(t *testing.T) {
	for wei, want := range map[string][2]string{
		"0":                      {"0 ETH", "0 ETH"},
		"7":                      {"0.000000000000000007 ETH", "0.000000000000000007 ETH"},
		"8000000000000000":       {"0.008 ETH", "0.008 ETH"},
		"8000000000000001":       {"0.008001 ETH", "0.008000000000000001 ETH"},
		"99991000000000000":      {"0.1 ETH", "0.099991 ETH"},
		"1200000000000000000000": {"1200 ETH", "1200 ETH"},
	} {
		w, _ := kitty.ParseWei(wei)
		if got := [2]string{Price(w), ExactEther(w)}; got != want {
			t.Errorf("%s wei: got %q, want %q", wei, got, want)
		}
	}
}
