// This file plays a game that was recorded on the real contracts, one step at a
// time, and describes each outcome in the recording's own notation.

package devnet

import (
	"context"
	"fmt"
	"maps"
	"math/big"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"
	"github.com/ethereum/go-ethereum/core/types"

	"cattery/internal/sample"
	"cattery/kitty"
)

// Players gives the address of each name in a recording.
var Players = map[string]kitty.Address{
	"A": {0xaa, 19: 1}, "B": {0xbb, 19: 2}, "C": {0xcc, 19: 3}, "zero": {},
	"D": {0xdd, 19: 4}, "F": {0xff, 19: 5}, "K": {0x11, 19: 6}, // a Dapper clone, a full Dapper wallet, and the key of both
	"core":   kitty.Address(kittyCore.address),
	"sale":   kitty.Address(auctions[kitty.Sale].address),
	"siring": kitty.Address(auctions[kitty.Siring].address),
}

var recordedContracts = map[string]contract{
	"core": kittyCore, "sale": auctions[kitty.Sale], "siring": auctions[kitty.Siring],
}

// RecordedGame returns the devnet that a recording starts on: kitties 1 to 24,
// of generation 0, dealt in turn to the wallets A, B and C.
func RecordedGame() Config { return dealt(24, "ABC") }

// RecordedDapperGame returns the devnet that a recording with Dapper wallets starts on: kitties 1 to 48, of generation 0,
// dealt in turn to A, B, D and F.
func RecordedDapperGame() Config {
	config := dealt(48, "ABDF")
	config.DapperWallets = []DapperWallet{
		{Address: Players["D"], Key: Players["K"], Clone: true}, {Address: Players["F"], Key: Players["K"]},
	}
	return config
}

func dealt(founders int, players string) Config {
	kitties := sample.Family(1, founders, founders, 16)
	for i := range kitties {
		kitties[i].Owner = Players[string(players[i%len(players)])]
	}
	return Config{Kitties: kitties, Archive: true}
}

// A Step is one row of a recording: a transaction, or with the Function "wait",
// a number of empty blocks. From and To are keys of [Players].
type Step struct {
	From, To, Function string
	Arguments          []string
	Value              kitty.Wei
	AccessList         bool   // whether it carries [HireAccessList]
	WarmsClones        bool   // whether it carries [CloneAccessList]
	Inner              []Step // what an invoke0 has the wallet call, in place of Arguments
	Recorded           Outcome
}

// An Outcome is what a transaction did.
type Outcome struct {
	Succeeds bool
	Events   string // such as "core.Transfer(A sale 4);sale.AuctionCreated(4 10 10 60)"
	Ether    string // each change of balance in wei, gas aside, such as "A:-8 core:8"
}

// ParseSteps reads the rows of a recording, without its header. The columns are
// from, to, function, arguments, value_wei, access_list, succeeds, events and ether.
func ParseSteps(rows [][]string) ([]Step, error) {
	steps := make([]Step, len(rows))
	for i, row := range rows {
		if len(row) != 9 {
			return nil, fmt.Errorf("step %d has %d columns, not 9", i+1, len(row))
		}
		value, err := kitty.ParseWei("0" + row[4])
		if err != nil {
			return nil, fmt.Errorf("step %d: %w", i+1, err)
		}
		steps[i] = Step{
			From: row[0], To: row[1], Function: row[2], Arguments: strings.Fields(row[3]), Value: value,
			AccessList: row[5] == "1" || row[5] == "3", WarmsClones: row[5] == "2" || row[5] == "3",
			Recorded: Outcome{Succeeds: row[6] == "1", Events: row[7], Ether: row[8]},
		}
		if row[2] == "invoke0" {
			steps[i].Arguments = nil
			if steps[i].Inner, err = parseInner(row[1], row[3]); err != nil {
				return nil, fmt.Errorf("step %d: %w", i+1, err)
			}
		}
	}
	return steps, nil
}

var innerCall = regexp.MustCompile(`^(\w+)\.(\w+)\((.*)\)(?:=(\d+))?$`)

// parseInner reads the calls of a wallet, such as "core.saleAuction();sale.bid(16)=5000".
func parseInner(wallet, text string) (steps []Step, err error) {
	for call := range strings.SplitSeq(text, ";") {
		parts := innerCall.FindStringSubmatch(call)
		if parts == nil {
			return nil, fmt.Errorf("%q is not a call", call)
		}
		value, err := kitty.ParseWei("0" + parts[4])
		if err != nil {
			return nil, err
		}
		steps = append(steps, Step{From: wallet, To: parts[1], Function: parts[2], Arguments: strings.Fields(parts[3]), Value: value})
	}
	return steps, nil
}

