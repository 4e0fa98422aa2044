// These tests cover the calls of each action, and what the game's rules block. This file also has what the others share.

package prepare_test

import (
	"fmt"
	"math"
	"math/big"
	"net/http"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"

	"cattery/genetics"
	"cattery/internal/app/advise"
	"cattery/internal/app/apptest"
	"cattery/internal/app/browse"
	"cattery/internal/app/follow"
	"cattery/internal/app/prepare"
	"cattery/internal/app/session"
	"cattery/internal/app/unsigned"
	"cattery/internal/app/value"
	"cattery/internal/devnet"
	"cattery/internal/devnet/proxy"
	"cattery/internal/hint"
	"cattery/internal/testkit"
	"cattery/kitty"
)

// A player has a collection that is connected to a devnet on which the wallets A, B
// and C hold the kitties 1 to 24 in turn. The computer's clock is months wrong.
type player struct {
	*session.Session
	t     *testing.T
	chain *devnet.Node
}

var walletA, walletB, walletC = devnet.Players["A"], devnet.Players["B"], devnet.Players["C"]

func newPlayer(t *testing.T, config devnet.Config, wallets ...kitty.Address) player {
	node := devnet.ForTest(t, config)
	a := testkit.Must(session.Open(t.Context(), session.Config{
		DB: filepath.Join(t.TempDir(), "cattery.db"), RPCURLs: []string{node.URL()},
		Now: func() time.Time { return time.Now().AddDate(0, -3, 0) },
	}))
	t.Cleanup(func() { _ = a.Close() })
	a.FindSpare = value.SpareIDs
	var r follow.SyncRequest
	for _, w := range wallets {
		r.Wallets, r.Market = append(r.Wallets, kitty.Wallet{Address: w}), true
	}
	if len(wallets) > 0 {
		testkit.Must(follow.Sync(t.Context(), a, r))
	}
	return player{a, t, node}
}

// prepareInput reads "breed 1 2", "sell 1 0.5 to=0.1 over=2d" and the like.
func prepareInput(line string) hint.Input {
	words := strings.Fields(line)
	in := hint.Input{hint.Action: words[0]}
	for i, word := range words[1:] {
		if field, value, named := strings.Cut(word, "="); named {
			in[hint.Field(field)] = value
		} else if i == 0 {
			in[hint.Kitty] = word
		} else {
			in[hint.Partner], in[hint.Price], in[hint.Recipient] = word, word, word
		}
	}
	return in
}

func (p player) prepare(format string, args ...any) prepare.Prepared {
	p.t.Helper()
	line := fmt.Sprintf(format, args...)
	prepared, err := apptest.Ask(p.t, p.Session, prepareInput(line), prepare.Parse, prepare.Prepare)
	if err != nil {
		p.t.Fatalf("%s: %v", line, err)
	}
	return prepared
}

func transactionOf(c unsigned.Call) devnet.Transaction {
	return devnet.Transaction{
		From: (*common.Address)(c.From), To: new(common.Address(c.To)), Data: hexutil.MustDecode(c.Data),
		Value: (*hexutil.Big)(c.Value.Value.Big()), Gas: hexutil.Uint64(c.Gas.Value), AccessList: c.AccessList,
	}
}

// send sends the calls as they are given.
func (p player) send(prepared prepare.Prepared) {
	p.t.Helper()
	if len(prepared.Calls) == 0 {
		p.t.Fatalf("no calls: %+v", prepared.Blockers)
	}
	for _, call := range prepared.Calls {
		p.check(errorOnly(p.chain.Transact(transactionOf(call))))
	}
}

func errorOnly[T any](_ T, err error) error { return err }

func (p player) check(errs ...error) {
	p.t.Helper()
	for _, err := range errs {
		if err != nil {
			p.t.Fatal(err)
		}
	}
}

func (p player) wantState(id kitty.ID, owner kitty.Address, state kitty.State) {
	p.t.Helper()
	if k := testkit.Must(p.chain.Kitty(id)); k.Owner != owner || k.State() != state {
		p.t.Errorf("%s is %s with %s, want %s with %s", id, k.State(), k.Owner, state, owner)
	}
}

