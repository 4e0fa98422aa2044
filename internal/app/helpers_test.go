package app

import (
	"errors"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"cattery/internal/hint"
	"cattery/internal/testkit"
	"cattery/kitty"
)

var testTime = time.Date(2026, 10, 1, 12, 0, 0, 0, time.UTC)

var testWallet = kitty.Address{19: 1}

// openEmpty opens a new collection, offline and with a clock that stands still.
func openEmpty(t *testing.T) *App {
	config := Config{DB: filepath.Join(t.TempDir(), "cattery.db"), Offline: true, Now: func() time.Time { return testTime }}
	a := testkit.Must(Open(t.Context(), config))
	t.Cleanup(func() {
		if err := a.Close(); err != nil {
			t.Error(err)
		}
	})
	return a
}

// openSynced opens a collection of the kitties, synced at block 100.
func openSynced(t *testing.T, kitties ...kitty.Kitty) *App {
	a := openEmpty(t)
	applySync(t, a, 100, kitties...)
	return a
}

// applySync stores a sync with a fee of 0.008 ETH. Kitties that are not the
// user's make up the market, which is left unread if there are none.
func applySync(t *testing.T, a *App, block uint64, kitties ...kitty.Kitty) {
	s := kitty.Snapshot{
		Game: kitty.Game{
			Block: kitty.Block{Number: block, Time: testTime}, Fee: testkit.Ether("0.008"), SecondsPerBlock: 12,
		},
		Wallets: []kitty.Wallet{{Address: testWallet}},
	}
	for _, k := range kitties {
		s.Game.Supply = max(s.Game.Supply, k.ID)
		k.Status.Known, k.Status.Value.Block, k.Generation.Known, k.Parents.Known = true, block, true, true
		if k.Relation == kitty.Own {
			k.Owner = testWallet
			s.Kitties = append(s.Kitties, k)
		} else {
			k.Owner = kitty.Address{19: 2}
			s.Market = kitty.Known(append(s.Market.Value, k))
		}
	}
	testkit.Must(a.db.Apply(t.Context(), s, testTime))
}

// errorOf drops a parser's request.
func errorOf[R any](parse func(hint.Input) (R, error)) func(hint.Input) error {
	return func(in hint.Input) error {
		_, err := parse(in)
		return err
	}
}

func wantUsage(t *testing.T, err error, field hint.Field, words string) {
	t.Helper()
	fault, ok := errors.AsType[UsageError](err)
	if !ok || fault.Field != field || !strings.Contains(err.Error(), words) {
		t.Errorf("got %v in field %q, want wrong usage of %q that says %q", err, string(fault.Field), string(field), words)
	}
}

// wantNote returns the note that has the words.
func wantNote(t *testing.T, notes Notes, words string) hint.Text {
	t.Helper()
	i := slices.IndexFunc(notes, func(note hint.Text) bool { return strings.Contains(note.String(), words) })
	if i < 0 {
		t.Fatalf("no note says %q: %q", words, notes)
	}
	return notes[i]
}

func remediesIn(text hint.Text) (remedies []hint.Remedy) {
	for _, part := range text {
		if part.Remedy != nil {
			remedies = append(remedies, *part.Remedy)
		}
	}
	return remedies
}
