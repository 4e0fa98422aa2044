// These tests play on a devnet, sync, and compare the books with the wallets' balances on the node.

package ledger_test

import (
	"fmt"
	"math/big"
	"net/http"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/types"

	"cattery/collection"
	"cattery/internal/app/apptest"
	"cattery/internal/app/browse"
	"cattery/internal/app/follow"
	"cattery/internal/app/ledger"
	"cattery/internal/app/session"
	"cattery/internal/books"
	"cattery/internal/devnet"
	"cattery/internal/devnet/proxy"
	"cattery/internal/hint"
	"cattery/internal/testkit"
	"cattery/kitty"
)

// A booksGame is the recorded game's devnet, where A holds kitties 1, 4, 7..., B holds 2, 5, 8... and C the rest.
type booksGame struct {
	*devnet.Node
	t       *testing.T
	opening map[kitty.Address]*big.Int // the players' balances at the start
	unseen  map[kitty.Address]*big.Int // the gas of transactions that left no event
	hashes  []books.TxHash             // of those transactions
}

func newBooksGame(t *testing.T, config devnet.Config) *booksGame {
	t.Parallel()
	g := &booksGame{Node: devnet.ForTest(t, config), t: t}
	g.opening, g.unseen = map[kitty.Address]*big.Int{}, map[kitty.Address]*big.Int{}
	for _, player := range devnet.Players {
		g.opening[player], g.unseen[player] = g.balance(player), new(big.Int)
	}
	return g
}

func (g *booksGame) must(err error) {
	g.t.Helper()
	if err != nil {
		g.t.Fatal(err)
	}
}

func (g *booksGame) balance(wallet kitty.Address) *big.Int {
	return testkit.Must(g.Balance(wallet)).Big()
}

func (g *booksGame) step(step devnet.Step) *types.Receipt {
	g.t.Helper()
	outcome, receipt, err := g.Play(g.t.Context(), step)
	g.must(err)
	if outcome.Succeeds != step.Recorded.Succeeds {
		g.t.Fatalf("%+v gave %+v", step, outcome)
	}
	if receipt != nil && len(receipt.Logs) == 0 {
		gas := g.unseen[devnet.Players[step.From]]
		gas.Add(gas, new(big.Int).Mul(receipt.EffectiveGasPrice, new(big.Int).SetUint64(receipt.GasUsed)))
		g.hashes = append(g.hashes, books.TxHash(receipt.TxHash))
	}
	return receipt
}

// stepOf reads "A core breedWithAuto 1 4 +0.008", where the last word is ETH to send, or "wait 5". A leading "!" means
// that it reverts.
func stepOf(line string) devnet.Step {
	line, fails := strings.CutPrefix(line, "!")
	words := strings.Fields(line)
	if words[0] == "wait" {
		return devnet.Step{Function: "wait", Arguments: words[1:]}
	}
	step := devnet.Step{From: words[0], To: words[1], Function: words[2], Arguments: words[3:], AccessList: true}
	if value, pays := strings.CutPrefix(words[len(words)-1], "+"); pays {
		step.Value, step.Arguments = testkit.Ether(value), words[3:len(words)-1]
	}
	step.Recorded.Succeeds = !fails
	return step
}

func (g *booksGame) play(lines ...string) (last *types.Receipt) {
	g.t.Helper()
	for _, line := range lines {
		last = g.step(stepOf(line))
	}
	return last
}

// A follower is a collection that follows some wallets through a proxy.
type follower struct {
	*session.Session
	game  *booksGame
	proxy *proxy.Proxy
	path  string // of the file
}

func (g *booksGame) follow(names ...string) *follower {
	p := &follower{game: g, proxy: proxy.Start(g.t, g.URL()), path: filepath.Join(g.t.TempDir(), "cattery.db")}
	config := session.Config{DB: p.path, RPCURLs: []string{p.proxy.URL()}, Now: time.Now}
	p.Session = testkit.Must(session.Open(g.t.Context(), config))
	opened := p.Session
	g.t.Cleanup(func() { g.must(opened.Close()) })
	p.refresh(names...)
	return p
}

