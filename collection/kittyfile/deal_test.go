// This file checks the prices that holders keep in their own files.

package kittyfile

import (
	"cmp"
	"fmt"
	"strings"
	"testing"
	"time"

	"cattery/kitty"
)

func TestAPriceIsReadOnlyInEther(t *testing.T) {
	for _, c := range []struct{ file, want, warning string }{
		{"id,paid,currency,bought\n7,0.1,ETH,2018-02-03\n", "0.1 2018-02-03", ""},
		{"id;Paid (ETH)\n7;0,25\n", "0.25", ""},
		{"id,paid\n7,Ξ 1.5\n", "1.5", ""},
		{"id,paid,currency\n7,0.2 WETH,USD\n", "0.2", ""},
		{"id,paid\n7,Gift\n", "0", ""},
		{`[{"id": 7, "paid_wei": "500000000000000000"}]`, "0.5", ""},
		{"id,cost\n7,120\n", "", "has no unit"},
		{"id,cost,currency\n7,120,\n", "", "has no unit"},
		{"id,Paid (USD),currency\n7,45,ETH\n", "", "not in ETH"},
		{"id,Cost (USD at 450/ETH)\n7,45\n", "", "not in ETH"},
		{"id,paid_eth,bought\n7,0.3,Dec 2017\n", "0.3", "date was left out"},
		{"id,paid_eth,bought\n7,0.3,2016-01-01\n", "0.3", "date was left out"},
		{"id,received_eth,sold_on\n7,0.5,2021-03-04\n", "0.5 2021-03-04", ""},
		{"id,paid,currency\n7,120,USD\n", "", "not in ETH"},
		{"id,Paid (USD)\n7,120\n", "", "not in ETH"},
		{"id,paid €\n7,120\n", "", "not in ETH"},
		{"id,paid\n7,$120\n", "", "left out"},
		{"id,paid,bought\n7,yes,yes\n", "", "left out"},
	} {
		var got string
		report, err := Each(t.Context(), "f", strings.NewReader(c.file), func(r *Row) error {
			if deal := cmp.Or(r.Deal(kitty.Paid), r.Deal(kitty.Received)); deal != nil {
				if got = fmt.Sprint(deal.Price.Ether()); deal.At != 0 {
					got += " " + time.Unix(deal.At, 0).UTC().Format(time.DateOnly)
				}
			}
			return nil
		})
		notes := fmt.Sprint(report.Notes)
		if err != nil || got != c.want || !strings.Contains(notes, c.warning) || c.warning == "" && len(report.Notes) > 0 {
			t.Errorf("%q gave %q with %s: %v", c.file, got, notes, err)
		}
	}
}
