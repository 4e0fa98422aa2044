// This file finds kitties by the nickname that the user gave them.

package collection

import (
	"strings"

	"golang.org/x/text/unicode/norm"

	"cattery/internal/sqlitefile"
	"cattery/kitty"
)

// Nicknamed returns the kitties on record whose whole nickname is this one, in any letter case, by rising id.
func (v *View) Nicknamed(nickname string) (ids []kitty.ID, err error) {
	plain := func(s string) string { return norm.NFC.String(strings.Join(strings.Fields(s), " ")) }
	nickname = plain(nickname)
	err = v.c.eachKitty("name IS NOT NULL", func(k *kitty.Kitty) error {
		if strings.EqualFold(plain(k.Name), nickname) {
			ids = append(ids, k.ID)
		}
		return nil
	})
	return ids, err
}

// Nicknames returns every nickname in use.
func (v *View) Nicknames() (names []string, err error) {
	var name sqlitefile.Column[string]
	err = v.c.EachInto("SELECT DISTINCT name FROM kitty WHERE name IS NOT NULL", []any{&name}, func() error {
		names = append(names, name.Value)
		return nil
	})
	return names, err
}
