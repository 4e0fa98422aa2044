// This file is the plan command, to find a way to a target over several generations.

package main

import (
	"fmt"
	"strings"

	"github.com/jedib0t/go-pretty/v6/list"
	"github.com/urfave/cli/v2"

	"cattery/internal/app/advise"
	"cattery/internal/app/session"
	"cattery/internal/breeding"
	"cattery/internal/display"
	"cattery/kitty"
	"cattery/kitty/filter"
)

func planCommand() command {
	return command{
		name: "plan", args: "TARGET...", minArgs: 1, maxArgs: many,
		grammar: filter.Targets, ask: runPlan,
		summary: "find a cheap or a fast way to a target over several generations",
		help: "Says what to breed now, which kittens to keep, and what the whole chase will cost.\n" +
			"After each birth, sync and plan again: it makes use of lucky kittens.\n\n" + targetHelp,
		examples: []string{"cattery plan wingtips cloudwhite dali", "cattery plan manx --pace fast --market"},
		flags:    append(planFlags(), &cli.BoolFlag{Name: "route", Usage: "also show one whole route, step by step"}),
	}
}

// planFlags are those that a chase has too.
func planFlags() []cli.Flag {
	return []cli.Flag{
		&cli.StringFlag{Name: "pace", Usage: "trade births for time: `PACE` is cheap (the default), steady or fast"},
		onlyFlag(), withoutFlag(), maxGenFlag(),
		&cli.BoolFlag{Name: "market", Usage: "weigh hiring or buying a carrier against breeding one"},
		maxPriceFlag(), feeFlag(), gasPriceFlag(),
		&cli.StringFlag{Name: "seed", Usage: "seed the simulated chases with `N`"},
	}
}

func runPlan(ctx *cli.Context, c *console, reading *session.Reading) error {
	request, err := advise.ParsePlan(reading, targetArgs(ctx))
	if err != nil {
		return err
	}
	plan, err := advise.MakePlan(ctx.Context, reading, request)
	c.endProgress()
	if err != nil {
		return err
	}
	defer c.notes(plan.Notes)
	if c.json || c.csv {
		return writeReport(c, plan, plan.Steps)
	}
	c.tell("Target: %s", plan.Target)
	if n := len(plan.Have); n > 0 {
		c.tell("Already met by %s%s; this is a plan for one more.",
			plan.Have[0], when(n > 1, " and "+display.Plural(n-1, "other")))
	}
	if !plan.Reachable {
		c.tell("Out of reach.")
	}
	if len(plan.Missing) > 0 {
		c.tell("Missing genes: %s", strings.Join(mapped(plan.Missing, func(g session.Gene) string {
			return g.Label() + when(g.Name != nil, " ("+g.Code.String()+")")
		}), ", "))
	}
	if plan.Reason != nil {
		c.tell("%s", *plan.Reason)
	}
	for _, way := range plan.WaysOut {
		c.tell("%s", word(way))
	}
	if plan.Reachable {
		c.drawAdvice(plan)
		c.drawOutlook(plan)
	}
	if len(plan.Steps) > 0 && ctx.Bool("route") {
		c.drawRoute(plan)
	} else if len(plan.Steps) > 1 {
		c.tell("Add --route to see one whole way there.")
	}
	return nil
}

const approvalRemark = " (needs your other wallet's approval)"

func (c *console) drawAdvice(plan advise.Plan) {
	c.printf("\n")
	for _, m := range plan.Now {
		c.printf("Breed now: matron %s with sire %s%s\n", m.Matron, m.Sire, when(m.NeedsApproval, approvalRemark))
		c.printf("  Hope for %s: a chance of %s.\n", m.Hope, display.Percent(m.KeepChance))
		c.printf("  Filter: %s\n", m.Keep)
		for _, d := range m.Deals {
			c.printf("%s", when(d.Deal == breeding.Buy, fmt.Sprintf("  Run:    cattery prepare buy %d\n", d.Kitty)))
		}
		c.printf("  Run:    cattery prepare breed %d %d\n", m.MatronID, m.SireID)
	}
	if plan.WaitFor != nil {
		c.printf("Wait %s for %s, counted from the last sync. Then sync and plan again.\n",
			display.Seconds(plan.WaitSeconds), *plan.WaitFor)
	}
	if len(plan.Keep) > 0 {
		c.tell("Keep for this chase: %s, and its kittens.", strings.Join(mapped(plan.Keep, kitty.ID.String), " "))
	}
	if plan.Market != nil {
		c.tell("%s", strings.Join(plan.Market.Sentences, " "))
	}
}

func (c *console) drawOutlook(plan advise.Plan) {
	c.printf("\n")
	g := newGrid("Pace", ">Births", ">"+plan.CostLabel(), ">Time")
	for _, o := range plan.Paces {
		g.add(string(o.Pace)+when(o.Pace == plan.Pace, " (this plan)"), o.BirthsText(), o.CostText(), o.TimeText())
	}
	c.draw(g)
	for _, tie := range plan.Ties {
		c.tell("%s", word(tie))
	}
	c.tell("%s", plan.FiguresNote())
}

func (c *console) drawRoute(plan advise.Plan) {
	l := newOutline()
	drawn := make([]bool, len(plan.Steps))
	for i := len(plan.Steps) - 1; i >= 0; i-- {
		addStep(l, plan.Steps, i+1, drawn)
	}
	c.printf("\nOne route, from the target back:\n%s\n", l.Render())
	if note := plan.RouteNote(); note != "" {
		c.tell("%s", note)
	}
}

// addStep draws a step above those that give its parents, each only once.
func addStep(l list.Writer, steps []advise.Step, number int, drawn []bool) {
	if drawn[number-1] {
		return
	}
	drawn[number-1] = true
	s := steps[number-1]
	l.AppendItem(fmt.Sprintf("Step %d: %s with %s%s\nuntil %s\nfilter: %s\n%s a birth, %s births expected%s",
		number, s.Matron, s.Sire, when(s.NeedsApproval, approvalRemark), s.Hope, s.Keep,
		display.Percent(s.Chance), display.Number(s.ExpectedBirths),
		when(s.Generation.Known, fmt.Sprint(", generation ", s.Generation.Value))))
	for _, parent := range []*int{s.MatronStep, s.SireStep} {
		if parent != nil && !drawn[*parent-1] {
			l.Indent()
			addStep(l, steps, *parent, drawn)
			l.UnIndent()
		}
	}
}
