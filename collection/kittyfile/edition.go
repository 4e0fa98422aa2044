// This file reads a row's word that a kitty is a special edition or a shiny fancy.

package kittyfile

import (
	"errors"
	"strings"

	"cattery/collection/internal/annotation"
	"cattery/kitty"
)

// editionWords has the values of the game's kitty_type, and the words that people use. "normal" takes back what an
// earlier file said.
var editionWords = wordsFor(map[kitty.EditionKind]string{
	kitty.SpecialEdition: "special specialedition",
	kitty.ShinyFancy:     "shiny shinyfancy",
	"":                   "normal ordinary",
})

// otherTypes are the rest of the game's types, which genes and ids do tell.
var otherTypes = map[string]bool{"": true, "fancy": true, "exclusive": true, "prestige": true, "purrstige": true}

// edition returns nil if the row says nothing of it.
func (p *parser) edition(r *fileRow) *kitty.Edition {
	kind := lookUp(editionWords, r.cells[colEdition])
	if !kind.Known && !otherTypes[foldName(r.cells[colEdition])] {
		p.warnOf(r, colEdition, "the edition was left out; write special, shiny or normal")
	}
	flagged := func(col column, meaning kitty.EditionKind) {
		if !p.yesOrNo(r, col).Value {
			return
		}
		if kind.Value != "" && kind.Value != meaning {
			r.fail(col, errors.New("the row calls the kitty both a special edition and a shiny fancy"))
		}
		kind = kitty.Known(meaning)
	}
	flagged(colIsSpecial, kitty.SpecialEdition)
	flagged(colIsShiny, kitty.ShinyFancy)
	switch {
	case !kind.Known:
		return nil
	case kind.Value == "":
		return &kitty.Edition{}
	}
	name, err := annotation.TidyName(strings.Clone(r.cells[colEditionName]))
	r.fail(colEditionName, err)
	return &kitty.Edition{Kind: kind.Value, Name: name}
}
