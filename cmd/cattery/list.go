// This file is the list command, to search your kitties, or the market.

package main

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/urfave/cli/v2"

	"cattery/collection/kittyfile"
	"cattery/genetics"
	"cattery/internal/app/browse"
	"cattery/internal/app/session"
	"cattery/internal/display"
	"cattery/internal/hint"
	"cattery/kitty"
	"cattery/kitty/filter"
)

func listCommand() command {
	return command{
		name: "list", args: "[FILTER...]", maxArgs: many, grammar: filter.Filters, ask: runList,
		summary: "search your kitties, or the market",
		help:    filterHelp(),
		examples: []string{
			"cattery list hidden:wingtips gen:0-3",
			"cattery list carries:ragdoll/sphynx not:is:pregnant",
			"cattery list --market is:for-sire ragdoll --max-price 0.01",
			"cattery list --market copies:2-:ragdoll --sort passes:ragdoll",
		},
		flags: []cli.Flag{
			&cli.BoolFlag{Name: "market", Usage: "search everything at auction, as of sync --market"},
			&cli.BoolFlag{Name: "all", Usage: "search every kitty in the file, yours or not"},
			&cli.BoolFlag{Name: "game", Usage: "search every kitty of the game, in the census"},
			maxPriceFlag(),
			&cli.StringFlag{
				Name: "sort", Usage: "sort by `KEY`: id, gen, cooldown, price, rarity or passes:GENE; -gen reverses",
				DefaultText: "id, or price with --market",
			},
			&cli.StringFlag{Name: "limit", Usage: "at most `N` kitties", DefaultText: "all"},
		},
	}
}

// filterHelp gives a line to each kind of term, with its first example.
func filterHelp() string {
	help := `Every filter must hold. Inside one, / means "or". Put quotes around one that has < or >.
A search from the game's site works too, as in virgin:true+type:fancy+body:sphynx.
Each of these finds a kitty that:`
	for _, term := range filter.Terms() {
		help += fmt.Sprintf("\n  %-21s%s", term.Examples[0], term.Help)
		if more := term.Examples[1:]; len(more) > 0 {
			help += "; also " + strings.Join(more, "  ")
		}
	}
	return help
}

func runList(ctx *cli.Context, c *console, reading *session.Reading) error {
	text, err := filterArgs(ctx, reading.Catalog)
	if err != nil {
		return err
	}
	listing, err := session.Ask(ctx.Context, reading, input(ctx, hint.Input{hint.Filter: text}), browse.ParseList, browse.List)
	if err != nil {
		return err
	}
	defer c.notes(listing.Notes)
	if c.json || c.csv {
		return c.writeListing(reading, listing)
	}
	c.drawSearch(reading, listing)
	return nil
}

func (c *console) drawSearch(reading *session.Reading, listing browse.Listing) {
	if shown := c.drawListing(reading, listing); shown < listing.Total {
		c.printf("%s of ", display.Count(shown))
	}
	c.printf("%s\n", display.Plural(listing.Total, "kitty"))
}

// phrase is what a shell leaves of note:"two words".
var phrase = regexp.MustCompile(`(?i)^((?:not:)*([a-z]+):)([^\s"]+\s+)([^":]+)$`)

func filterArgs(ctx *cli.Context, catalog *genetics.Catalog) (string, error) {
	args := ctx.Args().Slice()
	for i, arg := range args {
		if parts := phrase.FindStringSubmatch(arg); parts != nil && filter.TakesText(parts[2]) {
			prefix, first, rest := parts[1], parts[3], parts[4]
			args[i] = prefix + `"` + first + rest + `"`
			if _, err := filter.Parse(catalog, rest); err == nil {
				return "", hint.With(hint.Usage.Errorf("%q is ambiguous: %q is also a filter", arg, rest),
					"for the whole phrase, write '"+args[i]+"'")
			}
		}
	}
	return strings.Join(args, " "), nil
}

func (c *console) writeListing(reading *session.Reading, listing browse.Listing) error {
	if c.csv {
		return kittyfile.WriteCSV(c.stdout, listing.Kitties, reading.Catalog)
	}
	return writeJSONArray(c, func(yield func(browse.Listed) bool) {
		for k := range listing.Kitties {
			if !yield(listing.Describe(k)) {
				return
			}
		}
	})
}

// drawListing shows all four genes of the traits that were searched for, or if there are none, each kitty's named
// cattributes. It returns how many kitties it has drawn.
func (c *console) drawListing(reading *session.Reading, listing browse.Listing) int {
	columns := listing.Columns()
	g := newGrid(append([]string{"Kitty"}, headers(columns)...)...)
	for _, t := range listing.Traits {
		g.headers = append(g.headers, t.Name()+" (P H1 H2 H3)")
	}
	if len(listing.Traits) == 0 {
		g.headers = append(g.headers, "Cattributes")
	}
	rowOf := func(k *kitty.Kitty) []string {
		row := appendCells(append(make([]string, 0, len(g.headers)), kittyName(k)), columns, k)
		for _, t := range listing.Traits {
			var genes []string
			for _, v := range k.Genes.Quad(t) {
				genes = append(genes, c.gene(reading.Gene(t.Gene(v))))
			}
			row = append(row, strings.Join(genes, " "))
		}
		if len(listing.Traits) == 0 {
			row = append(row, c.cattributes(reading, k.Genes))
		}
		return row
	}
	return c.drawRows(g, func(yield func([]string) bool) {
		for k := range listing.Kitties {
			if !yield(rowOf(k)) {
				return
			}
		}
	})
}

func (c *console) cattributes(reading *session.Reading, genome genetics.Genome) string {
	return strings.Join(mapped(reading.Cattributes(genome), c.gene), " ")
}
