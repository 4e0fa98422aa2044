// This file is the tag command, to tag a kitty.

package main

import (
	"strings"

	"github.com/urfave/cli/v2"

	"cattery/collection"
	"cattery/internal/app/browse"
	"cattery/internal/app/session"
	"cattery/internal/hint"
	"cattery/kitty"
)

func tagCommand() command {
	return command{
		name: "tag", args: "KITTY [TAG...]", minArgs: 1, maxArgs: many, run: runTag,
		summary:  "tag a kitty",
		help:     "A tag is one word, and list finds it with tag:WORD. With no tags it shows the kitty's.",
		examples: []string{"cattery tag 1001 keep ladder", "cattery tag 1001 ladder --remove"},
		flags:    []cli.Flag{&cli.BoolFlag{Name: "remove", Usage: "take the tags off"}},
	}
}

func runTag(ctx *cli.Context, c *console, s *session.Session) error {
	edit := collection.Edit{Tag: browse.ParseTags(joined(ctx, 1))}
	if ctx.Bool("remove") {
		if joined(ctx, 1) == "" {
			return hint.Usage.Errorf("name the tags to remove")
		}
		edit = collection.Edit{Untag: edit.Tag}
	}
	if id, err := kitty.ParseID(ctx.Args().Get(1)); err == nil {
		note := hint.Textf("tag takes one kitty, so %s was read as a tag, not as kitty %s", ctx.Args().Get(1), id)
		defer c.notes(hint.Notes{note})
	}
	return c.annotate(ctx, s, edit)
}

func (c *console) annotate(ctx *cli.Context, s *session.Session, edit collection.Edit) error {
	id, err := session.Parse(ctx.Context, s, hint.Input{hint.Kitty: ctx.Args().First()}, session.ParseID)
	if err != nil {
		return err
	}
	now, err := browse.Annotate(ctx.Context, s, id, edit)
	if err != nil {
		return err
	}
	if c.json || c.csv {
		return writeObject(c, now)
	}
	if now.Name == nil && now.Note == nil && len(now.Tags) == 0 {
		c.tell("%s has no name, tags or note.", now.ID)
		return nil
	}
	g := newGrid("Kitty", "Name", "Tags", "Note")
	g.add(now.ID.String(), textCell(now.Name), textCell(new(strings.Join(now.Tags, " "))), textCell(now.Note))
	c.draw(g)
	return nil
}
