package kittyfile

import (
	"bytes"
	"compress/gzip"
	"context"
	"io"
	"strings"
	"testing"
	"testing/iotest"

	"golang.org/x/text/encoding/unicode"

	"cattery/collection/internal/annotation"
	"cattery/genetics"
	"cattery/internal/testkit"
	"cattery/kitty"
)

// A wholeFile is all that was read from a file.
type wholeFile struct {
	Kitties  []kitty.Kitty
	Warnings []string
}

func readWithin(ctx context.Context, name string, r io.Reader, limit limits) (file wholeFile, err error) {
	p := parser{file: Report{Name: name}, limit: limit, emit: func(row *Row) error {
		file.Kitties = append(file.Kitties, row.Kitty)
		return nil
	}}
	report, err := p.parse(ctx, r)
	file.Warnings = testkit.Strings(report.Notes)
	return file, err
}

func readFrom(ctx context.Context, name string, r io.Reader) (wholeFile, error) {
	return readWithin(ctx, name, r, fileLimits)
}

func read(text string) (wholeFile, error) {
	return readFrom(context.Background(), "f", strings.NewReader(text))
}

func gzipped(text string) string {
	var out bytes.Buffer
	w := gzip.NewWriter(&out)
	testkit.Must(io.WriteString(w, text))
	w.Close()
	return out.String()
}

func utf16(order unicode.Endianness, text string) string {
	return testkit.Must(unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(text))
}

const (
	cleanHeader = "id,generation,matron_id,sire_id,name,genes\n"
	cleanRow    = "1001,2,10,20,Zoë," + hex1001 + "\n"
	clean       = cleanHeader + cleanRow
	cleanObject = `{"id":1001,"generation":2,"matron_id":10,"sire_id":20,"name":"Zoë","genes":"` + hex1001 + `"}`
)

func cleanWith(old, replacement string) string { return strings.ReplaceAll(clean, old, replacement) }

// spellings are files that all say the same as clean.
var spellings = map[string]string{
	"clean":                  clean,
	"no final line end":      strings.TrimSpace(clean),
	"CRLF":                   cleanWith("\n", "\r\n"),
	"CR":                     cleanWith("\n", "\r"),
	"semicolons":             cleanWith(",", ";"),
	"tabs":                   cleanWith(",", "\t"),
	"spaces":                 cleanWith(",", " , "),
	"byte-order mark":        "\ufeff" + clean,
	"UTF-16LE":               utf16(unicode.LittleEndian, cleanWith("\n", "\r\n")),
	"UTF-16BE":               utf16(unicode.BigEndian, clean),
	"gzip":                   gzipped(clean),
	"gzipped UTF-16 JSON":    gzipped(utf16(unicode.LittleEndian, cleanObject)),
	"title":                  "sep=,\n[Export] My \"best kitties; by id\n\n,,,\n" + clean,
	"blank rows":             cleanHeader + "\n,,,,,\n  \n" + cleanRow + "\n,,\n",
	"header twice":           clean + cleanHeader,
	"joined, in other words": "DNA," + cleanHeader + "," + cleanRow + "\ufeffGenome,Kitty ID,gen,Matron,Sire,nickname,genes_hex,price\n",
	"hex of 240 bits":        cleanWith("0x0000", "0x"),
	"trailing separators":    cleanWith("\n", ",,\n"),
	"other names and order":  "Genome,Price,sireId,MATRON,Gen,Nickname,Kitty ID\n" + hex1001 + ",\"1,5\",20,10,2,Zoë,1001\n",
	"remarks in names":       cleanWith(",genes", ",Genes (hex)"),
	"names beside ids":       "Kitty,Sire," + cleanHeader + "Zoë,Tom," + cleanRow,
	"genes twice":            "DNA,kai," + cleanHeader + decimal1001 + "," + kai1001 + "," + cleanRow,
	"#1001":                  cleanWith("1001,2,10,20", "#1001,Gen 2,#10,# 20"),
	"1,001":                  cleanWith("1001,", `"1,001",`),
	"1.001":                  cleanWith("1001,", "1.001,"),
	"1 001":                  cleanWith("1001,", "1\u202f001,"),
	"1001.0":                 cleanWith("1001,2,", "1001.0,2.00,"),
	"full-width digits":      cleanWith("1001,", "１００１,"),
	"kai":                    cleanWith(hex1001, kai1001),
	"kai in upper case":      cleanWith(hex1001, strings.ToUpper(strings.ReplaceAll(kai1001, " ", ""))),
	"hex without 0x":         cleanWith(hex1001, hex1001[2:]),
	"decimal":                cleanWith(hex1001, decimal1001),
	"decimal kept as text":   cleanWith(hex1001, "'"+decimal1001),
	"decimal in a formula":   cleanWith(hex1001, `"=""`+decimal1001+`"""`),
	"placeholders":           "born,owner," + cleanHeader + "N/A,-," + cleanRow,
	"JSON object":            cleanObject,
	"JSON array":             "\n[\n" + cleanObject + "\n]\n",
	"JSON Lines":             "\n" + cleanObject + "\r\n\r\n",
	"JSON in a wrapper":      `{"total": 1, "kitties": [` + cleanObject + `], "next": null}`,
	"JSON with other keys": `{"ID":"#1001","gen":"2","matron":{"id":10,"name":"Ma"},"sireId":20,"name":"Zo\u00eb",` +
		`"cattributes":[{"id":7}],"owner":null,"genes":` + decimal1001 + `}`,
}

