package genetics_test

import (
	"errors"
	"fmt"
	"math/big"
	"strings"
	"testing"

	"cattery/genetics"
)

const (
	hex1001     = "0x00004a52931ce4085c14bdce014a0318846a0c808c60294a6314a34a1295b9ce"
	decimal1001 = "512955438081049600613224346938352058409509756310147795204209859701881294"
	kai1001     = "aaaa 7885 22f2 agff 1661 7755 e979 2441 6667 7664 a9aa cfff"
	hex1111     = "0x000042d28390864842e7b9c900c6321086438c6098ca298c728867425cf6b1ac"
)

const codes1001 = "09-09-09-09 06-07-07-04 01-01-14-01 09-15-14-14 00-05-05-00 06-06-04-04 " +
	"13-08-06-08 01-03-03-00 05-05-05-06 06-05-05-03 09-08-09-09 11-14-14-14"

var number1001, _ = new(big.Int).SetString(decimal1001, 10)

var spellings = []string{
	hex1001, strings.ToUpper(hex1001), hex1001[2:], hex1001[6:], "0x" + hex1001[6:], decimal1001, decimal1001 + ".0",
	kai1001, strings.ToUpper(kai1001), strings.ReplaceAll(kai1001, " ", ""), " " + strings.ReplaceAll(kai1001, " ", "\u00a0") + "\n",
	codes1001, strings.ReplaceAll(codes1001, "-", " "), strings.NewReplacer("-", "", " ", "").Replace(codes1001),
	fmt.Sprintf("%b", number1001), fmt.Sprintf("0b%b", number1001),
	fmt.Sprintf("%0240b", number1001), fmt.Sprintf("%0256b", number1001),
}

func TestEverySpellingOfAGenome(t *testing.T) {
	for _, text := range spellings {
		g, err := genetics.ParseGenome(text)
		if err != nil || g.String() != hex1001 || g.Decimal() != decimal1001 || g.Kai() != kai1001 {
			t.Errorf("%q: got %s, %s, %s, %v", text, g, g.Decimal(), g.Kai(), err)
		}
	}
	if got := genome(hex1001).Quad(genetics.Fur); got != (genetics.Quad{14, 14, 14, 11}) {
		t.Errorf("fur is %v", got)
	}
}

func TestFortyEightCharactersAreKai(t *testing.T) {
	for _, kai := range []string{"ccac 7787 fa7f afaa 1646 7755 f9ee 4444 6766 7366 cccc eede", strings.Repeat("1234 ", 11) + "5678"} {
		if got := genome(strings.ReplaceAll(kai, " ", "")).Kai(); got != kai {
			t.Errorf("%s was read as %s", kai, got)
		}
	}
}

func TestBadGenomesNameTheirCause(t *testing.T) {
	for text, want := range map[string]string{
		"":                                  "not a genome",
		"0" + kai1001[1:]:                   `kai has no '0' (character 1`,
		kai1001[:58] + "l":                  `kai has no 'l' (character 48`,
		strings.Repeat("ab", 23) + "c":      "this has 47",
		strings.Repeat("1234 ", 11) + "567": "this has 47",
		strings.Repeat("12", 30):            "hex or decimal",
		"0x1" + hex1001[2:]:                 "too large",
		"1001.0":                            "too short",
		"1.001":                             "too short",
		hex1001[:65]:                        "63 hex digits",
		"0x" + strings.Repeat("ab", 20):     "like an address",
		codes1001[3:]:                       "this has 47",
		"32" + codes1001[2:]:                "code 1 of 48 is 32",
		fmt.Sprintf("%0255b", number1001):   "255 bits",
		"0x-" + hex1001[6:]:                 "not a genome",
		"0x":                                "too short",
		"0x3e9":                             "too short",
		"0xffffffff":                        "too short",
		strings.Repeat("1", 600):            "too many",
		decimal1001[:20] + "?" + decimal1001[21:]: "not a genome",
	} {
		if _, err := genetics.ParseGenome(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func TestRoundedGenesAreRefused(t *testing.T) {
	for _, text := range []string{
		"5.12955E+71", "5,12955E+71", "5.129554380810496e71", "5E+71",
		"5.129554380810496006132243469383520584095097E+71",
		decimal1001[:15] + strings.Repeat("0", 57),
		"512,955,438,081,050" + strings.Repeat(",000", 19) + ".00",
		"512955438081049598626590548938566817507619422202941260389911048742764544",
	} {
		if _, err := genetics.ParseGenome(text); !errors.Is(err, genetics.ErrRounded) {
			t.Errorf("%q: got %v", text, err)
		}
	}
}

func TestTiersAndMutations(t *testing.T) {
	tiers := strings.Repeat("0", 16) + "11111111" + "2222" + "33" + "4" + "5"
	for g := range genetics.AllGenes() {
		if want := genetics.Tier(tiers[g.Value()] - '0'); g.Tier() != want {
			t.Errorf("%s is %s, want %s", g, g.Tier(), want)
		}
		if parsed, err := genetics.ParseGene(strings.ToLower(g.String())); err != nil || parsed != g {
			t.Errorf("%s was read as %s, %v", g, parsed, err)
		}
	}
	if a, b, ok := genetics.EyeShape.Gene(25).MutatesFrom(); !ok || a.String() != "ES18" || b.String() != "ES19" {
		t.Errorf("wingtips comes from %s and %s", a, b)
	}
}

func FuzzParseGenome(f *testing.F) {
	for _, text := range spellings {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		g, err := genetics.ParseGenome(text)
		if err != nil {
			return
		}
		if genome(g.String()) != g {
			t.Fatalf("%s does not survive hex", g)
		}
		if g[0], g[1] = 0, 0; genome(g.Kai()) != g {
			t.Fatalf("%s does not survive kai", g)
		}
	})
}
