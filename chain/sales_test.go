// This file tests the reading of old sales, on a made-up history as long as mainnet's, which no devnet can mine.

package chain

import (
	"encoding/json"
	"fmt"
	"math/big"
	"net/http"
	"testing"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"
	"github.com/ethereum/go-ethereum/core/types"

	"cattery/chain/internal/gamelog"
	"cattery/internal/devnet"
	"cattery/internal/devnet/proxy"
	"cattery/internal/testkit"
	"cattery/kitty"
)

// In the history every saleEvery-th block has a sale, and every birthEvery-th a birth.
const historyEnd, saleEvery, birthEvery = 24_000_000, 7001, 2003

// historyBlock returns a block of the history, in which a slot is missed now and then.
func historyBlock(number uint64) kitty.Block {
	return kitty.Block{Number: number, Time: time.Unix(int64(1_500_000_000+12*(number+number/150)), 0)}
}

// A history serves the headers and logs of the made-up blocks, and no old state.
type history struct {
	auction  kitty.Address
	undated  bool                    // its logs lack their blocks' times
	withheld func(block uint64) bool // it leaves out these blocks' logs without a word
}

func (h history) serve(c *proxy.Call) {
	first, last, numbered := c.Blocks()
	switch {
	case c.Method == "eth_getLogs":
		c.Answer(string(testkit.Must(json.Marshal(h.logs(first, last)))))
	case c.Method == "eth_getBalance":
		c.Fail(http.StatusOK, -32000, "missing trie node")
	case c.Method == "eth_getBlockByNumber" && numbered && first > 1000:
		block := header{Number: hexutil.Uint64(first), Hash: common.Hash{1}, Time: hexutil.Uint64(historyBlock(first).Time.Unix())}
		c.Answer(string(testkit.Must(json.Marshal(block))))
	}
}

func (h history) logs(first, last uint64) []types.Log {
	logs := []types.Log{}
	for block := first; block <= last; block++ {
		add := func(kind gamelog.Kind, contract kitty.Address, words ...uint64) {
			l := types.Log{Address: common.Address(contract), Topics: gamelog.Topics[kind:][:1], BlockNumber: block, Index: uint(kind)}
			for _, word := range words {
				l.Data = append(l.Data, common.BigToHash(new(big.Int).SetUint64(word)).Bytes()...)
			}
			if !h.undated {
				l.BlockTimestamp = uint64(historyBlock(block).Time.Unix())
			}
			if h.withheld == nil || !h.withheld(block) {
				logs = append(logs, l)
			}
		}
		if block%birthEvery == 0 {
			add(gamelog.Birth, KittyCore(), 0, block/birthEvery, 1, 2, 0)
		}
		if block%saleEvery == 0 {
			add(gamelog.AuctionSuccessful, h.auction, block/saleEvery, block, 0)
		}
	}
	return logs
}

func TestAYearOfSales(t *testing.T) {
	t.Parallel()
	w, end := newWorld(t, devnet.Config{}), historyBlock(historyEnd)
	whole := history{auction: mainnetAuctions[0]}
	undated, pruned, holed := whole, whole, whole
	undated.undated = true
	pruned.withheld = func(block uint64) bool { return block < historyEnd-650_000 }
	holed.withheld = func(block uint64) bool { return block/100_000 == 232 }
	profile := func(name string) []proxy.Fault { return append(proxy.Profiles()[name], whole.serve) }
	year := UnreadSales(nil, end.Time.AddDate(-1, 0, 0), end)

	for name, c := range map[string]struct {
		nodes     [][]proxy.Fault
		mostCalls int
		reaches   uint64 // the sales are read back to about this block; 0 for the whole year
		fault     string
	}{
		"any range":            {[][]proxy.Fault{{whole.serve}}, 45, 0, ""},
		"10,000 blocks a call": {[][]proxy.Fault{profile("mevblocker")}, 285, 0, ""},
		"no times in the logs": {[][]proxy.Fault{{undated.serve}}, 120, 0, ""},
		"100 blocks a call":    {[][]proxy.Fault{profile("drpc")}, 15, historyEnd, "ranges over 100 blocks"},
		"pruned in silence":    {[][]proxy.Fault{{pruned.serve}}, 45, historyEnd - 650_000, "may have dropped them"},
		"a hole":               {[][]proxy.Fault{{holed.serve}}, 25, 23_300_000, "left out some births"},
		"pruned, then whole":   {[][]proxy.Fault{{pruned.serve}, {whole.serve}}, 80, 0, ""},
	} {
		var urls []string
		var fronts []*proxy.Proxy
		for _, faults := range c.nodes {
			fronts = append(fronts, proxy.Start(t, w.URL(), faults...))
			urls = append(urls, fronts[len(fronts)-1].URL())
		}
		var sales []kitty.SaleRecord
		reached, calls := end.Number, 0
		err := dial(t, urls...).ReadSales(t.Context(), year, func(read kitty.SalesRead) error {
			if read.Last.Number != reached {
				t.Errorf("%s: it kept blocks up to %d after those from %d", name, read.Last.Number, reached)
			}
			sales, reached = append(read.Sales, sales...), read.After.Number
			return nil
		})
		for _, front := range fronts {
			calls += front.Counts().Calls
		}
		t.Logf("%s: %d sales in %d calls", name, len(sales), calls)
		if c.fault != "" {
			failsWith(t, err, "no node gave those before", c.fault)
		} else if check(t, err); historyBlock(reached).Time.After(end.Time.AddDate(-1, 0, 0)) {
			t.Errorf("%s: it went back only to block %d", name, reached)
		}
		if calls > c.mostCalls || c.reaches != 0 && (reached+1 < c.reaches || reached > c.reaches+birthEvery) {
			t.Errorf("%s: it reached block %d in %d calls", name, reached, calls)
		}
		if want := historyEnd/saleEvery - reached/saleEvery; len(sales) != int(want) {
			t.Fatalf("%s: it gave %d sales, want %d", name, len(sales), want)
		}
		for i, s := range sales {
			block := (reached/saleEvery + 1 + uint64(i)) * saleEvery
			if s.Block != block || s.Price != wei(int64(block)) || s.At.Sub(historyBlock(block).Time).Abs() > time.Minute {
				t.Fatalf("%s: got %+v for the sale of block %d", name, s, block)
			}
		}
	}
}

func TestUnreadSales(t *testing.T) {
	span := func(after, last uint64) kitty.SaleSpan {
		return kitty.SaleSpan{After: kitty.Block{Number: after}, Last: kitty.Block{Number: last}}
	}
	end := historyBlock(100_000)
	since := end.Time.Add(-40_000 * kitty.BlockTime) // which, with the margin, is after block 50,000
	for want, read := range map[string][]kitty.SaleSpan{
		"[50000 100000]":             {span(10, 20)},
		"[]":                         {span(0, 100_500)},
		"[90000 100000 50000 80000]": {span(80_000, 90_000)},
		"[60000 80000]":              {span(40_000, 60_000), span(80_000, 100_000), span(100_100, 100_200)},
	} {
		var got []uint64
		for _, unread := range UnreadSales(read, since, end) {
			got = append(got, unread.After.Number, unread.Last.Number)
		}
		if fmt.Sprint(got) != want {
			t.Errorf("got %v, want %s", got, want)
		}
	}
}
