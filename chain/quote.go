package chain

import (
	"strings"
	"unicode"
)

// quote makes a server's words safe to print: one short line, with no key and
// no terminal controls.
func (n *node) quote(text string) string {
	words := strings.FieldsFunc(n.secrets.Replace(text), func(r rune) bool { return r == ' ' || !unicode.IsPrint(r) })
	line := []rune(strings.Join(words, " "))
	if len(line) > 200 {
		line = append(line[:200], '…')
	}
	return string(line)
}
