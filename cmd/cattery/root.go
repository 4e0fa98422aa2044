// This file lists the commands and the global flags, and runs one command line.

package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"
	"time"

	"github.com/adrg/xdg"
	"github.com/agnivade/levenshtein"
	"github.com/urfave/cli/v2"

	"cattery/internal/app/session"
	"cattery/internal/app/value"
	"cattery/internal/hint"
	"cattery/internal/progress"
	"cattery/kitty/filter"
)

// version is set by the release script.
var version string

func versionText() string {
	if info, ok := debug.ReadBuildInfo(); ok && version == "" {
		return strings.Trim(info.Main.Version, "()")
	}
	return version
}

const exitCodes = `EXIT CODES:
   0  success, even with an empty result
   1  failure
   2  wrong usage
`

// commands returns every command, in the order of the help, which sorts its groups by their names.
func commands() []command {
	return slices.Concat(
		grouped("1. Start here", demoCommand(), syncCommand(), statusCommand(), valueCommand(), recommendCommand(), serveCommand()),
		grouped("2. Browse", listCommand(), showCommand(), genesCommand(), treeCommand(), censusCommand()),
		grouped("3. Breed",
			oddsCommand(), planCommand(), chaseCommand(), mutationsCommand(), fanciesCommand(), dueCommand(), watchCommand()),
		grouped("4. Sell, buy and move", prepareCommand(), spareCommand(), salesCommand()),
		grouped("5. Keep books and notes", ledgerCommand(), historyCommand(), tagCommand(), noteCommand(), nameCommand()),
		grouped("6. Manage", walletsCommand(), forgetCommand(), importCommand(), removeCommand(), exportCommand(), backupCommand(),
			sqlCommand(), mixCommand(), auditCommand(), completionCommand()),
		[]command{completeCommand()}, // one with no group is hidden
	)
}

func grouped(group string, commands ...command) []command {
	for i := range commands {
		commands[i].group = group
	}
	return commands
}

// A command is one subcommand: its help, its own flags, and what it does.
type command struct {
	name, args, group string
	summary, help     string
	examples          []string
	minArgs, maxArgs  int            // maxArgs may be many
	grammar           filter.Grammar // of its arguments, for completion
	flags             []cli.Flag

	// A command has one of these three.
	ask      func(*cli.Context, *console, *session.Reading) error // answers from one reading
	run      func(*cli.Context, *console, *session.Session) error // may change the collection
	runAlone func(*cli.Context, *console) error                   // opens no collection
}

const many = -1

func globalFlags() []cli.Flag {
	const group = "Global:"
	return []cli.Flag{
		&cli.StringFlag{
			Category: group, Name: "db", EnvVars: []string{"CATTERY_DB"},
			Usage: "the collection's `FILE`", DefaultText: defaultDB(),
		},
		&cli.StringFlag{
			Category: group, Name: "catalog", EnvVars: []string{"CATTERY_CATALOG"},
			Usage: "your own gene names and recipes, a TOML `FILE`", DefaultText: "catalog.toml beside the collection",
		},
		&cli.StringFlag{
			Category: group, Name: "census", EnvVars: []string{"CATTERY_CENSUS"},
			Usage: "the `FILE` of the census of the whole game", DefaultText: "census.db beside the collection",
		},
		&cli.StringSliceFlag{
			Category: group, Name: "rpc-url", Aliases: []string{"r"}, EnvVars: []string{"ETH_RPC_URL"},
			Usage: "an Ethereum node's `URL`; give several for fail-over", DefaultText: "public nodes that need no key",
		},
		&cli.BoolFlag{
			Category: group, Name: "offline", EnvVars: []string{"CATTERY_OFFLINE"}, Usage: "never use the network",
		},
		&cli.BoolFlag{Category: group, Name: "json", Usage: "write JSON"},
		&cli.BoolFlag{Category: group, Name: "csv", Usage: "write CSV"},
	}
}

// plainBools keeps "(default: false)" out of the help.
func plainBools(flags []cli.Flag) []cli.Flag {
	for _, f := range flags {
		if b, ok := f.(*cli.BoolFlag); ok {
			b.DisableDefaultText = true
		}
	}
	return flags
}

func defaultDB() string { return filepath.Join(xdg.DataHome, "cattery", "cattery.db") }

