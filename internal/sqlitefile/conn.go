// This file is one connection to an SQLite file, and the ways to run a statement on it.

package sqlitefile

import (
	"cmp"
	"context"
	"database/sql"
	"database/sql/driver"

	"modernc.org/sqlite"
)

// A Conn is one connection, which lives for one transaction. Its methods stop when that transaction's context is
// cancelled. A query may be run while the rows of another are being read.
type Conn struct {
	ctx      context.Context
	raw      driverConn // which pool and conn wrap
	pool     *sql.DB
	conn     *sql.Conn
	prepared map[string]*sql.Stmt
}

type driverConn interface {
	driver.Conn
	driver.ExecerContext
	driver.QueryerContext
	sqlite.AuthorizerRegisterer
	IsReadOnly(schema string) (bool, error)
}

// A connector gives database/sql a connection that is already open.
type connector struct{ raw driver.Conn }

func (c connector) Connect(context.Context) (driver.Conn, error) { return c.raw, nil }
func (c connector) Driver() driver.Driver                        { return sqliteDriver }

func connect(ctx context.Context, dsn string) (*Conn, error) {
	raw, err := sqliteDriver.Open(dsn)
	if err != nil {
		return nil, err
	}
	c := &Conn{ctx: ctx, raw: raw.(driverConn), pool: sql.OpenDB(connector{raw}), prepared: map[string]*sql.Stmt{}}
	c.conn, err = c.pool.Conn(context.Background())
	return c, err
}

// close rolls back any transaction that is still open.
func (c *Conn) close() {
	for _, stmt := range c.prepared {
		stmt.Close()
	}
	c.conn.Close()
	c.pool.Close()
}

// Exec runs one or more statements.
func (c *Conn) Exec(query string, args ...any) error {
	_, err := c.conn.ExecContext(c.ctx, query, args...)
	return err
}

// Attach lets queries read another file, at an absolute path. As in [File.Read], one that cannot be written is read as
// immutable.
func (c *Conn) Attach(name, path string) error {
	err := c.Exec("ATTACH ? AS ?", URI(path)+"?mode=rw", name)
	if err != nil {
		err = c.Exec("ATTACH ? AS ?", URI(path)+"?"+immutable, name)
	}
	return err
}

// Row runs a query for at most one row.
func (c *Conn) Row(query string, args ...any) *sql.Row {
	return c.conn.QueryRowContext(c.ctx, query, args...)
}

// Each calls f for every row of a query, until it returns an error.
func (c *Conn) Each(query string, f func(*sql.Rows) error, args ...any) error {
	// On cancellation database/sql would close the rows from another goroutine, while f may be using the driver.
	rows, err := c.conn.QueryContext(context.Background(), query, args...)
	if err != nil {
		return err
	}
	return c.eachRow(rows, f)
}

// ExecPrepared is Exec for one short statement that is run again and again. It is compiled once, and cancellation is
// checked only before it starts, because watching for that costs a goroutine each time.
func (c *Conn) ExecPrepared(query string, args ...any) error {
	stmt, err := c.prepare(query)
	if err == nil {
		_, err = stmt.Exec(args...)
	}
	return err
}

// EachPrepared is to Each what ExecPrepared is to Exec.
func (c *Conn) EachPrepared(query string, f func(*sql.Rows) error, args ...any) error {
	stmt, err := c.prepare(query)
	if err != nil {
		return err
	}
	rows, err := stmt.Query(args...)
	if err != nil {
		return err
	}
	return c.eachRow(rows, f)
}

func (c *Conn) prepare(query string) (stmt *sql.Stmt, err error) {
	if stmt = c.prepared[query]; stmt != nil {
		return stmt, c.ctx.Err()
	}
	if stmt, err = c.conn.PrepareContext(c.ctx, query); err == nil {
		c.prepared[query] = stmt
	}
	return stmt, err
}

func (c *Conn) eachRow(rows *sql.Rows, f func(*sql.Rows) error) error {
	defer rows.Close()
	for c.ctx.Err() == nil && rows.Next() {
		if err := f(rows); err != nil {
			return err
		}
	}
	return cmp.Or(c.ctx.Err(), rows.Err())
}
