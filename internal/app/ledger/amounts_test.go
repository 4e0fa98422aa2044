// These tests cover the amounts that no event gives. Each compares the books with the wallets' balances on the node.

package ledger_test

import (
	"encoding/json"
	"fmt"
	"math/big"
	"strings"
	"testing"
	"time"

	"github.com/ethereum/go-ethereum/common"

	"cattery/chain"
	"cattery/collection"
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

// batch returns the transaction by which a wallet with code makes some steps.
func batch(name string, lines ...string) devnet.Transaction {
	var calls []devnet.Transaction
	for _, line := range lines {
		calls = append(calls, testkit.Must(stepOf(line).Transaction()))
	}
	return devnet.Batch(common.Address(devnet.Players[name]), calls...)
}

// sentBy has another address send a transaction, as a relayer does.
func sentBy(name string, tx devnet.Transaction) devnet.Transaction {
	tx.From = new(common.Address(devnet.Players[name]))
	return tx
}

func gameWithCode(delegated ...string) devnet.Config {
	config := devnet.RecordedGame()
	for _, name := range delegated {
		config.DelegatedWallets = append(config.DelegatedWallets, devnet.Players[name])
	}
	return config
}

// recordPayment stores what the page stores of a call that it sent.
func (p *follower) recordPayment(tx books.TxHash, call collection.PaymentCall) {
	ctx := p.game.t.Context()
	trace := testkit.Must(json.Marshal(chain.Trace{Searched: p.game.Head().Number}))
	id := testkit.Must(p.Collection.AddPayment(ctx, collection.Payment{At: time.Now(), Trace: trace, Calls: []collection.PaymentCall{
		{Kitty: call.Kitty, Function: call.Function, Value: call.Value, Data: []byte{0}},
	}}))
	p.game.must(p.Collection.ChangePayment(ctx, id, func(stored *collection.Payment, _ []collection.Payment) error {
		stored.Tx = tx
		return nil
	}))
}

func TestABatchedHireCostsWhatItsOwnDataSays(t *testing.T) {
	g := newBooksGame(t, gameWithCode("A", "B"))
	p := g.follow("A")
	g.play("C core createSiringAuction 3 50000000000000000 50000000000000000 60")
	// In the same block, a stranger's breeding gives KittyCore far more than a fee, and so does a second of the wallet's.
	hire := testkit.Must(stepOf("A core bidOnSiringAuction 3 1 +0.058").Transaction())
	breed := testkit.Must(stepOf("A core breedWithAuto 4 7 +0.009").Transaction())
	all := devnet.Batch(common.Address(devnet.Players["A"]), hire, batch("B", "B core breedWithAuto 2 5 +0.1467"), breed)
	all.AccessList = devnet.HireAccessList
	testkit.Must(g.Transact(all))
	p.refresh()
	l := p.balances("A")
	wantText(t, summarise(l), "hire 1 0.058; breed 4 0.009")
	wantText(t, l.Entries[0].Overpaid.String(), "0")
}

func TestTheRecordedDapperGameAddsUpToTheWei(t *testing.T) {
	steps := testkit.Must(devnet.ParseSteps(testkit.DataRows(t, "dapper-calls.csv")))
	g := newBooksGame(t, devnet.RecordedDapperGame())
	p := g.follow("D", "F")
	for _, step := range steps {
		g.step(step)
	}
	p.refresh()
	if l := p.balances("D", "F"); len(l.Kinds) < 8 {
		t.Errorf("the game was dull: %s", summarise(l))
	}
}

func TestADapperWalletPaysTheValueAndItsKeyTheGas(t *testing.T) {
	g := newBooksGame(t, devnet.RecordedDapperGame())
	p := g.follow("D", "K")
	for _, line := range []string{"D core breedWithAuto 3 7 +0.01", "D core giveBirth 3"} {
		call := testkit.Must(stepOf(line).Transaction())
		testkit.Must(g.Transact(devnet.Invoke(devnet.Players["K"], devnet.Players["D"], call)))
		g.play("wait 6")
	}
	p.refresh()
	l := p.balances("D", "K")
	wantText(t, summarise(l), "relay 3 0.000; breed 3 0.010; birth 49 0.000; birth 49 0.008")
}

func TestAValueThatOnlyThePageKnows(t *testing.T) {
	g := newBooksGame(t, devnet.RecordedGame())
	p := g.follow("A")
	sent := g.play("A core breedWithAuto 1 4 +0.009")
	g.play("A core breedWithAuto 7 10 +0.009")
	p.recordPayment(books.TxHash(sent.TxHash),
		collection.PaymentCall{Kitty: 1, Function: "breedWithAuto", Value: kitty.Known(testkit.Ether("0.009"))})
	p.proxy.Set(proxy.On("eth_getTransactionByHash", proxy.Result("null")))
	p.refresh()
	wantText(t, summarise(p.books(ledger.Request{})), "breed 1 0.009; breed 7 ?")
}

func TestASentTransactionIsAskedAboutForTwoWeeksOfBlocks(t *testing.T) {
	g := newBooksGame(t, devnet.RecordedGame())
	p := g.follow("A")
	p.recordPayment(books.TxHash{1}, collection.PaymentCall{Kitty: 1, Function: "breedWithAuto"})
	const twoWeeks = 14 * 24 * 60 * 60 / 12
	for _, tt := range []struct {
		blocksLater uint64
		want        int
	}{{twoWeeks, 1}, {twoWeeks + 1, 0}} {
		before := apptest.Look(t, p.Session, allPeriods)
		longer := before[0]
		longer.ID, longer.Last = 0, g.Head().Number+tt.blocksLater
		testkit.Must(p.Collection.SaveBooks(t.Context(), before, books.Update{Periods: []books.Period{longer}}, nil, time.Now()))
		sent := apptest.Look(t, p.Session, func(r *session.Reading) ([]books.Sent, error) { return r.Collection.Unentered() })
		if len(sent) != tt.want {
			t.Errorf("%d blocks later, the books ask about %v", tt.blocksLater, sent)
		}
	}
}

func TestABirthEarnsOnlyWhatWasPaid(t *testing.T) {
	config := devnet.RecordedGame()
	config.UnpayableWallets = []kitty.Address{devnet.Players["B"]}
	g := newBooksGame(t, config)
	p := g.follow("A", "B")
	g.play("C core breedWithAuto 3 6 +0.008", "C core breedWithAuto 9 12 +0.008", "wait 6", "B core giveBirth 3")
	g.must(g.Govern(testkit.Ether("1000000"), false, devnet.OriginalScience)) // more than KittyCore has
	g.play("A core giveBirth 9")
	p.refresh()
	wantText(t, summarise(p.balances("A", "B")), "birth 25 0.000; birth 26 0.000")
}

func TestWhatAWalletDoesForStrangers(t *testing.T) {
	config := devnet.RecordedGame()
	config.ContractWallets = []kitty.Address{devnet.Players["B"]}
	g := newBooksGame(t, config)
	contract, plain := g.follow("B"), g.follow("A")
	g.play("C core breedWithAuto 3 6 +0.008", "C core approve A 9", "wait 6", "A core transferFrom C K 9")
	testkit.Must(g.Transact(sentBy("C", batch("B", "B core giveBirth 3"))))
	contract.refresh()
	plain.refresh()
	l := contract.balances("B")
	wantText(t, summarise(l)+" "+l.Total.Earned.Ether(3), "birth 25 0.008 0.008")
	wantText(t, summarise(plain.balances("A")), "relay 9 0.000")
}

// accounts writes each kitty's cost and proceeds, without the devnet's gas, which is below a thousandth.
func accounts(l ledger.Ledger) string {
	var lines []string
	for _, k := range l.Kitties {
		if k.Complete != (k.Net.Int != nil) {
			return "complete, but unknown"
		}
		lines = append(lines, k.Kitty.String()+" "+k.Cost.Ether(2)+" "+k.Proceeds.Ether(2))
	}
	return strings.Join(lines, "; ")
}

func TestAKittyThatLeavesByATransferHasUnknownProceeds(t *testing.T) {
	g := newBooksGame(t, gameWithCode("C"))
	p := g.follow("A")
	for _, id := range []string{"2", "5"} {
		g.play("B core createSaleAuction "+id+" 500000000000000000 500000000000000000 60", "A sale bid "+id+" +0.5")
	}
	g.play("A core transfer B 2", "A core approve C 5")
	testkit.Must(g.Transact(sentBy("B", batch("C", "C core transferFrom A B 5")))) // as a marketplace does
	p.refresh()
	l := p.books(ledger.Request{})
	wantText(t, summarise(l), "buy 2 0.500; buy 5 0.500; transfer 2 0.000; approve 5 0.000; transfer 5 ?")
	wantText(t, accounts(l), "#2 0.50 ?; #5 0.50 ?")
	apptest.WantNote(t, l.Notes, "paid or received for 10 kitties") // those two, and the 8 that A was dealt
}

func TestOnesOwnFeeComingBackLowersTheCost(t *testing.T) {
	g := newBooksGame(t, devnet.RecordedGame())
	p := g.follow("A")
	g.play("A core breedWithAuto 1 4 +0.058", "B core breedWithAuto 2 5 +0.008", "B core transfer A 2",
		"wait 6", "A core giveBirth 1")
	p.refresh()
	l := p.balances("A")
	wantText(t, l.Total.Paid.Ether(3)+" "+l.Total.Earned.Ether(3), "0.050 0.000")
	kitten := p.books(ledger.Request{Kitty: 25})
	wantText(t, accounts(kitten), "#25 0.05 0.00")
	wantText(t, new(big.Int).Sub(kitten.Kitties[0].Cost.Int, kitten.Total.Gas.Int).String(), "50000000000000000")

	g.play("A core giveBirth 2") // whose fee B had paid
	p.refresh()
	wantText(t, p.balances("A").Total.Earned.Ether(3), "0.008")
}

func TestAPromoKittyIsNotBought(t *testing.T) {
	g := newBooksGame(t, devnet.RecordedGame())
	p := g.follow("A")
	before := apptest.Look(t, p.Session, allPeriods)
	free := kitty.Known(kitty.Wei{})
	testkit.Must(p.Collection.SaveBooks(t.Context(), before, books.Update{Periods: before, Entries: []books.Entry{{
		At: time.Now(), Block: 10, Tx: books.TxHash{1}, Kind: books.EntryTransfer, Wallet: devnet.Players["A"], Kitty: 1,
		Received: true, Gross: free, Gas: free,
	}}}, nil, time.Now()))
	l := p.books(ledger.Request{})
	wantText(t, l.Entries[0].Detail+"; "+accounts(l), "new, from the game; #1 0.00 0.00")

	event := testkit.Must(apptest.Answer(t, p.Session, ledger.History, ledger.HistoryRequest{Limit: 1}))[0]
	event.Kind = collection.EventBought // as a sync notices it
	change := follow.Synced{Events: []ledger.Event{event}}.Changes()[0]
	wantText(t, fmt.Sprint(change), "{received [#1 new, from the game]}")
}
