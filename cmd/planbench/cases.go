// This file reads and generates the cases: a target and a wallet each.

package main

import (
	"encoding/csv"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strings"

	"cattery/genetics"
	"cattery/internal/sample"
	"cattery/kitty"
)

// A benchCase is a target and the wallet to reach it from.
type benchCase struct {
	kind, text string
	target     genetics.Target
	wallet     []kitty.Kitty
}

func newCase(kind, text string, wallet []kitty.Kitty) (benchCase, error) {
	target, err := genetics.Builtin().ParseTarget(text)
	return benchCase{kind, text, target, wallet}, err
}

func readCases(path string, kitties []kitty.Kitty) ([]benchCase, error) {
	if path == "" {
		return nil, nil
	}
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	rows, err := csv.NewReader(f).ReadAll()
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	if len(rows) < 2 {
		return nil, fmt.Errorf("%s has no cases", path)
	}
	kind, target, ids := slices.Index(rows[0], "kind"), slices.Index(rows[0], "target"), slices.Index(rows[0], "wallet")
	if min(kind, target, ids) < 0 {
		return nil, fmt.Errorf("%s needs the columns kind, target and wallet", path)
	}
	byID := map[kitty.ID]*kitty.Kitty{}
	for i := range kitties {
		byID[kitties[i].ID] = &kitties[i]
	}
	cases := make([]benchCase, len(rows)-1)
	for i, row := range rows[1:] {
		wallet, err := walletOf(row[ids], byID)
		if err == nil {
			cases[i], err = newCase(row[kind], row[target], wallet)
		}
		if err != nil {
			return nil, fmt.Errorf("%s, case %d: %w", path, i+1, err)
		}
	}
	return cases, nil
}

func walletOf(ids string, byID map[kitty.ID]*kitty.Kitty) (wallet []kitty.Kitty, err error) {
	for word := range strings.FieldsSeq(ids) {
		id, err := kitty.ParseID(word)
		if err != nil {
			return nil, err
		}
		if byID[id] == nil {
			return nil, fmt.Errorf("kitty %s is not among the kitties", id)
		}
		wallet = append(wallet, *byID[id])
	}
	return wallet, nil
}

const (
	minWallet  = 10
	baseValues = 16 // genes below this are base genes
)

// generateCases draws random and base cases. The wallets of random cases come
// from the kitties, or are generated if there are none.
func generateCases(seed uint64, random, base, size int, kitties []kitty.Kitty) ([]benchCase, error) {
	if random > 0 && len(kitties) > 0 && len(kitties) < size {
		return nil, fmt.Errorf("%d kitties are too few for a wallet of %d", len(kitties), size)
	}
	rng := rand.New(rand.NewPCG(seed, 1<<63))
	var cases []benchCase
	for i := range random {
		var wallet []kitty.Kitty
		if len(kitties) == 0 {
			wallet = sample.Family(rng.Uint64(), size, size/2, 20)
		} else {
			for _, k := range rng.Perm(len(kitties))[:size] {
				wallet = append(wallet, kitties[k])
			}
		}
		c, err := newCase("random", rareGenes(rng, wallet, 3+i%4), wallet)
		if err != nil {
			return nil, errors.New("the kitties are too much alike to draw a target from")
		}
		cases = append(cases, c)
	}
	for i := 0; i < base; {
		wallet := sample.Family(rng.Uint64(), size, size, baseValues)
		m3 := genetics.Trait(rng.IntN(genetics.NumTraits)).Gene(uint8(28 + i%2))
		if counts := carriers(wallet, m3.Trait()); slices.Contains(counts[:baseValues], 0) {
			continue
		}
		c, err := newCase("base", m3.String(), wallet)
		if err != nil {
			return nil, err
		}
		cases, i = append(cases, c), i+1
	}
	return cases, nil
}

// rareGenes names genes of up to n traits, each carried by at least two kitties
// of the wallet and by at most a third.
func rareGenes(rng *rand.Rand, wallet []kitty.Kitty, n int) string {
	var codes []string
	for _, t := range rng.Perm(int(genetics.Mouth) + 1) {
		counts := carriers(wallet, genetics.Trait(t))
		for _, v := range rng.Perm(genetics.NumValues) {
			if len(codes) < n && counts[v] >= 2 && counts[v] <= len(wallet)/3 {
				codes = append(codes, genetics.Trait(t).Gene(uint8(v)).String())
				break
			}
		}
	}
	return strings.Join(codes, " ")
}

func carriers(wallet []kitty.Kitty, t genetics.Trait) (counts [genetics.NumValues]int) {
	for i := range wallet {
		for v := range wallet[i].Genes.Quad(t).Values().All() {
			counts[v]++
		}
	}
	return counts
}
