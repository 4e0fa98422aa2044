// Package app answers each question that a user can ask, by joining the chain,
// the collection and the breeding arithmetic. The commands and the page only
// parse and render, so they always give the same numbers.
//
// A question such as [App.Recommend] takes a typed request, which its parser,
// here [App.ParseRecommend], makes from what the user typed. Answers carry the
// JSON names that scripts rely on, and Notes: what the user must know to read the
// answer rightly. Errors and notes name fields and remedies through package hint.
package app

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"
	"time"

	"cattery/chain"
	"cattery/collection"
	"cattery/genetics"
)

// Config says where an App finds things.
type Config struct {
	DB      string   // the collection's file
	Catalog string   // the user's names and recipes; "" for catalog.toml beside DB, if it exists
	Census  string   // the census's file; "" for census.db beside DB
	RPCURLs []string // in order of preference
	Offline bool
	Now     func() time.Time
	Notify  func(message string) // news from a long job; may be nil
}

// An App is one open collection. It is safe for concurrent use.
type App struct {
	config  Config
	catalog *genetics.Catalog // without the census's counts: see [App.Catalog]
	census  censusCache
	db      *collection.DB
	sample  bool // the kitties are generated, and config.DB is temporary

	chainAhead atomic.Int64 // how far the chain's clock was ahead of the computer's at the last sync

	mu     sync.Mutex
	client *chain.Client // made on first use
}

// Open opens a collection. The file is created by the first change to it.
func Open(ctx context.Context, config Config) (*App, error) {
	catalog, err := loadCatalog(config)
	if err != nil {
		return nil, err
	}
	db, err := collection.Open(ctx, config.DB, catalog)
	if err != nil {
		return nil, err
	}
	a := &App{config: config, catalog: catalog, db: db}
	a.SetClock(ctx)
	return a, nil
}

// Close releases the file and the node.
func (a *App) Close() error {
	if a.client != nil {
		a.client.Close()
	}
	return errors.Join(a.db.Close(), a.removeSample())
}

// Catalog returns the names and recipes in use, the user's own included, and the census's tally if there is one.
func (a *App) Catalog() *genetics.Catalog { return a.censusState().catalog }

// read asks the collection one thing.
func read[T any](ctx context.Context, a *App, ask func(*collection.View) (T, error)) (answer T, err error) {
	err = a.db.View(ctx, func(v *collection.View) (err error) {
		answer, err = ask(v)
		return err
	})
	return answer, err
}
