// This file is the plan command, to find the cheapest way to a target over several generations.

package main

import (
	"fmt"
	"strings"
	"time"

	"github.com/jedib0t/go-pretty/v6/list"
	"github.com/urfave/cli/v2"

	"cattery/internal/app"
	"cattery/internal/display"
)

func planCommand() command {
	return command{
		name: "plan", args: "TARGET...", group: groupBreeding, minArgs: 1, maxArgs: many,
		grammar: app.Targets, run: runPlan,
		summary: "find the cheapest way to a target over several generations",
		help: "Says what to breed now, which kittens to wait for, and what the whole chase will cost.\n" +
			"After each birth, sync and plan again: it makes use of lucky kittens.\n\n" + targetHelp,
		examples: []string{"cattery plan wingtips cloudwhite dali", "cattery plan manx --max-gen 8 --market"},
		flags: []cli.Flag{
			onlyFlag(), withoutFlag(), maxGenFlag(),
			&cli.BoolFlag{Name: "market", Usage: "weigh hiring or buying a carrier against breeding one"},
			maxPriceFlag(), feeFlag(),
			&cli.Uint64Flag{Name: "seed", Base: 10, Usage: "seed the simulated chases with `N`"},
		},
	}
}

func runPlan(ctx *cli.Context, c *console, a *app.App) error {
	request, err := a.ParsePlan(targetArgs(ctx))
	if err != nil {
		return err
	}
	start := c.now()
	request.Progress = func(done, total int) {
		if c.now().Sub(start) > time.Second {
			c.progress("planning, per cent", uint64(done), uint64(total))
		}
	}
	plan, err := a.Plan(ctx.Context, request)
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
		c.tell("Missing genes: %s", strings.Join(mapped(plan.Missing, func(g app.Gene) string {
			return g.Label() + when(g.Name != nil, " ("+g.Code.String()+")")
		}), ", "))
	}
	if plan.Reason != nil {
		c.tell("%s", *plan.Reason)
	}
	if plan.Reachable {
		c.drawPlan(plan)
	}
	return nil
}

func (c *console) drawPlan(plan app.Plan) {
	first := plan.Steps[0]
	c.printf("Breed now: matron %s with sire %s%s\n\n",
		first.Matron, first.Sire, when(first.NeedsApproval, " (needs approveSiring)"))
	l := newOutline()
	drawn := make([]bool, len(plan.Steps))
	for i := len(plan.Steps) - 1; i >= 0; i-- {
		addStep(l, plan.Steps, i+1, drawn)
	}
	c.printf("One route, from the target back:\n%s\n\n", l.Render())

	g := newGrid("The whole chase", ">Expected", ">Median", ">90th percentile")
	g.add("Births", display.Number(plan.Births.Mean), display.Whole(plan.Births.Median), display.Whole(plan.Births.P90))
	if cost := plan.Cost; cost != nil {
		g.add("Cost before gas", display.Ether(cost.Mean), display.Ether(cost.Median), display.Ether(cost.P90))
	}
	g.add("Time", display.Seconds(plan.Seconds.Mean), display.Seconds(plan.Seconds.Median), display.Seconds(plan.Seconds.P90))
	c.draw(g)
	c.printf("These come from %s simulated chases that plan again after each birth, as you should.\n",
		display.Count(len(plan.Samples)))
}

// addStep draws a step above those that give its parents, each only once.
func addStep(l list.Writer, steps []app.Step, number int, drawn []bool) {
	if drawn[number-1] {
		return
	}
	drawn[number-1] = true
	s := steps[number-1]
	l.AppendItem(fmt.Sprintf("Step %d: %s with %s%s\nwait for: %s\n%s a birth, %s births expected%s",
		number, s.Matron, s.Sire, when(number == 1, " (now)"), s.Keep,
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
