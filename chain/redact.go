package chain

import (
	"cmp"
	"encoding/base64"
	"net/url"
	"slices"
	"strings"
	"unicode"
)

// secretsOf returns a replacer that hides whatever part of a URL may be a key.
// Servers quote such parts in their errors.
func secretsOf(u *url.URL) *strings.Replacer {
	password, _ := u.User.Password()
	parts := []string{u.User.Username(), password, u.RequestURI(), u.Path, u.Fragment}
	if u.User != nil {
		parts = append(parts, base64.StdEncoding.EncodeToString([]byte(u.User.Username()+":"+password)))
	}
	separator := func(r rune) bool { return strings.ContainsRune("/?&=", r) }
	for _, part := range strings.FieldsFunc(u.RequestURI(), separator) {
		unescaped, _ := url.PathUnescape(part)
		parts = append(parts, part, unescaped)
	}
	slices.SortFunc(parts, func(a, b string) int { return cmp.Compare(len(b), len(a)) })

	var pairs []string
	for _, part := range parts {
		if len(part) > len("eth") { // shorter parts, such as "v3", are no keys
			pairs = append(pairs, part, "…")
		}
	}
	return strings.NewReplacer(pairs...)
}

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
