// This file reads a command line's arguments, and hands them to app as named fields.

package main

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/urfave/cli/v2"

	"cattery/genetics"
	"cattery/internal/hint"
)

var flagPattern = regexp.MustCompile(`^--?([A-Za-z][\w-]*)(=|$)`)

// arrange rewrites a command line as COMMAND FLAG... -- ARGUMENT..., because
// urfave/cli stops reading flags at the first argument.
func arrange(root *cli.App, args []string) ([]string, error) {
	var flags, words []string
	for i := 0; i < len(args); i++ {
		flag := flagPattern.FindStringSubmatch(args[i])
		switch {
		case args[i] == "--":
			words, i = append(words, args[i+1:]...), len(args)
		case flag == nil:
			words = append(words, args[i])
		case flag[2] == "=" || !takesValue(flag[1]):
			flags = append(flags, args[i])
		case i+1 == len(args):
			return nil, hint.Usage.Errorf("%s needs a value", args[i])
		default:
			flags, i = append(flags, args[i]+"="+args[i+1]), i+1
		}
	}
	if len(words) > 0 && words[0] == "help" {
		words, flags = words[1:], []string{"--help"}
	}
	switch {
	case len(words) == 0:
		return flags, nil
	case root.Command(words[0]) == nil:
		return nil, unknownCommand(root, words[0])
	case slices.Contains(flags, "--help") || slices.Contains(flags, "-h"):
		return []string{"help", words[0]}, nil
	}
	return slices.Concat(words[:1], flags, []string{"--"}, words[1:]), nil
}

// takesValue looks in every command, since a flag may come before its own.
func takesValue(name string) bool {
	for _, cmd := range commands() {
		for _, f := range append(cmd.flags, globalFlags()...) {
			if _, isBool := f.(*cli.BoolFlag); slices.Contains(f.Names(), name) {
				return !isBool
			}
		}
	}
	return false
}

// joined returns the arguments from the given one on, as one text.
func joined(ctx *cli.Context, from int) string { return strings.Join(ctx.Args().Slice()[from:], " ") }

// input adds the flags that were given to a command's arguments, for app to parse.
func input(ctx *cli.Context, args hint.Input) hint.Input {
	for _, name := range ctx.LocalFlagNames() {
		args[hint.Field(name)] = ctx.String(name)
	}
	return args
}

// targetArgs reads the command line of a command whose arguments are a target.
func targetArgs(ctx *cli.Context) hint.Input {
	return input(ctx, hint.Input{hint.Target: joined(ctx, 0)})
}

// words is a flag that can be repeated. Unlike a slice flag it leaves commas
// alone, which mean "or" in a filter.
type words []string

func (w *words) Set(s string) error {
	*w = append(*w, s)
	return nil
}

func (w *words) String() string { return strings.Join(*w, " ") }

// kittyArgs reads the command line of a command whose first arguments are
// kitties, and the rest a target.
func kittyArgs(ctx *cli.Context, kitties ...hint.Field) (hint.Input, error) {
	in, args := hint.Input{}, ctx.Args().Slice()
	for _, field := range kitties {
		if len(args) == 0 {
			return nil, hint.Usage.Errorf("%s needs %d kitties", ctx.Command.Name, len(kitties))
		}
		take := wordsOfKitty(args)
		in[field], args = strings.Join(args[:take], " "), args[take:]
	}
	in[hint.Target] = strings.Join(args, " ")
	return input(ctx, in), nil
}

// wordsOfKitty returns how many arguments the first kitty takes. A genome may have
// been typed without quotation marks, as a word for each trait or for each gene.
func wordsOfKitty(args []string) int {
	for _, n := range []int{genetics.NumTraits * genetics.NumSlots, genetics.NumTraits} {
		if len(args) < n || slices.ContainsFunc(args[:n], func(arg string) bool { return len(arg) != len(args[0]) }) {
			continue
		}
		if n == genetics.NumTraits && areKaiGroups(args[:n]) || strings.Trim(strings.Join(args[:n], ""), "-0123456789") == "" {
			return n
		}
	}
	return 1
}

// areKaiGroups tells kai from ids and a target of gene codes, which have four
// characters too. A group of kai can read as a code, but few do.
func areKaiGroups(args []string) bool {
	codes := 0
	for _, arg := range args {
		if len(arg) != genetics.NumSlots {
			return false
		}
		if _, err := genetics.ParseGene(arg); err == nil {
			codes++
		}
	}
	return codes < len(args)/2
}

// onlyKittyArgs is kittyArgs for a command that takes nothing else.
func onlyKittyArgs(ctx *cli.Context, kitties ...hint.Field) (hint.Input, error) {
	in, err := kittyArgs(ctx, kitties...)
	if len(kitties) == 1 && strings.ContainsFunc(in[hint.Target], unicode.IsLetter) {
		// A nickname may be several words.
		in[kitties[0]], in[hint.Target] = joined(ctx, 0), ""
	}
	if in[hint.Target] != "" {
		return nil, hint.Usage.Errorf("too many arguments for %s", ctx.Command.Name)
	}
	return in, err
}
