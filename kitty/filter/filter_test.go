package filter_test

import (
	"errors"
	"slices"
	"strings"
	"testing"
	"time"

	"cattery/genetics"
	"cattery/internal/testkit"
	"cattery/kitty"
	"cattery/kitty/filter"
)

func ether(s string) kitty.Wei { return testkit.Must(kitty.ParseAmount(s, "eth")) }

func born(text string) kitty.Optional[int64] {
	return kitty.Known(testkit.Must(time.Parse(time.DateTime, text)).Unix())
}

func filterKitties() []kitty.Kitty {
	fur := func(q ...uint8) genetics.Genome { return genetics.Genome{}.With(genetics.Fur, genetics.Quad(q)) }
	return []kitty.Kitty{
		{ID: 1, Genes: fur(15, 15, 15, 15), Generation: kitty.Known[uint16](0), Status: kitty.Known(kitty.Status{Block: 50}),
			BirthTime: born("2017-12-31 23:59:59"), Name: "Sir Tom", Tags: []string{"keep"}, Owner: kitty.Address{19: 1}},
		{ID: 2, Genes: fur(13, 15, 0, 0).With(genetics.EyeShape, genetics.Quad{25, 0, 0, 0}), Generation: kitty.Known[uint16](3),
			Parents: kitty.Known(kitty.Parents{Matron: 1, Sire: 9}), Note: "for the ladder, and/or sale",
			BirthTime: born("2018-03-31 23:59:59"),
			Status:    kitty.Known(kitty.Status{Block: 50, NextActionAt: 51, Cooldown: 2})},
		{ID: 3, Genes: fur(9, 0, 24, 15).With(genetics.Mouth, genetics.Quad{23, 0, 0, 0}), Generation: kitty.Known[uint16](8)},
		{ID: 4, Genes: fur(0, 0, 0, 0).With(genetics.Pattern, genetics.Quad{14, 15, 14, 14}), Relation: kitty.Gone,
			Edition: &kitty.Edition{Kind: kitty.SpecialEdition, Name: "Frosty McWhiskers"}},
		{ID: 5000, Genes: fur(1, 1, 1, 1), Auction: &kitty.Auction{Kind: kitty.Sale, StartPrice: ether("1"), Duration: 100}},
	}
}

