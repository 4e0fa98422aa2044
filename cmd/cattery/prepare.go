// This file is the prepare command, to get the transactions for one action.

package main

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"cattery/internal/app/prepare"
	"cattery/internal/app/session"
	"cattery/internal/app/unsigned"
	"cattery/internal/display"
	"cattery/internal/hint"
)

const prepareHelp = `Reads the game as it is now, and tries the action on the node. It gives the transactions,
for your own wallet to send, only if they would succeed and keep to your limits; otherwise it
says why and exits 1.

  breed MATRON SIRE        breed a pair, hiring the sire if he is at auction
  buy KITTY                buy a kitty that is for sale
  sell KITTY [ETH]         put a kitty up for sale, by default at its estimate
  offer KITTY ETH          put a kitty up for hire as a sire
  cancel KITTY             end your auction
  transfer KITTY ADDRESS   move or give a kitty; the address may be an ENS name
  birth MATRON             deliver a kitten that is due, and be paid the birth fee

To send a cast line, add your node and your signer, such as --rpc-url URL --ledger.`

func prepareCommand() command {
	return command{
		name: "prepare", args: "ACTION KITTY [SIRE | ETH | ADDRESS]", minArgs: 1, maxArgs: 3, ask: runPrepare,
		summary: "get the transactions to breed, buy, sell, move kitties or give birth", help: prepareHelp,
		examples: []string{
			"cattery prepare breed 1001 1111", "cattery prepare sell 1011 0.05 --from yourname.eth",
			"cattery prepare sell 1001 0.1 --to 0.05 --over 2d", "cattery prepare cancel --each all",
			"cattery prepare transfer --each gen:0 yourname.eth",
		},
		flags: []cli.Flag{
			&cli.GenericFlag{
				Name: "each", Value: new(words),
				Usage: "in place of the kitty, each of yours that passes a `FILTER`, or all; for sell, offer, cancel and transfer",
			},
			&cli.StringFlag{Name: "from", Usage: "the `WALLET` that sends", DefaultText: "the holder, or your only wallet"},
			&cli.StringFlag{Name: "signer", Usage: "the `KEY` that acts for a Dapper wallet", DefaultText: "one of your wallets"},
			&cli.StringFlag{Name: "to", Usage: "the last price of a moving auction, in `ETH`"},
			&cli.StringFlag{Name: "over", Usage: "the `TIME` that the price takes to move, such as 12h", DefaultText: "1d"},
			&cli.StringFlag{Name: "margin", Usage: "the `TIME` that a bid on a rising price lasts", DefaultText: "up to 15min"},
			anywayFlag(),
		},
	}
}

func anywayFlag() cli.Flag {
	return &cli.BoolFlag{Name: "anyway", Usage: "give the call in spite of a guard, such as a budget"}
}

// prepareArgs names the arguments, which depend on the action.
func prepareArgs(ctx *cli.Context) (hint.Input, error) {
	args := ctx.Args().Tail()
	action := prepare.Action(strings.ToLower(ctx.Args().First()))
	fields, usage := []hint.Field{hint.Kitty}, "KITTY"
	if ctx.IsSet("each") {
		fields, usage = nil, "--each FILTER"
	}
	needed := len(fields)
	switch action {
	case prepare.Breed:
		fields, usage, needed = []hint.Field{hint.Kitty, hint.Partner}, "MATRON SIRE", 2
	case prepare.Sell, prepare.Offer:
		fields, usage = append(fields, hint.Price), usage+" ETH"
	case prepare.Transfer:
		fields, usage, needed = append(fields, hint.Recipient), usage+" ADDRESS", needed+1
	}
	if slices.Contains(prepare.Actions, action) && (len(args) < needed || len(args) > len(fields)) {
		err := hint.Usage.Errorf("too %s arguments for prepare %s", cmp.Or(when(len(args) < needed, "few"), "many"), action)
		return nil, hint.Withf(err, "usage: cattery prepare %s %s", action, usage)
	}
	in := hint.Input{hint.Action: ctx.Args().First()}
	for i := range min(len(args), len(fields)) {
		in[fields[i]] = args[i]
	}
	return input(ctx, in), nil
}

func runPrepare(ctx *cli.Context, c *console, reading *session.Reading) error {
	in, err := prepareArgs(ctx)
	if err != nil {
		return err
	}
	prepared, err := session.Ask(ctx.Context, reading, in, prepare.Parse, prepare.Prepare)
	if err != nil {
		return err
	}
	defer func() { c.notes(prepared.Notes) }()
	if c.json || c.csv {
		err = writeReport(c, prepared, prepared.Calls)
	} else {
		for _, lifted := range prepared.Lifted {
			c.tell("A guard was lifted: %s.", word(lifted.Message))
		}
		for _, sentence := range prepared.Summary {
			c.tell("%s", sentence)
		}
		c.drawCalls(prepared.Calls)
	}
	if len(prepared.Blockers) == 0 {
		return err
	}
	err = errors.New(strings.Join(mapped(prepared.Blockers, blockerWords), "; "))
	if ctx.IsSet("each") && len(prepared.Blockers)+len(prepared.Calls) > 1 {
		for _, b := range prepared.Blockers {
			prepared.Notes.Add("blocked: %s", b.Message)
		}
		err = errors.New(cmp.Or(when(len(prepared.Calls) > 0, "the calls leave out what is blocked"), "every call is blocked"))
	}
	if prepared.Liftable {
		err = hint.Withf(err, "if you mean it, %s gives the call", hint.Anyway)
	}
	return err
}

func blockerWords(b unsigned.Blocker) string { return word(b.Message) }

func (c *console) drawCalls(calls []unsigned.Call) {
	for _, call := range calls {
		from, value := "the kitty's holder", "the current autoBirthFee, which a sync reads"
		if call.From != nil {
			from = call.From.String()
		}
		if call.Value.Known {
			value = call.Value.Value.String() + " wei (" + display.Price(call.Value.Value) + ")"
		}
		c.printf("\nUnsigned call: %s, %s\n  from   %s\n  to     %s\n  value  %s\n  data   %s\n", call.Function,
			when(call.Tried, "tried on the node")+when(!call.Tried, "untried"), from, call.To, value, call.Data)
		for _, inner := range call.Inner {
			c.printf("  calls  %s on %s, with %s\n", inner.Function, inner.To, display.ExactEther(inner.Value))
		}
		if call.Gas.Known {
			c.printf("  gas    at most %s\n", display.Count(call.Gas.Value))
		}
		if len(call.AccessList) > 0 {
			c.printf("  access list  %s\n", call.AccessListJSON())
		}
		if call.Cast != nil {
			c.printf("  %s\n", *call.Cast)
		}
	}
}