func (p player) wantBlocked(line string, kind unsigned.BlockerKind, words string) {
	p.t.Helper()
	got := p.prepare("%s", line)
	matches := func(b unsigned.Blocker) bool { return b.Kind == kind && strings.Contains(b.Message.String(), words) }
	if len(got.Calls) > 0 || !slices.ContainsFunc(got.Blockers, matches) {
		p.t.Errorf("%s: got %d calls and %+v, want %s: %q", line, len(got.Calls), got.Blockers, kind, words)
	}
}

func (p player) sync() {
	testkit.Must(follow.Sync(p.t.Context(), p.Session, follow.SyncRequest{}))
}

// wantGuarded checks that a guard blocks an action, and that the action has its calls once that guard is lifted.
func (p player) wantGuarded(line string, kind unsigned.BlockerKind, words string) {
	p.t.Helper()
	p.wantBlocked(line, kind, words)
	lifted := func(b unsigned.Blocker) bool { return b.Kind == kind }
	if got := p.prepare("%s anyway=1", line); len(got.Calls) == 0 || !slices.ContainsFunc(got.Lifted, lifted) {
		p.t.Errorf("%s, anyway: got %d calls, %+v and the lifted %+v", line, len(got.Calls), got.Blockers, got.Lifted)
	}
}

func (p player) wantAllowed(line string) {
	p.t.Helper()
	if got := p.prepare("%s", line); len(got.Calls) == 0 || len(got.Blockers) > 0 {
		p.t.Errorf("%s: got %d calls and %v", line, len(got.Calls), got.Blockers)
	}
}

func wantSummary(t *testing.T, prepared prepare.Prepared, words string) {
	t.Helper()
	if text := strings.Join(prepared.Summary, " "); !strings.Contains(text, words) {
		t.Errorf("the summary does not say %q: %s", words, text)
	}
}

func listing(kind kitty.AuctionKind, start, end string, seconds uint64) kitty.Auction {
	return kitty.Auction{Kind: kind, StartPrice: testkit.Ether(start), EndPrice: testkit.Ether(end), Duration: seconds}
}

func TestEachActionsCallsDoWhatTheySay(t *testing.T) {
	p := newPlayer(t, devnet.RecordedGame(), walletA, walletB)

	p.send(p.prepare("breed 1 4"))
	p.wantState(1, walletA, kitty.StatePregnant)

	across := p.prepare("breed 7 2")
	if c := across.Calls; len(c) != 2 || *c[0].From != walletB || !c[0].Tried || c[1].Tried || c[1].Gas.Known {
		t.Fatalf("across two wallets: %+v", c)
	}
	apptest.WantNote(t, across.Notes, "breedWithAuto is untried")
	p.send(prepare.Prepared{Calls: across.Calls[:1]})
	approved := p.prepare("breed 7 2")
	if c := approved.Calls; len(c) != 1 || !c[0].Tried || len(c[0].AccessList) > 0 {
		t.Fatalf("once approved: %+v", c)
	}
	p.send(approved)
	p.wantState(7, walletA, kitty.StatePregnant)

	p.check(p.chain.List(3, listing(kitty.Siring, "0.02", "0.02", 60)))
	hire := p.prepare("breed 10 3")
	if c := hire.Calls[0]; c.Value.Value != testkit.Ether("0.028") || len(c.AccessList) != 1 {
		t.Errorf("the hire is %+v", c)
	}
	before := testkit.Must(p.chain.Balance(walletA))
	p.send(hire)
	p.wantState(10, walletA, kitty.StatePregnant)
	if spent := before.Minus(testkit.Must(p.chain.Balance(walletA))); spent != hire.Total.Value {
		t.Errorf("the total was given as %v, and was %v", hire.Total.Value, spent)
	}

	sell := p.prepare("sell 13 0.1 to=0.05 over=1d12h")
	wantSummary(t, sell, "cut of 3.75%, you get 0.09625 ETH")
	wantSummary(t, sell, "you get 0.048125 ETH")
	p.send(sell)
	if a := testkit.Must(p.chain.Kitty(13)).Auction; a.EndPrice != testkit.Ether("0.05") || a.Duration != 36*3600 {
		t.Errorf("the auction is %+v", a)
	}
	p.send(p.prepare("buy 13 from=%s", walletC))
	p.wantState(13, walletC, kitty.StateReady)

	p.send(p.prepare("offer 5 0.01"))
	p.wantState(5, walletB, kitty.StateForSire)
	p.send(p.prepare("cancel 5"))
	p.wantState(5, walletB, kitty.StateReady)

	birth := p.prepare("birth 1")
	wantSummary(t, birth, "The caller is paid the birth fee of 0.008 ETH")
	p.send(birth)
	p.wantState(25, walletA, kitty.StateReady)
}

