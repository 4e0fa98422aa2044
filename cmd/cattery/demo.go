// This file is the demo command, to try cattery on a generated sample.

package main

import (
	"errors"
	"slices"

	"github.com/urfave/cli/v2"

	"cattery/internal/app"
	"cattery/internal/hint"
)

const (
	demoKitty  = "5000101"
	demoFilter = "hidden:ragdoll gen:0-1"
	demoTarget = "ragdoll bubblegum"
)

func demoCommand() command {
	return command{
		name: "demo", group: groupStart, summary: "try cattery on a generated sample",
		help: "Shows a kitty, searches the hidden genes and ranks the pairs of a generated sample.\n" +
			"It uses no network, and leaves your own collection alone.",
		examples: []string{"cattery demo", "cattery demo --serve", "cattery demo --export > sample.csv"},
		flags: []cli.Flag{
			&cli.BoolFlag{Name: "serve", Usage: "show the sample in a browser"},
			portFlag(),
			&cli.BoolFlag{Name: "export", Usage: "write the sample's kitties, for import to read"},
		},
		runAlone: func(ctx *cli.Context, c *console) error {
			a, err := app.OpenSample(ctx.Context, c.now)
			if err != nil {
				return err
			}
			return errors.Join(runDemo(ctx, c, a), a.Close())
		},
	}
}

func runDemo(ctx *cli.Context, c *console, a *app.App) error {
	switch {
	case ctx.Bool("serve"):
		return runServe(ctx, c, a)
	case ctx.Bool("export"):
		return runExport(ctx, c, a)
	}
	c.tell("This is a generated sample: none of its kitties is real. For your own: cattery sync WALLET")
	ranking, err := app.Ask(ctx.Context, hint.Input{hint.Target: demoTarget}, a.ParseRecommend, a.Recommend)
	if err != nil {
		return err
	}
	if !c.json && !c.csv {
		listing, err := app.Ask(ctx.Context, hint.Input{hint.Filter: demoFilter}, a.ParseList, a.List)
		if err != nil {
			return err
		}
		profile, err := app.Ask(ctx.Context, hint.Input{hint.Kitty: demoKitty}, a.ParseShow, a.Show)
		if err != nil {
			return err
		}
		c.printf("\n$ cattery show %s\n", demoKitty)
		c.drawProfile(a, profile)
		c.printf("\n$ cattery list %s\n", demoFilter)
		c.drawListing(a, listing, slices.Values(listing.Kitties))
		c.printf("\n$ cattery recommend %s\n", demoTarget)
	}
	ranking.Target += " (generated sample)"
	return c.writeRanking(ranking)
}
