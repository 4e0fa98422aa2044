// This file reads JSON and JSON Lines, and hands each kitty's object to the parser as a row.

package kittyfile

import (
	"bufio"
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
}

func (p *parser) readJSON(text *bufio.Reader) error {
	j := jsonParser{p, json.NewDecoder(text)}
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

var errNoObject = errors.New(`a kitty must be an object, such as {"id": 1001, "genes": "0x..."}`)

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
		case token != json.Delim('{'):
			return j.explain(errNoObject)
		}
		if err := j.object(false); err != nil {
			return err
		}
	}
}

// object reads what follows a "{".
func (j jsonParser) object(outermost bool) error {
	r := fileRow{line: j.input.startRow(j.InputOffset())}
	if err := j.countRow(r.line); err != nil {
		return err
	}
	var value json.RawMessage
	for wrapper := false; ; {
		token, err := j.Token()
		if err != nil {
			return j.explain(err)
		}
		key, ok := token.(string)
		if !ok && wrapper {
			return nil
		} else if !ok {
			return j.add(&r)
		}
		if outermost && strings.EqualFold(key, "kitties") {
			if token, err := j.Token(); err != nil {
				return j.explain(err)
			} else if token != json.Delim('[') {
				return j.explain(errors.New(`"kitties" must be an array`))
			}
			if err := j.array(); err != nil {
				return err
			}
			wrapper = true
			continue
		}
		if err := j.Decode(&value); err != nil {
			return j.explain(err)
		}
		if err := j.set(&r, key, value, true); err != nil {
			return err
		}
	}
}

// set takes a value as its text, so that a bare number keeps every digit. The
// keys of an inner object count with the outer in front: "matron": {"id": 1}.
func (j jsonParser) set(r *fileRow, key string, value json.RawMessage, outer bool) error {
	col := columnNamed(key)
	if col == noColumn || string(value) == "null" {
		return nil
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
	case value[0] == '{' && outer && !col.isAnnotation():
		var inner map[string]json.RawMessage
		err = json.Unmarshal(value, &inner)
		for _, name := range slices.Sorted(maps.Keys(inner)) {
			if err := j.set(r, key+"."+name, inner[name], false); err != nil {
				return err
			}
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
	if err != nil {
		return fmt.Errorf("%s: %w", j.file.at(r.lines[col], col), err)
	}
	return nil
}
