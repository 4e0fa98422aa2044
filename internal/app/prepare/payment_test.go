// These tests cover handing calls to a wallet, and what is then said of them.

package prepare_test

import (
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/ethereum/go-ethereum/common"

	"cattery/internal/app/apptest"
	"cattery/internal/app/follow"
	"cattery/internal/app/prepare"
	"cattery/internal/app/session"
	"cattery/internal/books"
	"cattery/internal/devnet"
	"cattery/internal/devnet/proxy"
	"cattery/internal/testkit"
	"cattery/kitty"
)

// agree returns an action, and the calls that a user is shown for it now.
func (p player) agree(line string) (prepare.Request, prepare.Agreement) {
	return testkit.Must(session.Parse(p.t.Context(), p.Session, prepareInput(line), prepare.Parse)), p.prepare("%s", line).Agreement
}

// handOver takes an action as far as the wallet's prompt.
func (p player) handOver(line string) prepare.Handover {
	r, agreed := p.agree(line)
	handover := testkit.Must(prepare.BeginPayment(p.t.Context(), p.Session, r, agreed))
	p.report(handover, prepare.WalletReport{Asking: true})
	return handover
}

func (p player) report(h prepare.Handover, report prepare.WalletReport) {
	p.t.Helper()
	p.check(prepare.ReportPayment(p.t.Context(), p.Session, h.Payment, report))
}

func (p player) follow(h prepare.Handover) prepare.Payment {
	return testkit.Must(prepare.FollowPayment(p.t.Context(), p.Session, h.Payment, time.Minute))
}

func (p player) wantMessage(h prepare.Handover, words string) {
	p.t.Helper()
	if got := p.follow(h).Message(); !strings.Contains(got, words) {
		p.t.Errorf("the payment says %q, want %q", got, words)
	}
}

func (p player) mine(h prepare.Handover) common.Hash {
	return testkit.Must(p.chain.Transact(transactionOf(h.Calls[0])))
}

func TestAWalletIsNeverAskedForMoreThanWasShown(t *testing.T) {
	p := newPlayer(t, devnet.RecordedGame(), walletA)
	// Each price moves by 0.0001 ETH a second, and is 1.5 ETH when it is shown.
	for _, tt := range []struct {
		kitty      kitty.ID
		start, end string
		delay      time.Duration
		want       string // "" if the summary must be read again
	}{
		{2, "1", "2", 10 * time.Minute, "1.59"},
		{5, "1", "2", 11 * time.Minute, ""},
		{8, "2", "1", 10 * time.Minute, "1.44"},
	} {
		p.check(p.chain.List(tt.kitty, listing(kitty.Sale, tt.start, tt.end, 10_000)), p.chain.MineEvery(1, 5000*time.Second))
		r, agreed := p.agree("buy " + tt.kitty.String())
		p.check(p.chain.MineEvery(1, tt.delay))
		handover, err := prepare.BeginPayment(t.Context(), p.Session, r, agreed)
		if tt.want == "" {
			apptest.WantUsage(t, err, "", "has changed")
		} else if err != nil || handover.Calls[0].Value.Value != testkit.Ether(tt.want) {
			t.Errorf("%+v: got %+v, %v", tt, handover, err)
		}
	}
}

func TestOnlyTheGuardsThatWereShownAreLifted(t *testing.T) {
	t.Parallel()
	p := newPlayer(t, devnet.RecordedGame(), walletA)
	r, agreed := p.agree("sell 1 0.00001 anyway=1")
	testkit.Must(prepare.BeginPayment(t.Context(), p.Session, r, agreed))
	p.tag(1, "keep")
	_, err := prepare.BeginPayment(t.Context(), p.Session, r, agreed)
	apptest.WantUsage(t, err, "", "has changed")
	r.Anyway = false
	_, err = prepare.BeginPayment(t.Context(), p.Session, r, agreed)
	apptest.WantUsage(t, err, "", "less than the gas")
}

