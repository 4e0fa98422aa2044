// This file turns the keys of one JSON object into a row. The object is a kitty, or something about one, such as an auction.

package kittyfile

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"cattery/collection/internal/annotation"
)

// A member is one key of an object, with its value.
type member struct {
	key   string
	col   column
	value json.RawMessage
	line  int // 0 if the key is no column
}

func (m member) isBareID() bool { return m.col == colID && strings.EqualFold(m.key, "id") }

// namesKitty reports whether the key gives a kitty by a name, such as "kittyId", that can mean nothing else.
func (m member) namesKitty() bool {
	return m.col == colID && !m.isBareID() && string(m.value) != "null"
}

// holdsKitty reports whether the member is a whole kitty within another object.
func (m member) holdsKitty() bool {
	return m.col == colID && m.value[0] == '{' && strings.EqualFold(m.key, "kitty")
}

// inner returns the members of an object, under their own keys with a prefix.
func (m member) inner(prefix string) (members []member) {
	var values map[string]json.RawMessage
	_ = json.Unmarshal(m.value, &values) // the decoder has found it valid
	for _, key := range slices.Sorted(maps.Keys(values)) {
		members = append(members, member{prefix + key, columnNamed(prefix + key), values[key], m.line})
	}
	return members
}

var errAuctionWithoutKitty = errors.New(`the auction has no "kitty" or "kitty_id", and its own id may not be a kitty's`)

func (j jsonParser) addObject(r *fileRow, members []member) error {
	switch {
	case j.inAuctions && !slices.ContainsFunc(members, member.namesKitty):
		return fmt.Errorf("%s: %w", j.file.at(r.line, noColumn), errAuctionWithoutKitty)
	case j.inAuctions || slices.ContainsFunc(members, member.holdsKitty):
		members, r.ofAuction = turnInsideOut(members, r.line), true
	case j.inData && slices.ContainsFunc(members, member.namesKitty):
		// Every record of a GraphQL reply has an id of its own.
		members = slices.DeleteFunc(members, member.isBareID)
	}
	for _, m := range members {
		j.set(r, m)
	}
	if kind := serviceKind(func(col column) bool { return r.cells[col] != "" }); kind != "" && j.emitSale == nil {
		return j.refuseService(kind)
	}
	if r.keyErr != nil {
		return r.keyErr
	}
	for _, m := range members {
		if !m.col.isRead() && !strings.ContainsRune("{[n", rune(m.value[0])) { // no object, array or null
			j.ignore(m.key)
		}
	}
	return j.add(r)
}

// turnInsideOut turns the members of an auction that holds a kitty into those of a kitty that holds an auction. The
// outer object's id, name and dates are its own, so they are not read.
func turnInsideOut(outer []member, line int) (members []member) {
	for _, m := range outer {
		switch key := "auction." + m.key; {
		case m.holdsKitty():
			members = append(members, m.inner("")...)
		case columnNamed(key) != noColumn:
			members = append(members, member{key, columnNamed(key), m.value, max(m.line, line)})
		case m.namesKitty(), !m.col.isRead(), m.col == colGenes, m.col == colOwner:
			members = append(members, m)
		}
	}
	return members
}

// set puts a key's value into the row as text, so that a long bare number keeps every digit. If the value is an
// object, its keys are read with the outer key in front: "matron": {"id": 1} is read as the key "matron.id".
func (j jsonParser) set(r *fileRow, m member) {
	key, col, value := m.key, m.col, m.value
	if col == noColumn || string(value) == "null" {
		return
	}
	r.lines[col] = m.line
	if j.keys[col] != key {
		j.keys[col], j.file.places[col] = key, fmt.Sprintf("key %q", key)
	}
	var text string
	var err error
	switch {
	case !utf8.Valid(value):
		err = annotation.NotUTF8("text")
	case !col.isRead():
		text = string(value)
	case value[0] == '{' && strings.Count(key, ".") < 2 && !col.isAnnotation():
		for _, inner := range m.inner(key + ".") {
			j.set(r, inner)
		}
	case value[0] == '[' && col == colTags:
		var tags []string
		if json.Unmarshal(value, &tags) != nil {
			err = errors.New("tags must be strings")
		}
		text = strings.Join(tags, " ")
	case value[0] == '[' || value[0] == '{':
		err = errors.New("the value must be a string or a number")
	case value[0] == '"':
		err = json.Unmarshal(value, &text)
	default:
		text = string(value)
	}
	if err == nil && !r.set(col, strings.TrimSpace(text)) {
		err = errors.New("it differs from an earlier key that means the same")
	}
	if err != nil && r.keyErr == nil {
		r.keyErr = fmt.Errorf("%s: %w", j.file.at(r.lines[col], col), err)
	}
}
