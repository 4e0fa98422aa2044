// This file is the demo command, to try cattery on a generated sample.

package main

import (
	"errors"

	"github.com/urfave/cli/v2"

	"cattery/internal/app/advise"
	"cattery/internal/app/browse"
	"cattery/internal/app/chase"
	"cattery/internal/app/session"
	"cattery/internal/app/value"
	"cattery/internal/hint"
)

const (
	demoKitty  = "5000101"
	demoFilter = "hidden:ragdoll gen:0-1"
	demoTarget = "ragdoll bubblegum"
)

func demoCommand() command {
	return command{
		name: "demo", summary: "try cattery on a generated sample",
		help: "Shows a kitty, searches the hidden genes and ranks the pairs of a generated sample.\n" +
			"It uses no network, and leaves your own collection alone.",
		examples: []string{"cattery demo", "cattery demo --serve", "cattery demo --export > sample.csv"},
		flags: []cli.Flag{
			&cli.BoolFlag{Name: "serve", Usage: "show the sample in a browser"},
			portFlag(),
			&cli.BoolFlag{Name: "export", Usage: "write the sample's kitties, for import to read"},
		},
		runAlone: func(ctx *cli.Context, c *console) error {
			s, err := session.OpenSample(ctx.Context, c.now)
			if err != nil {
				return err
			}
			s.FindSpare = value.SpareIDs
			return errors.Join(runDemo(ctx, c, s), s.Close())
		},
	}
}

func runDemo(ctx *cli.Context, c *console, s *session.Session) error {
	if ctx.Bool("serve") {
		return serveSample(ctx, c, s)
	}
	return s.Read(ctx.Context, func(reading *session.Reading) error {
		if ctx.Bool("export") {
			return runExport(ctx, c, reading)
		}
		return showSample(ctx, c, reading)
	})
}

// serveSample first gives every view of the page something to show.
func serveSample(ctx *cli.Context, c *console, s *session.Session) error {
	if err := s.AddSamplePast(ctx.Context); err != nil {
		return err
	}
	request, err := session.Get(ctx.Context, s, func(reading *session.Reading) (chase.Request, error) {
		return chase.Parse(reading, hint.Input{hint.Name: "Wings", hint.Target: "wingtips", hint.Budget: "0.5"})
	})
	if err == nil {
		_, err = chase.Save(ctx.Context, s, request)
	}
	if err != nil {
		return err
	}
	return runServe(ctx, c, s)
}

func showSample(ctx *cli.Context, c *console, reading *session.Reading) error {
	c.tell("This is a generated sample: none of its kitties is real. For your own: cattery sync WALLET")
	ranking, err := session.Ask(ctx.Context, reading, hint.Input{hint.Target: demoTarget}, advise.ParseRecommend, advise.Recommend)
	if err != nil {
		return err
	}
	if !c.json && !c.csv {
		listing, err := session.Ask(ctx.Context, reading, hint.Input{hint.Filter: demoFilter}, browse.ParseList, browse.List)
		if err != nil {
			return err
		}
		profile, err := session.Ask(ctx.Context, reading, hint.Input{hint.Kitty: demoKitty}, session.ParseKitty, browse.Show)
		if err != nil {
			return err
		}
		c.printf("\n$ cattery show %s\n", demoKitty)
		c.drawProfile(reading, profile)
		c.printf("\n$ cattery list %s\n", demoFilter)
		c.drawSearch(reading, listing)
		c.printf("\n$ cattery recommend %s\n", demoTarget)
	}
	ranking.Target += " (generated sample)"
	return c.writeRanking(ranking)
}
