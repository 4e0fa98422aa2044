// This file is the recommend command, to rank pairs by their exact chance of a target.

package main

import (
	"slices"
	"strconv"
	"strings"

	"github.com/urfave/cli/v2"

	"cattery/internal/app/advise"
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
		name: "recommend", args: "TARGET...", group: groupBreeding, minArgs: 1, maxArgs: many,
		grammar: filter.Targets, ask: runRecommend,
		summary: "rank pairs by their exact chance of a target",
		help:    targetHelp,
		examples: []string{
			"cattery recommend wingtips cloudwhite", "cattery recommend fancy:ducat --ready --max-gen 5",
			"cattery recommend carries:wingtips --with 1001",
			"cattery recommend wingtips --market --max-price 0.02 --sort cost",
		},
		flags: []cli.Flag{
			&cli.StringFlag{Name: "top", Usage: "the best `N` pairs, at most 100,000", DefaultText: strconv.Itoa(advise.DefaultTop)},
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
