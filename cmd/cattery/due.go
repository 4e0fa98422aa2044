// This file is the due command, to list pregnant kitties and what they will give.

package main

import (
	"strings"

	"github.com/urfave/cli/v2"

	"cattery/internal/app/advise"
	"cattery/internal/app/session"
	"cattery/internal/display"
	"cattery/kitty/filter"
)

func dueCommand() command {
	return command{
		name: "due", args: "[TARGET...]", maxArgs: many, grammar: filter.Targets, ask: runDue,
		summary: "list pregnant kitties and what they will give",
		help: "Gives each pregnancy's odds. Once its target block is mined, it gives the very kitten,\n" +
			"and the last block in which a birth still gives that kitten.",
		examples: []string{"cattery due", "cattery due wingtips"},
	}
}

func runDue(ctx *cli.Context, c *console, reading *session.Reading) error {
	due, err := session.Ask(ctx.Context, reading, targetArgs(ctx), advise.ParseDue, advise.Due)
	if err != nil {
		return err
	}
	defer c.notes(due.Notes)
	if due.Target != "" {
		c.tell("Target: %s", due.Target)
	}
	if c.json || c.csv {
		return writeRows(c, due.All)
	}
	if len(due.All) == 0 {
		c.tell("No kitty is pregnant.")
	}
	for i, p := range due.All {
		timing := "due since block"
		if p.Wait > 0 {
			timing = "due in " + display.Seconds(p.Wait) + ", at block"
		}
		c.printf("%s%s by %s: %s %d\n", when(i > 0, "\n"), p.Matron, p.Sire, timing, p.DueBlock)
		if p.Chance.Known {
			c.printf("  Chance of the target: %s\n", display.Percent(p.Chance.Value))
		}
		c.drawLikely(p)
		if p.Wait == 0 {
			c.printf("  Deliver her kitten, and be paid the birth fee: cattery prepare birth %d\n", p.Matron)
		}
		if p.Kitten == nil {
			continue
		}
		c.printf("  The kitten, if born by block %d:\n", p.LastBlock.Value)
		c.printf("    %s\n    %s\n", c.cattributes(reading, p.Profile.Kitty.Genes), p.Profile.Kitty.Genes)
		if p.Matches.Known {
			c.printf("    It %s the target.\n", when(p.Matches.Value, "meets")+when(!p.Matches.Value, "misses"))
		}
	}
	return nil
}

// drawLikely sums up a pregnancy's odds: each trait's likeliest named
// cattribute, and every mutation.
func (c *console) drawLikely(p advise.Pregnancy) {
	var likely, mutations []string
	for _, o := range p.Likeliest() {
		likely = append(likely, c.gene(o.Gene)+" "+display.Percent(o.Chance))
	}
	for _, o := range p.Mutations() {
		mutations = append(mutations, c.gene(o.Gene)+" "+display.Percent(o.ByMutation))
	}
	if likely != nil {
		c.printf("  Likeliest: %s\n", strings.Join(likely, ", "))
	}
	if mutations != nil {
		c.printf("  Mutations: %s\n", strings.Join(mutations, ", "))
	}
}
