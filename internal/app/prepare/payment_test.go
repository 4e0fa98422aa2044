package prepare_test

import (
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"cattery/internal/app/apptest"
	"cattery/internal/app/chase"
	"cattery/internal/app/follow"
	"cattery/internal/app/prepare"
	"cattery/internal/app/session"
	"cattery/internal/books"
	"cattery/internal/devnet"
	"cattery/internal/testkit"
	"cattery/kitty"
)

// agree returns an action, and the call that a user is shown for it now.
func (p player) agree(line string) (prepare.Request, prepare.Agreement) {
	return testkit.Must(session.Parse(p.t.Context(), p.Session, prepareInput(line), prepare.Parse)), p.prepare("%s", line).Agreement().Value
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

func TestOneRequestOfManyReachesTheWalletAndIsFoundLater(t *testing.T) {
	p := newPlayer(t, devnet.RecordedGame(), walletA)
	r, agreed := p.agree("breed 1 4")
	var handedOver atomic.Int32
	var tabs sync.WaitGroup
	for range 4 {
		tabs.Go(func() {
			handover, err := prepare.BeginPayment(t.Context(), p.Session, r, agreed)
			if err != nil || handover.Payment != 1 {
				t.Errorf("got %+v, %v", handover, err)
			}
			handedOver.Add(int32(len(handover.Calls)))
		})
	}
	tabs.Wait()
	if handedOver.Load() != 1 {
		t.Fatalf("%d calls were handed over", handedOver.Load())
	}

	// The wallet never reports, and sends something else first, longer ago than one search covers.
	prepared := p.prepare("breed 1 4")
	apptest.WantNote(t, prepared.Notes, "look in the wallet first")
	p.check(p.chain.Transfer(7, walletB), p.chain.Mine(40))
	hash := testkit.Must(p.chain.Transact(transactionOf(prepared.Calls[0])))
	if first := testkit.Must(prepare.FollowPayment(t.Context(), p.Session, 1)); !first.IsOpen() {
		t.Fatalf("after one search: %s", first.Message())
	}
	found := testkit.Must(prepare.FollowPayment(t.Context(), p.Session, 1))
	if !found.Succeeded() || found.Trace.Hash != hash || found.Trace.Block != p.chain.Head().Number {
		t.Errorf("got %+v", found.Trace)
	}
	p.check(prepare.ReportPayment(t.Context(), p.Session, 1, prepare.WalletReport{Refused: true}))
	if late := testkit.Must(prepare.FollowPayment(t.Context(), p.Session, 1)); !strings.HasPrefix(late.Message(), "Done") {
		t.Errorf("a late report made it %q", late.Message())
	}
	sent := apptest.Look(t, p.Session, func(r *session.Reading) ([]books.TxHash, error) { return r.Collection.Unentered() })
	if len(sent) != 1 || sent[0] != books.TxHash(hash) {
		t.Errorf("the books were told of %v", sent)
	}
}

func TestANodeBehindTheLastSyncPreparesNothing(t *testing.T) {
	p := newPlayer(t, devnet.RecordedGame(), walletA)
	p.check(p.chain.Breed(1, 4))
	testkit.Must(follow.Sync(t.Context(), p.Session, follow.SyncRequest{}))
	p.check(p.chain.Rewind(1))
	_, err := apptest.Ask(t, p.Session, prepareInput("breed 1 4"), prepare.Parse, chase.Prepare)
	if err == nil || !strings.Contains(err.Error(), "behind the last sync") {
		t.Errorf("got %v", err)
	}
}
