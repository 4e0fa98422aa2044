// This file runs the user's own SQL, and keeps it from writing.

package collection

import (
	"cmp"
	"context"
	"database/sql/driver"
	"errors"
	"regexp"
	"strings"

	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"

	"cattery/collection/census"
	"cattery/internal/hint"
	"cattery/internal/sqlitefile"
)

// Query runs one statement of the user's, which can only read, on the collection and on the census unless that is nil.
// It calls columns once, and then each for every row, whose values may be kept. Cancelling the context stops it, even if
// it would never end.
//
// The statement has a connection of its own, since it is kept from writing in ways that cannot be undone. So it sees the
// files as they stand when it begins.
func (v *View) Query(
	ctx context.Context, game *census.View, query string, columns func([]string) error, each func([]Value) error,
) error {
	db := v.db
	query, err := onlyStatement(query)
	if err != nil {
		return hint.Usage.Wrap(err)
	}
	if err := db.refreshNames(ctx); err != nil {
		return err
	}
	return db.read(ctx, func(c *conn) error {
		if game != nil {
			if err := game.Attach(c.Conn); err != nil {
				return err
			}
		}
		if err := c.Exec("PRAGMA query_only = true"); err != nil {
			return err
		}
		denied := false
		authorize := func(action sqlite.AuthorizerActionCode, arg1, arg2, _, _ string) sqlite.AuthorizerReturnCode {
			if onlyReads(action, strings.ToLower(arg1), arg2) {
				return sqlite.AuthorizerOK
			}
			denied = true
			return sqlite.AuthorizerDeny
		}
		err := c.Stream(query, authorize, columns, func(row []driver.Value) error {
			values := make([]Value, len(row))
			for i := range row {
				values[i] = Value{row[i]}
			}
			return each(values)
		})
		if sqlitefile.Code(err) == 0 || ctx.Err() != nil {
			return c.Explain(err)
		}
		message := sqliteMessage.ReplaceAllString(err.Error(), "$1")
		switch {
		case denied || sqlitefile.Code(err) == sqlite3.SQLITE_READONLY ||
			strings.HasPrefix(message, "cannot modify") || strings.HasPrefix(message, "cannot VACUUM"):
			err := errors.New("the collection is read-only to SQL: a query cannot write, attach or change settings")
			return hint.With(hint.Usage.Wrap(err), "use SELECT")
		case sqlitefile.Code(err) == sqlite3.SQLITE_ERROR:
			return hint.With(hint.Usage.Errorf("the query failed: %s", message), viewsAdvice(game != nil))
		case game != nil && sqlitefile.Code(err) == sqlite3.SQLITE_CORRUPT:
			// SQLite does not say which of the two files is damaged.
			return cmp.Or(v.c.checkIntegrity(), game.Explain(err))
		}
		return c.Explain(err)
	})
}

// viewsAdvice names every view.
func viewsAdvice(hasCensus bool) string {
	ofCensus := "a census adds "
	if hasCensus {
		ofCensus = "the census's are "
	}
	return "the views are " + strings.Join(currentFormat.Views(), ", ") + "; " + ofCensus + strings.Join(census.Views(), ", ") +
		"; PRAGMA table_info(genes) lists one's columns"
}

var sqliteMessage = regexp.MustCompile(`(?s)^SQL logic error: (.*) \(\d+\)$`)

func onlyReads(action sqlite.AuthorizerActionCode, arg1, arg2 string) bool {
	switch action {
	case sqlite.AuthSelect, sqlite.AuthRead, sqlite.AuthRecursive:
		return true
	case sqlite.AuthFunction:
		return arg2 != sqlitefile.CallFunction && arg2 != "load_extension"
	case sqlite.AuthPragma:
		switch arg1 {
		case "table_list", "table_info", "table_xinfo", "index_list", "index_info", "integrity_check", "quick_check":
			return true
		case "user_version", "application_id":
			return arg2 == ""
		}
	}
	return false
}

// sqlToken matches a comment, something quoted, or any other character but space.
var sqlToken = regexp.MustCompile("(?s)--[^\n]*|/\\*.*?(?:\\*/|$)|'[^']*'|\"[^\"]*\"|`[^`]*`|\\[[^\\]]*\\]|\\S")

// onlyStatement returns a query without what follows its last word. Given
// several statements, the driver would run them all and show only the last.
func onlyStatement(query string) (string, error) {
	if strings.ContainsRune(query, 0) {
		return "", errors.New("the query has a NUL character")
	}
	end, ended := 0, false
	for _, span := range sqlToken.FindAllStringIndex(query, -1) {
		switch token := query[span[0]:span[1]]; {
		case strings.HasPrefix(token, "--") || strings.HasPrefix(token, "/*"):
		case token == ";":
			ended = end > 0
		case ended:
			return "", hint.With(errors.New("the query has more than one statement"), "run one SELECT at a time")
		default:
			end = span[1]
		}
	}
	if end == 0 {
		return "", errors.New("the query is empty")
	}
	return query[:end], nil
}