func TestBlockersNameTheCause(t *testing.T) {
	config := devnet.RecordedGame()
	contract, unpayable, poor := kitty.Address{0xd0}, kitty.Address{0xd1}, kitty.Address{0xd2}
	config.ContractWallets, config.UnpayableWallets = []kitty.Address{contract}, []kitty.Address{unpayable}
	config.Kitties[2].Auction = new(listing(kitty.Siring, "0.02", "0.02", 60))
	config.Kitties[5].Auction = new(listing(kitty.Sale, "0.02", "0.02", 60))
	config.Kitties[8].Auction = new(listing(kitty.Sale, "0.02", "0.02", 60))
	config.Kitties[11].Auction, config.Kitties[11].Owner = config.Kitties[8].Auction, unpayable
	config.Kitties[14].Owner, config.Kitties[17].Owner = unpayable, contract
	config.Kitties[21].Auction = config.Kitties[8].Auction
	config.Kitties[18].Parents = kitty.Known(kitty.Parents{Matron: 16, Sire: 2})
	config.Kitties[0].Status.Value.Cooldown, config.Kitties[0].Status.Known = 5, true
	config.Kitties[3].Status = config.Kitties[0].Status
	p := newPlayer(t, config, walletA)
	p.check(p.chain.Cancel(3), p.chain.Buy(6, walletB), p.chain.Breed(1, 4))

	from := func(wallet kitty.Address) string { return " from=" + wallet.String() }
	for _, tt := range []struct {
		line  string
		kind  unsigned.BlockerKind
		words string
	}{
		{"breed 7 4", "resting", "#4 is resting until block 313, in about 1h"},
		{"offer 4 1", "resting", "#4 is resting"},
		{"breed 1 7", "pregnant", "#1 is pregnant until block 313"},
		{"sell 1 1", "pregnant", "#1 is pregnant"},
		{"birth 1", "not-due", "until block 313"},
		{"birth 7", "not-pregnant", "#7 is not pregnant"},
		{"breed 16 19", "kin", "parent and child"},
		{"breed 7 7", "kin", "the same kitty"},
		{"breed 2 7", "not-yours", "#2 is not yours"},
		{"sell 7 1" + from(walletB), "not-yours", "your wallet " + walletA.String()},
		{"cancel 9", "not-yours", "#9 is not yours"},
		{"breed 7 9", "not-yours", "until it is bought"},
		{"breed 7 3", "not-for-hire", "no longer for hire"},
		{"breed 7 2", "not-for-hire", "not for hire"},
		{"buy 6", "not-for-sale", "no longer for sale"},
		{"breed 22 7", "at-auction", "until you cancel"},
		{"cancel 7", "not-at-auction", "not at auction"},
		{"buy 99", "no-kitty", "the highest id is 24"},
		{"buy 9" + from(poor), "too-little-ether", "0 ETH, and this needs 0.02 ETH"},
		{"sell 18 1" + from(contract), "contract-wallet", "is a contract"},
		{"buy 9" + from(unpayable), "cannot-be-paid", "its change"},
		{"sell 15 1" + from(unpayable), "cannot-be-paid", "every bid"},
		{"buy 12", "cannot-be-paid", "the seller of #12"},
	} {
		p.wantBlocked(tt.line, tt.kind, tt.words)
	}

	p.check(p.chain.Transfer(10, poor), p.chain.Breed(7, 13), p.chain.Mine(5))
	p.wantBlocked("sell 10 1"+from(poor), "too-little-ether", "with its gas")
	wantSummary(t, p.prepare("birth 7 from=%s", unpayable), "the fee is lost")
	// Only the dry run can tell that GeneScience refuses.
	p.check(p.chain.Govern(testkit.Ether("0.008"), false, devnet.ClosedScience))
	p.wantBlocked("birth 7", "reverts", "dry run of giveBirth")
	p.check(p.chain.Govern(testkit.Ether("0.008"), true, devnet.OriginalScience))
	p.wantBlocked("buy 9", "paused", "paused")
}

