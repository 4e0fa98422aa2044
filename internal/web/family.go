// This file lays out the family tree on a kitty's page.

package web

import (
	"fmt"

	"cattery/internal/app/browse"
	"cattery/internal/display"
)

const (
	familyDepth = 2
	mostKittens = 6

	boxWidth, boxHeight = 150, 44
	columnPitch         = boxWidth + 40
	rowPitch            = boxHeight + 8
)

// A drawing is a family tree laid out left to right, from the oldest ancestors
// to the kitty's own kittens.
type drawing struct {
	Width, Height int
	Boxes         []box
	Lines         []string // SVG paths
	Incomplete    bool     // some ancestors are not in the file
}

type box struct {
	X, Y        int
	URL         string
	Title, Text string
	Card        *card // nil for a kitty that is not in the file
	Self        bool
}

func (p *page) drawFamily(root *browse.Relative) *drawing {
	d := &drawing{}
	rows := 0
	var place func(r *browse.Relative, role string, column int) box
	place = func(r *browse.Relative, role string, column int) box {
		b := p.box(r, role, column)
		b.Self, d.Incomplete = r == root, d.Incomplete || !r.Known
		if r.Matron == nil || r.Sire == nil {
			b.Y, rows = rows*rowPitch, rows+1
		} else {
			matron, sire := place(r.Matron, "matron", column-1), place(r.Sire, "sire", column-1)
			b.Y = (matron.Y + sire.Y) / 2
			d.join(matron, b)
			d.join(sire, b)
		}
		d.Boxes = append(d.Boxes, b)
		return b
	}
	column := generations(root)
	self := place(root, "this kitty", column)

	kittens := root.Children[:min(len(root.Children), mostKittens)]
	scope := "all"
	if p.facts.Catalog.Tally() != nil {
		scope = "game"
	}
	top := max(0, self.Y-(len(kittens)-1)*rowPitch/2)
	for i, kitten := range kittens {
		b := p.box(kitten, "kitten", column+1)
		more := len(root.Children) - i
		if i == mostKittens-1 && more > 1 {
			all := link("/", scope, "1", "q", "parent:"+digits(root.ID))
			b = box{X: b.X, URL: all, Title: display.Count(more) + " more", Text: "kittens"}
		}
		b.Y = top + i*rowPitch
		d.join(self, b)
		d.Boxes = append(d.Boxes, b)
	}
	for _, b := range d.Boxes {
		d.Width, d.Height = max(d.Width, b.X+boxWidth+4), max(d.Height, b.Y+boxHeight+4)
	}
	return d
}

func (p *page) box(r *browse.Relative, role string, column int) box {
	b := box{X: column * columnPitch, URL: "/kitty/" + digits(r.ID), Title: r.ID.String(), Text: role + ", unknown"}
	if r.Known {
		b.Card, b.Text = new(p.Card(r.Kitty)), role+", gen "+display.Generation(r.Kitty)
	}
	return b
}

func (d *drawing) join(parent, child box) {
	x1, y1, x2, y2 := parent.X+boxWidth, parent.Y+boxHeight/2, child.X, child.Y+boxHeight/2
	d.Lines = append(d.Lines, fmt.Sprintf("M%d %dC%d %d %d %d %d %d", x1, y1, (x1+x2)/2, y1, (x1+x2)/2, y2, x2, y2))
}

// generations counts the rows of ancestors above a relative.
func generations(r *browse.Relative) int {
	if r.Matron == nil || r.Sire == nil {
		return 0
	}
	return 1 + max(generations(r.Matron), generations(r.Sire))
}
