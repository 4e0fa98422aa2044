// This file follows a call from the moment that the page hands it to a wallet until its fate is known.

package prepare

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"

	"github.com/ethereum/go-ethereum/common"

	"cattery/chain"
	"cattery/collection"
	"cattery/internal/app/session"
	"cattery/internal/books"
	"cattery/internal/display"
	"cattery/internal/hint"
	"cattery/kitty"
)

// The states of a payment that was never mined, as far as is known. The others are
// [collection.PaymentOpen] and the fates of package chain.
const (
	paymentRefused   = "refused"
	paymentDismissed = "dismissed"
)

// A Payment is a call that a wallet was asked to send.
type Payment struct {
	collection.Payment
	Trace chain.Trace
}

func decodePayment(stored collection.Payment) (Payment, error) {
	p := Payment{Payment: stored}
	return p, json.Unmarshal(stored.Trace, &p.Trace)
}

// IsOpen reports whether the payment may still be mined.
func (p Payment) IsOpen() bool { return p.State == collection.PaymentOpen }

// Succeeded reports whether the call was mined and did what it should.
func (p Payment) Succeeded() bool { return p.Trace.Fate == chain.Succeeded }

// Hash returns the hash of the transaction, or "" if none is known.
func (p Payment) Hash() string {
	if p.Trace.Hash == (common.Hash{}) {
		return ""
	}
	return p.Trace.Hash.Hex()
}

// Message says what is known of the payment, and no more.
func (p Payment) Message() string {
	block := display.Count(p.Trace.Block)
	switch {
	case p.Succeeded():
		return "Done: the transaction succeeded in block " + block + "."
	case p.Trace.Fate == chain.Reverted:
		return "The transaction reverted in block " + block + ". It failed and changed nothing, and only its gas was spent."
	case p.Trace.Fate == chain.Replaced:
		return "Your wallet cancelled or replaced the transaction with another, in block " + block + ". The call was not made."
	case p.State == paymentRefused:
		return "The wallet refused or dropped the request. Nothing was sent."
	case p.State == paymentDismissed:
		return "You stopped following this request. If the wallet still holds it, it can yet be mined."
	case p.Hash() == "" && p.Batch == "":
		return "The request went to your wallet, which has not said that it sent anything. Confirm or reject it there."
	case p.Trace.Nonce == nil && p.Trace.Others > 0:
		return "The node has not seen this transaction, and your wallet has since sent another, " +
			"which may have replaced it. Look in your wallet."
	}
	return "The transaction was sent, and is waiting to be mined."
}

// An Agreement is the call that the user was shown, and has chosen to send.
type Agreement struct {
	ChainID    uint64        `json:"chain_id"`
	From       kitty.Address `json:"from"`
	To         kitty.Address `json:"to"`
	Data       string        `json:"data"`
	Value      kitty.Wei     `json:"value_wei"`
	AccessList bool          `json:"needs_access_list"`
}

// Agreement describes the first call. It is unknown unless that call was tried on the node.
func (p Prepared) Agreement() kitty.Optional[Agreement] {
	if len(p.Calls) == 0 || !p.Calls[0].Tried {
		return kitty.Optional[Agreement]{}
	}
	c := p.Calls[0]
	return kitty.Known(Agreement{p.ChainID.Value, *c.From, c.To, c.Data, c.Value.Value, len(c.AccessList) > 0})
}

// A Handover is what to give a wallet. It has no calls if Payment was open already.
type Handover struct {
	Payment int64  `json:"payment"`
	Calls   []Call `json:"calls"` // one, or for an access list, an atomic batch that does without it
}

// BeginPayment tries an action's first call again, and records it as open. It fails
// if the call is now another than the one agreed to, or needs more ether.
func BeginPayment(ctx context.Context, s *session.Session, r Request, agreed Agreement) (Handover, error) {
	r.agreedValue = kitty.Known(agreed.Value)
	d, err := session.Get(ctx, s, func(reading *session.Reading) (draft, error) { return newDraft(ctx, reading, r, true) })
	switch {
	case err != nil:
		return Handover{}, err
	case len(d.open) > 0:
		return Handover{Payment: d.open[0].ID}, nil
	case len(d.Blockers) > 0:
		return Handover{}, hint.Usage.Errorf("%s", d.Blockers[0].Message)
	}
	now := d.Agreement().Value
	if now.Value.Compare(agreed.Value) < 0 {
		agreed.Value = now.Value
	}
	if now != agreed {
		return Handover{}, hint.Usage.Errorf("the price, the fee or the call has changed since this summary was made")
	}

	call := d.Calls[0]
	trace, err := d.state.Trace(ctx, now.From)
	if err != nil {
		return Handover{}, err
	}
	encoded, err := json.Marshal(trace)
	if err != nil {
		return Handover{}, err
	}
	payment, added, err := s.Collection.AddPayment(ctx, collection.Payment{
		At: s.Now(), Kitty: r.Kitty, Sire: r.Sire, Function: call.Function, Summary: d.Summary[0],
		From: now.From, To: now.To, Data: call.raw.Data, Trace: encoded,
	})
	handover := Handover{Payment: payment.ID}
	if added && now.AccessList {
		handover.Calls = append(handover.Calls, newCall("saleAuction", chain.ReadSaleAuction(now.From), true))
	}
	if added {
		handover.Calls = append(handover.Calls, call)
	}
	return handover, err
}