func TestABidIsStillEnoughLater(t *testing.T) {
	p := newPlayer(t, devnet.RecordedGame(), walletA)
	// Each price moves by 0.0001 ETH a second.
	for _, tt := range []struct {
		line, atRisk, words string
		listed, mine        kitty.ID
		terms               kitty.Auction
		want                kitty.State
	}{
		{"breed 1 2", "0.09", "rising", 2, 1, listing(kitty.Siring, "1", "2", 10_000), kitty.StatePregnant},
		{"breed 4 5", "0.09", "returns no change", 5, 4, listing(kitty.Siring, "2", "1", 10_000), kitty.StatePregnant},
		{"buy 8", "0", "returns its change", 8, 8, listing(kitty.Sale, "1", "2", 10_000), kitty.StateReady},
		{"buy 11", "0", "falling", 11, 11, listing(kitty.Sale, "2", "1", 10_000), kitty.StateReady},
	} {
		p.check(p.chain.List(tt.listed, tt.terms), p.chain.MineEvery(1, 5000*time.Second))
		bid := p.prepare("%s", tt.line)
		if bid.Price.Value != testkit.Ether("1.5") || bid.AtRisk.Value != testkit.Ether(tt.atRisk) {
			t.Errorf("%s: the price is %v, with %v at risk", tt.line, bid.Price.Value, bid.AtRisk.Value)
		}
		wantSummary(t, bid, tt.words)
		p.check(p.chain.MineEvery(1, 15*time.Minute-time.Second))
		p.send(bid)
		p.wantState(tt.mine, walletA, tt.want)
	}
}

func TestTheMarginOfARisingHireIsChosen(t *testing.T) {
	p := newPlayer(t, devnet.RecordedGame(), walletA)
	// The price is 0.01 ETH, and rises by 0.0006 ETH a minute. With the fee, a tenth of the cost is three minutes of that.
	p.check(p.chain.List(2, listing(kitty.Siring, "0.01", "0.11", 10_000)))
	for margin, want := range map[string]string{"": "0.0018", "margin=1min": "0.0006", "margin=1h": "0.036"} {
		hire := p.prepare("breed 1 2 %s", margin)
		if hire.AtRisk.Value != testkit.Ether(want) || hire.Calls[0].Value.Value != testkit.Ether(want).Add(testkit.Ether("0.018")) {
			t.Errorf("%q: %v is at risk, and %v is sent", margin, hire.AtRisk.Value, hire.Calls[0].Value.Value)
		}
	}
}

func TestAMarginThatDwarfsTheHireIsNotTheDefault(t *testing.T) {
	p := newPlayer(t, devnet.RecordedGame(), walletA)
	p.check(p.chain.List(2, listing(kitty.Siring, "0.01", "5", 3600)))
	p.wantGuarded("breed 1 2", "over-price", "rises so fast")
	p.wantAllowed("breed 1 2 margin=30s")
}

func TestTheTotalIsWhatTheWalletLoses(t *testing.T) {
	p := newPlayer(t, devnet.RecordedGame(), walletA)
	p.check(p.chain.List(2, listing(kitty.Sale, "0.02", "0.12", 10_000)))
	// The purchase is mined a second or so after it is prepared, when its price has risen by 0.00001 ETH.
	for line, slack := range map[string]float64{"buy 2": 0.001, "sell 1 0.5": 0, "transfer 4 " + walletC.String(): 0} {
		prepared, before := p.prepare("%s", line), testkit.Must(p.chain.Balance(walletA))
		p.send(prepared)
		if spent := before.Minus(testkit.Must(p.chain.Balance(walletA))); math.Abs(spent.Ether()-prepared.Total.Value.Ether()) > slack {
			t.Errorf("%s: the total was given as %v, and was %v", line, prepared.Total.Value, spent)
		}
	}
	cancel := p.prepare("cancel 1")
	wantSummary(t, cancel, "It costs about")

	noSimulation := proxy.On("eth_simulateV1", proxy.Error(http.StatusOK, -32601, "the method does not exist"))
	p.Session = apptest.OpenOnline(t, t.TempDir(), proxy.Start(t, p.chain.URL(), noSimulation).URL())
	beforeRefunds := p.prepare("cancel 1")
	if wantSummary(t, beforeRefunds, "It costs up to"); beforeRefunds.GasCost.Value.Compare(cancel.GasCost.Value) <= 0 {
		t.Errorf("the gas is %v before refunds, and %v after", beforeRefunds.GasCost.Value, cancel.GasCost.Value)
	}
}

