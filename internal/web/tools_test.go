package web_test

import (
	"html"
	"strings"
	"testing"

	"cattery/genetics"
	"cattery/internal/testkit"
)

// mainnetBirth asks for the birth in transaction 0xa7b0ac87…e36b956.
const mainnetBirth = "/mix?a=0x000063169218f348dc640d171b000208934b5a90189038cb3084624a50f7316c" +
	"&b=0x00005a13429085339c6521ef0300011c82438c628cc431a63298e3721f772d29&target-block=4718375" +
	"&block-hash=0xf9dd4486d68b13839d2f7b345f5223f17abae39a951f2cea5b0ca0dd6dc8db83"

func init() {
	views["sql"], views["mix"], views["audit"] = "/sql?query=SELECT+*+FROM+kitties+LIMIT+3", mainnetBirth, "/audit?run=1"
}

func TestTheTools(t *testing.T) {
	t.Parallel()
	_, site := serveSample(t)
	kitten := testkit.Must(genetics.ParseGenome("0x00005b174298a44b9c6521176000021c53734c9018c431a73298674a5177316c"))
	for path, want := range map[string]string{
		mainnetBirth:               kitten.Kai(),
		"/mix?a=5000001&b=5000002": "“Target block” is needed",
		"/audit?run=1":             "176 births with both parents known, 0 impossible",
		"/sql?query=SELECT+count(*)+FROM+kitties": ">120<",
		"/sql?query=SELECT+*+FROM+genes":          "only the first 1,000 rows",
		"/sql?query=DELETE+FROM+kitty":            "read-only",
	} {
		if body := html.UnescapeString(send(t, site+path, nil).body); !strings.Contains(body, want) {
			t.Errorf("%s lacks %q:\n%.3000s", path, want, body)
		}
	}
}
