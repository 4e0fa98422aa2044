// This file is the mix command, to compute the very kitten that one block gives.

package main

import (
	"github.com/urfave/cli/v2"

	"cattery/internal/app/advise"
	"cattery/internal/app/session"
	"cattery/internal/hint"
)

func mixCommand() command {
	return command{
		name: "mix", args: "MATRON SIRE", minArgs: 2, maxArgs: many, ask: runMix,
		summary:  "compute the very kitten that one block gives",
		help:     "Runs the contract's mixGenes. The order of the parents matters.\n\n" + kittyHelp,
		examples: []string{"cattery mix 1001 1111 --target-block 10"},
		flags: []cli.Flag{
			&cli.StringFlag{
				Name: "target-block", Usage: "block `N`, the one before the matron is due",
				DefaultText: "required",
			},
			&cli.StringFlag{Name: "block-hash", Usage: "that block's `HASH`", DefaultText: "fetched"},
		},
	}
}

func runMix(ctx *cli.Context, c *console, reading *session.Reading) error {
	in, err := onlyKittyArgs(ctx, hint.Kitty, hint.Partner)
	if err != nil {
		return err
	}
	if !ctx.IsSet("target-block") {
		return hint.With(hint.Usage.Errorf("mix needs --target-block"),
			"for a kitty of yours that is pregnant, cattery due finds the block")
	}
	kitten, err := session.Ask(ctx.Context, reading, in, advise.ParseMix, advise.Mix)
	if err != nil {
		return err
	}
	return c.writeProfile(reading, kitten)
}
