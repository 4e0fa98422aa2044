// This file draws tables, and the cells that several commands share.

package main

import (
	"bytes"
	"iter"
	"slices"
	"strings"

	"github.com/jedib0t/go-pretty/v6/text"

	"cattery/genetics"
	"cattery/internal/app/session"
	"cattery/internal/display"
	"cattery/kitty"
)

// A grid is a table for people. A column with nothing in it is left out,
// unless keepEmpty is set.
type grid struct {
	headers   []string // ">" before one sets its column to the right
	rows      [][]string
	keepEmpty bool
}

func newGrid(headers ...string) *grid { return &grid{headers: headers} }

// headers gives the headings of some columns as a grid takes them.
func headers[Row any](columns []display.Column[Row]) []string {
	return mapped(columns, func(c display.Column[Row]) string { return when(c.Numeric, ">") + c.Heading })
}

// appendCells adds what some columns say of a row to its cells.
func appendCells[Row any](cells []string, columns []display.Column[Row], row Row) []string {
	for i := range columns {
		cells = append(cells, display.Text(columns[i].Cell(row)))
	}
	return cells
}

func (g *grid) add(cells ...string) { g.rows = append(g.rows, cells) }

func (c *console) draw(g *grid) { c.drawRows(g, slices.Values(g.rows)) }

// drawRows draws rows under a grid's headers, and returns how many there are. It runs through them twice, first for the
// columns' widths, so that it need not hold them.
func (c *console) drawRows(g *grid, rows iter.Seq[[]string]) (n int) {
	widths := make([]int, len(g.headers)) // 0 for a column that is left out
	for row := range rows {
		n++
		for i, cell := range row {
			widths[i] = max(widths[i], width(cell))
		}
	}
	if n == 0 {
		return 0
	}
	header, toRight := make([]string, len(widths)), make([]bool, len(widths))
	for i := range widths {
		header[i], toRight[i] = strings.CutPrefix(g.headers[i], ">")
		if widths[i] > 0 || g.keepEmpty {
			widths[i] = max(widths[i], width(header[i]), 1)
		}
		header[i] = c.paint(header[i], text.Bold)
	}
	var line []byte
	write := func(row []string) bool {
		line = line[:0]
		for i, cell := range row {
			if widths[i] == 0 {
				continue
			}
			before, after := "", strings.Repeat(" ", max(widths[i]-width(cell), 0))
			if toRight[i] {
				before, after = after, before
			}
			line = append(line, before+cell+after+"  "...)
		}
		_, err := c.stdout.Write(append(bytes.TrimRight(line, " "), '\n'))
		return err == nil
	}
	write(header)
	rows(write)
	return n
}

// width returns how many columns of a terminal a cell takes.
func width(cell string) int {
	if strings.ContainsFunc(cell, func(r rune) bool { return r < ' ' || r > '~' }) {
		return text.StringWidthWithoutEscSequences(cell)
	}
	return len(cell)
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
func (c *console) gene(g session.Gene) string {
	if g.Tier == genetics.Base {
		return g.Label()
	}
	return c.paint(g.Label(), tierColors[g.Tier])
}

// tiered is gene with the tier in words, for any but a base gene.
func (c *console) tiered(g session.Gene) string {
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

func etherCell(amount kitty.Optional[kitty.Wei]) string {
	return when(amount.Known, display.Ether(amount.Value))
}

func priceCell(price kitty.Optional[kitty.Wei]) string {
	return when(price.Known, display.Price(price.Value))
}

func idCell(id *kitty.ID) string {
	if id == nil {
		return ""
	}
	return id.String()
}

// kittyName writes a kitty's id and nickname, or what stands for them.
func kittyName(k *kitty.Kitty) string {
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
