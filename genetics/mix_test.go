package genetics_test

import (
	"strconv"
	"testing"

	"cattery/genetics"
	"cattery/internal/testkit"
)

func genome(s string) genetics.Genome { return testkit.Must(genetics.ParseGenome(s)) }

func TestMixGivesTheMainnetKitten(t *testing.T) {
	got := genetics.Mix(
		genome("0x000063169218f348dc640d171b000208934b5a90189038cb3084624a50f7316c"),
		genome("0x00005a13429085339c6521ef0300011c82438c628cc431a63298e3721f772d29"),
		4718375, genome("0xf9dd4486d68b13839d2f7b345f5223f17abae39a951f2cea5b0ca0dd6dc8db83"))
	if want := "0x00005b174298a44b9c6521176000021c53734c9018c431a73298674a5177316c"; got.String() != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestMixAgreesWithTheDeployedContract(t *testing.T) {
	rows := testkit.DataRows(t, "mixgenes.csv")
	if len(rows) != 600 {
		t.Fatalf("%d births, want 600", len(rows))
	}
	for i, row := range rows {
		block := testkit.Must(strconv.ParseUint(row[2], 10, 64))
		if got := genetics.Mix(genome(row[0]), genome(row[1]), block, genome(row[3])); got.String() != row[4] {
			t.Errorf("birth %d: got %s, want %s", i+1, got, row[4])
		}
	}
}

func TestSeedBlockMovesOnEvery256Blocks(t *testing.T) {
	for _, tt := range []struct{ birth, seed, last uint64 }{
		{1001, 1000, 1256}, {1256, 1000, 1256}, {1257, 1256, 1512}, {1512, 1256, 1512}, {1513, 1512, 1768},
	} {
		if seed, last := genetics.SeedBlock(1000, tt.birth); seed != tt.seed || last != tt.last {
			t.Errorf("birth in %d: got %d until %d, want %d until %d", tt.birth, seed, last, tt.seed, tt.last)
		}
	}
}
