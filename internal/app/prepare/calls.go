// This file turns the steps that have passed the gate into transactions, and tries them on the node.

package prepare

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/ethereum/go-ethereum/common/hexutil"
	"github.com/ethereum/go-ethereum/core/types"

	"cattery/chain"
	"cattery/internal/app/unsigned"
	"cattery/internal/display"
	"cattery/internal/nullable"
	"cattery/internal/progress"
	"cattery/kitty"
)

// mostStepsAtOnce is how many steps a Dapper wallet takes in one transaction. So many listings use half of the gas that
// a transaction may have.
const mostStepsAtOnce = 50

// A transaction is what one signer sends: a step itself, or some steps of a Dapper wallet inside its invoke0.
type transaction struct {
	signer kitty.Address
	steps  []step // all from one wallet

	readsFirst bool // a Dapper wallet reads saleAuction before the steps, and so needs no access list for that slot
	accessList types.AccessList
	gas        chain.Gas // zero if it is untried
}

// newTransaction starts a transaction with a step. A hire gets what the game's source needs warm, until a dry run
// finds what it does need.
func newTransaction(signer kitty.Address, s step) transaction {
	t := transaction{signer: signer, steps: []step{s}}
	if isHire := s.bid != nil && s.sire != nil; isHire && t.isDapper() {
		t.readsFirst = true
	} else if isHire {
		t.accessList = chain.HireAccessList()
	}
	return t
}

func (t *transaction) wallet() kitty.Address { return t.steps[0].call.From }
func (t *transaction) isDapper() bool        { return t.signer != t.wallet() }
func (t *transaction) tried() bool           { return t.gas.Needed > 0 }

// inner returns all that the wallet calls.
func (t *transaction) inner() []step {
	if !t.readsFirst {
		return t.steps
	}
	return append([]step{readSaleAuction(t.wallet())}, t.steps...)
}

func readSaleAuction(from kitty.Address) step {
	return step{function: "saleAuction", call: chain.ReadSaleAuction(from)}
}

// call returns what the signer sends.
func (t *transaction) call() chain.Call {
	if !t.isDapper() {
		return t.steps[0].call
	}
	var calls []chain.Call
	for _, s := range t.inner() {
		calls = append(calls, s.call)
	}
	return chain.Invoke(t.signer, calls...)
}

// gasLimit leaves a quarter to spare. A call can need more once it is mined, as
// when a price has fallen and there is change to return.
func gasLimit(estimate uint64) uint64 { return estimate + estimate/4 }

// makeTransactions finds each step's signer. Among many kitties it leaves out those that are blocked, and puts each
// wallet's steps together.
func (d *draft) makeTransactions(ctx context.Context) error {
	if d.request.Each != nil {
		d.steps = slices.DeleteFunc(d.steps, func(s step) bool { return d.isBlocked(s.kitty.ID) })
		slices.SortStableFunc(d.steps, func(s, t step) int { return slices.Compare(s.call.From[:], t.call.From[:]) })
	}
	var last *transaction
	for _, s := range d.steps {
		var signer kitty.Address
		switch sameWallet := last != nil && last.wallet() == s.call.From; {
		case sameWallet && last.isDapper() && len(last.steps) < mostStepsAtOnce:
			last.steps = append(last.steps, s)
			continue
		case sameWallet:
			signer = last.signer
		default:
			key, found, err := d.signerFor(ctx, s.call.From)
			if signer = key; err != nil || !found {
				d.transactions = nil
				return err
			}
		}
		d.transactions = append(d.transactions, newTransaction(signer, s))
		last = &d.transactions[len(d.transactions)-1]
	}
	return nil
}

func (d *draft) isBlocked(id kitty.ID) bool {
	return slices.ContainsFunc(d.Blockers, func(b unsigned.Blocker) bool { return b.Kitty != nil && *b.Kitty == id })
}

