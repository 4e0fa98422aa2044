// This file takes the calls that the user was shown through the gate once more, and records them for the wallet.

package prepare

import (
	"context"
	"encoding/json"
	"reflect"
	"slices"
	"strings"

	"github.com/ethereum/go-ethereum/common/hexutil"

	"cattery/chain"
	"cattery/collection"
	"cattery/internal/app/session"
	"cattery/internal/app/unsigned"
	"cattery/internal/hint"
	"cattery/kitty"
)

// An Agreement is what the user was shown, and may choose to send. The page sends it back with the calls of one
// payment: a single call, or several of one signer as a batch.
type Agreement struct {
	ChainID uint64                 `json:"chain_id"`
	Lifted  []unsigned.BlockerKind `json:"lifted"`
	Calls   []AgreedCall           `json:"calls"` // only those that were tried on the node
}

// An AgreedCall is one transaction of an agreement.
type AgreedCall struct {
	From       kitty.Address `json:"from"` // the signer
	AccessList bool          `json:"needs_access_list"`
	Steps      []AgreedStep  `json:"steps"`
}

// An AgreedStep is one call to the game in such a transaction.
type AgreedStep struct {
	Kitty  kitty.ID      `json:"kitty"`
	Wallet kitty.Address `json:"wallet"`
	To     kitty.Address `json:"to"`
	Data   string        `json:"data"`
	Value  kitty.Wei     `json:"value_wei"`
}

func agreedCall(t transaction) AgreedCall {
	call := AgreedCall{From: t.signer, AccessList: len(t.accessList) > 0}
	for _, s := range t.steps {
		call.Steps = append(call.Steps, AgreedStep{s.kitty.ID, s.call.From, s.call.To, hexutil.Encode(s.call.Data), s.call.Value})
	}
	return call
}

func liftedKinds(lifted []unsigned.Blocker) (kinds []unsigned.BlockerKind) {
	for _, b := range lifted {
		kinds = append(kinds, b.Kind)
	}
	return slices.Compact(slices.Sorted(slices.Values(kinds)))
}

// covers reports whether the user, who agreed to a, has agreed to what would be sent now. That may cost less.
func (a Agreement) covers(now Agreement) bool {
	sameStep := func(agreed, now AgreedStep) bool {
		cheaper := now.Value.Compare(agreed.Value) <= 0
		agreed.Value = now.Value
		return cheaper && agreed == now
	}
	sameCall := func(agreed, now AgreedCall) bool {
		return agreed.From == now.From && agreed.AccessList == now.AccessList && slices.EqualFunc(agreed.Steps, now.Steps, sameStep)
	}
	unseen := func(kind unsigned.BlockerKind) bool { return !slices.Contains(a.Lifted, kind) }
	return a.ChainID == now.ChainID && slices.EqualFunc(a.Calls, now.Calls, sameCall) && !slices.ContainsFunc(now.Lifted, unseen)
}

// A Handover is what to give a wallet. It has no calls if Payment was open already.
type Handover struct {
	Payment int64           `json:"payment"`
	Calls   []unsigned.Call `json:"calls"`
	// Warming, if there is one, does what the call's access list does, when it comes before it in an atomic batch.
	Warming *unsigned.Call `json:"warming"`
}

// BeginPayment prepares the agreed calls again, and records them. It fails if they are now other calls, need more ether
// or meet a guard that the user has not seen. The payment holds up nothing until [WalletReport.Asking] opens it.
func BeginPayment(ctx context.Context, s *session.Session, r Request, agreed Agreement) (Handover, error) {
	for _, call := range agreed.Calls {
		for _, step := range call.Steps {
			r.agreedKitties, r.agreedValue = append(r.agreedKitties, step.Kitty), kitty.Known(step.Value)
		}
	}
	otherSigner := func(call AgreedCall) bool { return call.From != agreed.Calls[0].From }
	if n := len(r.agreedKitties); n == 0 || n > mostStepsAtOnce || slices.ContainsFunc(agreed.Calls, otherSigner) {
		return Handover{}, hint.Usage.Errorf("a payment is from 1 to %d calls of one signer", mostStepsAtOnce)
	}
	d, err := session.Get(ctx, s, func(reading *session.Reading) (*draft, error) { return workOut(ctx, reading, r, true) })
	if err != nil {
		return Handover{}, err
	}
	switch open := slices.IndexFunc(d.unsettled, func(p Payment) bool { return p.IsOpen() && p.Concerns(d.ids...) }); {
	case open >= 0:
		return Handover{Payment: d.unsettled[open].ID}, nil
	case len(d.Blockers) > 0:
		return Handover{}, hint.Usage.Errorf("%s", d.Blockers[0].Message)
	case !agreed.covers(d.Agreement):
		return Handover{}, hint.Usage.Errorf("the price, the fee or the call has changed since this summary was made")
	}

	sent := d.transactions[:len(agreed.Calls)]
	payment := collection.Payment{
		At: s.Now(), Summary: strings.Join(d.Summary, "\n"), Signer: sent[0].signer, State: paymentUnasked,
	}
	for _, t := range sent {
		for _, step := range t.steps {
			payment.Calls = append(payment.Calls, collection.PaymentCall{
				Kitty: step.kitty.ID, Sire: r.Sire, Function: step.function,
				From: step.call.From, To: step.call.To, Data: step.call.Data, Value: kitty.Known(step.call.Value),
			})
		}
	}
	if len(sent) < len(d.transactions) {
		payment.Summary = d.Summary[0] // The rest is of the breeding that waits on this approval.
	}
	trace, err := d.state.Trace(ctx, payment.Signer)
	if err != nil {
		return Handover{}, err
	}
	if payment.Trace, err = json.Marshal(trace); err != nil {
		return Handover{}, err
	}
	handover := Handover{Calls: d.Calls[:len(sent)]}
	// A stranger's clone is warmed only by a list, since a call to its code could not be tried first.
	if reflect.DeepEqual(sent[0].accessList, chain.HireAccessList()) {
		warming := readSaleAuction(payment.Signer)
		handover.Warming = new(describeCall(warming.function, warming.call))
	}
	handover.Payment, err = s.Collection.AddPayment(ctx, payment)
	return handover, err
}
