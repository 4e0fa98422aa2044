// This file reads the ways in which a user names a kitty.

package app

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"cattery/collection"
	"cattery/genetics"
	"cattery/internal/hint"
	"cattery/kitty"
)

// A KittyRef is a kitty as the user named it: one with an id, or a bare genome.
type KittyRef struct {
	ID    kitty.ID        // 0 for a bare genome
	Genes genetics.Genome // of a bare genome
	typed string
	read  *kitty.Kitty // the kitty itself, if it has just been read
}

// RefTo returns the reference to a kitty that is already in hand.
func RefTo(k *kitty.Kitty) KittyRef {
	return KittyRef{ID: k.ID, Genes: k.Genes, typed: k.ID.String(), read: k}
}

var (
	// idLike is text that can only be meant as an id: a number with far fewer digits than a genome.
	idLike = regexp.MustCompile(`(?i)^(#.*|0x0*[\da-f]{1,8}|[\d,]{1,10}|\d{1,3}(,\d{3}){1,3})$`)
	// genomeLike is text that is more likely a damaged genome than a nickname.
	genomeLike = regexp.MustCompile(`(?i)^(0x.*|[\d\s.,e+-]+|.{40,})$`)
)

// kitty reads an id, the address of a kitty's page, a nickname or a genome.
func (p *parser) kitty(f hint.Field) KittyRef {
	ref := KittyRef{typed: strings.TrimSpace(p.in[f])}
	var err error
	ref.ID, err = p.identify(ref.typed)
	if err != nil && !idLike.MatchString(ref.typed) && !isURL(ref.typed) {
		var genomeErr error
		ref.Genes, genomeErr = genetics.ParseGenome(ref.typed)
		if genomeErr == nil || genomeLike.MatchString(ref.typed) {
			err = genomeErr
		}
	}
	p.check(f, hint.With(err, "a kitty is an id such as 1001, a nickname, or a genome in hex, decimal or kai"))
	return ref
}

// id reads a kitty where a bare genome would make no sense.
func (p *parser) id(f hint.Field) kitty.ID { return p.idIn(f, p.in[f]) }

// idIn is [parser.id] for one of several kitties in a field.
func (p *parser) idIn(f hint.Field, text string) kitty.ID {
	id, err := p.identify(strings.TrimSpace(text))
	p.check(f, err)
	return id
}

// identify reads an id in any form, or a nickname that only one kitty has. It
// also takes both together, as tables print them: "#1001 Sir Tom".
func (p *parser) identify(text string) (kitty.ID, error) {
	id, idErr := kitty.ParseID(text)
	if idErr == nil || text == "" {
		return id, idErr
	}
	if isURL(text) {
		return 0, errors.New("that address is not the page of a kitty, at the game or at OpenSea")
	}
	number, nickname, _ := strings.Cut(text, " ")
	stated, _ := kitty.ParseID(number)
	if stated == 0 || number[0] != '#' {
		stated, nickname = 0, text
	}
	ids, err := lookUp(p, func(v *collection.View) ([]kitty.ID, error) { return v.Nicknamed(nickname) })
	switch {
	case err != nil:
		return 0, err
	case slices.Contains(ids, stated):
		return stated, nil
	case stated != 0 || len(ids) == 0 && (idLike.MatchString(text) || genomeLike.MatchString(text)):
		return 0, idErr
	case len(ids) == 0:
		return 0, fmt.Errorf("no kitty has the nickname %.40q, and that is not a kitty id", text)
	case len(ids) > 1:
		const most = 5
		shown := strings.ReplaceAll(strings.Trim(fmt.Sprint(ids[:min(len(ids), most)]), "[]"), " ", ", ")
		if len(ids) > most {
			shown += " and more"
		}
		return 0, fmt.Errorf("%d kitties have the nickname %.40q: %s", len(ids), text, shown)
	}
	return ids[0], nil
}

func isURL(text string) bool { return strings.Contains(text, "://") }

// lookUp reads what the user's words refer to, such as a nickname. That is one
// short read of the file, so it is not worth cancelling. If it fails, the fault
// is the file's and not the user's.
func lookUp[T any](p *parser, ask func(*collection.View) (T, error)) (T, error) {
	answer, err := read(context.Background(), p.app, ask)
	p.err = cmp.Or(p.err, err)
	return answer, err
}

// ParseID reads the field Kitty, which must not be a bare genome.
func (a *App) ParseID(in hint.Input) (kitty.ID, error) {
	p := a.parser(in)
	id := p.id(hint.Kitty)
	return id, p.err
}

// kitties resolves references. An id is fetched if the file lacks it, and a
// bare genome becomes a kitty with id 0.
func (a *App) kitties(ctx context.Context, refs ...KittyRef) ([]*kitty.Kitty, error) {
	var ids []kitty.ID
	for _, ref := range refs {
		ids = append(ids, ref.ID)
	}
	found, err := a.find(ctx, ids)
	kitties := make([]*kitty.Kitty, len(refs))
	for i, ref := range refs {
		kitties[i] = cmp.Or(found[ref.ID], &kitty.Kitty{Genes: ref.Genes})
	}
	return kitties, err
}
