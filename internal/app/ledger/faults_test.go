// These tests keep the books through nodes that fail, and on a chain that reorganises.

package ledger_test

import (
	"fmt"
	"math/big"
	"math/rand/v2"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/ethereum/go-ethereum/core/types"

	"cattery/internal/app/apptest"
	"cattery/internal/app/ledger"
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
	g.play(append(everyDeal, "B core breedWithAuto 5 8 +0.01", "wait 6")...)
	p.refresh()
	wantText(t, summarise(p.balances("A")), everyEntry)

	// The fee is the same at both syncs, but was lower at the birth.
	g.must(g.Govern(testkit.Ether("0.002"), false, devnet.OriginalScience))
	g.play("A core giveBirth 5")
	g.must(g.Govern(testkit.Ether("0.008"), false, devnet.OriginalScience))
	p.refresh()
	l := p.books(ledger.Request{})
	wantText(t, summarise(l), everyEntry+"; birth 27 ?")
	apptest.WantNote(t, l.Notes, "what a birth earned is unknown")
	p.proxy.Set()
	p.refresh()
	wantText(t, summarise(p.balances("A")), everyEntry+"; birth 27 0.002")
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
