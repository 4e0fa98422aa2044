// This file is the view /tree: a kitty's ancestors and descendants to any depth, and where one trait's genes came from.

package web

import (
	"cattery/genetics"
	"cattery/internal/app/browse"
	"cattery/internal/app/session"
)

type treeView struct {
	page
	Tree *browse.Tree // nil until a kitty is named
}

func (v *treeView) load(reading *session.Reading) error {
	if v.Get("a") == "" {
		return nil
	}
	tree, err := session.Ask(v.ctx, reading, v.typed(), browse.ParseTree, browse.FamilyTree)
	if err == nil {
		v.Tree, v.Notes = &tree, tree.Notes
	}
	return err
}

// Traits returns the menu of the trait to trace.
func (v *treeView) Traits() input {
	menu := input{Name: "trait", Label: "Trace the genes of", Value: v.Get("trait"), Options: []option{{"", "no trait"}}}
	for t := range genetics.Trait(genetics.NumTraits) {
		menu.Options = append(menu.Options, option{t.String(), t.Name()})
	}
	return menu
}

// A branch is a relative, with what the templates need to draw it and those beyond it.
type branch struct {
	*browse.Relative
	Role string
	View *treeView
}

// Branch prepares a relative for drawing.
func (v *treeView) Branch(role string, r *browse.Relative) branch { return branch{r, role, v} }

// Jewels returns the menu of the kitty's jewels, whose line can be traced.
func (v *treeView) Jewels() input {
	menu := input{Name: "jewel", Label: "Trace the line of", Value: v.Get("jewel"), Options: []option{{"", "no jewel"}}}
	for _, jewel := range v.Tree.Jewels {
		menu.Options = append(menu.Options, option{jewel.Code.String(), jewel.String()})
	}
	return menu
}
