// This file builds a kitty's family tree, and traces its genes.

package browse

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"cattery/genetics"
	"cattery/internal/app/session"
	"cattery/internal/count"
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
	Depth     int                                  // generations, up and down
	DepthDown int                                  // if not 0, the generations down
	Trait     kitty.Optional[genetics.Trait]       // the one to trace
	Jewel     kitty.Optional[genetics.JewelChoice] // the one whose line to trace
	NoFetch   bool                                 // leave ancestors unknown that are not in the file
}

// ParseTree reads the fields Kitty, Depth, Trait and Jewel.
func ParseTree(reading *session.Reading, in hint.Input) (r TreeRequest, err error) {
	p := reading.Parser(in)
	if in[hint.Trait] != "" {
		r.Trait = kitty.Known(p.Trait(in[hint.Trait]))
	}
	if in[hint.Jewel] != "" {
		choice, err := reading.Catalog.ParseJewelChoice(in[hint.Jewel])
		if p.Check(hint.Jewel, err); !reading.HasCensus() {
			p.Check(hint.Jewel, reading.NeedsCensus(genetics.ErrNoTally))
		}
		r.Jewel = kitty.Known(choice)
	}
	r.Depth, r.Kitty = p.UpTo(hint.Depth, maxTreeDepth, DefaultDepth), p.ID(hint.Kitty)
	return r, p.Err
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
	Line       []*Relative            `json:"jewel_line,omitempty"` // of the tree's kitty: from a jewel's discoverer down to itself
	Shows      *bool                  `json:"shows,omitempty"`      // in such a line, whether it shows the jewel's cattribute

	Kitty *kitty.Kitty `json:"-"` // nil unless Known
}

// SkipsJewel reports whether the kitty is in a jewel's line without showing its cattribute.
func (r *Relative) SkipsJewel() bool { return r.Shows != nil && !*r.Shows }

// An Inherited is one gene of a kitty, and where it can have come from.
type Inherited struct {
	session.Gene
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
	Root      *Relative
	Whole     bool            // a complete census gave the descendants
	Jewels    []session.Jewel // the kitty's; nil if they are unknown
	LineTitle string          // says whose line [Relative.Line] is
	Notes     hint.Notes
}

// FamilyTree builds a family tree, from the file and the census. Ancestors that both
// lack are fetched; descendants cannot be, since nothing on the chain lists them.
func FamilyTree(ctx context.Context, reading *session.Reading, r TreeRequest) (Tree, error) {
	f := family{reading: reading, trait: r.Trait, kitties: session.Index{}}
	return f.build(ctx, r)
}

func (f *family) build(ctx context.Context, r TreeRequest) (tree Tree, err error) {
	root, err := f.add(ctx, session.Anywhere, r.Kitty)
	if err = cmp.Or(err, root.Missing()); err != nil {
		return tree, err
	}
	if game := f.reading.Census; game != nil {
		if covered, err := game.Covers(f.kitties[r.Kitty]); err != nil {
			return tree, err
		} else if !covered && r.Kitty <= game.Extent().CountedTo {
			f.reading = new(*f.reading)
			f.reading.Census = nil // its relatives there would be those of another kitty
		}
	}
	reach := session.Anywhere
	if r.NoFetch {
		reach = session.OnRecord
	}
	// One generation more than is drawn tells where the top row's genes came from.
	for range r.Depth + count.If(f.trait.Known) {
		parents, err := f.add(ctx, reach, f.parents()...)
		if err != nil {
			return tree, err
		} else if parents.WhyNot != nil {
			tree.Notes.Add("some ancestors are unknown: %v", parents.Missing())
			reach = session.OnRecord
		}
	}
	tree.Root = f.ancestors(r.Kitty, r.Depth)
	if standing := f.reading.Standing(tree.Root.Kitty); standing != nil {
		tree.Jewels = standing.Jewels
	}
	if r.Jewel.Known {
		if err := f.addLine(ctx, &tree, r.Jewel.Value); err != nil {
			return tree, err
		}
	}
	err = f.descendants(ctx, tree.Root, cmp.Or(r.DepthDown, r.Depth))
	if tree.Whole = f.reading.Census != nil && f.reading.Census.Extent().Complete(); !tree.Whole {
		noteMissingKittens(&tree.Notes, tree.Root)
	}
	if f.reading.Census != nil || len(tree.Notes) > 0 {
		f.reading.NoteCensus(&tree.Notes, "every descendant")
	}
	if f.drawn > maxDescendants && f.reading.Census != nil {
		tree.Notes.Add("only the first %s descendants are shown; %s", display.Count(maxDescendants),
			searchGame("list all of its kittens", fmt.Sprintf("parent:%d", r.Kitty)))
	} else if f.drawn > maxDescendants {
		tree.Notes.Add("only the first %s descendants are shown", display.Count(maxDescendants))
	}
	return tree, err
}

