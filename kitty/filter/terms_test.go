package filter_test

import (
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"cattery/genetics"
	"cattery/internal/testkit"
	"cattery/kitty/filter"
)

// vocabulary has a census in which no jewel has been discovered, so that every term can be read.
var vocabulary = filter.Vocabulary{
	Catalog: genetics.Builtin().WithTally(&genetics.Tally{Kitties: 1}),
	Tags:    func() []string { return []string{"keep", "kin"} },
	Wallets: wallets,
}

func completions(grammar filter.Grammar, word string) (words []string) {
	for _, c := range vocabulary.Complete(grammar, word) {
		words = append(words, c.Word)
	}
	return words
}

func TestEveryExampleParses(t *testing.T) {
	for _, term := range filter.Terms() {
		for _, example := range term.Examples {
			if _, err := filter.Parse(vocabulary.Catalog, example); err != nil {
				t.Errorf("%s: %v", example, err)
			}
		}
	}
}

func TestTheManualHasEveryTerm(t *testing.T) {
	_, section, _ := strings.Cut(string(testkit.Must(os.ReadFile("../../docs/reference.md"))), "\n## Filters\n")
	section, _, _ = strings.Cut(section, "\n## ")
	var examples string
	for _, firstCell := range regexp.MustCompile("(?m)^\\| `.*?\\|").FindAllString(section, -1) {
		for _, code := range regexp.MustCompile("`'?(.*?)'?`").FindAllStringSubmatch(firstCell, -1) {
			if _, err := filter.Parse(vocabulary.Catalog, code[1]); err != nil {
				t.Errorf("the manual's %s: %v", code[1], err)
			}
			examples += " " + code[1]
		}
	}
	for _, term := range filter.Terms() {
		if !regexp.MustCompile(`[ /]` + term.Name).MatchString(examples) {
			t.Errorf("the table of filters in docs/reference.md has no example of %s", term.Name)
		}
	}
}

func TestEveryCompletionParses(t *testing.T) {
	for grammar, parse := range map[filter.Grammar]func(string) error{
		filter.Filters: func(text string) error { _, err := filter.Parse(vocabulary.Catalog, text); return err },
		filter.Genes:   func(text string) error { _, err := vocabulary.Catalog.ParseNeeds(text); return err },
		filter.Targets: func(text string) error { _, err := vocabulary.Catalog.ParseTarget("sphynx " + text); return err },
	} {
		for words := completions(grammar, ""); len(words) > 0; words = words[1:] {
			switch word := words[0]; {
			case word == "not:not:":
			case strings.HasSuffix(word, ":"):
				values := completions(grammar, word)
				if len(values) == 0 {
					t.Errorf("nothing completes the %s %s", grammar, word)
				}
				words = append(words, values...)
			default:
				if err := parse(word); err != nil {
					t.Errorf("the %s %s: %v", grammar, word, err)
				}
			}
		}
	}
}

func TestCompletion(t *testing.T) {
	for word, want := range map[string]string{
		"rarity:": "rarity:<500 rarity:<0.1%", "jewel:dia": "jewel:diamond", "mewtation:gi": "mewtation:gilded",
		"RAGD": "ragdoll", "hid": "hidden:", "not:is:v": "not:is:virgin", "is:r": "is:ready is:resting", "type:f": "type:fancy",
		"p/h1:sphynx/ragd": "p/h1:sphynx/ragdoll", "gen:0/tier:b": "gen:0/tier:base", "body:sp": "body:sphynx",
		"tag:k": "tag:keep tag:kin", "owner:t": "owner:tom.eth", "cooldown:sw": "cooldown:swift", "fancy:duc": "fancy:ducat",
		"totes": "totesbasic", "nonsense:": "", "copies:2": "copies:2-: copies:2:", "copies:2-:sphynx/ragd": "copies:2-:sphynx/ragdoll",
		"copies:2:ragdoll/tier:b": "copies:2:ragdoll/tier:base", "gen:7": "",
	} {
		if got := completions(filter.Filters, word); !slices.Equal(got, strings.Fields(want)) {
			t.Errorf("%s completes to %q, want %q", word, got, want)
		}
	}
	for word, want := range map[string]string{"carr": "carries:", "hid": "", "hidden:": "", "is:": "", "not:carr": ""} {
		if got := completions(filter.Targets, word); !slices.Equal(got, strings.Fields(want)) {
			t.Errorf("in a target, %s completes to %q, want %q", word, got, want)
		}
	}
}

func TestAFilterSaysWhatItNeeds(t *testing.T) {
	for text, want := range map[string]string{
		"ragdoll is:pure id:5 type:exclusive purrstige:pu0": "", "type:fancy": "awards", "recipe:lit": "awards",
		"rarity:<5": "census", "mewtation:any": "census jewels", "generation:0": "family", "ragdoll/sire:1": "family",
		"virgin:true": "records", "not:is:gone": "records", "is:gone": "gone records", "owner:tom.eth": "records wallets",
	} {
		f := testkit.Must(filter.Parse(vocabulary.Catalog, text))
		var got []string
		for need, has := range map[string]bool{
			"awards": f.AsksForAwards(), "census": f.AsksForCensus(), "jewels": f.AsksForJewels(), "family": f.AsksForFamily(),
			"records": !f.AsksOnlyOfBirth(), "gone": f.AsksForGone(), "wallets": f.AsksForWallets(),
		} {
			if has {
				got = append(got, need)
			}
		}
		if slices.Sort(got); strings.Join(got, " ") != want {
			t.Errorf("%s needs %q, want %q", text, got, want)
		}
	}
}
