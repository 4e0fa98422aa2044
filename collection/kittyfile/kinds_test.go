// This file reads a small file of each kind that players have. The files are in testdata.

package kittyfile

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"cattery/genetics"
	"cattery/internal/testkit"
	"cattery/kitty"
)

// rowsOf returns a text's rows and report.
func rowsOf(t *testing.T, text string) (rows []Row, report Report, err error) {
	report, err = Each(t.Context(), "f", strings.NewReader(text), func(row *Row) error {
		rows = append(rows, *row)
		return nil
	})
	return rows, report, err
}

func sampleFile(name string) string {
	return string(testkit.Must(os.ReadFile(filepath.Join("testdata", name))))
}

func mustRead(t *testing.T, text string) ([]Row, Report) {
	t.Helper()
	rows, report, err := rowsOf(t, text)
	check(t, err)
	return rows, report
}

func TestAnAPIReply(t *testing.T) {
	rows, report := mustRead(t, sampleFile("api-kitty.json"))
	equal(t, "warnings", testkit.Strings(report.Notes), nil)
	equal(t, "ignored", report.Ignored, []string{"color", "is_fancy"})
	equal(t, "kitty", rows, []Row{{Line: 1, HasGenes: true, Kitty: kitty.Kitty{
		ID: 7001, Name: "Biscuit", Genes: genes1001, Owner: alice, Relation: kitty.Own,
		Generation: kitty.Known[uint16](2), Parents: kitty.Known(kitty.Parents{Matron: 5001, Sire: 5002}),
		BirthTime: kitty.Known(time.Date(2017, 11, 25, 14, 3, 9, 0, time.UTC).Unix()),
		Reported: &kitty.Reported{
			State: kitty.StatePregnant, Cooldown: kitty.Known[kitty.Cooldown](4), NextActionAt: kitty.Known[uint64](4700100),
		},
	}}})
}

func TestAnAPIList(t *testing.T) {
	rows, report := mustRead(t, sampleFile("api-list.json"))
	equal(t, "warnings", testkit.Strings(report.Notes), nil)
	equal(t, "rows", len(rows), 2)
	equal(t, "has genes", rows[0].HasGenes || rows[1].HasGenes, false)
	equal(t, "generation 0", rows[0].Parents, kitty.Known(kitty.Parents{}))
	equal(t, "virgin", rows[0].Virgin(), kitty.Known(true))
	equal(t, "the seller", rows[1].Owner, alice)
	equal(t, "auction", *rows[1].Auction, kitty.Auction{
		Kind: kitty.Siring, StartPrice: testkit.Ether("0.02"), EndPrice: testkit.Ether("0.01"),
		StartedAt: 1_600_000_000, Duration: 2 * 86400,
	})
}

func TestParentsWithTheirGenerations(t *testing.T) {
	for _, text := range []string{`{"id": 7, "matron": "5@0", "sire": "6@12", "children": ["9@2"]}`, "id,matron,sire\n7,5@0,6@12"} {
		rows, _ := mustRead(t, text)
		equal(t, "rows", len(rows), 1)
		equal(t, text, rows[0].Parents, kitty.Known(kitty.Parents{Matron: 5, Sire: 6}))
	}
}

func TestAnAuctionGivesItsKitty(t *testing.T) {
	auction := `{"id": 900, "type": "sire", "status": "open", "start_price": "20", "end_price": "10", "duration": "60000",
		"start_time": "1600000000000", "end_time": "1600000060000", "created_at": "2020-09-13T12:26:40Z",
		"seller": {"address": "` + alice.String() + `"},
		"kitty": {"id": 7, "name": "Tom", "status": {"cooldown_index": 3}, "owner": {"address": "` + kitty.Address{9}.String() + `"}}}`
	for _, text := range []string{auction, "[" + auction + "]", `{"total": 1, "auctions": [` + auction + "]}"} {
		rows, report := mustRead(t, text)
		equal(t, "warnings", testkit.Strings(report.Notes), nil)
		equal(t, "kitty", rows, []Row{{Line: 1, Kitty: kitty.Kitty{
			ID: 7, Name: "Tom", Owner: alice, Relation: kitty.Own, Reported: &kitty.Reported{Cooldown: kitty.Known[kitty.Cooldown](3)},
			Auction: &kitty.Auction{
				Kind: kitty.Siring, StartPrice: testkit.Ether("20wei"), EndPrice: testkit.Ether("10wei"),
				StartedAt: 1_600_000_000, Duration: 60,
			},
		}}})
	}
	rows, report := mustRead(t, strings.Replace(auction, "open", "closed", 1))
	equal(t, "once it is over", fmt.Sprint(rows[0].Relation, rows[0].AtAuction()), "other false")
	contains(t, strings.Join(testkit.Strings(report.Notes), ""), "the auction is not open")
}

