// This file is the chase command, to save a goal and follow it to the end.

package main

import (
	"context"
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
		name: "chase", args: "[NAME [TARGET...]]", maxArgs: many, grammar: filter.Targets, run: runChase,
		summary: "save a goal, and say what to do for it now",
		help: "With a name and a target it saves a goal; with a name and flags it changes those settings.\n" +
			"It then shows the board: what to breed now, what to wait for, which kittens to keep, and\n" +
			"what has been spent. Two chases never book the same kitty.\n\n" + targetHelp,
		examples: []string{"cattery chase fluff ragdoll cloudwhite --budget 0.5", "cattery chase"},
		flags: append(planFlags(),
			&cli.StringFlag{Name: "budget", Usage: "give no call that takes the chase over this many `ETH`; \"none\" removes the budget"},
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
	defer func() { c.notes(notes) }()
	if c.json || c.csv {
		return c.writeChases(ctx, s, name, &notes)
	}
	return c.drawChases(ctx, s, name, &notes)
}

// writeChases gives a script the chases, with all their figures.
func (c *console) writeChases(ctx *cli.Context, s *session.Session, name string, notes *hint.Notes) error {
	chases, err := c.board(ctx, s, notes, func(ctx context.Context, reading *session.Reading) (chase.Board, error) {
		return chase.Figure(ctx, reading, name)
	})
	if err != nil {
		return err
	}
	return writeRows(c, chases)
}

// drawChases prints every chase's moves at once, and then the figures that have to be worked out.
func (c *console) drawChases(ctx *cli.Context, s *session.Session, name string, notes *hint.Notes) error {
	chases, err := c.board(ctx, s, notes, func(ctx context.Context, reading *session.Reading) (chase.Board, error) {
		return chase.Draw(ctx, reading, name)
	})
	if err == nil && len(chases) == 0 {
		c.tell("No chases yet. Start one with: cattery chase NAME TARGET")
	}
	for i, goal := range chases {
		c.printf("%s%s: %s\n", when(i > 0, "\n"), c.paint(goal.Name, text.Bold), display.Text(goal.Target))
		c.drawChase(goal, name != "")
	}
	for _, shown := range chases {
		if !shown.LacksFigures {
			continue
		}
		var sameMoves bool
		figured, err := c.board(ctx, s, notes, func(ctx context.Context, reading *session.Reading) (chase.Board, error) {
			board, err := chase.Figure(ctx, reading, shown.Name)
			if sameMoves = err == nil && shown.HasMovesOf(board.Chases[0]); sameMoves {
				board.Chases[0].Now = nil // Their calls have been printed.
			}
			return board, err
		})
		if err != nil {
			return err
		}
		goal := figured[0]
		if len(chases) > 1 {
			c.printf("\n%s, worked out:\n", c.paint(goal.Name, text.Bold))
		}
		if !sameMoves {
			c.drawMoves(goal)
		} else {
			c.section("Way out", mapped(goal.Reasons[min(len(shown.Reasons), len(goal.Reasons)):], word)...)
		}
		c.drawFigures(goal)
	}
	return err
}

// board draws up the board in one of the ways of package chase, with the calls of its moves.
func (c *console) board(
	ctx *cli.Context, s *session.Session, notes *hint.Notes, draw func(context.Context, *session.Reading) (chase.Board, error),
) ([]chase.Chase, error) {
	asking := progress.With(ctx.Context, whenSlow{c, time.Now()})
	return session.Get(asking, s, func(reading *session.Reading) ([]chase.Chase, error) {
		board, err := draw(asking, reading)
		if err == nil {
			err = prepare.TryMoves(asking, reading, &board, ctx.Bool("anyway"))
		}
		notes.Merge(board.Notes)
		return board.Chases, err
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
	return c.writeChases(ctx, s, "", &hint.Notes{})
}

// section writes lines beside a heading, or nothing if there are none.
func (c *console) section(heading string, lines ...string) {
	for i, line := range lines {
		c.printf("  %-9s %s\n", when(i == 0, heading), display.Text(line))
	}
}

func (c *console) drawChase(goal chase.Chase, inFull bool) {
	c.drawMoves(goal)
	c.section("Waiting", mapped(goal.Waiting, func(w chase.Waiting) string { return kittyName(w.Kitty) + " " + word(w.Words) })...)
	kittens := mapped(goal.Kittens, func(v chase.Verdict) string { return v.ID.String() + " " + v.Holds() + ": " + v.Worth() })
	if more := len(kittens) - shownKittens; more > 1 && !inFull {
		kittens = append(kittens[:shownKittens], fmt.Sprintf("and %d older: cattery chase %s", more, shellWord(goal.Name)))
	}
	c.section("Kittens", kittens...)
	c.section("So far", display.Plural(goal.Births, "birth")+", "+goal.Spending())
	if !goal.LacksFigures {
		c.drawFigures(goal)
	}
}

func (c *console) drawMoves(goal chase.Chase) {
	switch {
	case goal.State == chase.Reached:
		c.section("Reached", fmt.Sprintf("%s meets the target", goal.ReachedBy))
	case goal.State == chase.Stuck:
		c.section("Stuck", mapped(goal.Reasons, word)...)
	case len(goal.Now) == 0:
		c.section("Now", word(goal.Headline))
	}
	for _, move := range goal.Now {
		if move.Unproven {
			c.section("Likely", move.String())
			continue
		}
		c.section("Now", move.String())
		if !move.BuyOnly {
			c.section("", "hope for "+move.Hope)
		}
		if move.Warning != nil && len(move.Blockers) == 0 {
			c.section("Warning", *move.Warning)
		}
		c.section("", mapped(move.Actions(), commandLine)...)
		c.section("Blocked", mapped(move.Blockers, blockerWords)...)
		c.section("Call", move.Summary...)
		for _, call := range move.Calls {
			c.section("", when(!call.Tried, "untried: ")+*call.Cast)
		}
	}
}

func (c *console) drawFigures(goal chase.Chase) {
	if goal.Left != nil && goal.OnlyBuys {
		c.section("Left", goal.Left.CostText()+", "+goal.Gas)
	} else if goal.Left != nil {
		c.section("Left", fmt.Sprintf("on average %s, at the %s pace", goal.Left, goal.Pace)+when(goal.Left.Cost.Known, ", "+goal.Gas))
	}
	if goal.State == chase.Active && len(goal.Keep) > 0 {
		c.section("Keep", strings.Join(mapped(goal.Keep, kitty.ID.String), " "))
	}
	c.section("Market", mapped(goal.Shopping, word)...)
	if goal.Budget.Known {
		budget := etherCell(goal.Budget) + when(goal.BudgetChance.Known, ", "+goal.BudgetOutlook())
		c.section("Budget", append([]string{budget}, mapped(goal.BudgetHelp, word)...)...)
	}
	c.section("Note", mapped(goal.Notes, word)...)
}
