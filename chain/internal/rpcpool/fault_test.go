// These tests cover keeping the key in a URL out of a fault's words.

package rpcpool

import (
	"strings"
	"testing"
)

func TestAKeyIsHiddenWhereverItStands(t *testing.T) {
	const key = "0123456789AbCdEf0123456789abcdef"
	for url, host := range map[string]string{
		"https://" + key + ".eth.example/":            "….eth.example",
		"https://eth.example/rpc/key:" + key + ";v=2": "eth.example",
		"https://eth.example?auth=Bearer%20" + key:    "eth.example",
	} {
		n, err := newNode(url, Options{})
		if err != nil {
			t.Fatal(err)
		}
		got := n.Faultf(Refused, "%s", n.quote("bad key "+key+", or "+strings.ToLower(key))).Error()
		if want := "node " + host + ": bad key …, or …"; got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
