// This file builds a kitty's family tree, and traces its genes.

package app

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"cattery/collection"
	"cattery/collection/census"
	"cattery/genetics"
	"cattery/internal/display"
	"cattery/internal/hint"
	"cattery/internal/nullable"
	"cattery/kitty"
)

// Limits on a family tree. Ancestors double with each generation.
const (
	DefaultDepth   = 3
	maxTreeDepth   = 8
	maxDescendants = 2000
)

// A TreeRequest asks for a kitty's family.
type TreeRequest struct {
	Kitty     kitty.ID
	Depth     int                            // generations, up and down
	DepthDown int                            // if not 0, the generations down
	Trait     kitty.Optional[genetics.Trait] // the one to trace
	NoFetch   bool                           // leave ancestors unknown that are not in the file
}

// ParseTree reads the fields Kitty, Depth and Trait.
func (a *App) ParseTree(in hint.Input) (r TreeRequest, err error) {
	p := a.parser(in)
	if in[hint.Trait] != "" {
		r.Trait = kitty.Known(p.trait(in[hint.Trait]))
	}
	r.Depth, r.Kitty = p.upTo(hint.Depth, maxTreeDepth, DefaultDepth), p.id(hint.Kitty)
	return r, p.err
}

// A Relative is one kitty in a family tree. Ancestors have no Children, and
// descendants no Matron or Sire.
type Relative struct {
	ID         kitty.ID               `json:"id"`
	Known      bool                   `json:"known"` // false if only the id is
	Generation kitty.Optional[uint16] `json:"generation"`
	Name       *string                `json:"name"`
	Own        bool                   `json:"own"`
	Genes      []Inherited            `json:"trait_genes,omitempty"` // of the traced trait, primary first
	Matron     *Relative              `json:"matron,omitempty"`
	Sire       *Relative              `json:"sire,omitempty"`
	Children   []*Relative            `json:"children,omitempty"`

	Kitty *kitty.Kitty `json:"-"` // nil unless Known
}

// An Inherited is one gene of a kitty, and where it can have come from.
type Inherited struct {
	Gene
	Slot genetics.Slot `json:"slot"`
	// From holds "matron H1", "sire P", "mutation" and the like. It is null if a
	// parent is unknown, and empty if the parents cannot have given the gene.
	From []string `json:"from"`
}

// Origin words From.
func (i Inherited) Origin() string {
	if i.From != nil && len(i.From) == 0 {
		return "neither parent"
	}
	return strings.Join(i.From, " or ")
}

// A Tree is a kitty with its ancestors and known descendants.
type Tree struct {
	Root  *Relative
	Whole bool // a complete census gave the descendants
	Notes Notes
}

// Tree builds a family tree, from the file and the census. Ancestors that both
// lack are fetched; descendants cannot be, since nothing on the chain lists them.
func (a *App) Tree(ctx context.Context, r TreeRequest) (tree Tree, err error) {
	err = a.withCensus(ctx, func(game *census.View) (err error) {
		f := family{app: a, game: game, trait: r.Trait, kitties: kittyIndex{}}
		tree, err = f.build(ctx, r)
		return err
	})
	return tree, err
}

func (f *family) build(ctx context.Context, r TreeRequest) (tree Tree, err error) {
	if err := f.add(ctx, true, r.Kitty); err != nil {
		return tree, err
	}
	if f.game != nil {
		if covered, err := f.game.Covers(f.kitties[r.Kitty]); err != nil {
			return tree, err
		} else if !covered && r.Kitty <= f.game.Extent().CountedTo {
			f.game = nil // its relatives there would be those of another kitty
		}
	}
	// One generation more than is drawn tells where the top row's genes came from.
	for level, fetch := 0, !r.NoFetch; level < r.Depth+count(f.trait.Known); level++ {
		if err := f.addParents(ctx, fetch); err != nil {
			tree.Notes.add("some ancestors are unknown: %v", err)
			fetch = false
		}
	}
	tree.Root = f.ancestors(r.Kitty, r.Depth)
	err = f.app.db.View(ctx, func(v *collection.View) error {
		return f.descendants(v, tree.Root, cmp.Or(r.DepthDown, r.Depth))
	})
	if tree.Whole = f.game != nil && f.game.Extent().Complete(); !tree.Whole {
		tree.Notes.addMissingKittens(tree.Root)
	}
	if f.game != nil || len(tree.Notes) > 0 {
		f.app.noteCensus(&tree.Notes, "every descendant")
	}
	if f.drawn > maxDescendants && f.game != nil {
		tree.Notes.add("only the first %s descendants are shown; %s", display.Count(maxDescendants),
			searchGame("list all of its kittens", fmt.Sprintf("parent:%d", r.Kitty)))
	} else if f.drawn > maxDescendants {
		tree.Notes.add("only the first %s descendants are shown", display.Count(maxDescendants))
	}
	return tree, err
}

// addMissingKittens warns unless the kitty's cooldown, which rises with each
// breeding until it is at its highest, shows that all its kittens are drawn.
func (n *Notes) addMissingKittens(r *Relative) {
	k := r.Kitty
	bred := int(k.Cooldown()) - int(kitty.CooldownAtBirth(k.Generation.Value))
	counted := k.Status.Known && k.Generation.Known && k.Cooldown() < kitty.MaxCooldown
	switch born := bred - count(pregnant(k)); {
	case k.Status.Known && k.Status.Value.NextActionAt == 0, counted && born <= len(r.Children):
	case counted:
		n.add("only the kittens on record are shown: %s has bred %s, and the collection has %s of it",
			k.ID, display.Plural(bred, "time"), display.Plural(len(r.Children), "kitten"))
	default:
		n.add("only the kittens on record are shown, and %s may have more", k.ID)
	}
}

