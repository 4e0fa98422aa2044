// This file reads JSON and JSON Lines, and hands each kitty's object to the parser as a row.

package kittyfile

import (
	"bufio"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"cattery/collection/internal/annotation"
)

// A jsonParser reads kitties, arrays of them, and objects that have such an
// array under "kitties", in any number one after another. It goes key by key,
// so that memory does not grow with the file and a value's line is known.
type jsonParser struct {
	*parser
	*json.Decoder
	inData bool // the object under "data" is being read, which may wrap kitties in its turn
}

func (p *parser) readJSON(text *bufio.Reader) error {
	j := jsonParser{parser: p, Decoder: json.NewDecoder(text)}
	j.UseNumber()
	for {
		token, err := j.Token()
		switch {
		case errors.Is(err, io.EOF):
			return nil
		case err != nil:
			return j.explain(err)
		case token == json.Delim('['):
			err = j.array()
		case token == json.Delim('{'):
			err = j.object(true)
		default:
			err = j.explain(errNoObject)
		}
		if err != nil {
			return err
		}
	}
}

var errNoObject = errors.New(`a kitty must be an id, or an object such as {"id": 1001, "genes": "0x..."}`)

func (j jsonParser) line() int { return j.input.lineAt(j.InputOffset()) }

func (j jsonParser) explain(err error) error {
	if _, ok := errors.AsType[*json.SyntaxError](err); ok {
		err = fmt.Errorf("this is not valid JSON: %w", err)
	} else if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		err = errors.New("the JSON is cut off")
	}
	return fmt.Errorf("%s: %w", j.file.at(j.line(), noColumn), err)
}

// array reads what follows a "[".
func (j jsonParser) array() error {
	for {
		token, err := j.Token()
		switch {
		case err != nil:
			return j.explain(err)
		case token == json.Delim(']'):
			return nil
		case token == json.Delim('{'):
			err = j.object(false)
		default:
			err = j.listedID(token)
		}
		if err != nil {
			return err
		}
	}
}

// listedID reads an element of an array of ids.
func (j jsonParser) listedID(token json.Token) error {
	r := fileRow{line: j.input.startRow(j.InputOffset())}
	switch id := token.(type) {
	case json.Number:
		r.set(colID, id.String())
	case string:
		r.set(colID, strings.TrimSpace(id))
	default:
		return j.explain(errNoObject)
	}
	return cmp.Or(j.countRow(r.line), j.add(&r))
}

// isWrapperKey reports whether the outermost object may hold its list of kitties under this key. The game's API uses
// "kitties".
func isWrapperKey(key string) bool {
	return slices.Contains([]string{"kitties", "data", "items", "result", "results"}, strings.ToLower(key))
}

// object reads what follows a "{". It is a kitty, unless it is outermost and wraps kitties.
func (j jsonParser) object(outermost bool) error {
	r := fileRow{line: j.input.startRow(j.InputOffset())}
	if err := j.countRow(r.line); err != nil {
		return err
	}
	var value json.RawMessage
	var ignored []string
	for wrapper := false; ; {
		token, err := j.Token()
		if err != nil {
			return j.explain(err)
		}
		key, ok := token.(string)
		switch mayWrap := outermost && r.cells[colID] == ""; {
		case !ok && wrapper:
			return nil
		case !ok:
			return j.addObject(&r, ignored)
		case mayWrap && serviceKeys[strings.ToLower(key)] != "":
			return j.refuseService(serviceKeys[strings.ToLower(key)])
		case mayWrap && isWrapperKey(key):
			if err := j.wrapped(key); err != nil {
				return err
			}
			wrapper = true
			continue
		}
		if err := j.Decode(&value); err != nil {
			return j.explain(err)
		}
		col := columnNamed(key)
		if !col.isRead() && !j.ignored[key] && !strings.ContainsRune("{[n", rune(value[0])) { // no object, array or null
			ignored = append(ignored, key)
		}
		j.set(&r, key, col, value)
	}
}

// wrapped reads the value of a wrapper's key.
func (j jsonParser) wrapped(key string) error {
	switch token, err := j.Token(); {
	case err != nil:
		return j.explain(err)
	case token == json.Delim('['):
		return j.array()
	case token == json.Delim('{') && strings.EqualFold(key, "data") && !j.inData:
		j.inData = true
		return j.object(true)
	}
	return j.explain(fmt.Errorf("%q must be an array", key))
}

func (j jsonParser) addObject(r *fileRow, ignored []string) error {
	if kind := serviceKind(func(col column) bool { return r.cells[col] != "" }); kind != "" && j.emitSale == nil {
		return j.refuseService(kind)
	}
	if r.keyErr != nil {
		return r.keyErr
	}
	for _, key := range ignored {
		j.ignore(key)
	}
	return j.add(r)
}

// set puts a key's value into the row as text, so that a long bare number keeps every digit. If the value is an
// object, its keys are read with the outer key in front: "matron": {"id": 1} is read as the key "matron.id".
func (j jsonParser) set(r *fileRow, key string, col column, value json.RawMessage) {
	if col == noColumn || string(value) == "null" {
		return
	}
	r.lines[col] = j.line()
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
		var inner map[string]json.RawMessage
		err = json.Unmarshal(value, &inner)
		for _, name := range slices.Sorted(maps.Keys(inner)) {
			j.set(r, key+"."+name, columnNamed(key+"."+name), inner[name])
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
