// This file prints the results.

package main

import (
	"fmt"
	"io"
	"math"
	"slices"
	"time"

	"github.com/jedib0t/go-pretty/v6/table"
)

// report writes two Markdown tables: the cases, and a summary of each kind.
func report(w io.Writer, results []result) error {
	cases := table.NewWriter()
	cases.AppendHeader(table.Row{"Kind", "Target", "Plan", "Exact greedy", "Simple greedy", "Reached", "Stated", "Route"})
	var kinds []string
	for _, r := range results {
		cases.AppendRow(table.Row{
			r.kind, r.text, r.planner, r.greedy, r.simple,
			r.planner.share(), fmt.Sprintf("%.1f", r.stated), fmt.Sprintf("%.1f", r.route),
		})
		if !slices.Contains(kinds, r.kind) {
			kinds = append(kinds, r.kind)
		}
	}

	summary := table.NewWriter()
	summary.AppendHeader(table.Row{
		"Kind", "Cases", "Plan", "Plan / exact greedy", "Plan / simple greedy", "Worse than either", "Reached",
		"Stated / plan", "Route / stated", "Slowest plan",
	})
	for _, kind := range kinds {
		summary.AppendRow(summarise(kind, slices.DeleteFunc(slices.Clone(results), func(r result) bool { return r.kind != kind })))
	}
	_, err := fmt.Fprintf(w, "%s\n\n%s\n", cases.RenderMarkdown(), summary.RenderMarkdown())
	return err
}

func (t tally) String() string { return fmt.Sprintf("%.1f ± %.1f", t.mean, t.stdErr) }

func (t tally) share() string { return fmt.Sprintf("%d/%d", t.reached, t.chases) }

// worse reports whether the planner is behind by over two standard errors.
func (r result) worse(than tally) bool {
	return r.planner.mean-than.mean > 2*math.Hypot(r.planner.stdErr, than.stdErr)
}

func summarise(kind string, results []result) table.Row {
	var planner, greedy, simple, honesty, route []float64
	var all tally
	var worse int
	var slowest time.Duration
	for _, r := range results {
		planner, greedy, simple = append(planner, r.planner.mean), append(greedy, r.greedy.mean), append(simple, r.simple.mean)
		honesty, route = append(honesty, r.stated/r.planner.mean), append(route, r.route/r.stated)
		all.reached, all.chases, slowest = all.reached+r.planner.reached, all.chases+r.planner.chases, max(slowest, r.took)
		if r.worse(r.greedy) || r.worse(r.simple) {
			worse++
		}
	}
	ranged := func(values []float64) string {
		return fmt.Sprintf("%.2f (%.2f to %.2f)", geometricMean(values), slices.Min(values), slices.Max(values))
	}
	against := func(baseline []float64) string {
		return fmt.Sprintf("%.2f of %.1f", geometricMean(planner)/geometricMean(baseline), geometricMean(baseline))
	}
	return table.Row{
		kind, len(results), fmt.Sprintf("%.1f", geometricMean(planner)), against(greedy), against(simple), worse, all.share(),
		ranged(honesty), ranged(route), fmt.Sprintf("%.1f s", slowest.Seconds()),
	}
}

func geometricMean(values []float64) float64 {
	var sum float64
	for _, v := range values {
		sum += math.Log(v)
	}
	return math.Exp(sum / float64(len(values)))
}
