// These tests keep the books through nodes that fail, and on a chain that reorganises.

package ledger_test

import (
	"encoding/json"
	"fmt"
	"math/big"
	"math/rand/v2"
	"net/http"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/ethereum/go-ethereum/core/types"

	"cattery/internal/app/apptest"
	"cattery/internal/app/follow"
	"cattery/internal/app/ledger"
	"cattery/internal/app/session"
	"cattery/internal/books"
	"cattery/internal/devnet"
	"cattery/internal/devnet/proxy"
	"cattery/internal/testkit"
	"cattery/kitty"
)

// randomStep returns a step that is likely to succeed, given the state of a random kitty.
func (g *booksGame) randomStep(rng *rand.Rand) devnet.Step {
	supply := int(testkit.Must(g.Supply()))
	pick := func() kitty.Kitty { return testkit.Must(g.Kitty(kitty.ID(1 + rng.IntN(min(supply, 9))))) }
	name := func(a kitty.Address) string { return map[byte]string{0xaa: "A", 0xbb: "B", 0xcc: "C"}[a[0]] }
	k, mate, anybody, price := pick(), pick(), string("ABC"[rng.IntN(3)]), 1+rng.Int64N(1e16)
	owner, id := name(k.Owner), uint64(k.ID)
	var line string
	switch choice := rng.IntN(5); {
	case k.Auction != nil && choice == 0:
		line = fmt.Sprint(owner, map[bool]string{true: " sale", false: " siring"}[k.Auction.Kind == kitty.Sale],
			" cancelAuction ", id)
	case k.Auction != nil && k.Auction.Kind == kitty.Sale:
		line = fmt.Sprint(anybody, " sale bid ", id, " +0.02")
	case k.Auction != nil:
		line = fmt.Sprint(name(mate.Owner), " core bidOnSiringAuction ", id, " ", uint64(mate.ID), " +0.02")
	case k.Status.Value.SiringWith != 0:
		line = fmt.Sprint(anybody, " core giveBirth ", id)
	case choice == 0:
		line = fmt.Sprint(owner, " core transfer ", anybody, " ", id)
	case choice < 3:
		line = fmt.Sprint(owner, " core ", []string{"createSaleAuction ", "createSiringAuction "}[choice-1], id, " ", price, " 0 600")
	default:
		line = fmt.Sprint(owner, " core breedWithAuto ", id, " ", uint64(mate.ID), " +0.0081")
	}
	return stepOf(line)
}

func TestTheBooksSurviveFaultsAndReorganisations(t *testing.T) {
	faults := [][]proxy.Fault{
		nil, nil, {noLogs},
		{proxy.On("eth_getTransactionReceipt", proxy.Every(3, proxy.Result("null")))},
		{proxy.On("eth_getTransactionByHash", proxy.Error(http.StatusOK, -32601, "method not found"))},
		{noState},
	}
	for seed := range uint64(2) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			g, rng := newBooksGame(t, devnet.RecordedGame()), rand.New(rand.NewPCG(seed, 1))
			p := g.follow("A", "B")
			var mined []*types.Receipt
			var senders []kitty.Address
			for range 12 {
				undone := min(len(mined), max(0, rng.IntN(12)-6))
				g.must(g.Rewind(undone))
				mined, senders = mined[:len(mined)-undone], senders[:len(senders)-undone]
				for range undone + 1 + rng.IntN(9) {
					step := g.randomStep(rng)
					_, receipt, err := g.Play(t.Context(), step)
					g.must(err)
					mined, senders = append(mined, receipt), append(senders, devnet.Players[step.From])
				}
				p.proxy.Set(faults[rng.IntN(len(faults))]...)
				p.refresh()
			}
			for i, receipt := range mined {
				if gas := g.unseen[senders[i]]; len(receipt.Logs) == 0 {
					gas.Add(gas, new(big.Int).Mul(receipt.EffectiveGasPrice, new(big.Int).SetUint64(receipt.GasUsed)))
				}
			}
			p.proxy.Set()
			p.refresh()
			got := p.balances("A", "B")
			fresh := g.follow("A", "B")
			wantText(t, summarise(got), summarise(fresh.books(ledger.Request{Since: longAgo})))
			wantText(t, p.actions(), fresh.actions())
			if len(got.Kinds) < 6 {
				t.Errorf("the game was dull: %s", summarise(got))
			}
		})
	}
}

// actions writes what the history says happened on the chain, by block.
func (p *follower) actions() string {
	var lines []string
	for _, e := range testkit.Must(apptest.Answer(p.game.t, p.Session, ledger.History, ledger.HistoryRequest{})) {
		if e.Action != nil {
			lines = append(lines, fmt.Sprintf("%03d %s %s", *e.HappenedBlock, *e.Action, e.Kitty))
		}
	}
	slices.Sort(lines)
	return strings.Join(lines, "; ")
}

func TestWhatABirthEarnedWithoutOldState(t *testing.T) {
	g := newBooksGame(t, devnet.RecordedGame())
	p := g.follow("A")
	p.proxy.Set(noState)
	g.play(append(everyDeal, "wait 6")...)
	p.refresh()
	l := p.books(ledger.Request{})
	wantText(t, summarise(l), strings.Replace(everyEntry, "birth 26 0.008", "birth 26 ?", 1))
	apptest.WantNote(t, l.Notes, "what a birth earned is unknown")
	p.proxy.Set()
	p.refresh()
	wantText(t, summarise(p.balances("A")), everyEntry)
}

var emptyLogs = proxy.On("eth_getLogs", proxy.Result("[]"))

