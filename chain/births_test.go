// These tests cover reading every kitty for a census.

package chain

import (
	"context"
	"errors"
	"net/http"
	"slices"
	"testing"

	"cattery/internal/devnet"
	"cattery/internal/devnet/proxy"
	"cattery/internal/testkit"
	"cattery/kitty"
)

// A birthsKeeper keeps kitties as a census does, at the index of their id less one.
type birthsKeeper struct {
	kitties []kitty.Kitty
	given   int          // how many kitties Keep has been given
	kept    func() error // runs after each Keep; may be nil
}

func (b *birthsKeeper) read(ctx context.Context, c *testClient) error {
	return c.Births(ctx, BirthsRequest{
		After: kitty.ID(len(b.kitties)),
		Holds: func(kitties []kitty.Kitty) (n int, _ error) {
			for n < len(kitties) && b.kitties[kitties[n].ID-1].Genes == kitties[n].Genes {
				n++
			}
			return n, nil
		},
		Keep: func(game kitty.Game, kitties []kitty.Kitty) error {
			for _, k := range kitties {
				if int(k.ID) > len(b.kitties)+1 {
					return errors.New("an id was skipped")
				}
				b.kitties = append(b.kitties[:k.ID-1], k)
			}
			b.kitties, b.given = b.kitties[:min(len(b.kitties), int(game.Supply))], b.given+len(kitties)
			if b.kept != nil {
				return b.kept()
			}
			return nil
		},
	})
}

// mustMatch holds the newest kitties, and a spread of the others, against plain calls of getKitty.
func (b *birthsKeeper) mustMatch(w *world) {
	w.tb.Helper()
	supply := testkit.Must(w.Supply())
	if len(b.kitties) != int(supply) {
		w.tb.Fatalf("got %d kitties, want %d", len(b.kitties), supply)
	}
	for back := kitty.ID(0); back < supply; back += 1 + back/2 {
		k := testkit.Must(w.Kitty(supply - back))
		want := kitty.Kitty{ID: k.ID, Genes: k.Genes, Generation: k.Generation, Parents: k.Parents, BirthTime: k.BirthTime}
		sameKitties(w.tb, "births", b.kitties[k.ID-1:k.ID], []kitty.Kitty{want})
	}
}

func TestBirthsTakeTheLargestChannelThatANodeHas(t *testing.T) {
	t.Parallel()
	const supply = 6500
	w := newWorld(t, devnet.Config{Supply: supply})
	noOverrides := proxy.NoOverrides(proxy.Error(http.StatusOK, -32602, "too many arguments, want at most 2"))
	// The whole game is to take at most 450 calls with a large channel, and 4,000 without. A few more are for the
	// start and the end, and for calls that find a channel closed.
	const large, small = 8 + supply*450/2_030_000, 24 + supply*4000/2_030_000
	for name, tt := range map[string]struct {
		faults []proxy.Fault
		most   int
	}{
		"revert data":      {[]proxy.Fault{noOverrides}, large},
		"a state override": {[]proxy.Fault{proxy.NoRevertData}, large + 3},
		"neither":          {[]proxy.Fault{noOverrides, proxy.NoRevertData}, small},
	} {
		t.Run(name, func(t *testing.T) {
			p, keeper := proxy.Start(t, w.URL(), tt.faults...), &birthsKeeper{}
			check(t, keeper.read(t.Context(), dialWith(t, Options{concurrency: 3}, p.URL())))
			keeper.mustMatch(w.in(t))
			if calls := p.Counts().Calls; calls > tt.most {
				t.Errorf("it took %d calls, want at most %d", calls, tt.most)
			}
		})
	}
}

func TestBirthsSurviveANodesFaults(t *testing.T) {
	t.Parallel()
	w := newWorld(t, devnet.Config{Supply: 1200, GasCap: 4e6})
	faults := proxy.Profiles()
	faults["garbled"] = []proxy.Fault{proxy.Every(3, proxy.Garble)}
	faults["dropped"] = []proxy.Fault{proxy.Every(3, proxy.Drop), proxy.Every(5, proxy.CutOff)}
	faults["short replies"] = []proxy.Fault{proxy.SizeLimit(20_000, proxy.Error(http.StatusOK, -32000, "response too large"))}
	for name, faults := range faults {
		t.Run(name, func(t *testing.T) {
			keeper := &birthsKeeper{}
			check(t, keeper.read(t.Context(), dial(t, proxy.Start(t, w.URL(), faults...).URL())))
			keeper.mustMatch(w.in(t))
		})
	}
	t.Run("a node that forgets each block at once", func(t *testing.T) {
		forgets := proxy.KeepState(1, proxy.Error(http.StatusOK, -32000, "missing trie node"))
		keeper := &birthsKeeper{kept: func() error { return w.Mine(1) }}
		c := dialWith(t, Options{concurrency: 1, patience: quick}, proxy.Start(t, w.URL(), forgets).URL())
		check(t, keeper.read(t.Context(), c))
		keeper.mustMatch(w.in(t))
	})
	t.Run("Amsterdam, with no large channel", func(t *testing.T) {
		w := newWorld(t, devnet.Config{Supply: 1200, Amsterdam: true})
		p, keeper := proxy.Start(t, w.URL(), proxy.NoRevertData, proxy.NoOverrides(proxy.Page(403))), &birthsKeeper{}
		check(t, keeper.read(t.Context(), dial(t, p.URL())))
		keeper.mustMatch(w)
	})
}

func TestBirthsGoOnAfterAnInterruptionAndAReorganisation(t *testing.T) {
	t.Parallel()
	w := newWorld(t, devnet.Config{Supply: 1500, GasCap: 4e6})
	c, stop := dial(t, w.URL()), errors.New("interrupted")
	keeper := &birthsKeeper{kept: func() error { return stop }}
	if err := keeper.read(t.Context(), c); !errors.Is(err, stop) || len(keeper.kitties) == 1500 {
		t.Fatalf("got %v and %d kitties", err, len(keeper.kitties))
	}
	keeper.kept = nil
	readsJust := func(n int) {
		t.Helper()
		check(t, keeper.read(t.Context(), c))
		if keeper.mustMatch(w); keeper.given != n {
			t.Errorf("%d kitties were read, want %d", keeper.given, n)
		}
		keeper.given = 0
	}
	readsJust(1500)
	readsJust(0)

	fork := w.Head()
	bear := func(matrons ...kitty.ID) {
		for _, matron := range matrons {
			check(t, w.Breed(matron, matron+1))
			testkit.Must(w.GiveBirth(matron))
		}
	}
	bear(aliceHeld, aliceHeld+2)
	readsJust(2)
	orphans := slices.Clone(keeper.kitties[1500:])
	check(t, w.Rewind(int(w.Head().Number-fork.Number)))
	bear(bobHeld)
	readsJust(1)
	if keeper.kitties[1500].Genes == orphans[0].Genes {
		t.Error("the reorganisation should have given another kitten")
	}
}