// Play mines one step, whether or not it succeeds. The sender pays for its gas.
// A wait has the zero Outcome and no receipt.
func (n *Node) Play(ctx context.Context, step Step) (Outcome, *types.Receipt, error) {
	if step.Function == "wait" {
		blocks, err := strconv.Atoi(strings.Join(step.Arguments, " "))
		if err != nil {
			return Outcome{}, nil, err
		}
		return Outcome{}, nil, n.Mine(blocks)
	}
	tx, err := step.Transaction()
	if err != nil {
		return Outcome{}, nil, err
	}
	hash, err := n.Transact(tx)
	if err != nil {
		return Outcome{}, nil, err
	}
	receipt, err := n.client.TransactionReceipt(ctx, hash)
	if err != nil {
		return Outcome{}, nil, err
	}
	outcome := Outcome{Succeeds: receipt.Status == types.ReceiptStatusSuccessful}
	if outcome.Events, err = describeEvents(receipt.Logs); err != nil {
		return Outcome{}, nil, err
	}
	outcome.Ether, err = n.describeEther(ctx, step.From, receipt)
	return outcome, receipt, err
}

// Transaction returns the transaction of a step that is not a wait.
func (s Step) Transaction() (tx Transaction, err error) {
	inner := make([]Transaction, len(s.Inner))
	for i, step := range s.Inner {
		if inner[i], err = step.call(); err != nil {
			return tx, err
		}
	}
	if len(inner) > 0 {
		tx = Invoke(Players[s.From], Players[s.To], inner...)
	} else {
		tx, err = s.call()
	}
	tx.Value, tx.Gas = (*hexutil.Big)(s.Value.Big()), hexutil.Uint64(ampleGas)
	if s.AccessList {
		tx.AccessList = append(tx.AccessList, HireAccessList...)
	}
	if s.WarmsClones {
		tx.AccessList = append(tx.AccessList, CloneAccessList...)
	}
	return tx, err
}

// call encodes a step that calls one of the game's contracts.
func (s Step) call() (Transaction, error) {
	target, known := recordedContracts[s.To]
	if !known {
		return Transaction{}, fmt.Errorf("%q is not a contract", s.To)
	}
	var args []any
	for _, text := range s.Arguments {
		if address, named := Players[text]; named {
			args = append(args, common.Address(address))
		} else if number, valid := new(big.Int).SetString(text, 10); valid {
			args = append(args, number)
		} else {
			return Transaction{}, fmt.Errorf("%q is neither a name nor a number", text)
		}
	}
	data, err := target.abi().Pack(s.Function, args...)
	from := common.Address(Players[s.From])
	return Transaction{From: &from, To: &target.address, Data: data, Value: (*hexutil.Big)(s.Value.Big())}, err
}

func playerName(address common.Address) string {
	for name, player := range Players {
		if player == kitty.Address(address) {
			return name
		}
	}
	return address.Hex()
}

// describeEvents leaves the genes out of a Birth, and counts the end of a
// pregnancy from its own block, since neither is the same on two chains.
func describeEvents(logs []*types.Log) (string, error) {
	var events []string
	for _, log := range logs {
		source := playerName(log.Address)
		event, err := new(recordedContracts[source].abi()).EventByID(log.Topics[0])
		if err != nil {
			return "", err
		}
		args, err := event.Inputs.Unpack(log.Data)
		if err != nil {
			return "", err
		}
		words := make([]string, len(args))
		for i, arg := range args {
			words[i] = fmt.Sprint(arg)
			if address, isAddress := arg.(common.Address); isAddress {
				words[i] = playerName(address)
			}
		}
		switch last := len(args) - 1; event.Name {
		case "Birth":
			words = words[:last]
		case "Pregnant":
			words[last] = fmt.Sprint("+", args[last].(*big.Int).Uint64()-log.BlockNumber)
		}
		events = append(events, fmt.Sprintf("%s.%s(%s)", source, event.Name, strings.Join(words, " ")))
	}
	return strings.Join(events, ";"), nil
}

// describeEther compares the players' balances before and after a receipt's block.
func (n *Node) describeEther(ctx context.Context, sender string, receipt *types.Receipt) (string, error) {
	var changes []string
	for _, name := range slices.Sorted(maps.Keys(Players)) {
		address := common.Address(Players[name])
		before, err := n.client.BalanceAt(ctx, address, new(big.Int).Sub(receipt.BlockNumber, common.Big1))
		if err != nil {
			return "", err
		}
		change, err := n.client.BalanceAt(ctx, address, receipt.BlockNumber)
		if err != nil {
			return "", err
		}
		change.Sub(change, before)
		if name == sender {
			change.Add(change, new(big.Int).Mul(number(receipt.GasUsed), receipt.EffectiveGasPrice))
		}
		if change.Sign() != 0 {
			changes = append(changes, name+":"+change.String())
		}
	}
	return strings.Join(changes, " "), nil
}
