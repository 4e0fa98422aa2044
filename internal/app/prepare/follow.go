// This file keeps a payment's record up to date with what its wallet and the node say.

package prepare

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"time"

	"github.com/ethereum/go-ethereum/common"

	"cattery/chain"
	"cattery/collection"
	"cattery/internal/app/session"
	"cattery/internal/books"
	"cattery/internal/hint"
	"cattery/kitty"
)

// askWithin is how soon after its dry run a payment must go to the wallet.
const askWithin = time.Minute

// A WalletReport is what the page, the wallet or the user has said of a payment. Any of it may be left out.
type WalletReport struct {
	Asking    bool          `json:"asking"` // the page will ask the wallet at once, unless this report fails
	Hash      common.Hash   `json:"hash"`
	Sender    kitty.Address `json:"sender"` // of that transaction, which may be a relayer
	Nonce     *uint64       `json:"nonce"`  // of that sender
	Batch     string        `json:"batch"`
	Refused   bool          `json:"refused"`   // the wallet will not send it
	Dropped   bool          `json:"dropped"`   // the wallet has given it up
	Dismissed bool          `json:"dismissed"` // the user has stopped waiting
}

// ReportPayment records a report, unless the chain has settled the payment.
func ReportPayment(ctx context.Context, s *session.Session, id int64, report WalletReport) error {
	_, err := changePayment(ctx, s, id, func(p *Payment, rivals []collection.Payment) error {
		switch {
		case report.Asking && (p.State != paymentUnasked || len(rivals) > 0):
			return hint.Conflict.Errorf("another request for the same kitties is open")
		case report.Asking && s.Now().Sub(p.At) > askWithin:
			return hint.Conflict.Errorf("the dry run is too long ago")
		case report.Asking:
			p.State = collection.PaymentOpen
		case p.Trace.Fate != "":
		case report.Hash != (common.Hash{}) || report.Batch != "":
			p.State, p.Batch = collection.PaymentOpen, cmp.Or(report.Batch, p.Batch)
			p.Trace.Hash = cmp.Or(report.Hash, p.Trace.Hash)
			if report.Sender == p.Signer {
				p.Trace.Nonce = cmp.Or(p.Trace.Nonce, report.Nonce)
			}
		case report.Refused && p.Hash() == "":
			p.State = paymentRefused
		case report.Dropped && p.IsOpen():
			p.State = paymentDropped
		case report.Dismissed && p.IsOpen():
			p.State = paymentDismissed
		}
		return nil
	})
	return err
}

// changePayment stores a change to a payment, from which the books learn of its transaction. It returns the payment as changed.
func changePayment(
	ctx context.Context, s *session.Session, id int64, change func(p *Payment, rivals []collection.Payment) error,
) (p Payment, err error) {
	err = s.Collection.ChangePayment(ctx, id, func(stored *collection.Payment, rivals []collection.Payment) (err error) {
		if p, err = decodePayment(*stored); err != nil {
			return err
		}
		if err := change(&p, rivals); err != nil {
			return err
		}
		if p.Tx = books.TxHash(p.Trace.Hash); p.Trace.Fate == chain.Replaced {
			p.Tx = books.TxHash{}
		}
		p.Payment.Trace, err = json.Marshal(p.Trace)
		*stored = p.Payment
		return err
	})
	return p, err
}

// FollowPayment asks the node about a payment that may yet change, and records what it says. A node that fails, or does
// not answer within the patience, is no error: the payment's message then says so.
func FollowPayment(ctx context.Context, s *session.Session, id int64, patience time.Duration) (p Payment, err error) {
	var trace Trace
	err = s.Read(ctx, func(reading *session.Reading) (err error) {
		if p, err = FindPayment(reading, id); err != nil || !p.MayChange() {
			return err
		}
		asking, stop := context.WithTimeout(ctx, patience)
		defer stop()
		trace, p.unreachable = updateTrace(asking, reading, p)
		if errors.Is(p.unreachable, context.DeadlineExceeded) {
			p.unreachable = errors.New("it did not answer in time")
		}
		p.justUndone = p.Trace.Fate != "" && trace.Fate == ""
		if trace.Searched > p.Trace.Searched {
			p.unreachable = nil // It answered, and the search goes on next time.
		}
		return nil
	})
	encoded, _ := json.Marshal(trace) // numbers and hashes always encode
	if err != nil || !p.MayChange() || bytes.Equal(encoded, p.Payment.Trace) {
		return p, err
	}
	return changePayment(ctx, s, id, func(latest *Payment, _ []collection.Payment) error {
		// A report that came meanwhile is not overwritten. The next call goes on from it.
		if trace.Fate != "" || bytes.Equal(latest.Payment.Trace, p.Payment.Trace) {
			if latest.Trace.Fate != "" {
				latest.State = collection.PaymentOpen // unless that fate stands
			}
			latest.Trace, latest.State = trace, cmp.Or(string(trace.Fate), latest.State)
		}
		latest.unreachable, latest.justUndone = p.unreachable, p.justUndone
		return nil
	})
}

// updateTrace returns a payment's trace as the node has it now, or with an error, as far as it got.
func updateTrace(ctx context.Context, reading *session.Reading, p Payment) (trace Trace, err error) {
	trace = p.Trace
	node, err := reading.Node(ctx)
	if err != nil {
		return trace, err
	}
	// A second request for the same call must not be taken for the answer to this one.
	others, err := recentPayments(reading, func(other Payment) bool { return other.ID != p.ID && other.Concerns(p.Kitties()...) })
	if err != nil {
		return trace, err
	}
	var taken []common.Hash
	for _, other := range others {
		taken = append(taken, other.Trace.Hash)
	}
	first := p.Calls[0]
	trace.Trace, err = node.UpdateTrace(ctx, chain.Call{From: p.Signer, To: first.To, Data: first.Data}, trace.Trace, taken...)
	if trace.Fate != chain.Reverted {
		trace.Reason = ""
	} else if trace.Reason == "" {
		trace.Reason = whyReverted(ctx, reading, node, p, trace.Outcome)
	}
	return trace, err
}

// FollowPayments returns the recent payments, the oldest first. It follows those that may yet be mined, the newest first,
// and the patience is for all of them together.
func FollowPayments(ctx context.Context, s *session.Session, patience time.Duration) ([]Payment, error) {
	payments, err := session.Get(ctx, s, func(reading *session.Reading) ([]Payment, error) {
		return recentPayments(reading, func(p Payment) bool { return p.State != paymentUnasked })
	})
	deadline := time.Now().Add(patience)
	for i := len(payments) - 1; err == nil && i >= 0 && time.Now().Before(deadline); i-- {
		if payments[i].mayBeMined() {
			payments[i], err = FollowPayment(ctx, s, payments[i].ID, time.Until(deadline))
		}
	}
	return payments, err
}
