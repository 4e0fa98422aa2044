// This file is the forget command, to stop following a wallet.

package main

import (
	"github.com/urfave/cli/v2"

	"cattery/internal/app/browse"
	"cattery/internal/app/session"
	"cattery/internal/display"
	"cattery/internal/hint"
)

func forgetCommand() command {
	return command{
		name: "forget", args: "WALLET", minArgs: 1, maxArgs: 1, run: runForget,
		summary:  "stop following a wallet",
		help:     "Its kitties leave the collection. Their records, names, tags and notes are kept.",
		examples: []string{"cattery forget oldname.eth"},
	}
}

func runForget(ctx *cli.Context, c *console, s *session.Session) error {
	forgotten, err := session.Do(ctx.Context, s, hint.Input{hint.Wallet: ctx.Args().First()}, browse.ParseWallet, browse.Forget)
	if err != nil {
		return err
	}
	if c.json || c.csv {
		return writeObject(c, forgotten)
	}
	c.tell("Forgot %s: %s left the collection.", forgotten.Address, display.Plural(forgotten.Removed, "kitty"))
	return nil
}
