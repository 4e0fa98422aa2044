// These tests cover the prices that the user gives, and the file for Koinly.

package ledger_test

import (
	"encoding/csv"
	"math/big"
	"strings"
	"testing"

	"cattery/internal/app/apptest"
	"cattery/internal/app/browse"
	"cattery/internal/app/follow"
	"cattery/internal/app/ledger"
	"cattery/internal/app/session"
	"cattery/internal/devnet"
	"cattery/internal/hint"
	"cattery/internal/testkit"
)

// say records a price, as in say("1", hint.Paid, "0.5", "2017-12-05").
func (p *follower) say(id string, side hint.Field, price, on string) {
	p.game.t.Helper()
	in := hint.Input{hint.Kitty: id, side: price, hint.On: on}
	_, err := session.Do(p.game.t.Context(), p.Session, in, ledger.ParseDeal, ledger.RecordDeal)
	p.game.must(err)
}

func TestTheUsersOwnWord(t *testing.T) {
	g := newBooksGame(t, devnet.RecordedGame())
	g.play("B core createSaleAuction 2 300000000000000000 300000000000000000 60", "A sale bid 2 +0.3")
	p := g.follow("A")
	g.play("A core transfer B 1", "C core transfer A 3")
	p.refresh()
	p.say("1", hint.Paid, "0.9", "2017-12-05")
	p.say("1", hint.Paid, "0.5", "") // a correction, which keeps the date
	p.say("1", hint.Received, "2", "")
	p.say("2", hint.Paid, "0.25", "")
	p.say("3", hint.Paid, "gift", "")
	p.say("4", hint.Paid, "7", "")
	p.say("4", hint.Paid, "unknown", "")
	p.say("7", hint.Received, "1", "")
	testkit.Must(follow.Sync(t.Context(), p.Session, follow.SyncRequest{Full: true, Market: true}))

	l := p.books(ledger.Request{})
	wantText(t, summarise(l), "buy 2 0.250; buy 1 0.500; transfer 1 0.000; sell 1 2.000; transfer 3 0.000; buy 3 0.000")
	wantText(t, accounts(l), "#1 0.50 2.00; #2 0.25 0.00; #3 0.00 0.00")
	if moved, sold := l.Entries[2], l.Entries[3]; moved.Source != "chain" || sold.Source != "user" || *sold.Tx != *moved.Tx {
		t.Errorf("got %+v for %+v", sold, moved)
	}
	apptest.WantNote(t, l.Notes, "1 ETH for #7 is not used, as the kitty is still yours")
	l = p.books(ledger.Request{Year: 2017})
	wantText(t, summarise(l), "buy 1 0.500")
	apptest.WantNote(t, l.Notes, "1 price that you gave without a date")

	for _, asJSON := range []bool{false, true} {
		var file strings.Builder
		g.must(p.Read(t.Context(), func(r *session.Reading) error { return browse.Export(r, &file, asJSON) }))
		s := apptest.OpenEmpty(t)
		apptest.Import(t, s, file.String())
		again := testkit.Must(apptest.Answer(t, s, ledger.Read, ledger.Request{}))
		wantText(t, accounts(again), "#1 0.50 2.00; #2 0.25 0.00; #3 0.00 0.00")
		wantText(t, again.Years[0].Label(), "2017")
	}

	l = p.books(ledger.Request{Since: longAgo, Kitty: 2})
	wantText(t, summarise(l), "buy 2 0.300")
	apptest.WantNote(t, l.Notes, "0.25 ETH for #2 is not used, as the chain has that deal")
}

func TestAPriceOfAKittyThatNoSyncSaw(t *testing.T) {
	g := newBooksGame(t, devnet.RecordedGame())
	p := g.follow("A")
	g.play("B core createSaleAuction 2 300000000000000000 300000000000000000 60", "A sale bid 2 +0.3", "A core transfer C 2")
	p.refresh()
	p.say("2", hint.Received, "0.7", "")
	testkit.Must(follow.Sync(t.Context(), p.Session, follow.SyncRequest{Market: true}))
	wantText(t, accounts(p.books(ledger.Request{})), "#2 0.30 0.70")
	apptest.WantNote(t, p.books(ledger.Request{Kitty: 4}).Notes, "give its price")
}

func TestASheetOfPricesWithoutAWallet(t *testing.T) {
	s, genes := apptest.OpenEmpty(t), testkit.FurKitty(1, 4, 4, 4, 4).Genes.Kai()
	sheet := strings.ReplaceAll("id,kai,paid_eth,received_eth\n1,G,0.1,0.5\n2,G,0.2,\n3,G,,\n4,G,,\n", "G", genes)
	for range 2 {
		apptest.Import(t, s, sheet)
		l := testkit.Must(apptest.Answer(t, s, ledger.Read, ledger.Request{}))
		wantText(t, accounts(l), "#1 0.10 0.50; #2 0.20 0.00")
		apptest.WantNote(t, l.Notes, "paid or received for 2 kitties")
	}
	testkit.Must(session.Do(t.Context(), s, hint.Input{hint.Kitty: "2", hint.Received: "1"}, ledger.ParseDeal, ledger.RecordDeal))
	wantText(t, accounts(testkit.Must(apptest.Answer(t, s, ledger.Read, ledger.Request{}))), "#1 0.10 0.50; #2 0.20 1.00")
}

