// This file is the import command, to add kitties from CSV, JSON or JSON Lines.

package main

import (
	"io"
	"os"

	"github.com/urfave/cli/v2"

	"cattery/internal/app/browse"
	"cattery/internal/app/session"
	"cattery/internal/display"
)

func importCommand() command {
	return command{
		name: "import", args: "FILE...", minArgs: 1, maxArgs: many, run: runImport,
		summary: "add kitties from CSV, JSON or a list of ids",
		help: "Reads spreadsheets, JSON, the game's API replies and bare lists of ids. Kitties without\n" +
			"genes are read from the node. Files may be gzipped, and - is standard input.\n" +
			"If any row is wrong, nothing is imported. What the chain said outranks a file.",
		examples: []string{"cattery import kitties.csv", "cattery import --others friends.json"},
		flags:    []cli.Flag{&cli.BoolFlag{Name: "others", Usage: "keep the kitties for reference, not as your own"}},
	}
}

// open opens a file that the user named, or for "-", standard input.
func (c *console) open(name string) (io.ReadCloser, error) {
	if name == "-" {
		return io.NopCloser(c.stdin), nil
	}
	return os.Open(name)
}

func runImport(ctx *cli.Context, c *console, s *session.Session) error {
	imported, err := browse.Import(ctx.Context, s, ctx.Args().Slice(), c.open, ctx.Bool("others"))
	if err != nil {
		return err
	}
	defer c.notes(imported.Notes)
	if c.json || c.csv {
		return writeObject(c, imported)
	}
	c.tell("Read %s: %s added, %s updated%s.", display.Plural(imported.Kitties, "kitty"),
		display.Count(imported.Added), display.Count(imported.Updated),
		when(imported.Removed > 0, ", "+display.Count(imported.Removed)+" no longer yours"))
	return nil
}
