// This file is the audit command, to check that cattery's genetics are still the game's.

package main

import (
	"errors"
	"fmt"
	"strings"

	"github.com/urfave/cli/v2"

	"cattery/internal/app/audit"
	"cattery/internal/app/session"
	"cattery/internal/display"
	"cattery/internal/hint"
	"cattery/kitty"
)

func auditCommand() command {
	return command{
		name: "audit", ask: runAudit,
		summary: "check that cattery's genetics are still the game's",
		help: "Compares cattery's mixGenes with the current GeneScience contract, bit for bit, and its\n" +
			"odds with the births in the file and the census, year by year. It fails if either\n" +
			"disagrees, but not if the node cannot be asked: it then says so.",
		examples: []string{"cattery audit", "cattery audit --offline"},
	}
}

func runAudit(ctx *cli.Context, c *console, reading *session.Reading) error {
	audit, err := audit.Run(ctx.Context, reading)
	if err != nil {
		return err
	}
	defer c.notes(audit.Notes)
	if c.json || c.csv {
		err = writeReport(c, audit, audit.Births.Calibration)
	} else {
		c.drawAudit(audit)
	}
	switch {
	case audit.Contract.Mismatches > 0:
		return hint.With(errors.New("the game's GeneScience no longer mixes as cattery does"),
			"do not rely on these odds; look for a newer cattery")
	case len(audit.Births.Impossible) > 0:
		return hint.With(errors.New("there are kittens that their parents cannot give"),
			"if they came from a file, check its genes and parents; if from the chain, see in which period they were born")
	}
	return err
}

func (c *console) drawAudit(audit audit.Report) {
	if contract := audit.Contract; contract.Checked {
		c.tell("Contract: GeneScience at %s agrees on %d of %d births, bit for bit.",
			contract.Address, contract.Compared-contract.Mismatches, contract.Compared)
	} else {
		c.tell("Contract: could not check: %s", *contract.Reason)
	}
	births := audit.Births
	if births.Births == 0 {
		c.tell("Births: none in the file has both its parents there.")
		return
	}
	examples := strings.Join(mapped(births.Examples(), kitty.ID.String), " ")
	c.tell("Births: %s with both parents known, %s impossible%s.", display.Count(births.Births),
		display.Count(len(births.Impossible)), when(examples != "", " ("+examples+")"))
	c.tell("Mutations: %s expected, %s observed.", display.Decimal(births.Expected), display.Count(births.Observed))
	periods := newGrid("Period", ">Births", ">Impossible", ">Mutations expected", ">Observed", ">Deviation")
	for _, p := range births.Periods {
		periods.add(p.Name, display.Count(p.Births), display.Count(p.Impossible), display.Decimal(p.Expected),
			display.Count(p.Observed), fmt.Sprintf("%+.1f σ", p.Deviation))
	}
	c.printf("%s", when(len(births.Periods) > 0, "\n"))
	c.draw(periods)
	g := newGrid("Predicted chance", ">Predictions", ">Expected", ">Observed", ">Ratio")
	for _, band := range births.Calibration {
		if band.Predictions > 0 {
			g.add(fmt.Sprintf("%.0f%% to %.0f%%", band.From*100, band.To*100), display.Count(band.Predictions),
				display.Decimal(band.Expected), display.Count(band.Observed),
				fmt.Sprintf("%.3f", float64(band.Observed)/band.Expected))
		}
	}
	c.printf("\n")
	c.draw(g)
}
