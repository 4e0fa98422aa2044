// This file reads many rows quickly. Through database/sql, loading a collection's kitties takes about a quarter longer:
// BenchmarkKittiesThroughDatabaseSQL in package collection shows that.

package sqlitefile

import (
	"cmp"
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"
	"fmt"
	"io"
	"slices"
)

// A Column receives a value that is NULL or of type T. Any other type is an error, and nothing is converted.
type Column[T int64 | string | []byte] struct {
	Value T
	Valid bool // false for NULL
}

// Scan implements [sql.Scanner].
func (c *Column[T]) Scan(src any) error {
	c.Value, c.Valid = src.(T)
	if !c.Valid && src != nil {
		return fmt.Errorf("%w (%T in place of %T)", ErrDamaged, src, c.Value)
	}
	return nil
}

// EachInto is Each for a query of very many rows. It scans each row into the targets, each of which must be an
// [sql.Scanner] such as a [Column], and then calls f, which must not change them.
func (c *Conn) EachInto(query string, targets []any, f func() error, args ...any) error {
	scanners := make([]sql.Scanner, len(targets))
	for i, target := range targets {
		scanners[i] = target.(sql.Scanner)
	}
	holdsNull := make([]bool, len(targets)) // most columns stay NULL from row to row, and need no scan then
	err := c.eachValues(query, args, func([]string) error { return nil }, func(values []driver.Value) error {
		for i, scanner := range scanners {
			if values[i] == nil && holdsNull[i] {
				continue
			}
			holdsNull[i] = values[i] == nil
			if err := scanner.Scan(values[i]); err != nil {
				return err
			}
		}
		return f()
	})
	return c.Explain(err)
}

// eachValues calls the driver directly. It calls columns once, and then each for every row, whose slice is reused.
func (c *Conn) eachValues(
	query string, args []any, columns func([]string) error, each func([]driver.Value) error,
) (err error) {
	named := make([]driver.NamedValue, len(args))
	for i, arg := range args {
		named[i].Ordinal = i + 1
		if named[i].Value, err = driver.DefaultParameterConverter.ConvertValue(arg); err != nil {
			return err
		}
	}
	rows, err := c.raw.QueryContext(context.Background(), query, named)
	if err != nil {
		return err
	}
	defer rows.Close()
	values := make([]driver.Value, len(rows.Columns()))
	err = columns(slices.Clone(rows.Columns()))
	for err == nil && c.ctx.Err() == nil {
		if err = rows.Next(values); errors.Is(err, io.EOF) {
			return nil
		} else if err == nil {
			err = each(values)
		}
	}
	return cmp.Or(err, c.ctx.Err())
}