func TestOneRequestOfManyReachesTheWalletAndIsFoundLater(t *testing.T) {
	t.Parallel()
	p := newPlayer(t, devnet.RecordedGame(), walletA)
	r, agreed := p.agree("breed 1 4")
	// A page that is left during the dry run holds nothing up.
	p.wantMessage(testkit.Must(prepare.BeginPayment(t.Context(), p.Session, r, agreed)), "did not ask your wallet")

	var asked atomic.Int32
	var winner prepare.Handover
	var tabs sync.WaitGroup
	for range 4 {
		tabs.Go(func() {
			h := testkit.Must(prepare.BeginPayment(t.Context(), p.Session, r, agreed))
			if len(h.Calls) > 0 && prepare.ReportPayment(t.Context(), p.Session, h.Payment, prepare.WalletReport{Asking: true}) == nil {
				asked.Add(1)
				winner = h
			}
		})
	}
	if tabs.Wait(); asked.Load() != 1 {
		t.Fatalf("the wallet was asked %d times", asked.Load())
	}

	// The wallet never reports, and sends something else first, longer ago than one search covers.
	apptest.WantNote(t, p.prepare("breed 1 4").Notes, "look in the wallet first")
	p.check(p.chain.Transfer(7, walletB), p.chain.Mine(40))
	hash := p.mine(winner)
	p.wantMessage(winner, "still being searched")
	found := p.follow(winner)
	if !found.Succeeded() || found.Trace.Hash != hash || found.Trace.Block != p.chain.Head().Number {
		t.Errorf("got %+v", found.Trace)
	}
	p.report(winner, prepare.WalletReport{Refused: true})
	p.wantMessage(winner, "Done")
	sent := apptest.Look(t, p.Session, func(r *session.Reading) ([]books.Sent, error) { return r.Collection.Unentered() })
	if len(sent) != 1 || sent[0].Tx != books.TxHash(hash) {
		t.Errorf("the books were told of %v", sent)
	}
}

func TestAPaymentRecordsWhatADapperWalletPaid(t *testing.T) {
	t.Parallel()
	p := newPlayer(t, devnet.RecordedDapperGame(), clone, key)
	p.check(p.chain.List(1, listing(kitty.Siring, "0.02", "0.02", 60)))
	hire := p.handOver("breed 3 1")
	hash := p.mine(hire)
	got := p.follow(hire)
	if c := got.Calls[0]; !got.Succeeded() || got.Tx != books.TxHash(hash) || got.Signer != key || c.From != clone ||
		c.Function != "bidOnSiringAuction" || c.Value != kitty.Known(testkit.Ether("0.028")) {
		t.Errorf("got %+v", got)
	}
}

func TestARequestThatIsNoLongerAwaitedIsStillHeeded(t *testing.T) {
	t.Parallel()
	p := newPlayer(t, devnet.RecordedGame(), walletA)
	first := p.handOver("breed 1 4")
	p.report(first, prepare.WalletReport{Dismissed: true})
	apptest.WantNote(t, p.prepare("breed 1 4").Notes, "you may send it twice")
	second := p.handOver("breed 1 4")
	p.report(second, prepare.WalletReport{Hash: p.mine(second)})
	p.wantMessage(first, "it can yet be")
	p.wantMessage(second, "Done")
	testkit.Must(p.chain.GiveBirth(1))
	p.mine(first)
	p.follow(first)
	p.wantMessage(first, "Done")

	batch := p.handOver("breed 7 10")
	p.report(batch, prepare.WalletReport{Batch: "1"})
	p.report(batch, prepare.WalletReport{Dropped: true})
	if p.wantMessage(batch, "dropped"); p.follow(batch).IsOpen() {
		t.Error("a dropped batch is still open")
	}
}

func TestAReorganisationUndoesAPayment(t *testing.T) {
	t.Parallel()
	p := newPlayer(t, devnet.RecordedGame(), walletA)
	breed := p.handOver("breed 1 4")
	p.mine(breed)
	p.wantMessage(breed, "Done")
	p.sync()
	p.check(p.chain.Reorg(1))
	if undone := p.follow(breed); !undone.IsOpen() || !undone.NeedsSync(apptest.Facts(t, p.Session)) {
		t.Errorf("got %+v", undone)
	}
	p.wantMessage(breed, "reorganisation")
	p.mine(breed)
	p.wantMessage(breed, "Done")
	if p.check(p.chain.Mine(64)); p.follow(breed).MayChange() {
		t.Error("it is still followed after 64 blocks")
	}
}