// No kitten is born in these blocks, so only the counts of an old block can show that logs are missing.
func TestReachingBackThroughANodeThatHasLostItsLogs(t *testing.T) {
	for name, c := range map[string]struct {
		faults []proxy.Fault
		note   string
	}{
		"it has the state":  {[]proxy.Fault{emptyLogs}, "do not cover blocks 1 to 15"},
		"then another node": {[]proxy.Fault{emptyLogs, noState}, "blocks 1 to 15 may be missing"},
		"then a full sync":  {[]proxy.Fault{emptyLogs, noState}, "blocks 1 to 15 may be missing"},
	} {
		t.Run(name, func(t *testing.T) {
			g := newBooksGame(t, devnet.RecordedGame())
			g.play("A core createSaleAuction 1 1000000000000000000 1000000000000000000 60", "B sale bid 1 +1", "wait 3")
			p := g.follow("A")
			p.proxy.Set(c.faults...)
			apptest.WantNote(t, p.books(ledger.Request{Since: longAgo}).Notes, c.note)
			p.proxy.Set()
			if name == "then another node" {
				p.Session = apptest.Open(t, session.Config{DB: p.path, RPCURLs: []string{g.URL()}, Now: time.Now})
			}
			testkit.Must(follow.Sync(t.Context(), p.Session, follow.SyncRequest{Full: name == "then a full sync"}))
			l := p.balances("A")
			wantText(t, summarise(l), "list 1 0.000; sell 1 1.000")
			apptest.WantNoNote(t, l.Notes, "blocks")
		})
	}
}

// without drops the logs of one block from the node's answers.
func without(block uint64) proxy.Fault {
	return proxy.On("eth_getLogs", func(c *proxy.Call) {
		var reply struct{ Result []*types.Log }
		_ = json.Unmarshal(c.Forward(), &reply) // a bad reply fails the test later
		logs := slices.DeleteFunc(reply.Result, func(l *types.Log) bool { return l.BlockNumber == block })
		c.Answer(string(testkit.Must(json.Marshal(logs))))
	})
}

func TestABirthOrAPregnancyImpliesItsBreeding(t *testing.T) {
	steps := []string{
		"A core breedWithAuto 1 4 +0.008", "wait 6", "B core giveBirth 1",
		"A core breedWithAuto 1 4 +0.008", "wait 12", "B core giveBirth 1", "A core breedWithAuto 1 4 +0.008", "wait 1",
	}
	for _, lost := range []uint64{11, 19, 33} {
		t.Run(fmt.Sprint("block ", lost), func(t *testing.T) {
			g := newBooksGame(t, devnet.RecordedGame())
			p := g.follow("A")
			g.play(steps...)
			p.proxy.Set(without(lost))
			apptest.WantNote(t, p.refresh().Notes, "do not cover blocks 11 to 34")
			p.proxy.Set()
			p.refresh()
			p.balances("A")
		})
	}
}

func TestASyncWritesOnlyItsOwnPeriod(t *testing.T) {
	config := devnet.RecordedGame()
	for i := 3; i < len(config.Kitties); i++ {
		config.Kitties[i].Owner = devnet.Players["A"]
		config.Kitties[i].Auction = &kitty.Auction{Kind: kitty.Sale, StartPrice: testkit.Ether("1"), EndPrice: testkit.Ether("1")}
	}
	g := newBooksGame(t, config)
	p := g.follow("A")
	p.proxy.Set(noLogs)
	var before []books.Period
	for i := range 3 {
		g.play(fmt.Sprint("B sale bid ", 4+i, " +1"))
		p.refresh()
		after := apptest.Look(t, p.Session, allPeriods)
		// The 21 listings would take over 1,000 bytes at each end.
		if size := len(after[len(after)-1].Counts); size > 1500 || i > 0 && !reflect.DeepEqual(after[:len(after)-1], before) {
			t.Errorf("sync %d added %d bytes, or changed an older period", i, size)
		}
		before = after
	}

	// A sync reads no more of the periods when there are thousands.
	var older []books.Period
	for range 2000 {
		older = append(older, books.Period{Last: 5, Lacks: books.LacksLogs, Counts: []byte("{}")})
	}
	testkit.Must(p.Collection.SaveBooks(t.Context(), before, books.Update{Periods: append(older, before...)}, nil, time.Now()))
	working := apptest.Look(t, p.Session, func(r *session.Reading) ([]books.Period, error) { return r.Collection.WorkingPeriods() })
	if len(working) > 252 || !reflect.DeepEqual(working[len(working)-len(before):], before) {
		t.Errorf("a sync reads %d periods", len(working))
	}
}

func TestANodeThatHasDroppedItsOldestBlocks(t *testing.T) {
	g := newBooksGame(t, devnet.RecordedGame())
	g.play("A core transfer B 1", "wait 5", "A core transfer B 4")
	p := g.follow("A")
	p.proxy.Set(proxy.On("eth_getBlockByNumber", func(c *proxy.Call) {
		if block, _, numbered := c.Blocks(); numbered && block < 14 {
			c.Fail(http.StatusOK, 4444, "pruned history unavailable")
		}
	}))
	l := p.books(ledger.Request{Since: longAgo})
	wantText(t, summarise(l), "transfer 4 0.000")
	apptest.WantNote(t, l.Notes, "the books begin on")
}

func TestReachingBackFillsAGapThatIsTooWideForASync(t *testing.T) {
	g := newBooksGame(t, devnet.RecordedGame())
	p := g.follow("A")
	g.play("A core breedWithAuto 1 4 +0.008", "wait 510")
	p.proxy.Set(proxy.LogRange(5, proxy.Error(http.StatusOK, -32602, "range exceeds limit of 5")))
	apptest.WantNote(t, p.refresh().Notes, "do not cover")
	p.books(ledger.Request{Since: longAgo})
	p.balances("A")
}
