// This file traces a kitty's jewel back to its discoverer, however many generations lie between.

package browse

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"cattery/genetics"
	"cattery/internal/app/session"
	"cattery/internal/display"
	"cattery/internal/hint"
)

// addLine gives a tree a shortest line of descent to its kitty from the discoverer of its best jewel among some.
func (f *family) addLine(ctx context.Context, tree *Tree, wanted genetics.JewelChoice) error {
	root := tree.Root
	if tree.Jewels == nil {
		return hint.Errorf("the census does not have %s, so its jewels are unknown: %s", root.ID, f.reading.SettleDoubts())
	}
	i := slices.IndexFunc(tree.Jewels, func(j session.Jewel) bool {
		return slices.Contains(wanted.Genes, j.Code) && slices.Contains(wanted.Kinds, j.Kind)
	})
	if i < 0 {
		has := []string{"none"}
		for at, jewel := range tree.Jewels {
			has = append(has[:at], jewel.String())
		}
		return hint.Jewel.Blame(fmt.Errorf("%s has no such jewel: it has %s", root.ID, strings.Join(has, ", ")))
	}
	jewel := tree.Jewels[i]
	ids, err := f.reading.Census.Line(*jewel.Discoverer, root.ID)
	if err != nil {
		return err
	}
	if err := f.addChildren(ctx, ids); err != nil {
		return err
	}
	for _, id := range ids {
		r := f.relative(id)
		r.Shows = new(r.Kitty.Genes.Gene(jewel.Code.Trait(), genetics.Primary) == jewel.Code)
		root.Line = append(root.Line, r)
	}
	tree.LineTitle = fmt.Sprintf("The line of its %s, no. %d: %s from the discoverer",
		jewel, jewel.Position, display.Plural(len(ids)-1, "generation"))
	tree.Notes.Add(session.SiteIsAuthority)
	return nil
}
