package kitty_test

import (
	"math"
	"strconv"
	"strings"
	"testing"
	"time"

	"cattery/internal/testkit"
	"cattery/kitty"
)

func child(id, matron, sire kitty.ID) *kitty.Kitty {
	return &kitty.Kitty{ID: id, Parents: kitty.Known(kitty.Parents{Matron: matron, Sire: sire})}
}

func TestKinship(t *testing.T) {
	for _, tt := range []struct {
		a, b *kitty.Kitty
		want string
	}{
		{child(1, 0, 0), child(1, 0, 0), "the same kitty"},
		{child(1, 0, 0), child(2, 0, 0), ""},
		{child(1, 0, 0), child(5, 2, 1), "parent and child"},
		{child(5, 1, 2), child(6, 1, 2), "siblings"},
		{child(5, 1, 2), child(6, 3, 1), "siblings"},
		{child(1, 0, 0), child(9, 5, 4), ""},
		{&kitty.Kitty{ID: 1}, &kitty.Kitty{ID: 2}, ""},
		{&kitty.Kitty{ID: 1}, child(5, 1, 2), "parent and child"},
	} {
		if got, reverse := kitty.Kinship(tt.a, tt.b), kitty.Kinship(tt.b, tt.a); got != tt.want || reverse != tt.want {
			t.Errorf("%v and %v: got %q and %q, want %q", tt.a.ID, tt.b.ID, got, reverse, tt.want)
		}
	}
}

func TestCanBreedAgreesWithTheContract(t *testing.T) {
	for _, row := range testkit.DataRows(t, "can-breed.csv") {
		a := child(testkit.ID(row[0]), testkit.ID(row[1]), testkit.ID(row[2]))
		b := child(testkit.ID(row[3]), testkit.ID(row[4]), testkit.ID(row[5]))
		if got := strconv.FormatBool(kitty.CanBreed(a, b)); got != row[6] {
			t.Errorf("%v: got %s", row, got)
		}
	}
}

func TestStateAndWait(t *testing.T) {
	for _, tt := range []struct {
		status kitty.Status
		state  kitty.State
		wait   time.Duration
	}{
		{kitty.Status{Block: 100}, kitty.StateReady, 0},
		{kitty.Status{Block: 100, NextActionAt: 100}, kitty.StateReady, 0},
		{kitty.Status{Block: 100, NextActionAt: 105}, kitty.StateResting, time.Minute},
		{kitty.Status{Block: 100, NextActionAt: 105, SiringWith: 7}, kitty.StatePregnant, time.Minute},
		{kitty.Status{Block: 100, NextActionAt: 3, SiringWith: 7}, kitty.StatePregnant, 12 * time.Second},
	} {
		if k := (kitty.Kitty{Status: kitty.Known(tt.status)}); k.State() != tt.state || k.Wait() != tt.wait {
			t.Errorf("%+v: got %s for %s, want %s for %s", tt.status, k.State(), k.Wait(), tt.state, tt.wait)
		}
	}
}

func TestTheFasterKittyIsTheMatron(t *testing.T) {
	slow := &kitty.Kitty{ID: 1, Status: kitty.Known(kitty.Status{Cooldown: 3})}
	tied := &kitty.Kitty{ID: 2, Generation: kitty.Known[uint16](7)}
	fast := &kitty.Kitty{ID: 3, Status: kitty.Known(kitty.Status{Cooldown: 2, SiringWith: 9})}
	for _, pair := range [][2]*kitty.Kitty{{fast, slow}, {slow, tied}} {
		a, _ := kitty.Roles(pair[0], pair[1])
		b, _ := kitty.Roles(pair[1], pair[0])
		if a != pair[0] || b != pair[0] {
			t.Errorf("matrons %v and %v, want %v", a.ID, b.ID, pair[0].ID)
		}
	}
}

