package display

import "testing"

func TestEstimatesShowOnlyTheDigitsThatAreKnown(t *testing.T) {
	for _, c := range [][2]string{
		{Estimate(30.3, 1.4), "30 ± 2"},
		{Estimate(8.53, 0.21), "8.5 ± 0.3"},
		{Estimate(8.53, 3.2), "9 ± 4"},
		{Estimate(0.2422, 0.011), "0.24 ± 0.02"},
		{Estimate(1234, 310), "1,200 ± 400"},
		{Estimate(0.01234, 0), "0.01234"},
		{Estimate(4, 1e-15), "4"},
		{Estimate(0, 0), "0"},
		{EstimatedSeconds(19.1*86400, 4.2*86400), "19 ± 5 days"},
		{EstimatedSeconds(3660, 0), "1h 1m"},
		{Rough(0.376), "0.38"},
		{RoughSeconds(59.4 * 86400), "59 days"},
		{RoughSeconds(60), "1 minute"},
	} {
		if c[0] != c[1] {
			t.Errorf("got %q, want %q", c[0], c[1])
		}
	}
}
