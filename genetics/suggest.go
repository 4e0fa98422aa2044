// This file suggests the nearest known name for a mistyped one.

package genetics

import (
	"fmt"
	"strings"
	"unicode"

	"github.com/agnivade/levenshtein"
	"golang.org/x/text/unicode/norm"
)

// A NameError reports a name that the catalog does not have.
type NameError struct {
	Kind       string // what was looked for, such as "cattribute"
	Name       string
	Suggestion string // the nearest known name, or "" if none is near
}

func (e *NameError) Error() string { return fmt.Sprintf("no %s %.60q", e.Kind, e.Name) }

func unknown(kind, name string, known []string) error {
	err := &NameError{Kind: kind, Name: name}
	typed := fold(name)
	if len(typed) > 60 {
		return err
	}
	nearest := len(typed)/3 + 2
	for _, candidate := range known {
		distance := levenshtein.ComputeDistance(typed, fold(candidate))
		if len(typed) > 4 && strings.HasPrefix(candidate, typed[:len(typed)-1]) {
			distance = min(distance, 2)
		}
		if candidate != "" && distance < nearest {
			nearest, err.Suggestion = distance, candidate
		}
	}
	return err
}

// fold keeps a name's letters and digits, in lower case and without accents.
func fold(s string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, norm.NFD.String(s))
}
