// This file runs a query that a user wrote, which must be kept from writing and may never end. It calls the driver
// directly, because database/sql has no authorizer and cannot run one statement inside another.

package sqlitefile

import (
	"database/sql/driver"
	"fmt"
	"sync"

	"modernc.org/sqlite"
)

// CallFunction is the SQL function through which Stream runs its query. An authorizer should deny it.
const CallFunction = "cattery_call"

// pendingCalls holds the func() that CallFunction runs for each connection.
var pendingCalls sync.Map

var sqliteDriver = func() *sqlite.Driver {
	d := new(sqlite.Driver)
	call := func(_ *sqlite.FunctionContext, key []driver.Value) (driver.Value, error) {
		if f, ok := pendingCalls.LoadAndDelete(key[0]); ok {
			f.(func())()
		}
		return nil, nil
	}
	d.MustRegisterScalarFunction(CallFunction, 1, call)
	return d
}()

// Stream runs a query under an authorizer, which stays on the connection. It calls columns once, and then each for
// every row, whose slice is reused.
//
// The driver interrupts a statement only until its first row, and a query may search for its second for ever. But an
// interrupt stops all that a connection is running. So the query runs inside a function call of an outer statement,
// whose first row comes only when the query has ended.
func (c *Conn) Stream(
	query string, authorize sqlite.AuthorizerFn, columns func([]string) error, each func([]driver.Value) error,
) (err error) {
	key := fmt.Sprintf("%p", c)
	pendingCalls.Store(key, func() {
		if err = c.raw.RegisterAuthorizer(authorize); err == nil {
			err = c.eachValues(query, nil, columns, each)
		}
	})
	defer pendingCalls.Delete(key)
	if outerErr := c.Exec("SELECT "+CallFunction+"(?)", key); outerErr != nil {
		return outerErr
	}
	return err
}
