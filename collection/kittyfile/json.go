// This file finds the kitties in JSON and JSON Lines, whatever they are wrapped in.

package kittyfile

import (
	"bufio"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"cattery/internal/hint"
)

// A jsonParser reads kitties, arrays of them, and objects that wrap such an
// array, in any number one after another. It goes key by key,
// so that memory does not grow with the file and a value's line is known.
type jsonParser struct {
	*parser
	*json.Decoder
	text       *bufio.Reader // from which the decoder reads
	inData     bool          // this is within the object under "data", where a GraphQL reply has its answer
	inAuctions bool          // this is within a list of auctions
}

func (p *parser) readJSON(text *bufio.Reader) error {
	j := jsonParser{parser: p, Decoder: json.NewDecoder(text), text: text}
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
	if j.inAuctions {
		return j.explain(errAuctionWithoutKitty)
	}
	return cmp.Or(j.countRow(r.line), j.add(&r))
}

// isWrapperKey reports whether the outermost object may hold its list under this key. The game's API uses "kitties" and
// "auctions".
func isWrapperKey(key string) bool {
	return slices.Contains([]string{"kitties", "auctions", "data", "items", "result", "results"}, strings.ToLower(key))
}

// isPartOfKitty reports whether an array under this key belongs to one kitty, and so is never the file's list.
func isPartOfKitty(key string) bool {
	return slices.Contains([]string{"tags", "children", "recipes", "cattributes", "enhancedcattributes"}, foldName(key))
}

// object reads what follows a "{". It is a kitty or an auction, unless it is outermost and wraps a list of them.
func (j jsonParser) object(outermost bool) error {
	r := fileRow{line: j.input.startRow(j.InputOffset())}
	if err := j.countRow(r.line); err != nil {
		return err
	}
	var (
		members = j.members[:0]
		hasID   bool
		wraps   bool
		listKey string // of the list that had something in it
	)
	for {
		token, err := j.Token()
		if err != nil {
			return j.explain(err)
		}
		key, ok := token.(string)
		if !ok {
			break
		}
		mayWrap := outermost && !hasID
		switch {
		case mayWrap && j.serviceUnder(key) != "":
			return j.refuseService(j.serviceUnder(key))
		case mayWrap && (isWrapperKey(key) && !j.follows("null") || j.inData && !isPartOfKitty(key) && j.follows("[")):
			before := j.rows
			if err := j.wrapped(key); err != nil {
				return err
			}
			if j.rows > before && listKey != "" && j.inData {
				return j.refuseTwoLists(listKey, key)
			} else if j.rows > before {
				listKey = key
			}
			wraps, members = true, nil // the list's own objects have used the slice
			continue
		}
		m := member{key: key, col: columnNamed(key)}
		if err := j.Decode(&m.value); err != nil {
			return j.explain(err)
		}
		if mayWrap && key == "errors" {
			if err := j.checkErrors(m.value); err != nil {
				return err
			}
		}
		if m.col != noColumn {
			m.line = j.line()
		}
		members, hasID = append(members, m), hasID || m.col == colID && string(m.value) != "null"
	}
	j.members = members
	switch {
	case wraps && hasID && j.inData && !isWrapperKey(listKey):
		return j.explain(errors.New(`"data" has both an id and an array, so it may be one kitty or a list of them`))
	case wraps:
		return nil
	case outermost && j.inData && !hasID:
		return hint.With(j.explain(errors.New(`"data" holds neither a kitty nor an array of them`)),
			"if the array lies deeper, save it alone")
	}
	return j.addObject(&r, members)
}

// serviceUnder returns the kind of file that has its list under this key, if that kind is refused. A GraphQL reply may
// call kitties "tokens", so there only its records can show it to be a service's.
func (j jsonParser) serviceUnder(key string) string {
	kind := serviceKeys[strings.ToLower(key)]
	if j.inData && kind == tokenList {
		return ""
	}
	return kind
}

// follows reports whether the value of the key that has just been read starts with some text.
func (j jsonParser) follows(start string) bool {
	const enough = 256
	ahead, _ := io.ReadAll(io.LimitReader(j.Buffered(), enough))
	unread, _ := j.text.Peek(enough) // any error comes again when the value is read
	return strings.HasPrefix(strings.TrimLeft(string(ahead)+string(unread), ": \t\r\n"), start)
}

// wrapped reads the value of a wrapper's key.
func (j jsonParser) wrapped(key string) error {
	switch token, err := j.Token(); {
	case err != nil:
		return j.explain(err)
	case token == json.Delim('['):
		j.inAuctions = strings.HasSuffix(strings.ToLower(key), "auctions")
		return j.array()
	case token == json.Delim('{') && strings.EqualFold(key, "data") && !j.inData:
		j.inData = true
		return j.object(true)
	}
	return j.explain(fmt.Errorf("%q must be an array", key))
}

func (j jsonParser) refuseTwoLists(first, second string) error {
	err := fmt.Errorf(`"data" has two arrays, %.40q and %.40q, and either may be the kitties`, first, second)
	return hint.With(j.explain(err), "save the right one in a file of its own")
}

// checkErrors refuses a GraphQL reply that has errors, since any list beside them may be partial.
func (j jsonParser) checkErrors(list json.RawMessage) error {
	var errs []struct{ Message string }
	if _ = json.Unmarshal(list, &errs); len(errs) == 0 || errs[0].Message == "" {
		return nil
	}
	return hint.With(j.explain(fmt.Errorf("the reply reports an error: %.200q", errs[0].Message)), "ask the service again")
}
