// This file is the fancies command, to list every fancy and purrstige with its best pair.

package main

import (
	"strings"

	"github.com/urfave/cli/v2"

	"cattery/genetics"
	"cattery/internal/app/advise"
	"cattery/internal/app/session"
	"cattery/internal/display"
)

func fanciesCommand() command {
	return command{
		name: "fancies", ask: runFancies,
		summary: "list every fancy and purrstige with its best pair",
		help: "The built-in recipes end in January 2021, so each is closed or its state is unknown,\n" +
			"unless a census counts how many are left under its cap.\n" +
			"Add and correct recipes in your own catalog (--catalog).",
		examples: []string{"cattery fancies"},
	}
}

func runFancies(ctx *cli.Context, c *console, reading *session.Reading) error {
	fancies, err := advise.ListFancies(ctx.Context, reading)
	if err != nil {
		return err
	}
	defer c.notes(fancies.Notes)
	if c.json || c.csv {
		return writeRows(c, fancies.All)
	}
	g := newGrid("Target", "State", ">Born", ">Left", "Matron", "Sire", ">Chance", ">Yours", ">Same genes", "Lacks")
	for _, f := range fancies.All {
		lacks := strings.Join(mapped(f.Lacks, func(gap advise.Gap) string {
			return c.gene(gap.Gene) + when(gap.Alternatives > 0, "/…")
		}), " ")
		if f.Matron == nil && lacks == "" {
			lacks = "a pair with all the genes"
		}
		state := string(f.State)
		if f.State == genetics.RecipeUnknown {
			state = f.Standing()
		}
		g.add(f.Target(), state, when(f.Born.Known, display.Count(f.Born.Value)),
			when(f.Left.Value > 0, display.Count(f.Left.Value)),
			idCell(f.Matron), idCell(f.Sire), when(f.Matron != nil, display.Percent(f.Chance)),
			when(f.Earned > 0, display.Count(f.Earned)), when(f.Matches > 0, display.Count(f.Matches)), lacks)
	}
	c.draw(g)
	return nil
}
