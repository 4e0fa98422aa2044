// This file is the genes command, to count every gene in the collection.

package main

import (
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"cattery/genetics"
	"cattery/internal/app/browse"
	"cattery/internal/app/session"
	"cattery/internal/display"
	"cattery/internal/hint"
)

func genesCommand() command {
	return command{
		name: "genes", args: "[TRAIT...]", maxArgs: many, ask: runGenes,
		summary: "count every gene in the collection",
		help: "For each gene: how many kitties show it, hide it and are purebred for it, and the best\n" +
			"carrier, with the chance that a kitten shows its copy. A TRAIT is a code or a name.",
		examples: []string{"cattery genes", "cattery genes fur ES"},
	}
}

func runGenes(ctx *cli.Context, c *console, reading *session.Reading) error {
	in := hint.Input{hint.Trait: strings.Join(ctx.Args().Slice(), ",")}
	census, err := session.Ask(ctx.Context, reading, in, browse.ParseGenes, browse.CountGenes)
	if err != nil {
		return err
	}
	defer c.notes(census.Notes)
	if c.json || c.csv {
		return writeRows(c, census.Genes)
	}
	for t := range genetics.Trait(genetics.NumTraits) {
		first := slices.IndexFunc(census.Genes, func(g browse.GeneCount) bool { return g.Trait == t })
		if first < 0 {
			continue
		}
		g := newGrid("Code", t.Name(), "Tier", ">Show", ">Hide", ">Pure", "Best carrier", ">Passes on",
			">In game", ">Carry it", "Next jewel")
		var missing []string
		for _, gene := range census.Genes {
			switch {
			case gene.Trait != t:
			case gene.Missing && gene.GeneInGame == nil:
				missing = append(missing, c.gene(gene.Gene))
			default:
				var shown, carried, jewel string
				if game := gene.GeneInGame; game != nil {
					shown, carried = display.Count(game.InGame), display.Count(game.CarriedInGame)
					if game.NextJewel != nil {
						jewel = game.NextJewel.String()
					}
				}
				g.add(gene.Code.String(), c.gene(gene.Gene), gene.Tier.String(),
					display.Count(gene.Shown), display.Count(gene.Hidden), display.Count(gene.Purebred),
					idCell(gene.Best)+when(gene.Listed, " (at auction)")+when(gene.Missing, "missing"),
					when(!gene.Missing, display.Percent(gene.Passes)), shown, carried, jewel)
			}
		}
		c.printf("%s", when(first > 0, "\n"))
		c.draw(g)
		if len(missing) > 0 {
			c.printf("Missing in %s: %s\n", t, strings.Join(missing, " "))
		}
	}
	return nil
}
