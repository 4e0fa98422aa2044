// This file is the name command, to give a kitty a nickname.

package main

import (
	"github.com/urfave/cli/v2"

	"cattery/collection"
	"cattery/internal/app/session"
)

func nameCommand() command {
	return command{
		name: "name", args: "KITTY [NICKNAME]", minArgs: 1, maxArgs: many, run: runName,
		summary:  "give a kitty a nickname",
		help:     "The nickname stays in your file, and list finds it with name:WORD.",
		examples: []string{"cattery name 1001 Sir Tom", "cattery name 1001 --remove"},
		flags:    []cli.Flag{&cli.BoolFlag{Name: "remove", Usage: "remove the nickname"}},
	}
}

func runName(ctx *cli.Context, c *console, s *session.Session) error {
	name, err := textArg(ctx)
	if err != nil {
		return err
	}
	return c.annotate(ctx, s, collection.Edit{Name: name})
}
