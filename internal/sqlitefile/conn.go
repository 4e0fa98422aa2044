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
//
// Each method explains its own errors. So where transactions on two files are nested, a fault names the right file.
type Conn struct {
	file     *File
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

// open connects to the file, or to a database in memory that stands for it.
func (db *File) open(ctx context.Context, dsn string) (*Conn, error) {
	raw, err := sqliteDriver.Open(dsn)
	if err != nil {
		return nil, err
	}
	c := &Conn{file: db, ctx: ctx, raw: raw.(driverConn), pool: sql.OpenDB(connector{raw}), prepared: map[string]*sql.Stmt{}}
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
	return c.Explain(err)
}

// Attach lets queries read the file of another connection. As in [File.Read], one that cannot be written is read as
// immutable.
func (c *Conn) Attach(name string, other *Conn) error {
	uri := URI(other.file.Path)
	_, err := c.conn.ExecContext(c.ctx, "ATTACH ? AS ?", uri+"?mode=rw", name)
	if err != nil {
		_, err = c.conn.ExecContext(c.ctx, "ATTACH ? AS ?", uri+"?"+immutable, name)
	}
	return other.Explain(err)
}

// A Row is the result of [Conn.Row].
type Row struct {
	conn *Conn
	row  *sql.Row
}

// Row runs a query for at most one row.
func (c *Conn) Row(query string, args ...any) Row {
	return Row{c, c.conn.QueryRowContext(c.ctx, query, args...)}
}

// Scan is [sql.Row.Scan].
func (r Row) Scan(targets ...any) error { return r.conn.Explain(r.row.Scan(targets...)) }

// Explain names the connection's file in an error of SQLite's or an [ErrDamaged], and says what to do about it.
func (c *Conn) Explain(err error) error { return c.file.explain(c.ctx, err) }

// Each calls f for every row of a query, until it returns an error.
func (c *Conn) Each(query string, f func(*sql.Rows) error, args ...any) error {
	// On cancellation database/sql would close the rows from another goroutine, while f may be using the driver.
	rows, err := c.conn.QueryContext(context.Background(), query, args...)
	if err != nil {
		return c.Explain(err)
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
	return c.Explain(err)
}

// EachPrepared is to Each what ExecPrepared is to Exec.
func (c *Conn) EachPrepared(query string, f func(*sql.Rows) error, args ...any) error {
	stmt, err := c.prepare(query)
	if err != nil {
		return c.Explain(err)
	}
	rows, err := stmt.Query(args...)
	if err != nil {
		return c.Explain(err)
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
			return c.Explain(err)
		}
	}
	return cmp.Or(c.ctx.Err(), c.Explain(rows.Err()))
}
