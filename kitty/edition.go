// This file is the special editions and the shiny fancies, which the game's site awards and genes cannot tell.

package kitty

import "strings"

// An EditionKind tells special editions from shiny fancies.
type EditionKind string

// The kinds of edition.
const (
	SpecialEdition EditionKind = "special"
	ShinyFancy     EditionKind = "shiny"
)

// An Edition says that a kitty is a special edition or a shiny fancy. The zero Edition says that it is neither.
type Edition struct {
	Kind EditionKind
	Name string // such as "Algie"; "" if it is not known
}

// String returns the edition in words, such as "special edition Algie", or "" for neither.
func (e Edition) String() string {
	switch e.Kind {
	case SpecialEdition:
		return strings.TrimSpace("special edition " + e.Name)
	case ShinyFancy:
		return strings.TrimSpace("shiny fancy " + e.Name)
	}
	return ""
}

// KnownEdition returns the edition that the kitty is by its id, or else on a file's word. It is zero if neither tells of
// one, which does not prove that the kitty is none.
func (k *Kitty) KnownEdition() Edition {
	switch {
	case k.ID >= firstSpecialEdition && k.ID <= lastSpecialEdition:
		return Edition{SpecialEdition, Exclusive(k.ID)}
	case k.Edition != nil:
		return *k.Edition
	}
	return Edition{}
}

// The Catzys and the Purremy Allaires are the only special editions whose ids are all known. They are listed among the
// exclusives.
const firstSpecialEdition, lastSpecialEdition ID = 1137653, 1137672
