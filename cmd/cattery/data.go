// This file writes results as JSON and CSV, for scripts.

package main

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"iter"
	"slices"

	"cattery/collection/kittyfile"
)

// writeObject writes one value for a script: a JSON object, or a CSV row.
func writeObject[T any](c *console, value T) error { return writeReport(c, value, []T{value}) }

// writeReport writes a value that has one main list: as JSON the whole value,
// and as CSV the list.
func writeReport[T, R any](c *console, value T, rows []R) error {
	if c.csv {
		return writeRows(c, rows)
	}
	encoder := json.NewEncoder(c.stdout)
	encoder.SetIndent("", "  ")
	return encoder.Encode(value)
}

// writeRows writes a list for a script. The CSV columns are the JSON fields.
func writeRows[T any](c *console, rows []T) error {
	if !c.csv {
		return writeJSONArray(c, slices.Values(rows))
	}
	var first T // whose fields may depend on the answer, as those from a census do
	if len(rows) > 0 {
		first = rows[0]
	}
	header, _, err := fields(first)
	if err != nil {
		return err
	}
	w := csv.NewWriter(c.stdout)
	_ = w.Write(header) // w keeps its first error
	for _, row := range rows {
		_, cells, err := fields(row)
		if err != nil {
			return err
		}
		_ = w.Write(cells)
	}
	w.Flush()
	return w.Error()
}

// A jsonArray writes an array one element a line, without holding it.
type jsonArray struct {
	c       *console
	started bool
}

func (a *jsonArray) add(element []byte) error {
	separator := ",\n"
	if !a.started {
		separator, a.started = "[\n", true
	}
	a.c.printf("%s", separator)
	_, err := a.c.stdout.Write(element)
	return err
}

func (a *jsonArray) end() {
	if a.started {
		a.c.printf("\n]\n")
	} else {
		a.c.printf("[]\n")
	}
}

func writeJSONArray[T any](c *console, rows iter.Seq[T]) error {
	array := jsonArray{c: c}
	for row := range rows {
		element, err := json.Marshal(row)
		if err != nil {
			return err
		}
		if err := array.add(element); err != nil {
			return err
		}
	}
	array.end()
	return nil
}

// fields gives a value's JSON fields in order, as cells. Null is an empty cell,
// and a nested value stays JSON.
func fields[T any](value T) (names, cells []string, err error) {
	object, err := json.Marshal(value)
	if err != nil {
		return nil, nil, err
	}
	decoder := json.NewDecoder(bytes.NewReader(object))
	if _, err := decoder.Token(); err != nil {
		return nil, nil, err
	}
	for decoder.More() {
		name, err := decoder.Token()
		if err != nil {
			return nil, nil, err
		}
		var raw json.RawMessage
		if err := decoder.Decode(&raw); err != nil {
			return nil, nil, err
		}
		cell, text := string(raw), ""
		if json.Unmarshal(raw, &text) == nil {
			cell = kittyfile.SpreadsheetText(text)
		}
		names, cells = append(names, name.(string)), append(cells, cell)
	}
	return names, cells, nil
}
