// This file is the chase command, to save a goal and follow it to the end.

package main

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/jedib0t/go-pretty/v6/text"
	"github.com/urfave/cli/v2"

	"cattery/internal/app/chase"
	"cattery/internal/app/prepare"
	"cattery/internal/app/session"
	"cattery/internal/display"
	"cattery/internal/hint"
	"cattery/internal/progress"
	"cattery/kitty"
	"cattery/kitty/filter"
)

// shownKittens is how many of a chase's newest kittens the board of all chases shows.
const shownKittens = 5

func chaseCommand() command {
	return command{
		name: "chase", args: "[NAME [TARGET...]]", group: groupBreeding, maxArgs: many, grammar: filter.Targets, run: runChase,
		summary: "save a goal, and say what to do for it now",
		help: "With a name and a target it saves a goal; with a name and flags it changes those settings.\n" +
			"It then shows the board: what to breed now, what to wait for, which kittens to keep, and\n" +
			"what has been spent. Two chases never book the same kitty.\n\n" + targetHelp,
		examples: []string{"cattery chase fluff ragdoll cloudwhite --budget 0.5", "cattery chase"},
		flags: append(planFlags(),
			&cli.StringFlag{Name: "budget", Usage: "give no call that takes the chase over this many `ETH`"},
			anywayFlag(),
			&cli.BoolFlag{Name: "remove", Usage: "end the chase"}),
	}
}

func runChase(ctx *cli.Context, c *console, s *session.Session) error {
	name := ctx.Args().First()
	in := input(ctx, hint.Input{})
	changes := slices.ContainsFunc(chaseCommand().flags, func(f cli.Flag) bool {
		return f.Names()[0] != "remove" && f.Names()[0] != "anyway" && ctx.IsSet(f.Names()[0])
	})
	var notes hint.Notes
	var err error
	settings := func(reading *session.Reading) (hint.Input, error) { return chase.Settings(reading, name) }
	switch {
	case ctx.NArg() == 0 && (changes || ctx.Bool("remove")):
		return hint.With(hint.Usage.Errorf("name the chase"), "usage: cattery chase NAME [TARGET...]")
	case ctx.Bool("remove") && (changes || ctx.NArg() > 1):
		return hint.Usage.Errorf("--remove takes only the chase's name")
	case ctx.Bool("remove"):
		return c.removeChase(ctx, s, name)
	case ctx.NArg() > 1:
		in[hint.Name], in[hint.Target] = name, joined(ctx, 1)
		notes, err = session.Do(ctx.Context, s, in, chase.Parse, chase.Save)
	case changes:
		if in, err = session.Get(ctx.Context, s, settings); err == nil {
			notes, err = session.Do(ctx.Context, s, input(ctx, in), chase.Parse, chase.Save)
		}
	}
	if err != nil {
		return err
	}
	board, err := c.board(ctx, s, name)
	if err != nil {
		return err
	}
	defer c.notes(append(notes, board.Notes...))
	if c.json || c.csv {
		return writeRows(c, board.Chases)
	}
	if len(board.Chases) == 0 {
		c.tell("No chases yet. Start one with: cattery chase NAME TARGET")
	}
	for i, goal := range board.Chases {
		c.printf("%s", when(i > 0, "\n"))
		c.drawChase(goal, name != "")
	}
	return nil
}

// board draws up the board, with the calls of its moves.
func (c *console) board(ctx *cli.Context, s *session.Session, name string) (chase.Board, error) {
	asking := progress.With(ctx.Context, whenSlow{c, time.Now()})
	return session.Get(asking, s, func(reading *session.Reading) (chase.Board, error) {
		board, err := chase.Draw(asking, reading, name)
		if err == nil {
			err = prepare.TryMoves(asking, reading, &board, ctx.Bool("anyway"))
		}
		return board, err
	})
}

// removeChase ends a chase. A script gets the chases that are left.
func (c *console) removeChase(ctx *cli.Context, s *session.Session, name string) error {
	name, err := chase.Remove(ctx.Context, s, name)
	if err != nil {
		return err
	}
	c.tell("Ended the chase %s.", name)
	if !c.json && !c.csv {
		return nil
	}
	board, err := c.board(ctx, s, "")
	if err != nil {
		return err
	}
	return writeRows(c, board.Chases)
}

func (c *console) drawChase(goal chase.Chase, inFull bool) {
	c.printf("%s: %s\n", c.paint(goal.Name, text.Bold), display.Text(goal.Target))
	// section writes lines beside a heading, or nothing if there are none.
	section := func(heading string, lines ...string) {
		for i, line := range lines {
			c.printf("  %-9s %s\n", when(i == 0, heading), display.Text(line))
		}
	}
	switch {
	case goal.State == chase.Reached:
		section("Reached", fmt.Sprintf("%s meets the target", goal.ReachedBy))
	case goal.State == chase.Stuck:
		section("Stuck", mapped(goal.Reasons, word)...)
	case len(goal.Now) == 0:
		section("Now", word(goal.Headline))
	}
	for _, move := range goal.Now {
		section("Now", move.String(), "hope for "+move.Hope)
		if move.Warning != nil && len(move.Blockers) == 0 {
			section("Warning", *move.Warning)
		}
		section("", mapped(move.Actions(), commandLine)...)
		section("Blocked", mapped(move.Blockers, blockerWords)...)
		section("Call", move.Summary...)
		for _, call := range move.Calls {
			section("", when(!call.Tried, "untried: ")+*call.Cast)
		}
	}
	section("Market", mapped(goal.Shopping, word)...)
	section("Waiting", mapped(goal.Waiting, func(w chase.Waiting) string { return kittyName(w.Kitty) + " " + word(w.Words) })...)
	kittens := mapped(goal.Kittens, func(v chase.Verdict) string { return v.ID.String() + " " + v.Holds() + ": " + v.Worth() })
	if more := len(kittens) - shownKittens; more > 1 && !inFull {
		kittens = append(kittens[:shownKittens], fmt.Sprintf("and %d older: cattery chase %s", more, shellWord(goal.Name)))
	}
	section("Kittens", kittens...)
	if goal.State == chase.Active && len(goal.Keep) > 0 {
		section("Keep", strings.Join(mapped(goal.Keep, kitty.ID.String), " "))
	}
	section("So far", display.Plural(goal.Births, "birth")+", "+goal.Spending())
	if goal.State == chase.Active {
		section("Left", "about "+display.Number(goal.ExpectedBirths.Value)+" births, "+
			when(goal.ExpectedCost.Known, etherCell(goal.ExpectedCost)+", ")+display.Seconds(goal.ExpectedSeconds.Value)+
			" at the "+string(goal.Pace)+" pace")
	}
	if goal.Budget.Known {
		section("Budget", etherCell(goal.Budget)+
			when(goal.BudgetChance.Known, ", "+goal.BudgetOutlook()))
	}
	section("Note", mapped(goal.Notes, word)...)
}
