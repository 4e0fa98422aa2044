// Package apptest opens collections for tests, and asks them questions.
package apptest

import (
	"context"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"cattery/collection"
	"cattery/internal/app/session"
	"cattery/internal/hint"
	"cattery/internal/testkit"
	"cattery/kitty"
)

// Time is what the clock of [OpenEmpty] shows.
var Time = time.Date(2026, 10, 1, 12, 0, 0, 0, time.UTC)

// Wallet holds the kitties of [OpenSynced].
var Wallet = kitty.Address{19: 1}

// Open opens a collection until the test ends.
func Open(t testing.TB, config session.Config) *session.Session {
	s := testkit.Must(session.Open(t.Context(), config))
	t.Cleanup(func() { Steps(t, s.Close()) })
	return s
}

// OpenEmpty opens a new collection, offline and with a clock that stands still.
func OpenEmpty(t testing.TB) *session.Session {
	return Open(t, session.Config{DB: filepath.Join(t.TempDir(), "cattery.db"), Offline: true, Now: func() time.Time { return Time }})
}

// OpenOnline opens the collection in a folder, with one node.
func OpenOnline(t testing.TB, folder, url string) *session.Session {
	return Open(t, session.Config{DB: filepath.Join(folder, "cattery.db"), RPCURLs: []string{url}, Now: time.Now})
}

// Steps ends the test at the first error.
func Steps(t testing.TB, errs ...error) {
	t.Helper()
	for i, err := range errs {
		if err != nil {
			t.Fatalf("step %d: %v", i+1, err)
		}
	}
}

// OpenSynced opens a collection of the kitties, synced at block 100.
func OpenSynced(t testing.TB, kitties ...kitty.Kitty) *session.Session {
	a := OpenEmpty(t)
	ApplySync(t, a, 100, kitties...)
	return a
}

// ApplySync stores a sync with a fee of 0.008 ETH. Kitties that are not the
// user's make up the market, which is left unread if there are none.
func ApplySync(t testing.TB, a *session.Session, block uint64, kitties ...kitty.Kitty) {
	s := kitty.Snapshot{
		Game: kitty.Game{
			Block: kitty.Block{Number: block, Time: Time}, Fee: testkit.Ether("0.008"), SecondsPerBlock: 12,
		},
		Wallets: []kitty.Wallet{{Address: Wallet}},
	}
	for _, k := range kitties {
		s.Game.Supply = max(s.Game.Supply, k.ID)
		k.Status.Known, k.Status.Value.Block, k.Generation.Known, k.Parents.Known = true, block, true, true
		if k.Relation == kitty.Own {
			k.Owner = Wallet
			s.Kitties = append(s.Kitties, k)
		} else {
			k.Owner = kitty.Address{19: 2}
			s.Market = kitty.Known(append(s.Market.Value, k))
		}
	}
	testkit.Must(a.Collection.Apply(t.Context(), s, nil, Time))
}

// Ask is [session.Ask] in a reading of its own.
func Ask[R, A any](
	t testing.TB, s *session.Session, in hint.Input,
	parse func(*session.Reading, hint.Input) (R, error), answer func(context.Context, *session.Reading, R) (A, error),
) (A, error) {
	return session.Get(t.Context(), s, func(r *session.Reading) (A, error) { return session.Ask(t.Context(), r, in, parse, answer) })
}

// Answer is [Ask] for a request that needs no parsing.
func Answer[R, A any](
	t testing.TB, s *session.Session, answer func(context.Context, *session.Reading, R) (A, error), request R,
) (A, error) {
	return session.Get(t.Context(), s, func(r *session.Reading) (A, error) { return answer(t.Context(), r, request) })
}

// Look returns what a reading of its own gives, which must not fail.
func Look[A any](t testing.TB, s *session.Session, look func(*session.Reading) (A, error)) A {
	return testkit.Must(session.Get(t.Context(), s, look))
}

// Facts returns the facts of a reading.
func Facts(t testing.TB, s *session.Session) *session.Facts {
	return Look(t, s, func(r *session.Reading) (*session.Facts, error) { return r.Facts, nil })
}

// ErrorOf returns a parser without its request.
func ErrorOf[R any](
	t testing.TB, s *session.Session, parse func(*session.Reading, hint.Input) (R, error),
) func(hint.Input) error {
	return func(in hint.Input) error {
		_, err := session.Parse(t.Context(), s, in, parse)
		return err
	}
}

// WantUsage checks that an error is wrong usage of a field, and has the words.
func WantUsage(t testing.TB, err error, field hint.Field, words string) {
	t.Helper()
	if hint.CodeOf(err) != hint.Usage || hint.FieldOf(err) != field || !strings.Contains(err.Error(), words) {
		t.Errorf("got %v in field %q, want wrong usage of %q that says %q", err, string(hint.FieldOf(err)), string(field), words)
	}
}

// WantNote returns the note that has the words.
func WantNote(t testing.TB, notes hint.Notes, words string) hint.Text {
	t.Helper()
	i := slices.IndexFunc(notes, func(note hint.Text) bool { return strings.Contains(note.String(), words) })
	if i < 0 {
		t.Fatalf("no note says %q: %q", words, notes)
	}
	return notes[i]
}

// RemediesIn returns the remedies that a sentence offers.
func RemediesIn(text hint.Text) (remedies []hint.Remedy) {
	for _, part := range text {
		if part.Remedy != nil {
			remedies = append(remedies, *part.Remedy)
		}
	}
	return remedies
}

// WantNoNote checks that no note has the words.
func WantNoNote(t testing.TB, notes hint.Notes, words string) {
	t.Helper()
	if said := fmt.Sprint(notes); strings.Contains(said, words) {
		t.Errorf("%s says %q", said, words)
	}
}

// Opener returns a way to open any file, which then has the text.
func Opener(text string) func(string) (io.ReadCloser, error) {
	return func(string) (io.ReadCloser, error) { return io.NopCloser(strings.NewReader(text)), nil }
}

// Import adds the kitties of a file's text as the user's own.
func Import(t testing.TB, s *session.Session, text string) {
	request := collection.ImportRequest{Names: []string{"kitties.csv"}, Open: Opener(text)}
	_, _, err := s.Collection.Import(t.Context(), request, s.Now())
	Steps(t, err)
}

// SetSales puts some sales on record, as from a file, in place of any earlier file's.
func SetSales(t testing.TB, s *session.Session, sales ...kitty.SaleRecord) {
	_, _, err := s.Collection.ImportSales(t.Context(), true, func(add func(kitty.SaleRecord) error) error {
		for _, sale := range sales {
			Steps(t, add(sale))
		}
		return nil
	})
	Steps(t, err)
}

// TakeCensus adds kitties to the census, as from a file, and counts them. They need their generations, parents and births.
func TakeCensus(t testing.TB, s *session.Session, kitties ...kitty.Kitty) {
	db := testkit.Must(s.OpenCensus(t.Context()))
	Steps(t, db.Import(t.Context(), func(add func(*kitty.Kitty) error) error {
		for i := range kitties {
			Steps(t, add(&kitties[i]))
		}
		return nil
	}), db.Count(t.Context()))
}