// noteMissingKittens warns unless the kitty's cooldown, which rises with each
// breeding until it is at its highest, shows that all its kittens are drawn.
func noteMissingKittens(notes *hint.Notes, r *Relative) {
	k := r.Kitty
	bred := int(k.Cooldown()) - int(kitty.CooldownAtBirth(k.Generation.Value))
	counted := k.Status.Known && k.Generation.Known && k.Cooldown() < kitty.MaxCooldown
	switch born := bred - count.If(k.Pregnant()); {
	case k.Status.Known && k.Status.Value.NextActionAt == 0, counted && born <= len(r.Children):
	case counted:
		notes.Add("only the kittens on record are shown: %s has bred %s, and the collection has %s of it",
			k.ID, display.Plural(bred, "time"), display.Plural(len(r.Children), "kitten"))
	default:
		notes.Add("only the kittens on record are shown, and %s may have more", k.ID)
	}
}

type family struct {
	reading *session.Reading
	kitties session.Index
	trait   kitty.Optional[genetics.Trait]
	drawn   int // descendants
}

// parents returns the parents of all the kitties so far.
func (f *family) parents() (ids []kitty.ID) {
	for _, k := range f.kitties {
		ids = append(ids, k.Parents.Value.Matron, k.Parents.Value.Sire)
	}
	return ids
}

// add looks up those of some kitties that the family lacks.
func (f *family) add(ctx context.Context, reach session.Reach, ids ...kitty.ID) (session.Found, error) {
	ids = slices.DeleteFunc(slices.Clone(ids), func(id kitty.ID) bool { return f.kitties[id] != nil })
	found, err := f.reading.Find(ctx, reach, ids...)
	maps.Copy(f.kitties, found.Kitties)
	return found, err
}

// children returns the ids of a kitty's children in the file or the census, in rising order.
func (f *family) children(parent kitty.ID) (ids []kitty.ID, err error) {
	if f.reading.Census != nil {
		if ids, err = f.reading.Census.Children(parent); err != nil {
			return nil, err
		}
	}
	onRecord, err := f.reading.Collection.Children(parent)
	return slices.Compact(slices.Sorted(slices.Values(append(ids, kitty.IDs(onRecord)...)))), err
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
func (f *family) descendants(ctx context.Context, root *Relative, depth int) error {
	for level := []*Relative{root}; depth > 0; depth-- {
		var next []*Relative
		for _, parent := range level {
			children, err := f.children(parent.ID)
			if err != nil {
				return err
			}
			f.drawn += len(children)
			children = children[:len(children)-max(0, f.drawn-maxDescendants)]
			if err := f.addChildren(ctx, children); err != nil {
				return err
			}
			for _, id := range children {
				parent.Children = append(parent.Children, f.relative(id))
			}
			if f.drawn > maxDescendants {
				return nil
			}
			next = append(next, parent.Children...)
		}
		level = next
	}
	return nil
}

// addChildren adds some children, and their other parents if their genes are to be traced.
func (f *family) addChildren(ctx context.Context, ids []kitty.ID) error {
	children, err := f.add(ctx, session.OnRecord, ids...)
	if err != nil || !f.trait.Known {
		return err
	}
	var parents []kitty.ID
	for _, child := range children.Kitties {
		parents = append(parents, child.Parents.Value.Matron, child.Parents.Value.Sire)
	}
	_, err = f.add(ctx, session.OnRecord, parents...)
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
		gene := Inherited{Gene: f.reading.Gene(k.Genes.Gene(t, slot)), Slot: slot}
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