func TestRestsAreShorterThanTheTableAt15SecondsPerBlock(t *testing.T) {
	brisk := kitty.CooldownAtBirth(11)
	if brisk.String() != "brisk 1h" || brisk.Rest(15) != 48*time.Minute || brisk.Rest(12) != time.Hour {
		t.Errorf("%s rests %s and %s", brisk, brisk.Rest(15), brisk.Rest(12))
	}
	if got := kitty.CooldownAtBirth(1000).Next(); got.String() != "catatonic 7d" {
		t.Errorf("the slowest cooldown is %s", got)
	}
}

func TestAuctionPrice(t *testing.T) {
	const largest = "340282366920938463463374607431768211455" // 2¹²⁸ - 1
	for _, tt := range []struct {
		start, end string
		duration   uint64
		elapsed    int64
		want       string
	}{
		{"100", "0", 3, 0, "100"},
		{"100", "0", 3, 1, "67"}, // -33.3 truncates to -33
		{"0", "100", 3, 1, "33"},
		{"100", "7", 3, 99, "7"},
		{"100", "7", 3, -5, "100"},
		{largest, "0", math.MaxUint64, 1, "340282366920938463444927863358058659838"},
	} {
		a := kitty.Auction{
			StartPrice: testkit.Must(kitty.ParseWei(tt.start)), EndPrice: testkit.Must(kitty.ParseWei(tt.end)),
			StartedAt: 1000, Duration: tt.duration,
		}
		if got := a.PriceAt(time.Unix(1000+tt.elapsed, 0)).String(); got != tt.want {
			t.Errorf("%+v: got %s", tt, got)
		}
	}
}

func TestParseAmount(t *testing.T) {
	for text, want := range map[string]string{
		"0.008": "8000000000000000", ".5 ETH": "500000000000000000", "20gwei": "20000000000", "7 wei": "7", "010": "10000000000000000000",
		"0,008": "", "-1": "", "1e3": "", "0.5wei": "", "": "",
	} {
		got, err := kitty.ParseAmount(text, "eth")
		if (err != nil) != (want == "") || err == nil && got.String() != want {
			t.Errorf("%q: got %s, %v; want %q", text, got, err, want)
		}
	}
	if got := testkit.Must(kitty.ParseAmount("010", "wei")); got.String() != "10" {
		t.Errorf("010 wei is %s", got)
	}
}

func TestParseAddressChecksTheChecksum(t *testing.T) {
	const core = "0x06012c8cf97BEaD5deAe237070F9587f8E7A266d"
	for _, text := range []string{core, strings.ToLower(core), strings.ToUpper(core), " " + core[2:]} {
		if got, err := kitty.ParseAddress(text); err != nil || got.String() != core {
			t.Errorf("%q: got %s, %v", text, got, err)
		}
	}
	for text, want := range map[string]string{core[:41] + "e": "checksum", core[:41]: "39 characters", core[:41] + "g": "no hex digit"} {
		if _, err := kitty.ParseAddress(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func TestExclusives(t *testing.T) {
	if kitty.Exclusive(1) != "Genesis" || kitty.Exclusive(2) != "" {
		t.Error("kitty 1 is Genesis, and kitty 2 is no exclusive")
	}
	want := map[kitty.ID]string{}
	for _, id := range []kitty.ID{1804, 1807, 1810, 1811} { // The data lacks these, which the game's API labels.
		want[id] = "Golden Dog Cat"
	}
	for _, row := range testkit.DataRows(t, "exclusives.csv") {
		for _, id := range strings.Fields(row[1]) {
			want[testkit.ID(id)] = row[0]
		}
	}
	for id := range kitty.ID(2_030_000) {
		if got := kitty.Exclusive(id); got != want[id] {
			t.Fatalf("%v is %q, want %q", id, got, want[id])
		}
	}
}

func TestIDsAsPeopleWriteThem(t *testing.T) {
	for text, want := range map[string]kitty.ID{
		"1001": 1001, " #1001 ": 1001, "1,001": 1001, "#2,030,000": 2030000, "10,01": 0, "1001.0": 0, "0": 0, "-1": 0, "4294967296": 0,
	} {
		if got, err := kitty.ParseID(text); got != want || (err == nil) != (want != 0) {
			t.Errorf("%q: got %d, %v; want %d", text, got, err, want)
		}
	}
}
