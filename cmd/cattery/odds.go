// This file is the odds command, to show what one pair can give.

package main

import (
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"cattery/internal/app/advise"
	"cattery/internal/app/prepare"
	"cattery/internal/app/session"
	"cattery/internal/breeding/rank"
	"cattery/internal/display"
	"cattery/internal/hint"
	"cattery/kitty"
	"cattery/kitty/filter"
)

func oddsCommand() command {
	return command{
		name: "odds", args: "KITTY KITTY [TARGET...]", minArgs: 2, maxArgs: many,
		grammar: filter.Targets, ask: runOdds,
		summary: "show what one pair can give",
		help: "Gives the chance of each cattribute and where it comes from, the births that a target\n" +
			"needs, and the unsigned call that breeds the pair.\n\n" + kittyHelp + "\n\n" + targetHelp,
		examples: []string{"cattery odds 1001 1111", "cattery odds 1001 1111 raisedbrow ragamuffin"},
		flags:    []cli.Flag{withoutFlag(), matchFlag(), feeFlag()},
	}
}

func runOdds(ctx *cli.Context, c *console, reading *session.Reading) error {
	in, err := kittyArgs(ctx, hint.Kitty, hint.Partner)
	if err != nil {
		return err
	}
	odds, err := session.Ask(ctx.Context, reading, in, advise.ParseOdds, prepare.PairOdds)
	if err != nil {
		return err
	}
	defer c.notes(odds.Notes)
	if c.json || c.csv {
		return writeReport(c, odds, odds.Outcomes)
	}
	c.drawParent("Matron:", odds.Matron)
	c.drawParent("Sire:  ", odds.Sire)
	if odds.Kinship != nil {
		c.printf("They cannot breed: they are %s.\n", *odds.Kinship)
	}
	if odds.Target != nil {
		score := "Chance: " + display.Percent(odds.Score.Value)
		if odds.Match == rank.MatchCount {
			score = "Count:  " + display.Expectation(odds.Score.Value)
		}
		c.printf("Target: %s\n%s (%s)\n", *odds.Target, score, shares(odds.Shares))
	}
	if odds.ExpectedBirths.Known {
		confidence := "; " + display.Whole(odds.Births50.Value) + " for 50% confidence, " +
			display.Whole(odds.Births90.Value) + " for 90%"
		c.printf("Births: %s expected%s%s\n", display.Number(odds.ExpectedBirths.Value),
			when(odds.Fees.Known, ", costing "+etherCell(odds.Fees)+" before gas"), when(odds.Births50.Known, confidence))
	}
	if odds.Deal != nil && odds.Cost.Known {
		c.printf("Cost:   %s before gas, with the price to %s\n", etherCell(odds.Cost), *odds.Deal)
	}
	c.printf("\n")
	c.drawOutcomes(slices.DeleteFunc(odds.Outcomes, func(o advise.Outcome) bool {
		return odds.Target != nil && !slices.Contains(odds.Traits, o.Trait)
	}))
	c.drawKittenJewels(slices.DeleteFunc(odds.Jewels, func(j advise.KittenJewel) bool {
		return odds.Target != nil && !slices.Contains(odds.Traits, j.Code.Trait())
	}))
	c.drawCalls(odds.Calls)
	return nil
}

func (c *console) drawParent(role string, k *kitty.Kitty) {
	if k.ID == 0 {
		c.printf("%s %s\n", role, k.Genes.Kai())
		return
	}
	c.printf("%s %s, gen %s, state %s, cooldown %s\n",
		role, kittyName(k), display.Generation(k), display.State(k), display.Cooldown(k))
}

func (c *console) drawOutcomes(outcomes []advise.Outcome) {
	g := newGrid("Trait", "Code", "Cattribute", ">Shows", ">Carries", "", "From")
	for i, o := range outcomes {
		from := mapped(o.Sources, func(s advise.Source) string { return s.String() + " " + display.Percent(s.Chance) })
		g.add(when(i == 0 || outcomes[i-1].Trait != o.Trait, o.Trait.Name()), o.Code.String(), c.tiered(o.Gene),
			display.Percent(o.Chance), display.Percent(o.Carries), when(o.Mutation, "mutation"), strings.Join(from, ", "))
	}
	c.draw(g)
}
