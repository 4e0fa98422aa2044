// These tests cover what a trace and the books must agree on: transactions, receipts, nonces and the auction's cut.

package chain

import (
	"fmt"
	"slices"
	"testing"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"

	"cattery/internal/books"
	"cattery/internal/devnet"
	"cattery/internal/devnet/proxy"
	"cattery/internal/testkit"
	"cattery/kitty"
)

// transact mines a call at its sender's cost.
func (w *world) transact(call Call) common.Hash {
	return testkit.Must(w.Transact(devnet.Transaction{
		From: new(common.Address(call.From)), To: new(common.Address(call.To)),
		Data: call.Data, Value: (*hexutil.Big)(call.Value.Big()),
	}))
}

// booksSince syncs, and returns what the books make of the blocks since an earlier sync.
func (w *world) booksSince(c *testClient, previous kitty.Snapshot, sent ...books.Sent) books.Update {
	current := w.mustSync(c, since(previous))
	return testkit.Must(c.Books(w.tb.Context(), BooksRequest{Previous: &previous, Current: &current, Sent: sent}))
}

func startTrace(tb testing.TB, c *testClient, sender kitty.Address) (trace Trace) {
	check(tb, c.WithState(tb.Context(), nil, func(s *State) (err error) {
		trace, err = s.Trace(tb.Context(), sender)
		return err
	}))
	return trace
}

func TestATransactionThatTheNodeHasNotFound(t *testing.T) {
	t.Parallel()
	unknown := common.Hash{1}
	for name, answer := range map[string]proxy.Fault{
		"it does not know it":  proxy.Result("null"),
		"it is still indexing": proxy.Error(ok, -32000, "transaction indexing is in progress"),
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t, devnet.Config{})
			c := dial(t, proxy.Start(t, w.URL(), func(c *proxy.Call) {
				if len(c.Params) == 1 && string(c.Params[0]) == fmt.Sprintf("%q", unknown.Hex()) {
					answer(c)
				}
			}).URL())
			first := w.mustSync(c, requestFor(alice))
			w.transact(BreedWithAuto(alice, aliceHeld, aliceHeld+1, first.Game.Fee))
			check(t, w.Mine(1))

			// It says nothing about other transactions, so the receipt of the breeding is still asked for.
			update := w.booksSince(c, first, books.Sent{Tx: books.TxHash(unknown)})
			if len(update.Entries) != 1 || !update.Entries[0].Gas.Known {
				t.Errorf("the books have %+v", update.Entries)
			}

			trace := startTrace(t, c, alice)
			trace.Hash = unknown
			if got, err := c.UpdateTrace(t.Context(), GiveBirth(alice, aliceHeld), trace); err != nil || got != trace {
				t.Errorf("the trace became %+v: %v", got, err)
			}
		})
	}
}

func TestAnotherTransactionsReceiptIsNotBelieved(t *testing.T) {
	t.Parallel()
	w := newWorld(t, devnet.Config{})
	p := proxy.Start(t, w.URL())
	c := dialWith(t, Options{patience: quick}, p.URL())
	call := ApproveSiring(alice, bob, aliceHeld)
	another := w.transact(call)
	first, trace := w.mustSync(c, requestFor(alice)), startTrace(t, c, alice)
	p.Set(proxy.On("eth_getTransactionReceipt", func(c *proxy.Call) { c.Params[0] = fmt.Appendf(nil, "%q", another.Hex()) }))

	trace.Hash = common.Hash{1}
	if update := w.booksSince(c, first, books.Sent{Tx: books.TxHash(trace.Hash)}); len(update.Entries) > 0 {
		t.Errorf("the books have %+v", update.Entries)
	}
	_, err := c.UpdateTrace(t.Context(), call, trace)
	failsWith(t, err, "not the transaction that was asked for")
}

// Besu says only "Internal error" when it has forgotten a block.
func TestATraceBeginsAtANewerBlockIfTheNonceIsForgotten(t *testing.T) {
	t.Parallel()
	w := newWorld(t, devnet.Config{})
	movesOn := proxy.At(1, func() { check(t, w.Transfer(aliceHeld, bob), w.Mine(2)) })
	p := proxy.Start(t, w.URL(), proxy.On("eth_getTransactionCount", movesOn),
		proxy.KeepState(3, proxy.Error(ok, -32603, "Internal error")))
	if got, want := startTrace(t, dial(t, p.URL()), alice), (Trace{Searched: devnet.FirstBlock + 3, Count: 1}); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestTheSellerIsPaidWhatWasPromisedAndEntered(t *testing.T) {
	t.Parallel()
	price := wei(1_000_026) // 3.75% of it is 37,500.975
	w := newWorld(t, devnet.Config{})
	c := dial(t, w.URL())
	check(t, w.List(aliceHeld, kitty.Auction{Kind: kitty.Sale, StartPrice: price, EndPrice: price}))
	first, before := w.mustSync(c, requestFor(alice)), testkit.Must(w.Balance(alice))
	check(t, w.Buy(aliceHeld, bob))

	promised := MainnetAuctions()[kitty.Sale].Proceeds(price)
	if after := testkit.Must(w.Balance(alice)); before.Add(promised) != after || promised != wei(962_526) {
		t.Errorf("%v was promised, and the balance went from %v to %v", promised, before, after)
	}
	entries := w.booksSince(c, first).Entries
	if !slices.ContainsFunc(entries, func(e books.Entry) bool { return e.Kind == books.EntrySell && e.Cut == wei(37_500) }) {
		t.Errorf("the books have %+v", entries)
	}
}
