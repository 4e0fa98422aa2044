// This file prints the results.

package main

import (
	"fmt"
	"io"
	"math"
	"slices"

	"github.com/jedib0t/go-pretty/v6/table"

	"cattery/internal/breeding/plan"
)

// report writes two Markdown tables: the cases, and a summary of each kind at each pace.
func report(w io.Writer, results []result) error {
	cases := table.NewWriter()
	cases.AppendHeader(table.Row{
		"Kind", "Target", "Pace", "Births", "Hours", "Baseline's births", "Baseline's hours", "Reached", "Stated births",
		"Stated hours",
	})
	var kinds []string
	for _, r := range results {
		cases.AppendRow(table.Row{
			r.kind, r.text, r.pace, r.planner.births, r.planner.hours, r.baseline.births, r.baseline.hours, r.planner.share(),
			fmt.Sprintf("%.1f", r.stated.Births.Mean), fmt.Sprintf("%.1f", r.statedHours()),
		})
		if !slices.Contains(kinds, r.kind) {
			kinds = append(kinds, r.kind)
		}
	}

	summary := table.NewWriter()
	summary.AppendHeader(table.Row{
		"Kind", "Pace", "Baseline", "Births", "Of the baseline's", "Hours", "Of the baseline's", "Reached",
		"Stated / births", "Stated / hours",
	})
	for _, kind := range kinds {
		for _, pace := range plan.Paces {
			other := func(r result) bool { return r.kind != kind || r.pace != pace }
			summary.AppendRow(summarise(slices.DeleteFunc(slices.Clone(results), other)))
		}
	}
	_, err := fmt.Fprintf(w, "%s\n\n%s\n", cases.RenderMarkdown(), summary.RenderMarkdown())
	return err
}

func (m mean) String() string { return fmt.Sprintf("%.1f ± %.1f", m.value, m.stdErr) }

func (t record) share() string { return fmt.Sprintf("%d/%d", t.reached, t.chases) }

func (r result) statedHours() float64 { return r.stated.Seconds.Mean / 3600 }

func summarise(results []result) table.Row {
	var births, hours, baseBirths, baseHours, statedBirths, statedHours []float64
	var all record
	bound := "" // A baseline that was cut off would have taken more.
	for _, r := range results {
		births, baseBirths = append(births, r.planner.births.value), append(baseBirths, r.baseline.births.value)
		hours, baseHours = append(hours, r.planner.hours.value), append(baseHours, r.baseline.hours.value)
		statedBirths = append(statedBirths, r.stated.Births.Mean/r.planner.births.value)
		statedHours = append(statedHours, r.statedHours()/r.planner.hours.value)
		all.reached, all.chases = all.reached+r.planner.reached, all.chases+r.planner.chases
		if r.baseline.reached < r.baseline.chases {
			bound = "under "
		}
	}
	ranged := func(values []float64) string {
		return fmt.Sprintf("%.2f (%.2f to %.2f)", geometricMean(values), slices.Min(values), slices.Max(values))
	}
	against := func(values, baseline []float64) string {
		return fmt.Sprintf("%s%.2f of %.1f", bound, geometricMean(values)/geometricMean(baseline), geometricMean(baseline))
	}
	first := results[0]
	return table.Row{
		first.kind, first.pace, baselines[first.pace].name,
		fmt.Sprintf("%.1f", geometricMean(births)), against(births, baseBirths),
		fmt.Sprintf("%.1f", geometricMean(hours)), against(hours, baseHours),
		all.share(), ranged(statedBirths), ranged(statedHours),
	}
}

func geometricMean(values []float64) float64 {
	var sum float64
	for _, v := range values {
		sum += math.Log(v)
	}
	return math.Exp(sum / float64(len(values)))
}