// tryTransactions makes a dry run of each transaction, and checks that its wallet and its signer can pay for all of them.
func (d *draft) tryTransactions(ctx context.Context) error {
	if d.state == nil && len(d.transactions) > 0 {
		d.Notes.Add("untried: no node was asked, so a call may fail, and the fee or a price may have changed")
	}
	needs := map[kitty.Address]kitty.Wei{}
	canPay := func(payer kitty.Address, amount kitty.Wei, what string) (bool, error) {
		account, err := d.account(ctx, payer)
		needs[payer] = needs[payer].Add(amount)
		enough := account.Balance.Compare(needs[payer]) >= 0
		if err == nil && !enough {
			d.block(blockedTooLittleEther, 0, "%s has too little ether: %s, and this needs %s %s",
				payer, display.ExactEther(account.Balance), display.Price(needs[payer]), what)
		}
		return enough, err
	}
	for i := 0; d.state != nil && !d.stopped() && i < len(d.transactions); i++ {
		t := &d.transactions[i]
		if d.request.Each != nil {
			progress.Report(ctx, "Trying the calls", i, len(d.transactions))
		}
		valueWords, gasWords := "and its gas", "with its gas"
		if t.isDapper() {
			valueWords, gasWords = "from the Dapper wallet itself", "for the gas, which the key pays"
		}
		// Only a breeding or a purchase has a value, and that is one step.
		if enough, err := canPay(t.wallet(), t.steps[0].call.Value, valueWords); err != nil || !enough {
			return err
		}
		if d.request.Action == Breed && i > 0 {
			d.Notes.Add("the call of %s is untried, since it waits on %s: prepare it again once that is mined",
				t.steps[0].function, d.steps[0].function)
		} else if err := d.try(ctx, t); errors.Is(err, chain.ErrCallFails) {
			for _, s := range t.steps {
				d.block(blockedReverts, s.kitty.ID, "in a dry run of %s for %s, %v", s.function, s.kitty.ID, err)
			}
			continue
		} else if err != nil {
			return err
		}
		if _, err := canPay(t.signer, d.gasCost(gasLimit(max(t.gas.Needed, t.steps[0].gas))), gasWords); err != nil {
			return err
		}
	}
	if d.request.Each != nil {
		d.transactions = slices.DeleteFunc(d.transactions, func(t transaction) bool { return d.isBlocked(t.steps[0].kitty.ID) })
	}
	return nil
}

// try finds the access list and the gas that a transaction needs.
func (d *draft) try(ctx context.Context, t *transaction) (err error) {
	var seller chain.Account
	if b := t.steps[0].bid; b != nil {
		seller = b.seller
	}
	if t.accessList, err = d.state.Try(ctx, t.call(), seller); err != nil {
		return err
	}
	gas, err := d.state.Gas(ctx, t.call(), t.accessList)
	if err == nil {
		t.gas = gas
	}
	return err
}

// writeCalls gives the transactions their public form, and lists those that the page may send.
func (d *draft) writeCalls() {
	d.Agreement = Agreement{ChainID: d.ChainID.Value, Lifted: liftedKinds(d.Lifted)}
	for _, t := range d.transactions {
		call := describeCall(t.steps[0].function, t.call())
		call.Value.Known = d.fee.Known || t.steps[0].sire == nil || t.steps[0].function == "approveSiring"
		call.Gas, call.Tried = kitty.Optional[uint64]{Value: gasLimit(t.gas.Needed), Known: t.tried()}, t.tried()
		call.AccessList = append(call.AccessList, t.accessList...)
		if t.isDapper() {
			call.Function = "invoke0"
			for _, s := range t.inner() {
				call.Inner = append(call.Inner, unsigned.InnerCall{
					Function: s.function, To: s.call.To, Data: hexutil.Encode(s.call.Data), Value: s.call.Value,
				})
			}
		}
		if len(call.AccessList) > 0 {
			d.Notes.Add("this call reverts without its access list, which some wallets drop; the cast line keeps it")
		}
		if call.Value.Known {
			call.Cast = new(d.castLine(call))
		}
		d.Calls = append(d.Calls, call)
		if t.tried() {
			d.Agreement.Calls = append(d.Agreement.Calls, agreedCall(t))
		}
	}
}

func describeCall(function string, c chain.Call) unsigned.Call {
	return unsigned.Call{
		Function: function, From: nullable.Of(c.From), To: c.To, Data: hexutil.Encode(c.Data), Value: kitty.Known(c.Value),
		AccessList: types.AccessList{}, Inner: []unsigned.InnerCall{},
	}
}

// castLine returns a call's command line. The user adds the node and the signer.
func (d *draft) castLine(call unsigned.Call) string {
	line := fmt.Sprintf("cast send %s %s --value %s", call.To, call.Data, call.Value.Value)
	if call.From != nil {
		line += " --from " + call.From.String()
	}
	if d.ChainID.Known {
		line += fmt.Sprint(" --chain ", d.ChainID.Value)
	}
	if call.Gas.Known {
		line += fmt.Sprint(" --gas-limit ", call.Gas.Value)
	}
	if len(call.AccessList) > 0 {
		line += " --access-list '" + call.AccessListJSON() + "'"
	}
	return line
}