func (p *follower) refresh(added ...string) follow.Synced {
	p.game.t.Helper()
	var request follow.SyncRequest
	for _, name := range added {
		request.Wallets = append(request.Wallets, kitty.Wallet{Address: devnet.Players[name]})
	}
	synced, err := follow.Sync(p.game.t.Context(), p.Session, request)
	p.game.must(err)
	return synced
}

func (p *follower) books(request ledger.Request) ledger.Ledger {
	p.game.t.Helper()
	var synced follow.Synced
	if !request.Since.IsZero() {
		synced = testkit.Must(follow.Sync(p.game.t.Context(), p.Session, follow.SyncRequest{Since: request.Since}))
	}
	l, err := apptest.Answer(p.game.t, p.Session, ledger.Read, request)
	p.game.must(err)
	l.Notes = append(synced.Notes, l.Notes...)
	return l
}

// balances checks that each wallet's entries add up to the change in its balance, but for the gas that is unseen.
func (p *follower) balances(names ...string) ledger.Ledger {
	g := p.game
	g.t.Helper()
	l := p.books(ledger.Request{})
	for _, name := range names {
		wallet := devnet.Players[name]
		sum := new(big.Int).Sub(g.opening[wallet], g.unseen[wallet])
		for _, e := range l.Entries {
			if e.Net.Int == nil {
				g.t.Fatalf("an amount is unknown: %+v", e)
			} else if *e.Wallet == wallet {
				sum.Add(sum, e.Net.Int)
			}
		}
		if want := g.balance(wallet); sum.Cmp(want) != 0 {
			g.t.Errorf("%s has %s wei, and by the books %s\n%s", name, want, sum, summarise(l))
		}
	}
	return l
}

// summarise writes each entry's kind, kitty and gross ETH.
func summarise(l ledger.Ledger) string {
	var lines []string
	for _, e := range l.Entries {
		lines = append(lines, fmt.Sprint(e.Kind, " ", digits(e.Kitty), " ", e.Gross.Ether(3)))
	}
	return strings.Join(lines, "; ")
}

// story writes the history since the first sync, oldest first, as each event's kind, action and kitty.
func (p *follower) story() string {
	var lines []string
	for _, e := range slices.Backward(testkit.Must(apptest.Answer(p.game.t, p.Session, ledger.History, ledger.HistoryRequest{}))) {
		if e.Kind != "imported" && !strings.HasPrefix(string(e.Kind), "new-") {
			lines = append(lines, strings.Join(slices.Compact([]string{string(e.Kind), e.What()}), "/")+" "+digits(e.Kitty))
		}
	}
	return strings.Join(lines, "; ")
}

func allPeriods(r *session.Reading) ([]books.Period, error) { return r.Collection.Periods() }

