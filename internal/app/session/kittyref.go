// This file reads the ways in which a user names a kitty.

package session

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"cattery/genetics"
	"cattery/internal/hint"
	"cattery/kitty"
)

// A KittyRef is a kitty as the user named it: one with an id, or a bare genome.
type KittyRef struct {
	ID    kitty.ID        // 0 for a bare genome
	Genes genetics.Genome // of a bare genome
	Typed string          // as the user gave it
}

var (
	// idLike is text that can only be meant as an id: a number with far fewer digits than a genome.
	idLike = regexp.MustCompile(`(?i)^(#.*|0x0*[\da-f]{1,8}|[\d,]{1,10}|\d{1,3}(,\d{3}){1,3})$`)
	// genomeLike is text that is more likely a damaged genome than a nickname.
	genomeLike = regexp.MustCompile(`(?i)^(0x.*|[\d\s.,e+-]+|.{40,})$`)
)

// Kitty reads an id, the address of a kitty's page, a nickname or a genome.
func (p *Parser) Kitty(f hint.Field) KittyRef {
	ref := KittyRef{Typed: strings.TrimSpace(p.in[f])}
	var err error
	ref.ID, err = p.identify(ref.Typed)
	if err != nil && !idLike.MatchString(ref.Typed) && !isURL(ref.Typed) {
		var genomeErr error
		ref.Genes, genomeErr = genetics.ParseGenome(ref.Typed)
		if genomeErr == nil || genomeLike.MatchString(ref.Typed) {
			err = genomeErr
		}
	}
	p.Check(f, hint.With(err, "a kitty is an id such as 1001, a nickname, or a genome in hex, decimal or kai"))
	return ref
}

// ID reads a kitty where a bare genome would make no sense.
func (p *Parser) ID(f hint.Field) kitty.ID {
	id, err := p.identify(strings.TrimSpace(p.in[f]))
	p.Check(f, err)
	return id
}

// identify reads an id in any form, or a nickname that only one kitty has. It
// also takes both together, as tables print them: "#1001 Sir Tom".
func (p *Parser) identify(text string) (kitty.ID, error) {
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
	ids, err := p.reading.Collection.Nicknamed(nickname)
	p.Err = cmp.Or(p.Err, err) // which is the fault of the file, and not of the user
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

// ParseID reads the field Kitty, which must not be a bare genome.
func ParseID(r *Reading, in hint.Input) (kitty.ID, error) {
	p := r.Parser(in)
	id := p.ID(hint.Kitty)
	return id, p.Err
}

// ParseKitty reads the field Kitty.
func ParseKitty(r *Reading, in hint.Input) (KittyRef, error) {
	p := r.Parser(in)
	ref := p.Kitty(hint.Kitty)
	return ref, p.Err
}