func TestABirthPromisesOnlyAFeeThatKittyCoreHolds(t *testing.T) {
	p := newPlayer(t, devnet.RecordedGame(), walletA)
	p.check(p.chain.Breed(1, 4), p.chain.Mine(5), p.chain.Govern(testkit.Ether("2000"), false, devnet.OriginalScience))
	birth, before := p.prepare("birth 1"), testkit.Must(p.chain.Balance(walletA))
	wantSummary(t, birth, "The caller is paid nothing")
	if p.send(birth); birth.Proceeds != kitty.Known(kitty.Wei{}) || testkit.Must(p.chain.Balance(walletA)).Compare(before) > 0 {
		t.Errorf("the proceeds were given as %+v", birth.Proceeds)
	}
}

// lineFor returns the action that makes a recorded call, or "".
func lineFor(step devnet.Step) string {
	switch args := step.Arguments; step.Function {
	case "breedWithAuto":
		return "breed " + args[0] + " " + args[1]
	case "bidOnSiringAuction":
		return "breed " + args[1] + " " + args[0]
	case "createSaleAuction":
		return "sell " + args[0] + " " + args[1] + "wei"
	case "createSiringAuction":
		return "offer " + args[0] + " " + args[1] + "wei"
	case "giveBirth":
		return "birth " + args[0]
	case "bid":
		return "buy " + args[0]
	case "cancelAuction":
		return "cancel " + args[0]
	case "transfer":
		return "transfer " + args[1] + " " + devnet.Players[args[0]].String()
	}
	return ""
}

// The real contracts are the judge of each verdict. A recorded call that failed only
// for its value, its access list or a missing approval is one that Prepare would mend.
func TestVerdictsAgreeWithTheRecordedGame(t *testing.T) {
	steps := testkit.Must(devnet.ParseSteps(testkit.DataRows(t, "game-calls.csv")))
	p := newPlayer(t, devnet.RecordedGame())
	allowed, blocked := 0, 0
	for i, step := range steps[:250] {
		if line := lineFor(step); line != "" {
			got := p.prepare("%s from=%s anyway=1", line, devnet.Players[step.From])
			recorded := testkit.Must(step.Transaction())
			sameCall := len(got.Calls) == 1 && got.Calls[0].Data == recorded.Data.String() &&
				got.Calls[0].To == kitty.Address(*recorded.To) && (step.AccessList || len(got.Calls[0].AccessList) == 0) &&
				got.Calls[0].Value.Value.Compare(step.Value) <= 0
			switch {
			case sameCall && !step.Recorded.Succeeds:
				t.Errorf("step %d, %s: the real call failed", i+1, line)
			case sameCall:
				allowed++
			case len(got.Blockers) == 0 || strings.HasSuffix(got.Blockers[0].Message.String(), "already"):
			case got.Blockers[0].Kind == "reverts":
				t.Errorf("step %d, %s: no rule explains %+v", i+1, line, got.Blockers)
			case step.Recorded.Succeeds && !strings.Contains(got.Blockers[0].Message.String(), "in about 12s"):
				t.Errorf("step %d, %s: the real call succeeded, despite %+v", i+1, line, got.Blockers)
			default:
				blocked++
			}
		}
		_, _, err := p.chain.Play(t.Context(), step)
		p.check(err)
	}
	if allowed < 50 || blocked < 50 {
		t.Errorf("only %d calls were allowed and %d blocked", allowed, blocked)
	}
}

func TestOfflineCallsAreUntried(t *testing.T) {
	sire := testkit.FurKitty(2, 0, 0, 0, 0)
	sire.Relation, sire.Auction = kitty.Other, new(listing(kitty.Siring, "0.02", "0.02", 60))
	a := apptest.OpenSynced(t, testkit.FurKitty(1, 0, 0, 0, 0), sire)
	got := testkit.Must(apptest.Ask(t, a, prepareInput("breed 1 2"), prepare.Parse, prepare.Prepare))
	apptest.WantNote(t, got.Notes, "untried")
	if c := got.Calls[0]; c.Tried || c.Gas.Known || len(c.AccessList) != 1 || c.Value.Value.Big().Cmp(big.NewInt(28e15)) != 0 {
		t.Errorf("got %+v", c)
	}
}

