package kittyfile

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"cattery/kitty"
)

func TestSalesAsPeopleSaveThem(t *testing.T) {
	read := func(text string) string {
		var got []string
		now := time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC)
		_, err := EachSale(t.Context(), "f", strings.NewReader(text), now, func(s kitty.SaleRecord) error {
			got = append(got, fmt.Sprint(s.Kitty, " ", s.At.Format(time.DateTime), " ", s.Price))
			return nil
		})
		if err != nil {
			return err.Error()
		}
		return strings.Join(got, "; ")
	}
	const header, one = "id,sold_at,price_eth\n", "#1001 2019-02-13 14:43:00 70500000000000"
	for text, want := range map[string]string{
		header + "1001,2019-02-13T14:43:00Z,7.05e-05\n":                                          one,
		"\ufeffSales\r\nPrice (ETH);Kitty ID;Sold at\r\n0,0000705;#1001;13.02.2019 14:43\r\n":    one,
		"id,from,to,tx_hash,sold_at,price_eth\n1001,0x1,0x2,0x3,2/13/2019 14:43,0.0000705 ETH\n": one,
		"kitty,at,price_wei,source\n1001,2019-02-13T14:43:00Z,70500000000000,chain\n":            one,
		`[{"id": 1001, "sold_at": "2019-02-13 14:43:00+00", "price_eth": 0.0000705}]`:            one,

		header + "1,01/02/2019,1\n2,13/02/2019,1\n": "#1 2019-02-01 00:00:00",
		header + "1,01/02/2019,1\n":                 "line 2, column 2 (sold_at): the day and month",
		header + "1,2019-02-13,\"1,500\"\n":         "column 3 (price_eth): \"1,500\" is ambiguous",
		header + "1,2019-02-13,-1\n":                "is not an amount of ETH",
		header + "1,2019-02-13,$3\n":                "is not an amount of ETH",
		header + "1,2029-02-13,1\n":                 "in the future",
		header + "1,,1\n":                           "has no date",
		"id,sold_at,price_usd\n1,2019-02-13,3\n":    "has no price",
		"1001\n1002\n":                              "has no date",
	} {
		if got := read(text); !strings.Contains(got, want) {
			t.Errorf("%q gives %q, want %q", text, got, want)
		}
	}
}