var filterCases = map[string][]kitty.ID{
	"": {1, 2, 3, 4, 5000}, "ragdoll": {1}, "RagDoll": {1}, "fu15": {1}, "ragdoll sphynx": nil,
	"ragdoll/sphynx": {1, 2}, "ragdoll / sphynx": {1, 2}, "ragdoll,sphynx": {1, 2}, "sphynx,wingtips": {2}, "sphynx, wingtips": {2},
	"ragdoll, sphynx": {1, 2}, "ragdoll , sphynx,": {1, 2}, "cooldown:fast, swift": {1, 2}, "1, 2, 300": {1, 2}, "gen:0, ragdoll": {1}, "ragdoll, gen:3": nil, "2, sphynx": {2},
	"ragdoll/wingtips": {1, 2}, "totesbasic": {4}, "pure:totesbasic": nil,
	"hidden:ragdoll": {1, 2, 3}, "hidden:sphynx": nil, "carries:sphynx": {2}, "pure:ragdoll/selkirk": {1, 5000},
	"h1:ragdoll": {1, 2}, "r3:ragdoll": {1, 3}, "h2:fox": {3}, "d:sphynx": {2}, "p/h1:ragdoll": {1, 2},
	"not:ragdoll hidden:ragdoll": {2, 3}, "not:not:ragdoll": {1}, "tier:m2": {2}, "carries:m2": {2, 3}, "tier:m1/m2": {2, 3},
	"gen:0": {1}, "gen: 0": {1}, "gen:2-5": {2}, "gen:3-": {2, 3}, "gen:-3": {1, 2}, "gen:<3": {1}, "gen:>3": {3}, "gen:>=3": {2, 3}, "gen:<=3": {1, 2}, "gen:0/8": {1, 3},
	"id:1-3365": {1, 2, 3, 4}, "#2": {2}, "id:1,2": {1, 2}, "parent:9": {2}, "matron:9": nil, "sire:#9": {2},
	"cooldown:fast,swift": {1, 2}, "cooldown:snappy": {3}, "cooldown:1-4": {2, 3},
	"fancy:ducat": {3}, "is:fancy": {3}, "is:purrstige": nil, "is:exclusive": {1}, "exclusive:genesis": {1},
	"is:ready": {1}, "is:ready/resting": {1, 2}, "is:virgin": {1}, "is:unknown": {3}, "is:gone": {4}, "is:for-sale": {5000},
	"price:<0.5": nil, "price:<=0.5": {5000}, "price:0.4-0.6": {5000},
	"tag:Keep": {1}, "name:tom": {1}, `note:"ladder, and/or"`: {2}, `note:"the sale"`: nil,
	"owner:0x0000000000000000000000000000000000000001": {1},
	"owner:Tom.eth": {1}, "owner:0x0000…0001": {1}, "is:pure": {1, 2, 3, 4, 5000}, "gen:3+": {2, 3}, "0x1388": {5000},
	"is:ready,is:for-sale": {1, 5000}, "is:ready, is:for-sale": {1, 5000}, "is:ready, is:virgin": {1}, "gen:0/tier:m2": {1, 2},
	"is:ready or is:resting": {1, 2}, "sphynx and wingtips": {2}, "(ragdoll or sphynx) and carries ragdoll, without wingtips": {1},
	"virgin:true": {1}, "virgin:false": {2}, "type:fancy": {3}, "type:exclusive": {1}, "type:normal": {2, 5000},
	"body:sphynx+gen:3": {2}, "eyes:m2": {2}, "fur:m2": nil, "specialedition:genesis": {1}, "name:sir+gen:0": {1}, "name:sir+": nil,
	"totesbasic_f": {4}, "totesbasic_g": nil, "h1:totesbasic_g": {4}, "totesbasic (PA14)": {4}, "purrstige:pu0 gen:0": {1},
	"copies:2-:ragdoll": {1}, "copies:1:ragdoll": {2, 3}, "copies:0:ragdoll": {4, 5000}, "copies:2+:ragdoll/selkirk": {1, 5000},
	"copies:<4:ragdoll carries:ragdoll": {2, 3}, "copies:1/4:ragdoll": {1, 2, 3}, "copies:4:totesbasic": {4}, "copies:1:m2": {2, 3},
	"copies:4:selkirk/gen:3": {2, 5000}, "not:copies:1-:ragdoll": {4, 5000},
	"born:2017": {1}, "born:2018-01..2018-03": {2}, "born:2018-01..2018-03-30": nil, "born:2017-12-31": {1}, "born:2017,2018": {1, 2},
	"born:2017-2018": {1, 2}, "born:<2018": {1}, "born:<=2018": {1, 2}, "born:>2017": {2}, "born:2018+": {2}, "born:..2018-02": {1},
	"near:ducat": nil, "near:meowthulhu": nil, "near:celebration": {1, 2, 3, 4, 5000},
	"type:specialedition": {4}, "specialedition:frostymcwhiskers": {4}, "type:shinyfancy": nil,
	"id:5,000": {5000}, "5,000": {5000}, "id:<5,000": {1, 2, 3, 4}, "id:4-5,000/1": {1, 4, 5000}, "gen:2..5": {2},
	"https://www.cryptokitties.co/kitty/2": {2}, "parent:https://www.cryptokitties.co/kitty/9": {2}, "cooldown:5m": {2},
}

var wallets = []kitty.Wallet{{Address: kitty.Address{19: 1}, Name: "tom.eth"}, {Address: kitty.Address{2}}}

func TestFilterFindsTheRightKitties(t *testing.T) {
	for text, want := range filterCases {
		filter, err := filter.Parse(genetics.Builtin(), text)
		if err != nil {
			t.Errorf("%q: %v", text, err)
			continue
		}
		var got []kitty.ID
		for _, k := range filterKitties() {
			if testkit.Must(filter.At(time.Unix(50, 0)).WithWallets(wallets)).Matches(&k) {
				got = append(got, k.ID)
			}
		}
		if !slices.Equal(got, want) {
			t.Errorf("%q found %v, want %v", text, got, want)
		}
		if filter.AsksForGone() != (text == "is:gone") {
			t.Errorf("%q: AsksForGone is %v", text, filter.AsksForGone())
		}
	}
}

func TestFilterNamesWhatIsWrong(t *testing.T) {
	for text, want := range map[string]string{
		"ragdol": `no cattribute "ragdol"`, "hiden:ragdoll": `no filter "hiden:"`, "gen:x": "not a whole number", "gen:-": "no ends",
		"gen:5-2": "backwards", "gen:<": "no ends", "gen:": "nothing after", "not:": "nothing after", "cooldown:14": "no cooldown", "tier:m9": "no tier",
		"is:happy": "no filter is:happy", "fancy:ducats": `no fancy "ducats"`,
		"gen:1,100": "gen:1100 for thousands, or gen:1/100", "price:0,5": "as in 0.5",
		"parent:1,101": "ambiguous", "hidden:ragdoll, sphynx": "ambiguous", "not:ragdoll, sphynx": "ambiguous", "gen:0, 2": "ambiguous",
		"gen:0,is:ready": "ambiguous", "virgin:maybe": "true or false", "type:odd": "no filter type:odd", "eyes:sphynx": "of fur",
		"gen:0/not:ragdoll": "reverses a whole term", "ph1:ragdoll": `no filter "ph1:"`,
		"copies:ragdoll": "one range and then a gene", "copies:5-:ragdoll": "from 0 to 4", "copies:x:ragdoll": "not a whole number",
		"born:2018-13": "not a date", "born:2019..2018": "backwards", "born:01-02-2018": "ambiguous", "near:ducats": "no fancy",
		`note:"open`: "not closed", strings.Repeat("gen:0 ", 1000): "longer than",
	} {
		if _, err := filter.Parse(genetics.Builtin(), text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.20q: got %v, want an error with %q", text, err, want)
		}
	}
}

