// This file is the note command, to write a note on a kitty.

package main

import (
	"github.com/urfave/cli/v2"

	"cattery/collection"
	"cattery/internal/app/session"
	"cattery/internal/hint"
	"cattery/kitty"
)

func noteCommand() command {
	return command{
		name: "note", args: "KITTY [TEXT]", minArgs: 1, maxArgs: many, run: runNote,
		summary:  "write a note on a kitty",
		help:     "The text replaces the kitty's note, and list finds it with note:WORD. With no text it\nshows the note.",
		examples: []string{`cattery note 1001 "for the wingtips ladder"`, "cattery note 1001 --remove"},
		flags:    []cli.Flag{&cli.BoolFlag{Name: "remove", Usage: "remove the note"}},
	}
}

func runNote(ctx *cli.Context, c *console, s *session.Session) error {
	note, err := textArg(ctx)
	if err != nil {
		return err
	}
	return c.annotate(ctx, s, collection.Edit{Note: note})
}

// textArg is the text after the kitty: "" with --remove, and unknown if there is neither.
func textArg(ctx *cli.Context) (kitty.Optional[string], error) {
	text := kitty.Optional[string]{Value: joined(ctx, 1), Known: ctx.NArg() > 1 || ctx.Bool("remove")}
	if ctx.NArg() > 1 && ctx.Bool("remove") {
		return text, hint.Usage.Errorf("give a text or --remove, not both")
	}
	return text, nil
}