func wantText(t *testing.T, got, want string) {
	t.Helper()
	if got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

var (
	noLogs  = proxy.On("eth_getLogs", proxy.Error(http.StatusOK, -32000, "pruned history unavailable"))
	noState = func(c *proxy.Call) {
		if c.Method == "eth_getBalance" && string(c.Params[1]) != fmt.Sprintf(`"%#x"`, c.Head()) {
			c.Fail(http.StatusOK, -32000, "missing trie node")
		}
		proxy.KeepState(1, proxy.Error(http.StatusOK, -32000, "missing trie node"))(c)
	}
	longAgo = time.Date(2017, 1, 1, 0, 0, 0, 0, time.UTC)
)

// everyDeal has A do each thing once, with B and C on the other side.
var everyDeal = []string{
	"A core breedWithAuto 1 4 +0.009",
	"A core createSaleAuction 7 30000000000000000 30000000000000000 60", "B sale bid 7 +0.05",
	"B core createSaleAuction 2 20000000000000000 20000000000000000 60", "A sale bid 2 +0.1",
	"A core createSiringAuction 10 40000000000000000 40000000000000000 60", "C core bidOnSiringAuction 10 3 +0.048",
	"C core createSiringAuction 6 10000000000000000 10000000000000000 60", "A core bidOnSiringAuction 6 13 +0.02",
	"A core createSaleAuction 16 1 1 60", "A sale cancelAuction 16",
	"A core transfer B 19", "C core transfer A 9",
	"B core giveBirth 1", "A core giveBirth 3",
}

const everyEntry = "breed 1 0.009; list 7 0.000; sell 7 0.030; buy 2 0.020; list 10 0.000; hired-out 10 0.040; " +
	"hire 13 0.020; list 16 0.000; cancel 16 0.000; transfer 19 0.000; transfer 9 0.000; birth 25 0.000; birth 26 0.008"

func TestTheRecordedGameAddsUpToTheWei(t *testing.T) {
	steps := testkit.Must(devnet.ParseSteps(testkit.DataRows(t, "game-calls.csv")))
	g := newBooksGame(t, devnet.RecordedGame())
	all, alone := g.follow("A", "B", "C"), g.follow("B")
	for i, step := range steps {
		g.step(step)
		if i%53 == 52 {
			all.refresh()
		} else if i%170 == 169 {
			alone.refresh()
		}
	}
	all.refresh()
	alone.refresh()
	l := all.balances("A", "B", "C")
	alone.balances("B")
	apptest.WantNote(t, l.Notes, fmt.Sprintf("do not cover %d transactions", len(g.hashes)))

	// The recording's own column of ether: what the three wallets lost together is what the contracts kept.
	kept := map[string]*big.Int{"core": {}, "sale": {}, "siring": {}}
	for _, step := range steps {
		for change := range strings.FieldsSeq(step.Recorded.Ether) {
			name, wei, _ := strings.Cut(change, ":")
			if sum := kept[name]; sum != nil {
				amount, _ := new(big.Int).SetString(wei, 10)
				sum.Add(sum, amount)
			}
		}
	}
	wantText(t, l.Total.Cut.String(), new(big.Int).Add(kept["sale"], kept["siring"]).String())
	wantText(t, new(big.Int).Sub(l.Total.Paid.Int, l.Total.Earned.Int).String(), kept["core"].String())

	late := g.follow("B").books(ledger.Request{Since: longAgo})
	if want := alone.books(ledger.Request{}); !reflect.DeepEqual(late.Entries, want.Entries) {
		t.Errorf("reaching back gives\n%s\nbut syncing all along gave\n%s", summarise(late), summarise(want))
	}
}

func TestEveryKindOfDeal(t *testing.T) {
	g := newBooksGame(t, devnet.RecordedGame())
	p := g.follow("A")
	last := g.play(everyDeal...)
	g.play("A core approveSiring B 22", "!A core giveBirth 22")
	synced := p.refresh()
	l := p.balances("A")
	wantText(t, summarise(l), everyEntry)
	wantText(t, p.story(), "breeding 1; listing 7; gone/sale 7; bought/purchase 2; listing 10; hired-out 10; hire 13; "+
		"listing 16; cancellation 16; gone/transfer-out 19; bought/transfer-in 9; born/birth 25")
	apptest.WantNote(t, l.Notes, "do not cover 2 transactions")

	sale, hire, birth := l.Entries[2], l.Entries[6], l.Entries[12]
	wantText(t, sale.Cut.Ether(6)+" "+sale.Net.Ether(6), "0.001125 0.028875")
	wantText(t, hire.Price.Ether(3)+" "+hire.Fee.Ether(3)+" "+hire.Overpaid.Ether(3), "0.010 0.008 0.002")
	if *birth.Tx != books.TxHash(last.TxHash) || *birth.Block != last.BlockNumber.Uint64() ||
		birth.At.Unix() != int64(last.Logs[0].BlockTimestamp) {
		t.Errorf("got %+v for %+v", birth, last)
	}
	sold := synced.Events[2]
	if sold.Block.Value != synced.Block || *sold.HappenedBlock != *sale.Block || *sold.Tx != *sale.Tx {
		t.Errorf("the history has %+v for %+v", sold, sale)
	}
	kitten := p.books(ledger.Request{Kitty: 25})
	if k := kitten.Kitties; len(k) != 1 || !k[0].Complete || k[0].Cost.Cmp(new(big.Int).Neg(l.Entries[0].Net.Int)) != 0 {
		t.Errorf("the kitten's account is %+v, want the cost of %+v", k, l.Entries[0])
	}
	if got := p.books(ledger.Request{Year: 2018}); len(got.Entries) != 0 {
		t.Errorf("2018 has %s", summarise(got))
	}

	// What the page sent is entered even without an event, and only once.
	for _, hash := range append(g.hashes, *birth.Tx, books.TxHash{1}) {
		p.recordPayment(hash, collection.PaymentCall{Kitty: 22})
	}
	g.unseen[devnet.Players["A"]].SetInt64(0)
	p.refresh()
	l = p.balances("A")
	wantText(t, summarise(l), everyEntry+"; approve 22 0.000; failed 22 0.000")
	apptest.WantNoNote(t, l.Notes, "do not cover")
}

func TestADealWithOneselfCostsOnlyTheCutTheFeeAndGas(t *testing.T) {
	g := newBooksGame(t, devnet.RecordedGame())
	p := g.follow("A", "B")
	g.play("A core createSaleAuction 1 40000000000000000 40000000000000000 60",
		"A core createSiringAuction 4 40000000000000000 40000000000000000 60")
	p.refresh()
	g.play("B sale bid 1 +0.04", "A core bidOnSiringAuction 4 7 +0.048", "A core transfer A 10", "A core transfer B 13")
	p.refresh()
	l := p.balances("A", "B")
	wantText(t, ledger.Amount{new(big.Int).Add(l.Total.Net.Int, l.Total.Gas.Int)}.Ether(6), "-0.011000")
	if k := l.Kitties[0]; k.Kitty != 1 || k.Proceeds.Sign() != 0 || k.Complete {
		t.Errorf("a sale to the user's other wallet gave %+v", k)
	}
}

func TestABetterNodeFillsAGap(t *testing.T) {
	for name, fault := range map[string]proxy.Fault{
		"logs are refused":     noLogs,
		"logs are left out":    proxy.On("eth_getLogs", proxy.Result("[]")),
		"receipts are unknown": proxy.On("eth_getTransactionReceipt", proxy.Result("null")),
	} {
		t.Run(name, func(t *testing.T) {
			g := newBooksGame(t, devnet.RecordedGame())
			p := g.follow("A")
			g.play(append(everyDeal, "wait 3")...)
			p.proxy.Set(fault)
			p.refresh()
			l := p.books(ledger.Request{})
			if l.Total.Unknown == 0 {
				t.Errorf("nothing is unknown in %s", summarise(l))
			}
			apptest.WantNote(t, l.Notes, "blocks 11 to 28")
			if strings.HasPrefix(name, "logs") {
				wantText(t, summarise(l), "transfer 2 ?; transfer 9 ?; transfer 25 ?; transfer 7 ?; transfer 19 ?; unknown  ?")
			}

			p.proxy.Set()
			g.play("wait 130")
			for range 2 {
				p.refresh()
				l = p.balances("A")
				wantText(t, summarise(l), everyEntry)
				apptest.WantNoNote(t, l.Notes, "blocks")
			}
			if story := p.story(); !strings.Contains(story, "gone/sale 7") || strings.Count(story, ";") != 11 {
				t.Errorf("the history is %s", story)
			}
		})
	}
}

// A breeding changes no balance of kitties, so the contracts' counts cannot show that its log is missing.
func TestAMissingBreedingIsNoticed(t *testing.T) {
	g := newBooksGame(t, devnet.RecordedGame())
	p := g.follow("A")
	g.play("A core breedWithAuto 1 4 +0.008", "wait 1")
	p.proxy.Set(proxy.On("eth_getLogs", proxy.Result("[]")))
	apptest.WantNote(t, p.refresh().Notes, "do not cover blocks 11 to 12")
}

func TestAQuietWalletNeedsNoLogs(t *testing.T) {
	g := newBooksGame(t, devnet.RecordedGame())
	p := g.follow("A")
	p.proxy.Set(noLogs)
	for range 4 {
		g.play("B core approveSiring C 2", "wait 70")
		p.refresh()
		g.play("wait 1")
		// A kitty that is looked up between two syncs is stored as of a later block.
		testkit.Must(apptest.Ask(t, p.Session, hint.Input{hint.Kitty: "1"}, session.ParseKitty, browse.Show))
	}
	if l := p.books(ledger.Request{}); len(l.Entries) != 0 || p.proxy.Counts().ByMethod["eth_getLogs"] != 0 {
		t.Errorf("got %s after %v", summarise(l), p.proxy.Counts())
	}
	periods := apptest.Look(t, p.Session, allPeriods)
	if len(periods) != 3 {
		t.Errorf("there are %d periods, want the settled ones as one, and two more", len(periods))
	}
}

func TestAQuietSyncOfTheMarketAndTheBooksTakesFewCalls(t *testing.T) {
	g := newBooksGame(t, devnet.RecordedGame())
	p := g.follow("A")
	testkit.Must(follow.Sync(t.Context(), p.Session, follow.SyncRequest{Market: true}))
	g.play("wait 260") // past the block hashes that a contract can see
	p.proxy.Set()
	testkit.Must(follow.Sync(t.Context(), p.Session, follow.SyncRequest{Market: true}))
	if counts := p.proxy.Counts(); counts.Calls > 15 {
		t.Errorf("it took %+v", counts)
	}
	t.Log(p.proxy.Counts())
}

func TestASmallAmountIsNeverWrittenAsZero(t *testing.T) {
	for wei, want := range map[int64]string{
		0: "0.000000", -77330: "-77330 wei", 2_600_000_000: "3 gwei", 1e12: "0.000001", -8e15: "-0.008000",
	} {
		wantText(t, ledger.Amount{big.NewInt(wei)}.Rounded(), want)
	}
}

func TestTheLogsAreReadOnce(t *testing.T) {
	g := newBooksGame(t, devnet.RecordedGame())
	p := g.follow("A")
	g.play(everyDeal...)
	p.proxy.Set()
	p.refresh()
	if n := p.proxy.Counts().ByMethod["eth_getLogs"]; n != 1 {
		t.Errorf("the logs were asked for %d times", n)
	}
}

func TestAReorganisationIsTakenBack(t *testing.T) {
	g := newBooksGame(t, devnet.RecordedGame())
	p := g.follow("A")
	g.play("A core breedWithAuto 1 4 +0.008", "B core createSaleAuction 2 5 5 60", "B core createSaleAuction 5 5 5 60")
	p.refresh()
	g.play("A sale bid 2 +0.01", "A core transfer C 7")
	p.refresh()
	g.play("A sale bid 5 +0.01", "A core breedWithAuto 10 13 +0.008")
	p.refresh()

	g.must(g.Rewind(4))
	g.play("wait 2", "A sale bid 5 +0.02", "wait 2")
	p.refresh()
	wantText(t, summarise(p.balances("A")), "breed 1 0.008; buy 5 0.000")
	wantText(t, p.story(), "breeding 1; bought/purchase 5")
}

func TestReachingBackAsFarAsTheLogsGo(t *testing.T) {
	dropped := proxy.On("eth_getLogs", proxy.KeepLogs(4, proxy.Result("[]")))
	for name, fault := range map[string]proxy.Fault{"refused": proxy.KeepLogs(4, noLogs), "dropped in silence": dropped} {
		t.Run(name, func(t *testing.T) {
			g := newBooksGame(t, devnet.RecordedGame())
			g.play(append(everyDeal, "wait 6", "A core transfer B 22", "wait 1")...)
			p := g.follow("A")
			apptest.WantNote(t, p.books(ledger.Request{}).Notes, "after block 33")
			p.proxy.Set(fault)
			l := p.books(ledger.Request{Since: longAgo})
			apptest.WantNote(t, l.Notes, "do not cover blocks 1 to ")
			if got := summarise(l); !strings.HasPrefix(got, "unknown  ?") {
				t.Errorf("got %s", got)
			}
			p.proxy.Set(proxy.LogRange(5, proxy.Error(http.StatusOK, -32602, "range exceeds limit of 5")))
			p.refresh()
			wantText(t, summarise(p.balances("A")), everyEntry+"; transfer 22 0.000")
			p.books(ledger.Request{Since: longAgo})
			p.balances("A")
		})
	}
}

// No log in reach says who listed the kitty, nor when its price began to move.
func TestASaleOfAKittyListedLongAgo(t *testing.T) {
	config := devnet.RecordedGame()
	config.Kitties[0].Auction = &kitty.Auction{
		Kind: kitty.Sale, StartPrice: testkit.Ether("0.07"), EndPrice: testkit.Ether("0.01"), Duration: 997,
	}
	g := newBooksGame(t, config)
	early := g.follow("A", "B")
	g.play("wait 7", "B sale bid 1 +0.07", "wait 1")
	early.refresh()
	early.balances("A", "B")
	late := g.follow("A")
	late.books(ledger.Request{Since: longAgo})
	late.balances("A")
}

func TestAWalletThatIsAddedLaterOrComesBack(t *testing.T) {
	g := newBooksGame(t, devnet.RecordedGame())
	p := g.follow("A")
	g.play(everyDeal[:5]...)
	p.refresh("B")
	apptest.WantNote(t, p.balances("A").Notes, "of "+devnet.Players["B"].String()+" begin")
	testkit.Must(p.Collection.Forget(t.Context(), devnet.Players["A"], time.Now()))
	g.play(everyDeal[5:]...)
	p.refresh()
	wantText(t, summarise(p.books(ledger.Request{})), "transfer 19 0.000; birth 25 0.008")
	p.refresh("A")
	p.balances("A")
	p.books(ledger.Request{Since: longAgo})
	p.balances("A", "B")
}

func TestTheOnlyWalletComesBack(t *testing.T) {
	g := newBooksGame(t, devnet.RecordedGame())
	p := g.follow("A")
	testkit.Must(p.Collection.Forget(t.Context(), devnet.Players["A"], time.Now()))
	g.play("wait 3")
	apptest.WantNoNote(t, p.refresh("A").Notes, "logs")
	wantText(t, summarise(p.balances("A")), "")
}

func TestAChangeOfFeeAndABatch(t *testing.T) {
	config := devnet.RecordedGame()
	config.DelegatedWallets = []kitty.Address{devnet.Players["A"]}
	g := newBooksGame(t, config)
	p := g.follow("A", "B")
	g.play("B core breedWithAuto 2 5 +0.008", "B core breedWithAuto 8 11 +0.008", "wait 6")
	g.must(g.Govern(testkit.Ether("0.002"), false, devnet.OriginalScience))
	g.play("B core giveBirth 2", "A core giveBirth 8")
	g.must(g.Govern(testkit.Ether("0.008"), false, devnet.OriginalScience))
	breed := testkit.Must(stepOf("A core breedWithAuto 1 4 +0.011").Transaction())
	testkit.Must(g.Transact(devnet.Batch(common.Address(devnet.Players["A"]), breed)))
	p.refresh()
	wantText(t, summarise(p.balances("A", "B")),
		"breed 2 0.008; breed 8 0.008; birth 25 0.002; birth 26 0.002; birth 26 0.000; breed 1 0.011")
}

func digits(id *kitty.ID) string {
	if id == nil {
		return ""
	}
	return fmt.Sprint(uint32(*id))
}
