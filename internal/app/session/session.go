// Package session is what every question starts from. A [Session] is an open collection with its census, its catalog
// and its node, and [Session.Read] gives one [Reading] of them: both files as they stood at one moment, with one catalog
// and one time. Its [Parser] turns what the user typed into typed values, and [Reading.Find] looks kitties up.
//
// The packages beside this one answer the questions, by subject. A function of theirs that takes a Reading is a question,
// and cannot write. One that takes the Session changes the collection. Answers carry the JSON names that scripts rely
// on, and notes: what the user must know to read the answer rightly. The commands and the page only parse and draw, so
// they always give the same numbers.
package session

import (
	"cmp"
	"context"
	"errors"
	"path/filepath"
	"sync"
	"time"

	"cattery/chain"
	"cattery/collection"
	"cattery/genetics"
	"cattery/internal/hint"
)

// Config says where a Session finds things.
type Config struct {
	DB      string // the collection's file
	Catalog string // the user's names and recipes; "" for catalog.toml beside DB, if it exists
	Census  string // the census's file; "" for census.db beside DB
	// RPCURLs are the nodes that the user named, in order of preference. If there are any, no other is ever asked.
	RPCURLs []string
	// DefaultURLs are the public nodes that are asked if the user named none.
	DefaultURLs []string
	Version     string // of the program, which nodes are told
	Offline     bool
	Now         func() time.Time
}

// A Session is one open collection. It is safe for concurrent use.
type Session struct {
	Collection *collection.DB
	// FindSpare answers the filter "is:spare". That depends on the chases, which are built on this package, so whoever
	// opens a session for users sets it.
	FindSpare SpareFinder

	config  Config
	catalog *genetics.Catalog // without the census's counts, which each reading adds
	sample  bool              // the kitties are generated, and config.DB is temporary

	mu     sync.Mutex
	client *chain.Client // made on first use
}

// Open opens a collection. The file is created by the first change to it.
func Open(ctx context.Context, config Config) (*Session, error) {
	catalog, err := loadCatalog(config)
	if err != nil {
		return nil, err
	}
	db, err := collection.Open(ctx, config.DB, catalog)
	if err != nil {
		return nil, err
	}
	config.Census = cmp.Or(config.Census, filepath.Join(filepath.Dir(config.DB), "census.db"))
	return &Session{Collection: db, config: config, catalog: catalog}, nil
}

// Close releases the file and the node.
func (s *Session) Close() error {
	if s.client != nil {
		s.client.Close()
	}
	return errors.Join(s.Collection.Close(), s.removeSample())
}

// Now returns the time by the computer's clock, for the record of a change.
func (s *Session) Now() time.Time { return s.config.Now() }

// Get asks one thing of a reading of its own.
func Get[T any](ctx context.Context, s *Session, ask func(*Reading) (T, error)) (answer T, err error) {
	err = s.Read(ctx, func(r *Reading) (err error) {
		answer, err = ask(r)
		return err
	})
	return answer, err
}

// Ask parses what the user typed, and answers it: Ask(ctx, reading, in, browse.ParseList, browse.List).
func Ask[R, A any](
	ctx context.Context, r *Reading, in hint.Input,
	parse func(*Reading, hint.Input) (R, error), answer func(context.Context, *Reading, R) (A, error),
) (A, error) {
	request, err := parse(r, in)
	if err != nil {
		return *new(A), err
	}
	result, err := answer(ctx, r, request)
	return result, cmp.Or(r.failure, err)
}

// Parse reads what the user typed for a change, in a reading that ends before the change begins.
func Parse[R any](ctx context.Context, s *Session, in hint.Input, parse func(*Reading, hint.Input) (R, error)) (R, error) {
	return Get(ctx, s, func(r *Reading) (R, error) { return parse(r, in) })
}

// Do is [Ask] for a change: Do(ctx, s, in, browse.ParseRemove, browse.Remove).
func Do[R, A any](
	ctx context.Context, s *Session, in hint.Input,
	parse func(*Reading, hint.Input) (R, error), change func(context.Context, *Session, R) (A, error),
) (A, error) {
	request, err := Parse(ctx, s, in, parse)
	if err != nil {
		return *new(A), err
	}
	return change(ctx, s, request)
}
