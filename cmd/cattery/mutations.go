// This file is the mutations command, to list every mutation within one breeding.

package main

import (
	"slices"

	"github.com/urfave/cli/v2"

	"cattery/internal/app/advise"
	"cattery/internal/app/session"
	"cattery/internal/display"
	"cattery/internal/hint"
)

func mutationsCommand() command {
	return command{
		name: "mutations", ask: runMutations,
		summary:  "list every mutation within one breeding",
		help:     "Gives the pair that is likeliest to make each mutation, those new to the collection first,\nand unnamed genes last.",
		examples: []string{"cattery mutations", "cattery mutations --only is:ready --max-gen 5"},
		flags:    []cli.Flag{onlyFlag(), maxGenFlag()},
	}
}

func runMutations(ctx *cli.Context, c *console, reading *session.Reading) error {
	mutations, err := session.Ask(ctx.Context, reading, input(ctx, hint.Input{}), advise.ParseMutations, advise.FindMutations)
	if err != nil {
		return err
	}
	defer c.notes(mutations.Notes)
	if c.json || c.csv {
		return writeRows(c, mutations.All)
	}
	if len(mutations.All) == 0 {
		c.tell("No pair can give a mutation.")
	}
	inherited := slices.ContainsFunc(mutations.All, func(m advise.Mutation) bool { return m.Chance != m.ByMutation })
	g := newGrid("Code", "Mutation", "Tier", "", "From", "Matron", "Sire", ">Mutates", ">Shows")
	for _, m := range mutations.All {
		g.add(m.Code.String(), c.gene(m.Gene), m.Tier.String(), when(m.New, "new"), c.gene(m.From[0])+" + "+c.gene(m.From[1]),
			m.Matron.String(), m.Sire.String(), display.Percent(m.ByMutation), when(inherited, display.Percent(m.Chance)))
	}
	c.draw(g)
	return nil
}