// A WalletReport is what the wallet or the user has said of a payment. Any of it may be left out.
type WalletReport struct {
	Hash      common.Hash `json:"hash"`
	Nonce     *uint64     `json:"nonce"`
	Batch     string      `json:"batch"`
	Refused   bool        `json:"refused"`   // the wallet will not send it
	Dismissed bool        `json:"dismissed"` // the user has stopped waiting
}

// ReportPayment records a report, unless the chain has settled the payment.
func ReportPayment(ctx context.Context, s *session.Session, id int64, report WalletReport) error {
	return changePayment(ctx, s, id, func(p *Payment) {
		switch {
		case p.Trace.Fate != "":
		case report.Hash != (common.Hash{}) || report.Batch != "":
			p.State, p.Batch = collection.PaymentOpen, cmp.Or(report.Batch, p.Batch)
			p.Trace.Hash, p.Trace.Nonce = cmp.Or(report.Hash, p.Trace.Hash), cmp.Or(p.Trace.Nonce, report.Nonce)
		case report.Refused && p.Hash() == "":
			p.State = paymentRefused
		case report.Dismissed && p.IsOpen():
			p.State = paymentDismissed
		}
	})
}

// changePayment stores a change to a payment, and has the books enter its transaction.
func changePayment(ctx context.Context, s *session.Session, id int64, change func(*Payment)) error {
	var mined common.Hash
	err := s.Collection.ChangePayment(ctx, id, func(stored *collection.Payment) error {
		p, err := decodePayment(*stored)
		if err != nil {
			return err
		}
		change(&p)
		if p.Trace.Fate != chain.Replaced {
			mined = p.Trace.Hash
		}
		stored.Batch, stored.State = p.Batch, p.State
		stored.Trace, err = json.Marshal(p.Trace)
		return err
	})
	if err != nil || mined == (common.Hash{}) {
		return err
	}
	return s.Collection.RecordSent(ctx, books.TxHash(mined), s.Now())
}

// FindPayment returns what is on record of a payment.
func FindPayment(reading *session.Reading, id int64) (Payment, error) {
	stored, err := reading.Collection.Payment(id)
	if err != nil {
		return Payment{}, err
	}
	return decodePayment(stored)
}

// FollowPayment asks the node about an open payment, and records what it says. With
// an error from the node, it still returns what was on record.
func FollowPayment(ctx context.Context, s *session.Session, id int64) (Payment, error) {
	p, err := session.Get(ctx, s, func(reading *session.Reading) (Payment, error) { return FindPayment(reading, id) })
	if err != nil || !p.IsOpen() {
		return p, err
	}
	node, err := s.Node(ctx)
	if err != nil {
		return p, err
	}
	trace, err := node.UpdateTrace(ctx, chain.Call{From: p.From, To: p.To, Data: p.Data}, p.Trace)
	if err != nil || trace == p.Trace {
		return p, err
	}
	err = changePayment(ctx, s, id, func(latest *Payment) {
		// A report that came meanwhile is not overwritten. The next call goes on from it.
		if trace.Fate != "" || bytes.Equal(latest.Payment.Trace, p.Payment.Trace) {
			latest.Trace, latest.State = trace, cmp.Or(string(trace.Fate), latest.State)
		}
		p = *latest
	})
	return p, err
}

// OpenPayments follows the open payments for an action's kitties, and returns them as they are now.
func OpenPayments(ctx context.Context, s *session.Session, r Request) (payments []Payment, err error) {
	open, err := session.Get(ctx, s, func(reading *session.Reading) ([]collection.Payment, error) {
		return reading.Collection.OpenPayments(r.Kitty, r.Sire)
	})
	for _, stored := range open {
		p, followErr := FollowPayment(ctx, s, stored.ID)
		payments, err = append(payments, p), errors.Join(err, followErr)
	}
	return payments, err
}

// NeedsSync reports whether the payment was mined after the last sync.
func (p Payment) NeedsSync(f *session.Facts) bool {
	return f.LastSync.Known && p.Trace.Block > f.Block()
}