func TestSpellingsAgree(t *testing.T) {
	want := []kitty.Kitty{{
		ID: 1001, Genes: genes1001, Name: "Zoë", Relation: kitty.Own,
		Generation: kitty.Known[uint16](2), Parents: kitty.Known(kitty.Parents{Matron: 10, Sire: 20}),
	}}
	for name, text := range spellings {
		t.Run(name, func(t *testing.T) {
			for _, r := range []io.Reader{strings.NewReader(text), iotest.OneByteReader(strings.NewReader(text))} {
				file, err := readFrom(t.Context(), "f", r)
				check(t, err)
				equal(t, "kitties", file.Kitties, want)
				equal(t, "warnings", file.Warnings, nil)
			}
		})
	}
}

// refusals are files, by what their errors must say.
var refusals = map[string]string{
	"f is empty":                                                      " \n",
	"f is not JSON, and has no header":                                cleanRow,
	"f is a workbook":                                                 "PK\x03\x04",
	"f is a database":                                                 "SQLite format 3\x00",
	"f, line 1: the header has no id column":                          "genes\n" + hex1001,
	"the gzip file is cut off or damaged":                             gzipped(clean)[:60],
	"f, line 2, column 6 (genes): the genes were rounded":             cleanWith(hex1001, "5.12955E+71"),
	"f, line 4, column 6 (genes): the genes were rounded":             "Title\r\n\r\n" + cleanWith(hex1001, decimal1001[:15]+strings.Repeat("0", 57)),
	"column 6 (genes): kai has no '0'":                                cleanWith(hex1001, "0"+kai1001[1:]),
	"column 6 (genes): kai has no 'l'":                                cleanWith(hex1001, "l"+kai1001[1:]),
	"f, line 3, column 1 (id): the kitty has no id":                   clean + ",,,,," + hex1111,
	`column 1 (id): "Tom" is not a kitty id`:                          cleanWith("1001,", "Tom,"),
	`"10.01" is not a kitty id`:                                       cleanWith("1001,", "10.01,"),
	`column 2 (genes): "001" is too short`:                            "id,genes,name\n1,001," + hex1001 + ",\n",
	`"1.00E+03" has an exponent`:                                      cleanWith("1001,", "1.00E+03,"),
	`"4294967296" is not a kitty id`:                                  cleanWith("1001,", "4294967296,"),
	"0 is not a kitty id":                                             cleanWith("1001,", "0,"),
	`column 2 (generation): "-2" is not a generation`:                 cleanWith(",2,", ",-2,"),
	"column 4 (sire_id): a kitty cannot be its own sire":              cleanWith(",20,", ",1001,"),
	"column 5 (name): the name is not in UTF-8":                       cleanWith("ë", "\xeb"),
	"f, line 2, column 7: the row has more cells":                     cleanWith("1001,", "1,001,"),
	"f, line 2, column 5: a quote is out of place":                    cleanWith("Zoë", `"Zoë`) + cleanRow,
	"column 2 (id): it differs from column 1 (Kitty ID)":              "Kitty ID," + cleanHeader + "7," + cleanRow,
	"the genes differ from the kai":                                   "id,genes,kai\n1," + hex1111 + "," + kai1001,
	"column 2 (genes): the file ends in the middle of a row":          "id,genes,name\n1," + hex1001[:64],
	`column 1 (born): "soon" is not a date`:                           "born," + cleanHeader + "soon," + cleanRow,
	"column 1 (owner): not an address":                                "owner," + cleanHeader + "0x12," + cleanRow,
	`"rent" is not a kind of auction`:                                 "auction," + cleanHeader + "rent," + cleanRow,
	`column 1 (tags): "a/b" cannot be a tag`:                          "tags," + cleanHeader + "a/b," + cleanRow,
	`f, line 4, key "genes": the genes were rounded`:                  "[\n{\n\"id\": 1,\n\"genes\": 5.129554380810496e+71\n}]",
	`f, line 2, key "id": the value must be a string or a`:            cleanObject + "\n" + `{"id": [1]}`,
	"f, line 3: this is not valid JSON":                               cleanObject + "\n\n" + `{"id" 1}`,
	"f, line 1: the JSON is cut off":                                  "[" + cleanObject,
	"f, line 3: this header has other columns than the one on line 1": clean + cleanWith("generation,matron_id", "matron_id,generation"),
	"f, line 4: this header has other columns than the one on line 2": "\n" + clean + cleanWith("id,generation,matron_id", "matron_id,generation,id"),
	`column 1 (id): "kitty" is not a kitty id`:                        cleanWith("1001,", "kitty,"),
	"have 63 hex digits and not 64":                                   "id,genes\n1001," + hex1001[:65],
	"have 65 hex digits and not 64":                                   cleanWith(hex1001, hex1001+"e"),
	`key "gen", in the file's kitty number 3: "x" is not`:             "[" + cleanObject + "," + cleanObject + `,{"id":1,"gen":"x","genes":"` + hex1001 + `"}]`,
	"a kitty must be an id, or an object":                             "[[]]",
	"it differs from an earlier key":                                  `{"id": 1, "id": 2}`,
}

