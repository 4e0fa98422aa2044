// This file is the tree command, to show a kitty's ancestors and descendants.

package main

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/jedib0t/go-pretty/v6/list"
	"github.com/urfave/cli/v2"

	"cattery/internal/app/browse"
	"cattery/internal/app/session"
	"cattery/internal/display"
	"cattery/internal/hint"
	"cattery/kitty"
)

func treeCommand() command {
	return command{
		name: "tree", args: "KITTY", minArgs: 1, maxArgs: 1, ask: runTree,
		summary: "show a kitty's ancestors and descendants",
		help: "Ancestors that are not in the file are fetched. Descendants are only those in the file,\n" +
			"unless there is a census, which has them all.",
		examples: []string{"cattery tree 1001", "cattery tree 1001 --trait fur --depth 2"},
		flags: []cli.Flag{
			&cli.StringFlag{
				Name: "depth", Usage: "`N` generations up and down, at most 8", DefaultText: strconv.Itoa(browse.DefaultDepth),
			},
			&cli.StringFlag{Name: "trait", Usage: "say where each gene of this `TRAIT` came from"},
			&cli.StringFlag{Name: "jewel", Usage: "show the whole line from the discoverer of this `CATTRIBUTE`, or of any"},
		},
	}
}

func runTree(ctx *cli.Context, c *console, reading *session.Reading) error {
	tree, err := session.Ask(ctx.Context, reading, input(ctx, hint.Input{hint.Kitty: ctx.Args().First()}), browse.ParseTree, browse.FamilyTree)
	if err != nil {
		return err
	}
	defer c.notes(tree.Notes)
	if c.json || c.csv {
		return writeReport(c, tree.Root, flatten(tree.Root, "self", 0, nil))
	}
	root := tree.Root
	c.printf("%s\n", c.relative("", root))
	if root.Line != nil {
		c.printf("\n%s\n", display.Text(tree.LineTitle))
		for _, r := range root.Line {
			c.printf("  %s%s\n", c.relative("", r), when(r.SkipsJewel(), " (does not show it)"))
		}
		return nil
	}
	for _, part := range []struct {
		title string
		from  browse.Relative
	}{
		{"Ancestors", browse.Relative{Matron: root.Matron, Sire: root.Sire}},
		{cmp.Or(when(tree.Whole, "Descendants"), "Known descendants"), browse.Relative{Children: root.Children}},
	} {
		l := newOutline()
		c.addRelatives(l, &part.from)
		if l.Length() == 0 {
			c.printf("\n%s: none\n", part.title)
		} else {
			c.printf("\n%s\n%s\n", part.title, l.Render())
		}
	}
	return nil
}

func newOutline() list.Writer {
	l, style := list.NewWriter(), list.StyleConnectedLight
	style.CharItemTop, style.CharItemSingle = style.CharItemMiddle, style.CharItemBottom
	l.SetStyle(style)
	return l
}

// eachRelative visits a relative's parents and then its children.
func eachRelative(r *browse.Relative, visit func(role string, next *browse.Relative)) {
	if r.Matron != nil {
		visit("matron", r.Matron)
	}
	if r.Sire != nil {
		visit("sire", r.Sire)
	}
	for _, child := range r.Children {
		visit("kitten", child)
	}
}

func (c *console) addRelatives(l list.Writer, r *browse.Relative) {
	eachRelative(r, func(role string, next *browse.Relative) {
		l.AppendItem(c.relative(role+" ", next))
		before := l.Length()
		if next.Matron != nil || next.Sire != nil || next.Children != nil {
			l.Indent()
		}
		c.addRelatives(l, next)
		if l.Length() > before {
			l.UnIndent()
		}
	})
}

func (c *console) relative(role string, r *browse.Relative) string {
	if !r.Known {
		return role + r.ID.String() + ", unknown"
	}
	line := role + kittyName(r.Kitty) + ", gen " + display.Generation(r.Kitty) + when(r.Own, ", yours")
	var genes []string
	for _, gene := range r.Genes {
		genes = append(genes, gene.Slot.String()+" "+c.gene(gene.Gene)+when(gene.From != nil, " (from "+gene.Origin()+")"))
	}
	return line + when(genes != nil, ": "+strings.Join(genes, ", "))
}

// A kin is one row of a tree as CSV.
type kin struct {
	ID         kitty.ID               `json:"id"`
	Role       string                 `json:"role"`
	Of         kitty.ID               `json:"of"`
	Generation kitty.Optional[uint16] `json:"generation"`
	Name       *string                `json:"name"`
	Genes      []browse.Inherited     `json:"trait_genes"`
}

func flatten(r *browse.Relative, role string, of kitty.ID, rows []kin) []kin {
	rows = append(rows, kin{r.ID, role, of, r.Generation, r.Name, r.Genes})
	for _, next := range r.Line {
		rows = flatten(next, "jewel line", r.ID, rows)
	}
	eachRelative(r, func(role string, next *browse.Relative) { rows = flatten(next, role, r.ID, rows) })
	return rows
}
