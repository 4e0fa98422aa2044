// This file is the prepare command, to get the transactions for one action.

package main

import (
	"errors"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"cattery/internal/app/chase"
	"cattery/internal/app/prepare"
	"cattery/internal/app/session"
	"cattery/internal/display"
	"cattery/internal/hint"
)

const prepareHelp = `Reads the game as it is now, and tries the action on the node. It gives the transactions,
for your own wallet to send, only if they would succeed; otherwise it says why and exits 1.

  breed MATRON SIRE   breed a pair, hiring the sire if he is at auction
  buy KITTY           buy a kitty that is for sale
  sell KITTY ETH      put a kitty up for sale
  offer KITTY ETH     put a kitty up for hire as a sire
  cancel KITTY        end your auction
  birth MATRON        deliver a kitten that is due, and be paid the birth fee

To send a cast line, add your node and your signer, such as --rpc-url URL --ledger.`

func prepareCommand() command {
	return command{
		name: "prepare", args: "ACTION KITTY [SIRE | ETH]", group: groupBreeding, minArgs: 2, maxArgs: 3, ask: runPrepare,
		summary: "get the transactions to breed, buy, sell, offer, cancel or give birth", help: prepareHelp,
		examples: []string{
			"cattery prepare breed 1001 1111", "cattery prepare sell 1011 0.05 --from yourname.eth",
			"cattery prepare sell 1001 0.1 --to 0.05 --over 2d",
		},
		flags: []cli.Flag{
			&cli.StringFlag{Name: "from", Usage: "the `WALLET` that sends", DefaultText: "the holder, or your only wallet"},
			&cli.StringFlag{Name: "to", Usage: "the last price of a moving auction, in `ETH`"},
			&cli.StringFlag{Name: "over", Usage: "the `TIME` that the price takes to move, such as 12h", DefaultText: "1d"},
		},
	}
}

// prepareArgs names the arguments. The third depends on the action.
func prepareArgs(ctx *cli.Context) (hint.Input, error) {
	args := ctx.Args()
	in := hint.Input{hint.Action: args.Get(0), hint.Kitty: args.Get(1)}
	switch action := prepare.Action(strings.ToLower(args.Get(0))); {
	case action == prepare.Breed && args.Len() < 3:
		return nil, hint.With(hint.Usage.Errorf("prepare breed needs 2 kitties"), "usage: cattery prepare breed MATRON SIRE")
	case action == prepare.Breed:
		in[hint.Partner] = args.Get(2)
	case action.Lists():
		in[hint.Price] = args.Get(2)
	case args.Len() > 2 && slices.Contains(prepare.Actions, action):
		return nil, hint.Usage.Errorf("too many arguments for prepare %s", action)
	}
	return input(ctx, in), nil
}

func runPrepare(ctx *cli.Context, c *console, reading *session.Reading) error {
	in, err := prepareArgs(ctx)
	if err != nil {
		return err
	}
	prepared, err := session.Ask(ctx.Context, reading, in, prepare.Parse, chase.Prepare)
	if err != nil {
		return err
	}
	defer c.notes(prepared.Notes)
	if c.json || c.csv {
		err = writeReport(c, prepared, prepared.Calls)
	} else {
		for _, sentence := range prepared.Summary {
			c.tell("%s", sentence)
		}
		c.drawCalls(prepared.Calls)
	}
	if len(prepared.Blockers) > 0 {
		return errors.New(strings.Join(mapped(prepared.Blockers, func(b prepare.Blocker) string { return b.Message }), "; "))
	}
	return err
}

func (c *console) drawCalls(calls []prepare.Call) {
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
