// This file is the census command, to read every kitty of the game, and the cells that a census adds elsewhere.

package main

import (
	"github.com/urfave/cli/v2"

	"cattery/genetics"
	"cattery/internal/app/advise"
	"cattery/internal/app/follow"
	"cattery/internal/app/session"
	"cattery/internal/display"
	"cattery/internal/hint"
)

func censusCommand() command {
	return command{
		name: "census", args: "[--from FILE...]", maxArgs: many, run: runCensus,
		summary: "read every kitty of the game, for rarity, jewels and whole families",
		help: "Keeps the genes, parents and birth of all two million kitties in a file of their own\n" +
			"(--census), which takes under 200 MB and can be deleted. It goes on after an interruption,\n" +
			"and from then on every sync adds the new kittens.",
		examples: []string{"cattery census", "cattery census --from kitties.csv"},
		flags: []cli.Flag{
			&cli.GenericFlag{
				Name: "from", Value: &words{},
				Usage: "read this `FILE` and any after it, in place of a node; - is standard input",
			},
		},
	}
}

func runCensus(ctx *cli.Context, c *console, s *session.Session) error {
	files := *ctx.Generic("from").(*words)
	if len(files) == 0 && ctx.Args().Present() {
		return hint.With(hint.Usage.Errorf("the names of files go after --from"), "usage: cattery census [--from FILE...]")
	}
	summary, err := follow.TakeCensus(ctx.Context, s, follow.CensusRequest{
		Files: append(files, ctx.Args().Slice()...), Open: c.open,
	})
	c.endProgress()
	if err != nil {
		return err
	}
	defer c.notes(summary.Notes)
	if c.json || c.csv {
		return writeObject(c, summary)
	}
	c.printf("%s %s added.\n", summary, display.Count(summary.Added))
	jewels, err := session.Get(ctx.Context, s, func(r *session.Reading) ([]session.Jewel, error) { return r.JewelsToBeHad(), nil })
	var left [genetics.Diamond + 1]int
	for _, jewel := range jewels {
		left[jewel.Kind]++
	}
	for kind := genetics.Diamond; kind > genetics.NoJewel; kind-- {
		if left[kind] > 0 && summary.Complete {
			c.printf("  %s can still earn a new %s jewel\n", display.Plural(left[kind], "cattribute"), kind)
		}
	}
	return err
}

func (c *console) drawKittenJewels(jewels []advise.KittenJewel) {
	g := newGrid("Jewel for the kitten", ">Chance", "")
	for _, j := range jewels {
		g.add(j.String(), display.Percent(j.Chance), j.Detail(0))
	}
	c.printf("%s", when(len(jewels) > 0, "\n"))
	c.draw(g)
}