func TestRefusals(t *testing.T) {
	for says, text := range refusals {
		t.Run(says, func(t *testing.T) {
			_, err := read(text)
			fails(t, err, says)
		})
	}
}

func TestWarnings(t *testing.T) {
	for want, text := range map[string]string{
		"f, line 2 and 1 more: no parents are given, so kinship cannot be checked":         "id,genes\n1," + hex1001 + "\n2," + hex1111,
		"f, line 2: no parents are given, so kinship cannot be checked":                    cleanWith("10,20", "0,0"),
		"f, line 2: only one parent is given, so kinship cannot be checked in full":        cleanWith("10,20", "10,"),
		"f, line 3: skipped, because it has neither an id nor genes":                       clean + "Total,2,,,,",
		"f, line 2: control characters in the name or note were replaced":                  cleanWith("Zoë", "\x1b[31m"),
		`f, line 2, column 1 (owner), "me": the owner is not an address, and was left out`: "owner," + cleanHeader + "me," + cleanRow,
		"f, line 2: the genes are unusually short; check that they were not cut off":       cleanWith(hex1001, decimal1001[:40]),
	} {
		equal(t, "warnings", testkit.Must(read(text)).Warnings, []string{want})
	}
}

func TestOwnersAndAuctions(t *testing.T) {
	k := testkit.Must(read("id,gen,genes,owner,auction,price_wei\n1,0," + hex1001 + "," + alice.String() + ",sire,5000")).Kitties[0]
	price := testkit.Must(kitty.ParseWei("5000"))
	equal(t, "owner", k.Owner, alice)
	equal(t, "auction", *k.Auction, kitty.Auction{Kind: kitty.Siring, StartPrice: price, EndPrice: price})
	equal(t, "parents of generation 0", k.Parents, kitty.Known(kitty.Parents{}))
}