func TestAPriceThatCannotBeMeant(t *testing.T) {
	s := apptest.OpenEmpty(t)
	for words, in := range map[string]hint.Input{
		"name the kitty":        {hint.Paid: "1"},
		"give one price":        {hint.Kitty: "1", hint.Paid: "1", hint.Received: "2"},
		"an amount such as":     {hint.Kitty: "1", hint.Paid: "$20"},
		"must be a day":         {hint.Kitty: "1", hint.Paid: "1", hint.On: "2018"},
		"before the game began": {hint.Kitty: "1", hint.Paid: "1", hint.On: "2017-01-02"},
	} {
		if _, err := session.Parse(t.Context(), s, in, ledger.ParseDeal); err == nil || !strings.Contains(err.Error(), words) {
			t.Errorf("%v gave %v, want %q", in, err, words)
		}
	}
}

// koinly returns the rows of the file, and each as what was sent and received and its tag.
func koinly(l ledger.Ledger) (rows [][]string, summary string) {
	var file strings.Builder
	l.Koinly = true
	_ = l.WriteCSV(&file) // a Builder never fails
	rows = testkit.Must(csv.NewReader(strings.NewReader(file.String())).ReadAll())
	var lines []string
	for _, row := range rows[1:] {
		if row[7] != "Cost" {
			cells := []string{row[1], row[2], ">", row[3], row[4], row[7]}
			lines = append(lines, strings.Join(strings.Fields(strings.Join(cells, " ")), " "))
		}
	}
	return rows, strings.Join(lines, "; ")
}

func TestKoinlysFile(t *testing.T) {
	g := newBooksGame(t, devnet.RecordedGame())
	p := g.follow("A")
	g.play(append(everyDeal, "A core breedWithAuto 16 22 +0.01", "wait 6", "A core giveBirth 16")...)
	p.refresh()
	l := p.balances("A")
	rows, summary := koinly(l)
	wantText(t, strings.Join(rows[0], ","),
		"Date,Sent Amount,Sent Currency,Received Amount,Received Currency,Fee Amount,Fee Currency,Tag,Description,TxHash")
	wantText(t, summary, "0.009 ETH > 1.0 NFT4; 1.0 NFT1 > 0.028875 ETH; 0.02 ETH > 1.0 NFT2; > 0.0385 ETH Income; "+
		"> 0.008 ETH Income; 0.002 ETH > 1.0 NFT5")
	apptest.WantNote(t, l.KoinlyNotes, "leaves out 2 entries")
	apptest.WantNote(t, l.KoinlyNotes, "1 sale without the kitty's purchase")
	apptest.WantNote(t, l.KoinlyNotes, "1 breeding as a plain cost")

	// The file's ether adds up to the change in the wallet's balance.
	sum := new(big.Int).Set(g.opening[devnet.Players["A"]])
	for _, row := range rows[1:] {
		for column, sign := range map[int]int64{1: -1, 3: 1, 5: -1} {
			if row[column+1] == "ETH" {
				sum.Add(sum, new(big.Int).Mul(testkit.Ether(row[column]).Big(), big.NewInt(sign)))
			}
		}
	}
	wantText(t, sum.String(), g.balance(devnet.Players["A"]).String())

	// A price with no date has no row, so the sale still lacks its purchase.
	p.say("7", hint.Paid, "1", "")
	apptest.WantNote(t, p.books(ledger.Request{}).KoinlyNotes, "1 sale without the kitty's purchase")

	// Older deals come first in the file, but no kitty's placeholder changes.
	p.say("7", hint.Paid, "1", "2017-12-05")
	p.say("19", hint.Paid, "0.5", "2017-12-04")
	p.say("19", hint.Received, "gift", "")
	p.say("9", hint.Paid, "0.3", "")
	l = p.books(ledger.Request{})
	_, summary = koinly(l)
	wantText(t, summary, "0.5 ETH > 1.0 NFT6; 1.0 ETH > 1.0 NFT1; 0.009 ETH > 1.0 NFT4; 1.0 NFT1 > 0.028875 ETH; "+
		"0.02 ETH > 1.0 NFT2; > 0.0385 ETH Income; 1.0 NFT6 > Gift; 0.3 ETH > 1.0 NFT3; > 0.008 ETH Income; 0.002 ETH > 1.0 NFT5")
	apptest.WantNoNote(t, l.KoinlyNotes, "unknown")
	apptest.WantNoNote(t, l.KoinlyNotes, "purchase")
}
