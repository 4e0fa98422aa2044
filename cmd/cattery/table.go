// This file draws tables, and the cells that several commands share.

package main

import (
	"slices"
	"strings"

	"github.com/jedib0t/go-pretty/v6/table"
	"github.com/jedib0t/go-pretty/v6/text"

	"cattery"
	"cattery/genetics"
	"cattery/internal/app"
	"cattery/internal/display"
)

// A grid is a table for people. A column with nothing in it is left out,
// unless keepEmpty is set.
type grid struct {
	headers   []string // ">" before one sets its column to the right
	rows      [][]string
	keepEmpty bool
}

func newGrid(headers ...string) *grid { return &grid{headers: headers} }

func (g *grid) add(cells ...string) { g.rows = append(g.rows, cells) }

func (c *console) draw(g *grid) {
	if len(g.rows) == 0 {
		return
	}
	t := table.NewWriter()
	style := table.StyleDefault
	style.Options, style.Format.Header = table.OptionsNoBordersAndSeparators, text.FormatDefault
	style.Box.PaddingLeft, style.Box.PaddingRight = "", "  "
	t.SetStyle(style)
	t.SuppressTrailingSpaces()
	var header table.Row
	var columns []table.ColumnConfig
	for i, name := range g.headers {
		filled := slices.ContainsFunc(g.rows, func(row []string) bool { return row[i] != "" })
		column := table.ColumnConfig{Number: i + 1, Hidden: !g.keepEmpty && !filled}
		name, right := strings.CutPrefix(name, ">")
		if right {
			column.Align, column.AlignHeader = text.AlignRight, text.AlignRight
		}
		header, columns = append(header, c.paint(name, text.Bold)), append(columns, column)
	}
	t.SetColumnConfigs(columns)
	t.AppendHeader(header)
	for _, cells := range g.rows {
		row := make(table.Row, len(cells))
		for i, cell := range cells {
			row[i] = cell
		}
		t.AppendRow(row)
	}
	c.printf("%s\n", t.Render())
}

func (c *console) paint(s string, color text.Color) string {
	if !c.color {
		return s
	}
	return color.Sprint(s)
}

var tierColors = [...]text.Color{
	genetics.M1: text.FgGreen, genetics.M2: text.FgCyan, genetics.M3: text.FgMagenta,
	genetics.M4: text.FgYellow, genetics.M5: text.FgRed,
}

// gene writes a gene's name, coloured by its tier.
func (c *console) gene(g app.Gene) string {
	if g.Tier == genetics.Base {
		return g.Label()
	}
	return c.paint(g.Label(), tierColors[g.Tier])
}

// tiered is gene with the tier in words, for any but a base gene.
func (c *console) tiered(g app.Gene) string {
	if g.Tier == genetics.Base {
		return g.Label()
	}
	return c.gene(g) + " (" + g.Tier.String() + ")"
}

// when returns s if it applies, and otherwise an empty cell.
func when(applies bool, s string) string {
	if applies {
		return s
	}
	return ""
}

func etherCell(amount cattery.Optional[cattery.Wei]) string {
	return when(amount.Known, display.Ether(amount.Value))
}

func idCell(id *cattery.ID) string {
	if id == nil {
		return ""
	}
	return id.String()
}

// kittyName writes a kitty's id and nickname, or what stands for them.
func kittyName(k *cattery.Kitty) string {
	if k.ID == 0 {
		return "a genome"
	}
	return strings.TrimSpace(k.ID.String() + " " + display.Text(k.Name))
}

func textCell(s *string) string {
	if s == nil {
		return ""
	}
	return display.Text(*s)
}

func mapped[T any](values []T, cell func(T) string) []string {
	cells := make([]string, len(values))
	for i, v := range values {
		cells[i] = cell(v)
	}
	return cells
}
