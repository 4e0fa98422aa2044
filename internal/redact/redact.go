// Package redact keeps the key in a node's URL out of messages.
package redact

import (
	"cmp"
	"encoding/base64"
	"net/url"
	"regexp"
	"slices"
	"strings"
)

// Some providers put the key in the host's name, as a label longer than any word.
var keyLabel = regexp.MustCompile(`[\w-]{20,}`)

// Host returns all that a message shows of a URL with this host.
func Host(host string) string { return keyLabel.ReplaceAllString(host, "…") }

var urlPattern = regexp.MustCompile(`(?i)(?:https?|wss?):/+(?:[^\s/"]*@)?([^\s/?#"]*)[^\s"]*`)

// URLs cuts each URL in a message down to its [Host]. An error quotes one that
// was typed in the wrong place.
func URLs(message string) string {
	return urlPattern.ReplaceAllStringFunc(message, func(u string) string {
		return Host(urlPattern.FindStringSubmatch(u)[1])
	})
}

// keyPiece is a run of the characters that keys are made of.
var keyPiece = regexp.MustCompile(`[\w-]+`)

// Secrets returns a replacer that hides whatever part of a URL may be a key.
// Servers quote such parts in their errors.
func Secrets(u *url.URL) *strings.Replacer {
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
	parts = append(parts, keyLabel.FindAllString(u.Host, -1)...)
	// A server may quote the key alone, out of a part such as "key:KEY".
	path, _ := url.PathUnescape(u.RequestURI())
	parts = append(parts, keyPiece.FindAllString(path, -1)...)
	slices.SortFunc(parts, func(a, b string) int { return cmp.Compare(len(b), len(a)) })

	var pairs []string
	for _, part := range parts {
		if len(part) > len("eth") { // shorter parts, such as "v3", are no keys
			pairs = append(pairs, part, "…", strings.ToLower(part), "…")
		}
	}
	return strings.NewReplacer(pairs...)
}
