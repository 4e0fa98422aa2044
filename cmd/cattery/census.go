// This file is the census command, to read every kitty of the game, and the cells that a census adds elsewhere.

package main

import (
	"strings"

	"github.com/urfave/cli/v2"

	"cattery/genetics"
	"cattery/internal/app"
	"cattery/internal/display"
	"cattery/internal/hint"
)

func censusCommand() command {
	return command{
		name: "census", args: "[--from FILE...]", group: groupKeeping, maxArgs: many, run: runCensus,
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

func runCensus(ctx *cli.Context, c *console, a *app.App) error {
	files := *ctx.Generic("from").(*words)
	if len(files) == 0 && ctx.Args().Present() {
		return hint.With(app.Usagef("the names of files go after --from"), "usage: cattery census [--from FILE...]")
	}
	summary, err := a.TakeCensus(ctx.Context, app.CensusRequest{
		Files: append(files, ctx.Args().Slice()...), Open: c.open, Progress: c.progress, Notify: c.note,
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
	var left [genetics.Diamond + 1]int
	for _, jewel := range a.JewelsToBeHad() {
		left[jewel.Kind]++
	}
	for kind := genetics.Diamond; kind > genetics.NoJewel; kind-- {
		if left[kind] > 0 && summary.Complete {
			c.printf("  %s can still earn a new %s jewel\n", display.Plural(left[kind], "cattribute"), kind)
		}
	}
	return nil
}

var standingHeaders = []string{"Rarest", "Jewels", "Number"}

// standingCells writes a standing, which may be nil, for a row of a list.
func standingCells(s *app.Standing) []string {
	if s == nil {
		return make([]string, len(standingHeaders))
	}
	const most = 2
	jewels := strings.Join(mapped(s.Jewels[:min(len(s.Jewels), most)], app.Jewel.String), ", ")
	return []string{
		s.RarestGene.Label() + " " + display.Count(s.Rarity),
		jewels + when(len(s.Jewels) > most, " +"+display.Count(len(s.Jewels)-most)),
		display.Text(strings.Join(mapped(s.Awards, app.Award.String), ", ")),
	}
}

func (c *console) drawKittenJewels(jewels []app.KittenJewel) {
	g := newGrid("Jewel for the kitten", ">Chance", "")
	for _, j := range jewels {
		g.add(j.String(), display.Percent(j.Chance), j.Detail(0))
	}
	c.printf("%s", when(len(jewels) > 0, "\n"))
	c.draw(g)
}
