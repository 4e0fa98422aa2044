// This file is the status command, to see in one screen what you have and what needs you.

package main

import (
	"strings"

	"github.com/jedib0t/go-pretty/v6/text"
	"github.com/urfave/cli/v2"

	"cattery/internal/app/session"
	"cattery/internal/app/status"
	"cattery/internal/display"
	"cattery/internal/hint"
)

func statusCommand() command {
	return command{
		name: "status", ask: runStatus,
		summary: "see what you have, what needs you, and what is worth doing",
		help: "Gives in one screen what your kitties may fetch, the notable ones, any birth, chase or auction\n" +
			"that needs you, and the best goals, each with the command to run next. It asks no node.",
		examples: []string{"cattery status"},
	}
}

func runStatus(ctx *cli.Context, c *console, reading *session.Reading) error {
	s, err := status.Read(ctx.Context, reading)
	if err != nil {
		return err
	}
	defer c.notes(s.Notes)
	if c.json || c.csv {
		return writeReport(c, s, s.Attention)
	}
	// The commands stand in a column, which a long line does not push out for the others.
	const column = 68
	write := func(words string, next hint.Remedy) {
		c.printf("%s%s  %s\n", words, strings.Repeat(" ", max(column-width(words), 0)), c.paint(commandLine(next), text.FgCyan))
	}
	for i, section := range s.Screen {
		c.printf("%s", when(i > 0, "\n"))
		if heading := c.paint(section.Heading, text.Bold); section.More == nil {
			c.printf("%s\n", heading)
		} else {
			write(heading+": the best of "+section.More.Label, *section.More)
		}
		for _, line := range section.Lines {
			write("  "+display.Text(line.Message), line.Next)
		}
	}
	return nil
}
