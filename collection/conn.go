package collection

import (
	"context"
	"database/sql/driver"
	"errors"
	"io"

	"modernc.org/sqlite"
)

// A conn is one connection, which lives for one operation under one context.
// It calls the driver directly: it needs no pool, and the conversions of
// database/sql would be much of the cost of reading a kitty.
type conn struct {
	ctx      context.Context
	raw      driverConn
	prepared map[string]driverStmt
}

type driverConn interface {
	driver.Conn
	driver.ExecerContext
	driver.QueryerContext
	sqlite.AuthorizerRegisterer
	IsReadOnly(schema string) (bool, error)
}

type driverStmt interface {
	driver.Stmt
	driver.StmtExecContext
	driver.StmtQueryContext
}

func dial(ctx context.Context, d *sqlite.Driver, dsn string) (*conn, error) {
	raw, err := d.Open(dsn)
	if err != nil {
		return nil, err
	}
	return &conn{ctx, raw.(driverConn), map[string]driverStmt{}}, nil
}

// close rolls back any transaction that is still open.
func (c *conn) close() {
	for _, stmt := range c.prepared {
		stmt.Close()
	}
	c.raw.Close()
}

func bind(args []driver.Value) []driver.NamedValue {
	named := make([]driver.NamedValue, len(args))
	for i, arg := range args {
		named[i] = driver.NamedValue{Ordinal: i + 1, Value: arg}
	}
	return named
}

// exec runs statements that may take long or wait for a lock.
func (c *conn) exec(query string, args ...driver.Value) error {
	_, err := c.raw.ExecContext(c.ctx, query, bind(args))
	return err
}

// each calls f for every row of a query. The row is valid during the call.
func (c *conn) each(query string, f func(row) error, args ...driver.Value) error {
	rows, err := c.raw.QueryContext(c.ctx, query, bind(args))
	if err != nil {
		return err
	}
	return c.drain(rows, f)
}

// quick is each for a short statement that is run again and again. It is
// compiled once, and not watched for cancellation, which costs a goroutine.
func (c *conn) quick(query string, f func(row) error, args ...driver.Value) error {
	if err := c.ctx.Err(); err != nil {
		return err
	}
	stmt, ok := c.prepared[query]
	if !ok {
		raw, err := c.raw.Prepare(query)
		if err != nil {
			return err
		}
		stmt = raw.(driverStmt)
		c.prepared[query] = stmt
	}
	if f == nil {
		_, err := stmt.ExecContext(context.Background(), bind(args))
		return err
	}
	rows, err := stmt.QueryContext(context.Background(), bind(args))
	if err != nil {
		return err
	}
	return c.drain(rows, f)
}

func (c *conn) drain(rows driver.Rows, f func(row) error) error {
	defer rows.Close()
	values := make(row, len(rows.Columns()))
	for c.ctx.Err() == nil {
		if err := rows.Next(values); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		if err := f(values); err != nil {
			return err
		}
	}
	return c.ctx.Err()
}

// number returns the result of a query for one integer.
func (c *conn) number(query string) (n int64, err error) {
	err = c.each(query, func(r row) error {
		n = r.int(0)
		return nil
	})
	return n, err
}

// A row is one result of a query. Its methods read NULL as the zero value.
type row []driver.Value

func (r row) int(i int) int64 {
	n, _ := r[i].(int64)
	return n
}

func (r row) text(i int) string {
	s, _ := r[i].(string)
	return s
}

func (r row) blob(i int) []byte {
	b, _ := r[i].([]byte)
	return b
}

// orNull stores the zero value as NULL.
func orNull[T int64 | string](v T) driver.Value {
	var zero T
	if v == zero {
		return nil
	}
	return v
}
