// This file is the chase command, to save a goal and follow it to the end.

package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/jedib0t/go-pretty/v6/text"
	"github.com/urfave/cli/v2"

	"cattery/internal/app"
	"cattery/internal/display"
	"cattery/internal/hint"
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
			&cli.StringFlag{Name: "budget", Usage: "warn before the chase costs more than this many `ETH`"},
			&cli.BoolFlag{Name: "remove", Usage: "end the chase"}),
	}
}

func runChase(ctx *cli.Context, c *console, a *app.App) error {
	name := ctx.Args().First()
	in := input(ctx, hint.Input{})
	changes := slices.ContainsFunc(chaseCommand().flags, func(f cli.Flag) bool {
		return f.Names()[0] != "remove" && ctx.IsSet(f.Names()[0])
	})
	var notes app.Notes
	var err error
	switch {
	case ctx.NArg() == 0 && (changes || ctx.Bool("remove")):
		return hint.With(app.Usagef("name the chase"), "usage: cattery chase NAME [TARGET...]")
	case ctx.Bool("remove") && (changes || ctx.NArg() > 1):
		return app.Usagef("--remove takes only the chase's name")
	case ctx.Bool("remove"):
		return c.removeChase(ctx, a, name)
	case ctx.NArg() > 1:
		in[hint.Name], in[hint.Target] = name, joined(ctx, 1)
		notes, err = app.Ask(ctx.Context, in, a.ParseChase, a.SaveChase)
	case changes:
		if in, err = a.ChaseSettings(ctx.Context, name); err == nil {
			notes, err = app.Ask(ctx.Context, input(ctx, in), a.ParseChase, a.SaveChase)
		}
	}
	if err != nil {
		return err
	}
	board, err := c.board(ctx, a, name)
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
	for i, chase := range board.Chases {
		c.printf("%s", when(i > 0, "\n"))
		c.drawChase(chase, name != "")
	}
	return nil
}

// board draws up the board, with the calls of its moves.
func (c *console) board(ctx *cli.Context, a *app.App, name string) (app.Board, error) {
	board, err := a.Chases(ctx.Context, name, c.planningProgress())
	c.endProgress()
	if err != nil {
		return board, err
	}
	err = a.TryMoves(ctx.Context, &board)
	return board, err
}

// removeChase ends a chase. A script gets the chases that are left.
func (c *console) removeChase(ctx *cli.Context, a *app.App, name string) error {
	name, err := a.RemoveChase(ctx.Context, name)
	if err != nil {
		return err
	}
	c.tell("Ended the chase %s.", name)
	if !c.json && !c.csv {
		return nil
	}
	board, err := c.board(ctx, a, "")
	if err != nil {
		return err
	}
	return writeRows(c, board.Chases)
}

func (c *console) drawChase(chase app.Chase, inFull bool) {
	c.printf("%s: %s\n", c.paint(chase.Name, text.Bold), display.Text(chase.Target))
	// section writes lines beside a heading, or nothing if there are none.
	section := func(heading string, lines ...string) {
		for i, line := range lines {
			c.printf("  %-9s %s\n", when(i == 0, heading), display.Text(line))
		}
	}
	switch {
	case chase.State == app.ChaseReached:
		section("Reached", fmt.Sprintf("%s meets the target", chase.ReachedBy))
	case chase.State == app.ChaseStuck:
		section("Stuck", mapped(chase.Reasons, word)...)
	case len(chase.Now) == 0:
		section("Now", word(chase.Headline))
	}
	for _, move := range chase.Now {
		section("Now", move.String(), "hope for "+move.Hope)
		if move.Warning != nil {
			section("Warning", *move.Warning)
		}
		section("", mapped(move.Actions(), commandLine)...)
		section("Blocked", mapped(move.Blockers, func(b app.Blocker) string { return b.Message })...)
		section("Call", move.Summary...)
		for _, call := range move.Calls {
			section("", when(!call.Tried, "untried: ")+*call.Cast)
		}
	}
	section("Market", mapped(chase.Shopping, word)...)
	section("Waiting", mapped(chase.Waiting, func(w app.Waiting) string { return kittyName(w.Kitty) + " " + word(w.Words) })...)
	kittens := mapped(chase.Kittens, func(v app.Verdict) string { return v.ID.String() + " " + v.Holds() + ": " + v.Worth() })
	if more := len(kittens) - shownKittens; more > 1 && !inFull {
		kittens = append(kittens[:shownKittens], fmt.Sprintf("and %d older: cattery chase %s", more, shellWord(chase.Name)))
	}
	section("Kittens", kittens...)
	if chase.State == app.ChaseActive && len(chase.Keep) > 0 {
		section("Keep", strings.Join(mapped(chase.Keep, kitty.ID.String), " "))
	}
	section("So far", display.Plural(chase.Births, "birth")+", "+chase.Spending())
	if chase.State == app.ChaseActive {
		section("Left", "about "+display.Number(chase.ExpectedBirths.Value)+" births, "+
			when(chase.ExpectedCost.Known, etherCell(chase.ExpectedCost)+", ")+display.Seconds(chase.ExpectedSeconds.Value)+
			" at the "+string(chase.Pace)+" pace")
	}
	if chase.Budget.Known {
		section("Budget", etherCell(chase.Budget)+
			when(chase.BudgetChance.Known, ", "+chase.BudgetOutlook()))
	}
	section("Note", mapped(chase.Notes, word)...)
}