func TestDates(t *testing.T) {
	born := func(dates ...string) wholeFile {
		text := "born;" + cleanWith(",", ";")[:len(cleanHeader)]
		for _, date := range dates {
			text += date + ";" + strings.ReplaceAll(cleanRow, ",", ";")
		}
		return testkit.Must(read(text))
	}
	for want, dates := range map[string][]string{
		"2017-11-23T06:19:59Z": {
			"2017-11-23 06:19:59", "2017-11-23T06:19:59.000Z", "2017-11-23 06:19:59 UTC", "2017-11-23T07:19:59+01:00",
			"2017-11-22 22:19:59 -0800", "2017/11/23 6:19:59", "23.11.2017 06:19:59", "23/11/2017 06:19:59", "11/23/2017 6:19:59 am",
			"Thu, 23 Nov 2017 06:19:59 GMT", "November 23rd, 2017 at 6:19:59 AM", "1511417999", "1511417999000", "43062.26387731",
		},
		"2017-11-23T00:00:00Z": {"2017-11-23", "20171123", "11/23/17", "23-11-2017", "23-Nov-17", "23 November 2017", "Nov 23, 2017", "43062"},
	} {
		for i, k := range born(dates...).Kitties {
			equal(t, dates[i], formatTime(k.BirthTime.Value), want)
		}
	}
	equal(t, "day first", formatTime(born("01/02/2018", "13/02/2018").Kitties[0].BirthTime.Value), "2018-02-01T00:00:00Z")
	equal(t, "month first", formatTime(born("01/02/2018", "02/13/2018").Kitties[0].BirthTime.Value), "2018-01-02T00:00:00Z")
	for _, file := range []wholeFile{born("01/02/2018"), born("01/02/2018", "13/02/2018", "02/13/2018")} {
		equal(t, "an ambiguous date is known", file.Kitties[0].BirthTime.Known, false)
		contains(t, file.Warnings[0], "f, line 2", "day and month cannot be told apart")
	}
}

// Whatever is read must be fit to store, and must come back from an export.
func FuzzRead(f *testing.F) {
	for _, files := range []map[string]string{spellings, refusals} {
		for _, text := range files {
			f.Add([]byte(text))
		}
	}
	for _, write := range writers {
		var out bytes.Buffer
		k := forSale(3)
		k.Note, k.Tags = "=1", []string{"a"}
		check(f, write(&out, []kitty.Kitty{k}, genetics.Builtin()))
		f.Add(out.Bytes())
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		file, err := readWithin(t.Context(), "f", bytes.NewReader(data), limits{1000, fileLimits.rowSize, 1 << 20})
		if err != nil {
			if !strings.HasPrefix(err.Error(), "f") || strings.ContainsFunc(err.Error(), annotation.IsControl) {
				t.Fatalf("error %q lacks the file's name, or has a control character", err)
			}
			return
		}
		for _, k := range file.Kitties {
			if k.ID == 0 || strings.ContainsFunc(k.Name+k.Note, annotation.IsControl) || k.Cooldown() > kitty.MaxCooldown {
				t.Fatalf("read %+v", k)
			}
		}
		for name, write := range writers {
			var out bytes.Buffer
			check(t, write(&out, file.Kitties, genetics.Builtin()))
			again, err := readFrom(t.Context(), name, &out)
			check(t, err)
			equal(t, name, again.Kitties, file.Kitties)
		}
	})
}
