// This file is the remove command, to delete kitties that only a file told of.

package main

import (
	"strings"

	"github.com/urfave/cli/v2"

	"cattery/internal/app/browse"
	"cattery/internal/app/session"
	"cattery/internal/display"
	"cattery/internal/hint"
)

func removeCommand() command {
	return command{
		name: "remove", args: "KITTY...", minArgs: 1, maxArgs: many, run: runRemove,
		summary: "delete kitties that only a file told of",
		help: "Takes back an import, so that a mistyped genome can be imported again. All the kitties\n" +
			"are removed, or none. What the chain said of a kitty stays on record.",
		examples: []string{"cattery remove 3043", "cattery remove 3043 5438 --force"},
		flags:    []cli.Flag{&cli.BoolFlag{Name: "force", Usage: "also if a name, a tag or a note goes with a kitty"}},
	}
}

func runRemove(ctx *cli.Context, c *console, s *session.Session) error {
	in := input(ctx, hint.Input{hint.Kitty: strings.Join(ctx.Args().Slice(), " ")})
	removed, err := session.Do(ctx.Context, s, in, browse.ParseRemove, browse.Remove)
	if err != nil {
		return err
	}
	if c.json || c.csv {
		return writeObject(c, removed)
	}
	c.tell("Removed %s.", display.Plural(removed.Removed, "kitty"))
	return nil
}