func TestOnlyTheSignersNonceTellsOfAReplacement(t *testing.T) {
	t.Parallel()
	p := newPlayer(t, devnet.RecordedGame(), walletA)
	sponsored, own := p.handOver("breed 1 4"), p.handOver("breed 7 10")
	p.report(sponsored, prepare.WalletReport{Hash: common.Hash{1}, Sender: walletC, Nonce: new(uint64(0))})
	p.report(own, prepare.WalletReport{Hash: common.Hash{2}, Sender: walletA, Nonce: new(uint64(0))})
	p.check(p.chain.Transfer(13, walletB))
	p.wantMessage(sponsored, "has not seen this transaction")
	p.wantMessage(own, "cancelled or replaced")
}

func TestADeadNodeTellsNothingOfAPayment(t *testing.T) {
	t.Parallel()
	p := newPlayer(t, devnet.RecordedGame())
	node := proxy.Start(t, p.chain.URL())
	p.Session = apptest.OpenOnline(t, t.TempDir(), node.URL())
	breed := p.handOver("breed 1 4")
	p.report(breed, prepare.WalletReport{Hash: common.Hash{1}})
	node.Set(proxy.Error(http.StatusServiceUnavailable, -32000, "down"))
	got := testkit.Must(prepare.FollowPayment(t.Context(), p.Session, breed.Payment, 50*time.Millisecond)).Message()
	if !strings.Contains(got, "not known, because the node cannot be asked") || strings.Contains(got, "waiting") {
		t.Errorf("got %q", got)
	}
}

func TestARevertHasItsReason(t *testing.T) {
	t.Parallel()
	config := devnet.RecordedGame()
	config.Kitties[1].Auction = new(listing(kitty.Sale, "0.02", "0.02", 60))
	config.Kitties[2].Auction = new(listing(kitty.Siring, "0.02", "0.02", 60))
	config.Kitties[4].Auction = new(listing(kitty.Sale, "0.02", "2", 100_000))
	p := newPlayer(t, config, walletA)
	for _, tt := range []struct {
		line, want string
		meanwhile  func(*devnet.Transaction)
	}{
		{"buy 2", "#2 is no longer for sale: it has been sold", func(*devnet.Transaction) { p.check(p.chain.Buy(2, walletC)) }},
		{"buy 5", "by then it needed 0.09", func(*devnet.Transaction) { p.check(p.chain.MineEvery(1, time.Hour)) }},
		{"breed 1 3", "dropped the access list", func(tx *devnet.Transaction) { tx.AccessList = nil }},
		{"breed 4 7", "used up all the gas", func(tx *devnet.Transaction) { tx.Gas = 30_000 }},
		{"sell 4 1", "#4 is pregnant", func(*devnet.Transaction) { p.check(p.chain.Breed(4, 7)) }},
	} {
		handover := p.handOver(tt.line)
		tx := transactionOf(handover.Calls[0])
		tt.meanwhile(&tx)
		testkit.Must(p.chain.Transact(tx))
		p.wantMessage(handover, tt.want)
	}
}

func TestANodeBehindTheLastSyncPreparesNothing(t *testing.T) {
	p := newPlayer(t, devnet.RecordedGame(), walletA)
	p.check(p.chain.Breed(1, 4))
	testkit.Must(follow.Sync(t.Context(), p.Session, follow.SyncRequest{}))
	p.check(p.chain.Rewind(1))
	_, err := apptest.Ask(t, p.Session, prepareInput("breed 1 4"), prepare.Parse, prepare.Prepare)
	if err == nil || !strings.Contains(err.Error(), "behind the last sync") {
		t.Errorf("got %v", err)
	}
}