func TestParsePrepare(t *testing.T) {
	a := apptest.OpenEmpty(t)
	for over, want := range map[string]uint64{"60s": 60, "90m": 5400, "1.5h": 5400, "1d 12h": 129_600, "2 Days": 172_800} {
		in := hint.Input{hint.Action: "sell", hint.Kitty: "1", hint.Price: "1", hint.Over: over}
		if r, err := session.Parse(t.Context(), a, in, prepare.Parse); err != nil || r.Auction.Duration != want {
			t.Errorf("%q: got %d seconds, %v", over, r.Auction.Duration, err)
		}
	}
	for line, field := range map[string]hint.Field{
		"steal 1": hint.Action, "breed 1": hint.Partner, "offer 1": hint.Price, "sell 1 to=1": hint.Price,
		"sell 1 1 over=1M": hint.Over, "transfer 1": hint.Recipient, "transfer 1 0x12": hint.Recipient, "buy each=all": hint.Each,
		"cancel 1 each=all": hint.Each, "cancel each=nonsense": hint.Each, "buy 1 margin=1s": hint.Margin, "cancel 1 margin=1h": hint.Margin,
		"sell 1 0,5":        hint.Price,
		"sell 1 1 over=59s": hint.Over, "sell 1 1 over=12": hint.Over, "sell 1 1 over=1month": hint.Over,
		"sell 1 1 to=" + strings.Repeat("9", 30): hint.To, "buy 1 to=1": hint.To, "buy 1 from=0x12": hint.From,
	} {
		apptest.WantUsage(t, apptest.ErrorOf(t, a, prepare.Parse)(prepareInput(line)), field, "")
	}
}

func TestListsAndRankingsGoByTheChainsClock(t *testing.T) {
	p := newPlayer(t, devnet.RecordedGame())
	p.check(p.chain.List(2, listing(kitty.Sale, "1", "0", 100*3600)), p.chain.MineEvery(25, time.Hour))
	testkit.Must(follow.Sync(t.Context(), p.Session, follow.SyncRequest{Wallets: []kitty.Wallet{{Address: walletA}}, Market: true}))

	listed := testkit.Must(apptest.Ask(t, p.Session, hint.Input{hint.Market: "1", hint.Filter: "price:<0.76"}, browse.ParseList, browse.List))
	if listed.Total != 1 {
		t.Fatalf("after a quarter of the auction, %d listings cost under 0.76 ETH", listed.Total)
	}
	k := testkit.Must(p.chain.Kitty(2))
	asked := hint.Input{hint.Target: k.Genes.Gene(genetics.Fur, genetics.Primary).String(), hint.Market: "1", hint.Deal: "buy"}
	best := testkit.Must(apptest.Ask(t, p.Session, asked, advise.ParseRecommend, advise.Recommend)).Pairs[0]
	for _, price := range []kitty.Wei{apptest.Facts(t, p.Session).Price(&k).Value, best.Price.Value} {
		if math.Abs(price.Ether()-0.75) > 0.001 {
			t.Errorf("the price is %v ETH, want 0.75", price.Ether())
		}
	}
}

func TestOfflineAFilesWordBlocksAsTheChainsDoes(t *testing.T) {
	p := player{Session: apptest.OpenEmpty(t), t: t}
	text := "id,gen,state,genes\n"
	for i, state := range []string{"pregnant", "resting", "for-sale", "ready"} {
		text += fmt.Sprintf("%d,0,%s,%s\n", i+1, state, testkit.FurKitty(1, 4, 4, 4, 4).Genes)
	}
	apptest.Import(t, p.Session, text)
	p.wantBlocked("sell 1 0.1", "pregnant", "by a file's word")
	p.wantBlocked("breed 4 1", "pregnant", "by a file's word")
	p.wantBlocked("offer 2 0.1", "resting", "by a file's word")
	p.wantBlocked("sell 3 0.1", "at-auction", "is at auction")
	p.wantBlocked("birth 4", "not-pregnant", "is not pregnant")
}