func TestAFilesWordForAnEdition(t *testing.T) {
	for keys, want := range map[string]*kitty.Edition{
		`"kitty_type": "special", "is_special_edition": true, "fancy_type": "Algie"`:      {Kind: kitty.SpecialEdition, Name: "Algie"},
		`"kitty_type": null, "is_special_edition": true`:                                  {Kind: kitty.SpecialEdition},
		`"kitty_type": "shinyfancy", "is_special_edition": false, "fancy_type": "=Steel"`: {Kind: kitty.ShinyFancy, Name: "=Steel"},
		`"kitty_type": "fancy", "is_special_edition": false, "fancy_type": "Steel"`:       nil,
	} {
		kitties := testkit.Must(read(`{"id": 7, "genes": "` + hex1001 + `", ` + keys + "}")).Kitties
		equal(t, keys, kitties[0].Edition, want)
		for format, write := range writers {
			var out strings.Builder
			check(t, write(&out, kitties, genetics.Builtin()))
			equal(t, keys+" as "+format, testkit.Must(read(out.String())).Kitties[0].Edition, want)
		}
	}
}

func TestListsOfIDs(t *testing.T) {
	for _, text := range []string{
		"1001\n1111\n3043\n", "1001,1111,3043", "1001, 1111, 3043\r\n", "1001;1111;3043", "1001 1111\t3043", "#1001, # 1111, #3043",
		"1001,1111,\n3043", "1001,\n1111,\n3043,\n", "# mine\n1001\n\n1111\n// and\n3043",
		"\ufeff1001\n\"1,111\"\n3043.0",
		"1,001\n#1,111\n3 043", "1,001, 1,111, 3,043", "0x3e9\n1111\n3043", "id\n1001\n1111\n3043", "Kitties\nID;Name\n1001;a\n1111;\n3043;c",
		"[1001, \"1111\", 3043]", `{"kitties": [1001, 1111, {"id": 3043}]}`, `{"data": {"kitties": [{"id": "1001"}, 1111, 3043]}}`,
		`{"data": {"none": [], "_meta": {"block": 5}, "nfts" : [{"id": "0x3e9"}, {"id": "0xab-1", "kittyId": "1111"},
			{"id": "9", "name": "a birth", "kitty": {"id": "3043"}}]}, "errors": []}`,
		`{"data": {"children": [{"id": 5}], "id": 1001}} {"data": {"kitty": {"id": 1111}}} ["3043@1"]`,
	} {
		rows, report := mustRead(t, text)
		var ids []kitty.ID
		for _, row := range rows {
			ids = append(ids, row.ID)
			equal(t, text+": has genes", row.HasGenes, false)
		}
		equal(t, text, ids, []kitty.ID{1001, 1111, 3043})
		equal(t, text+": warnings", testkit.Strings(report.Notes), nil)
	}
	rows, _ := mustRead(t, "id,genes\n1001,"+hex1001+"\n1111,\n")
	equal(t, "some rows have genes", []bool{rows[0].HasGenes, rows[1].HasGenes}, []bool{true, false})
}

