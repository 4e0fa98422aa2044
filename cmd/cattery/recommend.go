// This file is the recommend command, to rank pairs by their exact chance of a target, or to list the goals.

package main

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/urfave/cli/v2"

	"cattery/internal/app/advise"
	"cattery/internal/app/goals"
	"cattery/internal/app/session"
	"cattery/internal/display"
	"cattery/kitty/filter"
)

const targetHelp = `A TARGET is cattributes, by name or code. Those of one trait are alternatives, and every
trait named must show: "ragdoll sphynx wingtips" is (ragdoll or sphynx) and wingtips.
Other terms must hold too: carries:ragdoll (any slot), pure:ragdoll (all four),
tier:m1, fancy:ducat, purrstige:lit. Inside a term, / means "or".`

func recommendCommand() command {
	return command{
		name: "recommend", args: "[TARGET...]", maxArgs: many,
		grammar: filter.Targets, ask: runRecommend,
		summary: "see what is worth breeding for, or the best pairs for a target",
		help: "With no target it lists the goals: jewels that a kitten would discover, recipes that may be open, and\n" +
			"mutations that you lack, each with its best pair and the cheapest one for sale. With a target it\n" +
			"ranks pairs by their exact chance of it.\n\n" + targetHelp,
		examples: []string{
			"cattery recommend", "cattery recommend wingtips cloudwhite", "cattery recommend fancy:ducat --ready --max-gen 5",
			"cattery recommend carries:wingtips --with 1001",
			"cattery recommend wingtips --market --max-price 0.02 --sort cost",
		},
		flags: []cli.Flag{
			&cli.StringFlag{
				Name: "top", Usage: "the best `N`, at most 100,000", DefaultText: strconv.Itoa(advise.DefaultTop) + " pairs, or every goal",
			},
			&cli.StringFlag{Name: "with", Usage: "partners for this `KITTY`"},
			onlyFlag(), withoutFlag(), maxGenFlag(),
			&cli.BoolFlag{Name: "ready", Usage: "use only parents that can breed now"},
			matchFlag(),
			&cli.StringFlag{
				Name: "sort", Value: "chance", Usage: "sort by `KEY`: chance, or cost or time for each success",
			},
			&cli.BoolFlag{Name: "disjoint", Usage: "a batch of up to --top pairs to breed at once, each kitty used once"},
			&cli.BoolFlag{Name: "market", Usage: "also hire sires and buy partners, as of sync --market"},
			&cli.StringFlag{Name: "deal", Usage: "with --market, only pairs of one `KIND`: hire or buy"},
			maxPriceFlag(), feeFlag(),
			gasPriceFlag(),
		},
	}
}

func matchFlag() cli.Flag {
	return &cli.StringFlag{
		Name: "match", Value: "all", Usage: "`HOW` to score: all of the terms, any of them, or their expected count",
	}
}

func runRecommend(ctx *cli.Context, c *console, reading *session.Reading) error {
	if strings.TrimSpace(joined(ctx, 0)) == "" {
		return runGoals(ctx, c, reading)
	}
	ranking, err := session.Ask(ctx.Context, reading, targetArgs(ctx), advise.ParseRecommend, advise.Recommend)
	if err != nil {
		return err
	}
	defer c.notes(ranking.Notes)
	return c.writeRanking(ranking)
}

func (c *console) writeRanking(r advise.Recommendation) error {
	c.tell("Target: %s", r.Target)
	if len(r.Pairs) == 0 {
		c.tell("No pair has a chance:")
		for _, reason := range r.WhyNot {
			c.tell("  %s", word(reason))
		}
	}
	if c.json || c.csv {
		return writeRows(c, r.Pairs)
	}
	columns := r.Columns()
	g := newGrid(slices.Concat([]string{">", "Matron", "Sire"}, headers(columns), []string{"Shares", ""})...)
	for i, p := range r.Pairs {
		cells := appendCells([]string{strconv.Itoa(i + 1), kittyName(p.Matron), kittyName(p.Sire)}, columns, p)
		g.add(append(cells, shares(p.Shares), strings.Join(p.Remarks(), "; "))...)
	}
	c.draw(g)
	if r.Disjoint && len(r.Pairs) > 0 {
		c.tell("Expected successes from one birth each: %s", display.Expectation(r.Successes()))
	}
	return nil
}

func shares(all []session.Share) string {
	return strings.Join(mapped(all, func(s session.Share) string { return s.Of + " " + display.Percent(s.Chance) }), ", ")
}

func runGoals(ctx *cli.Context, c *console, reading *session.Reading) error {
	found, err := session.Ask(ctx.Context, reading, targetArgs(ctx), goals.Parse, goals.Find)
	if err != nil {
		return err
	}
	for _, reason := range found.WhyNone {
		c.tell("No goals: %s", word(reason))
	}
	defer c.notes(slices.DeleteFunc(found.Notes, found.WhyNone.Has))
	if c.json || c.csv {
		return writeRows(c, found.All)
	}
	g := newGrid("Goal", "Matron", "Sire", ">Chance", ">Cost", "Or buy", "What it is", "")
	for _, goal := range found.All {
		buy := cmp.Or(when(found.HasMarket, "none for sale"), "?")
		if goal.Buy != nil {
			buy = goal.Buy.ID.String() + " " + display.Price(goal.Buy.Price) + when(goal.BuyRemark() != "", ", "+goal.BuyRemark())
		}
		g.add(display.Text(goal.Target), kittyName(goal.Matron), kittyName(goal.Sire), display.Percent(goal.Chance),
			cmp.Or(etherCell(goal.Cost), "?"), buy, goal.Why+when(goal.Chased, "; you chase it"), strings.Join(goal.Remarks(), "; "))
	}
	c.draw(g)
	if i := slices.IndexFunc(found.All, func(goal goals.Goal) bool { return !goal.Chased }); i >= 0 {
		c.tell("The chance is for each birth, and the cost is expected for one success. To go after a goal, name it: %s",
			commandLine(found.All[i].Chase))
	}
	return nil
}
