// This file holds an unsigned transaction, tries it on the node, and adds up what it costs.

package prepare

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/ethereum/go-ethereum/common/hexutil"
	"github.com/ethereum/go-ethereum/core/types"

	"cattery/chain"
	"cattery/internal/app/session"
	"cattery/internal/breeding"
	"cattery/internal/display"
	"cattery/internal/hint"
	"cattery/internal/nullable"
	"cattery/kitty"
)

// A Call is an unsigned transaction, for the user's own wallet to send.
type Call struct {
	Function   string                    `json:"function"`
	From       *kitty.Address            `json:"from"`
	To         kitty.Address             `json:"to"`
	Data       string                    `json:"data"`
	Value      kitty.Optional[kitty.Wei] `json:"value_wei"`   // unknown without the fee
	Gas        kitty.Optional[uint64]    `json:"gas"`         // a limit with room to spare; unknown if untried
	AccessList types.AccessList          `json:"access_list"` // empty unless the call needs one
	Cast       *string                   `json:"cast"`        // a command line for Foundry; nil without the value
	Tried      bool                      `json:"tried"`       // it succeeded in a dry run

	raw chain.Call
}

func newCall(function string, c chain.Call, valueKnown bool) Call {
	return Call{
		Function: function, From: nullable.Of(c.From), To: c.To, Data: hexutil.Encode(c.Data),
		Value: kitty.Optional[kitty.Wei]{Value: c.Value, Known: valueKnown}, AccessList: types.AccessList{}, raw: c,
	}
}

func (d *draft) addCall(function string, c chain.Call, valueKnown bool) {
	d.Calls = append(d.Calls, newCall(function, c, valueKnown))
}

// gasLimit leaves a quarter to spare. A call can need more once it is mined, as
// when a price has fallen and there is change to return.
func gasLimit(estimate uint64) uint64 { return estimate + estimate/4 }

// tryCalls checks that each sender can pay, and makes a dry run of the first call.
// A second call is always a breeding that waits on its approval, so it cannot be tried.
func (d *draft) tryCalls(ctx context.Context) error {
	defer d.writeCastLines()
	if d.state == nil && len(d.Calls) > 0 {
		d.Notes.Add("untried: no node was asked, so a call may fail, and the fee or a price may have changed")
	}
	if d.state == nil || len(d.Blockers) > 0 {
		return nil
	}
	var values, gasCost kitty.Wei
	for i := range d.Calls {
		call, gas := &d.Calls[i], uint64(breeding.BreedGas)
		account, err := d.account(ctx, call.raw.From)
		if err != nil {
			return err
		}
		switch {
		case account.IsContract:
			d.block(blockedContractWallet, 0, "%s is a contract, as a Dapper wallet is, and cannot send this call as it is: "+
				"use that wallet's own app, or move the kitty to an ordinary wallet", call.raw.From)
			return nil
		case account.Balance.Compare(call.raw.Value) < 0:
			d.block(blockedTooLittleEther, 0, "%s has too little ether: %s, and the call needs %s and its gas",
				call.raw.From, display.ExactEther(account.Balance), display.Price(call.raw.Value))
			return nil
		case i > 0:
			d.Notes.Add("the call of %s is untried, since it waits on %s: prepare it again once that is mined",
				call.Function, d.Calls[0].Function)
		default:
			run, err := d.state.Try(ctx, call.raw)
			if errors.Is(err, chain.ErrCallFails) {
				d.block(blockedReverts, d.request.Kitty, "in a dry run of %s, %v", call.Function, err)
				return nil
			} else if err != nil {
				return err
			}
			gas, call.Gas, call.Tried = run.Gas, kitty.Known(gasLimit(run.Gas)), true
			call.AccessList = types.AccessList{}
			if run.NeedsAccessList {
				call.AccessList = chain.HireAccessList()
			}
		}
		needed := call.raw.Value.Add(d.state.GasPrice.Times(float64(gasLimit(gas))))
		if account.Balance.Compare(needed) < 0 {
			d.block(blockedTooLittleEther, 0, "%s has too little ether: %s, and the call needs %s with its gas",
				call.raw.From, display.ExactEther(account.Balance), display.Price(needed))
		}
		values, gasCost = values.Add(call.raw.Value), gasCost.Add(d.state.GasPrice.Times(float64(gas)))
	}
	d.GasPrice, d.GasCost = kitty.Known(d.state.GasPrice), kitty.Known(gasCost)
	d.Total = kitty.Known(values.Add(gasCost))
	gas := fmt.Sprintf("%s of gas at the node's price of %s", display.Price(gasCost), display.Gwei(d.state.GasPrice))
	if values == (kitty.Wei{}) {
		d.say("It costs about %s.", gas)
	} else {
		d.say("In all it costs about %s: %s sent, and %s.", display.Price(d.Total.Value), display.Price(values), gas)
	}
	return nil
}

// writeCastLines gives each call its command line. The user adds the node and the signer.
func (d *draft) writeCastLines() {
	for i, call := range d.Calls {
		if len(call.AccessList) > 0 {
			d.Notes.Add("this call reverts without its access list, which some wallets drop; the cast line keeps it")
		}
		if !call.Value.Known {
			continue
		}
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
		d.Calls[i].Cast = &line
	}
}

// AccessListJSON returns the access list as JSON-RPC spells it.
func (c Call) AccessListJSON() string {
	text, _ := json.Marshal(c.AccessList) // addresses and hashes always encode
	return string(text)
}

// BreedingCalls gives the calls of `odds`. Unlike [PrepareWithBudget], it still gives them
// for a pair that must rest first or is somebody else's, and says so in the notes.
// The fee is the one to pay if neither the node nor a sync gives it.
func BreedingCalls(
	ctx context.Context, reading *session.Reading, matron, sire kitty.ID, fee kitty.Optional[kitty.Wei], online bool, notes *hint.Notes,
) ([]Call, error) {
	r := Request{Action: Breed, Kitty: matron, Sire: sire, assumedFee: fee}
	d, err := newDraft(ctx, reading, r, online)
	if err != nil && online && ctx.Err() == nil {
		notes.Add("the node could not try the call: %v", err)
		d, err = newDraft(ctx, reading, r, false)
	}
	if errors.Is(err, chain.ErrNoKitty) {
		notes.Add("there is no call, because only the census tells of a parent, and it knows no owners or states")
		return []Call{}, nil
	} else if err != nil {
		return nil, err
	}
	for _, blocker := range d.Blockers {
		notes.Add("%s", blocker.Message)
	}
	if d.Kitties[1].Auction != nil && d.isYours(d.Kitties[1]) && len(d.Calls) > 0 {
		notes.Add("%s is at auction, and cannot breed until you cancel that", sire)
		return []Call{}, nil
	}
	reverts := slices.ContainsFunc(d.Blockers, func(b Blocker) bool { return b.Kind == blockedReverts })
	if len(d.Calls) == 0 || reverts {
		return []Call{}, nil
	}
	if len(d.Blockers) > 0 {
		notes.Add("the call fails until that changes, so it is untried")
	}
	*notes = append(*notes, d.Notes...)
	if d.AtRisk.Value != (kitty.Wei{}) {
		notes.Add("the price of %s is moving, and a hire returns no change: up to %s of the value is lost",
			sire, display.Price(d.AtRisk.Value))
	}
	switch charged := d.Block.Known; {
	case charged && fee.Known && fee != d.fee:
		notes.Add("the call pays the fee that the contract asks, not the one that you gave")
	case !charged && fee.Known:
		notes.Add("the call pays the fee that you gave, which no sync has checked against the contract's")
	}
	return d.Calls, nil
}