func TestFilesThatCouldBeMisreadAreRefused(t *testing.T) {
	const transfers, tokens = "f holds token transfers", "f holds a token list"
	for text, says := range map[string]string{
		sampleFile("transfers.csv"): transfers,
		sampleFile("holdings.csv"):  tokens,
		"Transaction Hash,Method,From,To,Token ID\n0x01,Transfer,0xa,0xb,7":                         transfers,
		`{"status": "1", "result": [{"hash": "0x01", "from": "0xa", "to": "0xb", "tokenID": "7"}]}`: transfers,
		`{"page": 1, "result": [{"token_address": "0xc3", "token_id": "7"}]}`:                       tokens,
		`{"ownedNfts": [{"id": {"tokenId": "0x07"}}]}`:                                              tokens,
		`{"id": 991, "token_id": "7", "asset_contract": {"address": "0xc3"}}`:                       tokens,
		`{"data": {"transfers": [{"id": "7"}]}}`:                                                    transfers,
		`{"data": {"moves": [{"id": "7", "from": "0xa", "to": "0xb", "kitty": {"id": 8}}]}}`:        transfers,
		`{"data": {"tokens": [{"id": "7", "contract": {"id": "0xc3"}}]}}`:                           tokens,
		`{"data": {"births": [{"id": 7}], "kitties": [{"id": 8}]}}`:                                 `two arrays, "births" and "kitties"`,
		`{"data": {"siblings": [{"id": 7}], "id": 8}}`:                                              "both an id and an array",
		`{"data": {"user": {"kitties": [7]}}}`:                                                      "neither a kitty nor an array",
		`{"data": {"owners": [{"id": "0x00000000000000000000000000000000000000a1"}]}}`:              "is an address",
		`{"data": null, "errors": [{"message": "too slow"}]}`:                                       `an error: "too slow"`,
		`{"auctions": [{"id": 1300001, "type": "sale"}]}`:                                           `the auction has no "kitty"`,
		`{"auctions": [{"id": 1300001, "kitty": {}}]}`:                                              "the kitty has no id",
		`{"id": 7, "kitty_type": "shinyfancy", "is_special_edition": true}`:                         "both a special edition and",
		"id,matron,sire\n7,5@x,6@0":                                                                 `"5@x" is not a kitty id`,
		"12,345\n":                                                                                  `"12,345" is ambiguous`,
		"1001,5\n1111,3\n":                                                                          `line 2: "1111,3" is ambiguous`,
		"1,001,1111":                                                                                `"001" may be the end of a longer id`,
		"1001\nTom\n":                                                                               `line 2: "Tom" is not a kitty id`,
		"id,gen\n7,5.000":                                                                           `"5.000" is ambiguous as a generation`,
		"id,relation\n7,friend":                                                                     `"friend" is not a relation`,
	} {
		_, _, err := rowsOf(t, text)
		fails(t, err, says)
		if says == transfers || says == tokens {
			fails(t, err, "sync the wallet")
		}
	}
}

func TestAGetKittyDump(t *testing.T) {
	rows, report := mustRead(t, sampleFile("getkitty.csv"))
	equal(t, "warnings", testkit.Strings(report.Notes), []string{"f, line 2: kitty 0 is the contract's placeholder, and was skipped"})
	var got []string
	for _, row := range rows {
		got = append(got, fmt.Sprint(row.ID, " ", row.State(), " ", row.Cooldown(), " ", row.Virgin().Value))
	}
	equal(t, "kitties", got, []string{"#1 ready fast 1m true", "#2 resting slow 16h false", "#3 pregnant catatonic 7d false"})
}

func TestBirthEvents(t *testing.T) {
	rows, report := mustRead(t, sampleFile("births.csv"))
	equal(t, "warnings", testkit.Strings(report.Notes), nil)
	equal(t, "generation", rows[0].Generation, kitty.Known[uint16](0))
	equal(t, "born", formatTime(rows[0].BirthTime.Value), "2017-11-23T10:00:00Z")
}

func TestABreedersOwnWords(t *testing.T) {
	for cells, want := range map[string]string{
		"Sold,,,,":                  "gone gone",
		"For sale,,,,":              "own for-sale",
		"for sale,,,5000,":          "own for-sale at 5000",
		",,,,siring":                "own for-sire",
		"PREGNANT,,catatonic,,":     "own pregnant catatonic 7d",
		"on cooldown,,Brisk (1h),,": "own resting brisk 1h",
		",others,3,,":               "other unknown snappy 10m",
		",,swift,,":                 `own unknown swift 5m; "swift": two cooldowns have this name`,
		",,quick,,":                 `own unknown; "quick": the cooldown was left out`,
		"asleep,,,,":                `own unknown; "asleep": the state was left out`,
		",,,5000,":                  `own unknown; "5000": the cell was left out`,
	} {
		rows, report := mustRead(t, "id,status,relation,cooldown,price_wei,auction\n7,"+cells+"\n")
		k := &rows[0].Kitty
		got := fmt.Sprint(k.Relation, " ", k.State())
		if k.KnowsCooldown() {
			got += " " + k.Cooldown().String()
		}
		if k.Auction != nil {
			got += " at " + k.Auction.EndPrice.String()
		}
		want, warning, warns := strings.Cut(want, "; ")
		equal(t, cells, got, want)
		equal(t, cells+" warns", len(report.Notes) > 0, warns)
		contains(t, strings.Join(testkit.Strings(report.Notes), ""), warning)
	}
}

func TestEveryKindComesBackFromAnExport(t *testing.T) {
	for _, name := range []string{"api-kitty.json", "getkitty.csv", "births.csv"} {
		want := testkit.Must(read(sampleFile(name))).Kitties
		for format, write := range writers {
			var out strings.Builder
			check(t, write(&out, want, genetics.Builtin()))
			equal(t, name+" as "+format, testkit.Must(read(out.String())).Kitties, want)
			_, report := mustRead(t, out.String())
			equal(t, "ignored", report.Ignored, nil)
		}
	}
}