// Run runs one command line.
func (c *console) Run(ctx context.Context, args []string) error {
	root := &cli.App{
		Name: "cattery", HelpName: "cattery", Version: versionText(),
		Usage:     "a collection manager for CryptoKitties",
		UsageText: "cattery COMMAND [ARGUMENT...] [FLAG...]",
		Description: "Start with \"cattery sync YOUR-WALLET\", which ends by saying what to do next. It never asks\n" +
			"for a key: your own wallet signs. \"cattery help COMMAND\" gives examples.",
		Flags: plainBools(globalFlags()), Writer: c.stdout, ErrWriter: c.stderr,
		CustomAppHelpTemplate: cli.AppHelpTemplate + "\n" + exitCodes,
		OnUsageError:          usageError,
		ExitErrHandler:        func(*cli.Context, error) {},
	}
	for _, cmd := range commands() {
		root.Commands = append(root.Commands, c.bind(cmd))
	}
	args, err := arrange(root, args)
	if err = cmp.Or(err, checkNodeFlags(args)); err == nil {
		err = root.RunContext(progress.With(ctx, c), append([]string{"cattery"}, args...))
	}
	c.endProgress()
	return cmp.Or(err, c.stdout.Flush())
}

func usageError(ctx *cli.Context, err error, _ bool) error {
	return hint.With(hint.Usage.Wrap(err), "see: "+ctx.Command.HelpName+" --help")
}

func (c *console) bind(cmd command) *cli.Command {
	description := cmd.help
	if len(cmd.examples) > 0 {
		description += "\n\nExamples:\n  " + strings.Join(cmd.examples, "\n  ")
	}
	synopsis := strings.TrimSpace("cattery " + cmd.name + " " + cmd.args)
	flags := plainBools(append(cmd.flags, globalFlags()...))
	return &cli.Command{
		Name: cmd.name, Category: cmd.group, Hidden: cmd.group == "", Usage: cmd.summary,
		UsageText: synopsis + " [FLAG...]", Description: description,
		Flags: flags, HideHelpCommand: true, OnUsageError: usageError,
		CustomHelpTemplate: cli.CommandHelpTemplate + "\n" + exitCodes,
		Action: func(ctx *cli.Context) error {
			switch n := ctx.NArg(); {
			case n < cmd.minArgs:
				return hint.With(hint.Usage.Errorf("%s needs more arguments", cmd.name), "usage: "+synopsis)
			case n > cmd.maxArgs && cmd.maxArgs != many:
				return hint.With(hint.Usage.Errorf("too many arguments for %s", cmd.name), "usage: "+synopsis)
			case ctx.Bool("json") && ctx.Bool("csv"):
				return hint.Usage.Errorf("choose --json or --csv, not both")
			}
			c.json, c.csv = ctx.Bool("json"), ctx.Bool("csv")
			if cmd.runAlone != nil {
				return cmd.runAlone(ctx, c)
			}
			s, err := session.Open(ctx.Context, c.config(ctx))
			if err != nil {
				return err
			}
			s.FindSpare = value.SpareIDs
			if cmd.ask != nil {
				ctx.Context = progress.With(ctx.Context, whenSlow{c, time.Now()})
				err = s.Read(ctx.Context, func(reading *session.Reading) error { return cmd.ask(ctx, c, reading) })
			} else {
				err = cmd.run(ctx, c, s)
			}
			return errors.Join(err, s.Close())
		},
	}
}

func (c *console) config(ctx *cli.Context) session.Config {
	return session.Config{
		DB: cmp.Or(ctx.String("db"), defaultDB()), Catalog: ctx.String("catalog"), Census: ctx.String("census"),
		RPCURLs: namedNodes(ctx), DefaultURLs: strings.Fields(defaultNodes), Version: versionText(),
		Offline: ctx.Bool("offline"), Now: c.now,
	}
}

func unknownCommand(root *cli.App, name string) error {
	advice, nearest := "cattery help lists them", 3
	for _, cmd := range root.VisibleCommands() {
		distance := levenshtein.ComputeDistance(fmt.Sprintf("%.40s", strings.ToLower(name)), cmd.Name)
		if distance < nearest {
			advice, nearest = "did you mean "+cmd.Name+"?", distance
		}
	}
	return hint.With(hint.Usage.Errorf("no command %q", name), advice)
}
