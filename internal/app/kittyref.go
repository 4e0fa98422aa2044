// This file reads the ways in which a user names a kitty.

package app

import (
	"cmp"
	"context"
	"strings"

	"cattery"
	"cattery/genetics"
	"cattery/internal/hint"
)

// A KittyRef is a kitty as the user named it: by id, or as a bare genome.
type KittyRef struct {
	ID    cattery.ID      // 0 for a bare genome
	Genes genetics.Genome // of a bare genome
	typed string
}

// RefTo returns the reference to a kitty that is already in hand.
func RefTo(k *cattery.Kitty) KittyRef {
	return KittyRef{ID: k.ID, Genes: k.Genes, typed: k.ID.String()}
}

// kitty reads an id or a genome. A genome in decimal has far more digits than an id.
func (p *parser) kitty(f hint.Field) KittyRef {
	const idDigits = 10
	ref, text := KittyRef{typed: p.in[f]}, strings.ReplaceAll(strings.TrimSpace(p.in[f]), ",", "")
	var err error
	if strings.HasPrefix(text, "#") || text != "" && len(text) <= idDigits && strings.Trim(text, "0123456789") == "" {
		ref.ID, err = cattery.ParseID(ref.typed)
	} else {
		ref.Genes, err = genetics.ParseGenome(ref.typed)
	}
	p.check(f, hint.With(err, "a kitty is an id such as 1001, or a genome in hex, decimal or kai"))
	return ref
}

// id reads a kitty where a bare genome would make no sense.
func (p *parser) id(f hint.Field) cattery.ID {
	id, err := cattery.ParseID(p.in[f])
	p.check(f, err)
	return id
}

// ParseID reads the field Kitty, which must be an id.
func (a *App) ParseID(in hint.Input) (cattery.ID, error) {
	p := a.parser(in)
	id := p.id(hint.Kitty)
	return id, p.err
}

// kitties resolves references. An id is fetched if the file lacks it, and a
// bare genome becomes a kitty with id 0.
func (a *App) kitties(ctx context.Context, refs ...KittyRef) ([]*cattery.Kitty, error) {
	var ids []cattery.ID
	for _, ref := range refs {
		ids = append(ids, ref.ID)
	}
	found, err := a.find(ctx, ids)
	kitties := make([]*cattery.Kitty, len(refs))
	for i, ref := range refs {
		kitties[i] = cmp.Or(found[ref.ID], &cattery.Kitty{Genes: ref.Genes})
	}
	return kitties, err
}