type family struct {
	app     *App
	game    *census.View // nil without a census
	kitties kittyIndex
	trait   kitty.Optional[genetics.Trait]
	drawn   int // descendants
}

func (f *family) addParents(ctx context.Context, fetch bool) error {
	var ids []kitty.ID
	for _, k := range f.kitties {
		ids = append(ids, k.Parents.Value.Matron, k.Parents.Value.Sire)
	}
	ids = slices.DeleteFunc(ids, func(id kitty.ID) bool { return id == 0 || f.kitties[id] != nil })
	return f.add(ctx, fetch, ids...)
}

// add looks kitties up in the file and the census, and if fetch is set, then on the chain.
func (f *family) add(ctx context.Context, fetch bool, ids ...kitty.ID) error {
	missing, err := read(ctx, f.app, func(v *collection.View) ([]kitty.ID, error) { return f.load(v, ids...) })
	if err != nil || !fetch || len(missing) == 0 {
		return err
	}
	found, err := f.app.fetch(ctx, missing)
	maps.Copy(f.kitties, found)
	return err
}

// load looks kitties up in the file and the census, and returns the ids that neither has.
func (f *family) load(v *collection.View, ids ...kitty.ID) ([]kitty.ID, error) {
	if _, err := f.kitties.load(v, ids...); err != nil {
		return nil, err
	}
	return f.kitties.complete(f.game, ids...)
}

// children returns the ids of a kitty's children in the file or the census, in rising order.
func (f *family) children(v *collection.View, parent kitty.ID) (ids []kitty.ID, err error) {
	if f.game != nil {
		if ids, err = f.game.Children(parent); err != nil {
			return nil, err
		}
	}
	onRecord, err := v.Children(parent)
	for i, child := range onRecord {
		f.kitties[child.ID], ids = &onRecord[i], append(ids, child.ID)
	}
	return slices.Compact(slices.Sorted(slices.Values(ids))), err
}

func (f *family) ancestors(id kitty.ID, depth int) *Relative {
	if id == 0 {
		return nil
	}
	r := f.relative(id)
	if r.Known && depth > 0 {
		parents := r.Kitty.Parents.Value
		r.Matron, r.Sire = f.ancestors(parents.Matron, depth-1), f.ancestors(parents.Sire, depth-1)
	}
	return r
}

// descendants goes a generation at a time, so that those past the limit are the farthest.
func (f *family) descendants(v *collection.View, root *Relative, depth int) error {
	for level := []*Relative{root}; depth > 0; depth-- {
		var next []*Relative
		for _, parent := range level {
			children, err := f.children(v, parent.ID)
			if err != nil {
				return err
			}
			for _, id := range children {
				f.drawn++
				if f.drawn > maxDescendants {
					return nil
				}
				if err := f.loadChild(v, id); err != nil {
					return err
				}
				parent.Children = append(parent.Children, f.relative(id))
			}
			next = append(next, parent.Children...)
		}
		level = next
	}
	return nil
}

// loadChild adds a child that only the census has, and its parents if its genes are to be traced.
func (f *family) loadChild(v *collection.View, id kitty.ID) error {
	_, err := f.load(v, id)
	if child := f.kitties[id]; err == nil && child != nil && f.trait.Known {
		_, err = f.load(v, child.Parents.Value.Matron, child.Parents.Value.Sire)
	}
	return err
}

func (f *family) relative(id kitty.ID) *Relative {
	k := f.kitties[id]
	if k == nil {
		return &Relative{ID: id}
	}
	r := &Relative{
		ID: id, Known: true, Generation: k.Generation, Name: nullable.Of(k.Name), Own: k.Relation == kitty.Own, Kitty: k,
	}
	if !f.trait.Known {
		return r
	}
	t, matron, sire := f.trait.Value, f.kitties[k.Parents.Value.Matron], f.kitties[k.Parents.Value.Sire]
	for slot := range genetics.Slot(genetics.NumSlots) {
		gene := Inherited{Gene: f.app.Gene(k.Genes.Gene(t, slot)), Slot: slot}
		if matron != nil && sire != nil {
			gene.From = origins(matron.Genes.Quad(t), sire.Genes.Quad(t), slot, gene.Code.Value())
		}
		r.Genes = append(r.Genes, gene)
	}
	return r
}

// origins lists where the gene in one slot of a kitten can have come from.
func origins(matron, sire genetics.Quad, slot genetics.Slot, value uint8) []string {
	from := []string{}
	for i, parent := range []genetics.Quad{matron, sire} {
		// The swaps can bring a gene forward any distance, but push it back only one slot.
		for source := max(slot, 1) - 1; source < genetics.NumSlots; source++ {
			if parent[source] == value {
				from = append(from, [...]string{"matron ", "sire "}[i]+source.String())
			}
		}
	}
	for path := range genetics.Paths(matron, sire) {
		if slot == genetics.Primary && path.Source == genetics.FromMutation && path.Value == value {
			return append(from, "mutation")
		}
	}
	return from
}
