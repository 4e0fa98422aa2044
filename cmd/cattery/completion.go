// This file is the completion command, and the hidden one that the shells' scripts call.

package main

import (
	"embed"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"cattery/internal/app/browse"
	"cattery/internal/app/session"
	"cattery/internal/hint"
	"cattery/kitty/filter"
)

//go:embed completions
var completionScripts embed.FS

func completionCommand() command {
	return command{
		name: "completion", args: "SHELL", minArgs: 1, maxArgs: 1, runAlone: runCompletion,
		summary: "print a completion script for bash, zsh or fish",
		help: "It completes commands, flags, cattributes, recipes and filters. Add the line for your\n" +
			"shell to its start-up file.",
		examples: []string{
			`eval "$(cattery completion bash)"`,
			`eval "$(cattery completion zsh)"`,
			"cattery completion fish | source",
		},
	}
}

func runCompletion(ctx *cli.Context, c *console) error {
	script, err := completionScripts.ReadFile("completions/cattery." + ctx.Args().First())
	if err != nil {
		return hint.Usage.Errorf("no completion for %q: choose bash, zsh or fish", ctx.Args().First())
	}
	_, err = c.stdout.Write(script)
	return err
}

// completeCommand is what the scripts call, with the words typed so far. The
// last is the one to complete, and may be empty.
func completeCommand() command {
	return command{name: "__complete", minArgs: 1, maxArgs: many, ask: runComplete}
}

var flagGrammars = map[string]filter.Grammar{"--only": filter.Filters, "--listing": filter.Filters, "--without": filter.Genes}

func runComplete(ctx *cli.Context, c *console, reading *session.Reading) error {
	typed := ctx.Args().Slice()
	typed, word := typed[:len(typed)-1], typed[len(typed)-1]
	var cmd command
	var options []string
	for _, candidate := range commands() {
		if i := slices.Index(typed, candidate.name); i >= 0 && (cmd.name == "" || i < slices.Index(typed, cmd.name)) {
			cmd = candidate
		}
		if candidate.group != "" {
			options = append(options, candidate.name)
		}
	}
	grammar := cmd.grammar
	n := len(typed)
	if n > 0 && strings.HasPrefix(typed[n-1], "-") && takesValue(strings.TrimLeft(typed[n-1], "-")) {
		grammar, options = flagGrammars[typed[n-1]], nil
	}
	if cmd.name != "" {
		options = nil
	}
	if strings.HasPrefix(word, "-") {
		for _, f := range append(cmd.flags, globalFlags()...) {
			options = append(options, "--"+f.Names()[0])
		}
	} else if grammar != "" {
		found, err := browse.Complete(reading, grammar, word)
		if err != nil {
			return err
		}
		options = mapped(found, func(c filter.Completion) string { return c.Word })
	}
	for _, option := range options {
		if strings.HasPrefix(strings.ToLower(option), strings.ToLower(word)) {
			c.printf("%s\n", option)
		}
	}
	return nil
}
