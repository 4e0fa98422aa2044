// This file holds a payment, which is one request that the page makes of a wallet, and says what is known of it.

package prepare

import (
	"encoding/json"
	"strings"
	"time"

	"github.com/ethereum/go-ethereum/common"

	"cattery/chain"
	"cattery/collection"
	"cattery/internal/app/session"
	"cattery/internal/display"
	"cattery/kitty"
)

// The states of a payment that is not known to be mined, and holds up no other. The rest are [collection.PaymentOpen]
// and the fates of package chain.
const (
	paymentUnasked   = "unasked"   // it is recorded, and the page has yet to ask the wallet
	paymentRefused   = "refused"   // the wallet says that it sent nothing
	paymentDropped   = "dropped"   // the wallet has given it up, and names no transaction
	paymentDismissed = "dismissed" // the user has stopped waiting
)

// heededFor is how long a payment that is no longer open is still followed and warned of.
const heededFor = 7 * 24 * time.Hour

// A Payment is a transaction that a wallet was asked to send.
type Payment struct {
	collection.Payment
	Trace Trace

	unreachable error // why the node could not be asked about it just now
	justUndone  bool  // the node has just been found to have lost its block
}

// A Trace is what is stored of a payment's progress.
type Trace struct {
	chain.Trace
	Reason string `json:"reason"` // why it reverted, as a clause; "" while that is not known
}

func decodePayment(stored collection.Payment) (Payment, error) {
	p := Payment{Payment: stored}
	return p, json.Unmarshal(stored.Trace, &p.Trace)
}

// FindPayment returns what is on record of a payment.
func FindPayment(reading *session.Reading, id int64) (Payment, error) {
	stored, err := reading.Collection.Payment(id)
	if err != nil {
		return Payment{}, err
	}
	return decodePayment(stored)
}

// recentPayments returns those of the payments that are still heeded which pass a test.
func recentPayments(reading *session.Reading, wanted func(Payment) bool) (found []Payment, err error) {
	all, err := reading.Collection.RecentPayments(reading.Now.Add(-heededFor))
	for _, stored := range all {
		p, err := decodePayment(stored)
		if err != nil {
			return nil, err
		}
		if wanted(p) {
			found = append(found, p)
		}
	}
	return found, err
}

// IsOpen reports whether the payment is awaited, and so holds up any other for its kitties.
func (p Payment) IsOpen() bool { return p.State == collection.PaymentOpen }

func (p Payment) mayBeMined() bool {
	return p.IsOpen() || p.State == paymentDismissed || p.State == paymentDropped
}

// MayChange reports whether the chain may yet mine the payment, or undo it.
func (p Payment) MayChange() bool { return p.mayBeMined() || p.Trace.Fate != "" && !p.Trace.Final() }

// Succeeded reports whether the call was mined and did what it should.
func (p Payment) Succeeded() bool { return p.Trace.Fate == chain.Succeeded }

// NeedsSync reports whether the last sync was before the payment was mined, or saw it in a block that is now lost.
func (p Payment) NeedsSync(f *session.Facts) bool {
	return f.LastSync.Known && (p.Trace.Block > f.Block() || p.justUndone)
}

// Hash returns the hash of the transaction, or "" if none is known.
func (p Payment) Hash() string {
	if p.Trace.Hash == (common.Hash{}) {
		return ""
	}
	return p.Trace.Hash.Hex()
}

// Sentences returns the summary that the user agreed to.
func (p Payment) Sentences() []string { return strings.Split(p.Summary, "\n") }

// Value returns the ether that the payment's calls send, which an old record does not have.
func (p Payment) Value() (sum kitty.Optional[kitty.Wei]) {
	for _, call := range p.Calls {
		sum = kitty.Optional[kitty.Wei]{Value: sum.Value.Add(call.Value.Value), Known: call.Value.Known}
	}
	return sum
}

// Message says what is known of the payment, and no more.
func (p Payment) Message() string {
	t := p.Trace
	switch block := display.Count(t.Block); {
	case p.Succeeded():
		return "Done: the transaction succeeded in block " + block + "."
	case t.Fate == chain.Reverted && t.Reason != "":
		return "The transaction reverted in block " + block + ": " + t.Reason + ". Only its gas was spent."
	case t.Fate == chain.Reverted:
		return "The transaction reverted in block " + block + ", and the node does not show why. Only its gas was spent."
	case t.Fate == chain.Replaced:
		return "Your wallet cancelled or replaced the transaction with another, in block " + block + ". The call was not made."
	case p.State == paymentUnasked:
		return "The page did not ask your wallet. Nothing was sent."
	case p.State == paymentRefused:
		return "The wallet refused the request. Nothing was sent."
	case p.unreachable != nil:
		return "What has become of this request is not known, because the node cannot be asked: " + p.unreachable.Error() + "."
	case t.Behind:
		return "What has become of this request is not known yet: the blocks after " + display.Count(t.Searched) +
			" are still being searched for it."
	case p.State == paymentDismissed:
		return "You stopped following this request, and it has not been seen mined. If the wallet still holds it, it can yet be."
	case t.Undone != 0:
		return "The transaction was settled in block " + display.Count(t.Undone) + ", but the node no longer has that block, " +
			"as after a reorganisation. It is undone for now, and may be mined again."
	case p.State == paymentDropped:
		return "Your wallet says that it has dropped this request, and it has not been seen mined."
	case t.Pending:
		return "The node has the transaction, which is waiting to be mined."
	case p.Hash() == "" && p.Batch == "":
		return "Your wallet has not said that it sent anything. If it shows this request, confirm or reject it there."
	case t.Nonce == nil && t.Others > 0:
		return "The node has not seen this transaction, and your wallet has since sent another, " +
			"which may have replaced it. Look in your wallet."
	}
	return "Your wallet says that it was sent. The node has not seen it, so it may be waiting to be mined elsewhere, or lost."
}