func TestFilterSaysWhenItCannotTell(t *testing.T) {
	for text, want := range map[string][]kitty.ID{
		"ragdoll": nil, "is:unknown": nil, "is:fancy": {3}, "recipe:ducat": nil, "gen:0": {4, 5000}, "not:is:pregnant": {3, 5000},
		"is:ready cymric": {3}, "born:2017": {3, 4, 5000}, "parent:1": {1, 3, 4, 5000}, "cooldown:fast gen:0-7": {4, 5000},
	} {
		var got []kitty.ID
		for _, k := range filterKitties() {
			if testkit.Must(filter.Parse(genetics.Builtin(), text)).Unsure(&k) {
				got = append(got, k.ID)
			}
		}
		if !slices.Equal(got, want) {
			t.Errorf("%q is unsure of %v, want %v", text, got, want)
		}
	}
}

func TestANearMissGetsAHint(t *testing.T) {
	for text, want := range map[string]string{
		"gen<4": "gen:<4", "gen0": "gen:0", "gen=0": "gen:0", "gen 0": "gen:0", "price<0.1": "price:<0.1",
		"ready": "is:ready", "fancy": "is:fancy", "swift": "cooldown:swift", "ducat": "fancy:ducat", "ragdol": "ragdoll",
		"generation0": "generation:0", "hidden ragdoll": "hidden:ragdoll", "diamond": "jewel:diamond", "notes": "",
	} {
		_, err := filter.Parse(genetics.Builtin(), text)
		if name, ok := errors.AsType[*genetics.NameError](err); !ok || name.Suggestion != want {
			t.Errorf("%q: got %#v, want the suggestion %s", text, err, want)
		}
	}
}

func TestAnOwnersNameMustBeAWallets(t *testing.T) {
	filter := testkit.Must(filter.Parse(genetics.Builtin(), "owner:other.eth"))
	if _, err := filter.WithWallets(wallets); err == nil || !strings.Contains(err.Error(), "other.eth") {
		t.Errorf("got %v", err)
	}
}

func TestFilterSaysWhyAKittyMatched(t *testing.T) {
	kitties := filterKitties()
	for _, c := range []struct {
		text  string
		kitty int
		want  string
	}{
		{"tier:m2", 2, "wingtips"}, {"carries:m2 is:fancy", 3, "fox, may be Du Cat"}, {"tier:m2/m1", 3, "tongue"},
		{"type:exclusive", 1, "Genesis"}, {"pattern:base", 4, "totesbasic (PA14)"}, {"ragdoll not:tier:m2", 1, ""},
	} {
		filter := testkit.Must(filter.Parse(genetics.Builtin(), c.text))
		if got := strings.Join(filter.Reasons(&kitties[c.kitty-1], genetics.Builtin()), ", "); got != c.want {
			t.Errorf("%q: got %q, want %q", c.text, got, c.want)
		}
	}
}

func TestNearNamesWhatIsLacking(t *testing.T) {
	const cymric, tongue = 9, 23
	near := testkit.Must(filter.Parse(genetics.Builtin(), "near:ducat"))
	for want, quads := range map[string][2]genetics.Quad{
		"Du Cat but for tongue": {{cymric}, {}}, "Du Cat but for cymric (hidden in H2)": {{0, 0, cymric, cymric}, {tongue}},
		"": {{cymric}, {tongue}},
	} {
		k := &kitty.Kitty{Genes: genetics.Genome{}.With(genetics.Fur, quads[0]).With(genetics.Mouth, quads[1])}
		if got := strings.Join(near.Reasons(k, genetics.Builtin()), ", "); got != want || near.Matches(k) != (want != "") {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func FuzzParseFilter(f *testing.F) {
	for text := range filterCases {
		f.Add(text)
	}
	kitties := filterKitties()
	f.Fuzz(func(t *testing.T, text string) {
		parsed, err := filter.Parse(genetics.Builtin(), text)
		if err != nil || text == "" || strings.EqualFold(text, "and") || strings.ContainsFunc(text, func(r rune) bool { return r <= ' ' || r > '~' || strings.ContainsRune(",+([", r) }) {
			return
		}
		opposite, err := filter.Parse(genetics.Builtin(), "not:"+text)
		if err != nil && len(text) < 4000 {
			t.Fatalf("%q parses, but not its opposite: %v", text, err)
		}
		for i := range kitties {
			if err == nil && parsed.Matches(&kitties[i]) == opposite.Matches(&kitties[i]) {
				t.Fatalf("%q and its opposite agree on %v", text, kitties[i].ID)
			}
		}
	})
}
