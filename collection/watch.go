package collection

import (
	"database/sql/driver"
	"fmt"
	"sync"

	"modernc.org/sqlite"
)

// The driver interrupts a statement only until its first row, and a query may
// search for its second for ever. But an interrupt stops all that a connection
// is running. So watch runs f inside a function call of an outer statement,
// whose first row comes only when f has returned.
func (c *conn) watch(f func() error) (err error) {
	key := fmt.Sprintf("%p", c)
	watched.Store(key, func() { err = f() })
	defer watched.Delete(key)
	if outer := c.exec("SELECT "+watchFunction+"(?)", key); outer != nil {
		return outer
	}
	return err
}

const watchFunction = "cattery_watch"

var (
	watched  sync.Map // of func(), by connection
	watching = func() *sqlite.Driver {
		d := new(sqlite.Driver)
		d.MustRegisterScalarFunction(watchFunction, 1, func(_ *sqlite.FunctionContext, args []driver.Value) (driver.Value, error) {
			if f, ok := watched.LoadAndDelete(row(args).text(0)); ok {
				f.(func())()
			}
			return nil, nil
		})
		return d
	}()
)
