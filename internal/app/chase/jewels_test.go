package chase_test

import (
	"fmt"
	"io"
	"strings"
	"testing"

	"cattery/internal/app/apptest"
	"cattery/internal/app/chase"
	"cattery/internal/app/follow"
	"cattery/internal/app/session"
	"cattery/internal/hint"
	"cattery/internal/testkit"
	"cattery/kitty"
)

func censusOfKitties(t *testing.T, a *session.Session, kitties ...kitty.Kitty) {
	text := "id,gen,matron_id,sire_id,birthdate,genes\n"
	for _, k := range kitties {
		text += fmt.Sprintf("%d,%d,%d,%d,2026-01-01,%s\n",
			k.ID, k.Generation.Value, k.Parents.Value.Matron, k.Parents.Value.Sire, k.Genes)
	}
	open := func(string) (io.ReadCloser, error) { return io.NopCloser(strings.NewReader(text)), nil }
	testkit.Must(follow.TakeCensus(t.Context(), a, follow.CensusRequest{Files: []string{"game.csv"}, Open: open}))
}

func TestAChaseForAJewelIsWonOnlyByTheKittenThatTakesIt(t *testing.T) {
	for _, tt := range []struct {
		target string
		first  kitty.Relation // whose kitten shows ragdoll first
		want   chase.State
	}{
		{"jewel:diamond-ragdoll", kitty.Own, chase.Reached}, {"jewel:diamond-ragdoll", kitty.Other, chase.Stuck},
		{"mewtation:ragdoll", kitty.Own, chase.Reached},
	} {
		parents := []kitty.Kitty{testkit.FurKitty(201, 4, 15, 4, 4), testkit.FurKitty(202, 4, 15, 4, 4)}
		a := apptest.OpenSynced(t, parents...)
		censusOfKitties(t, a, parents...)
		c := saveChase(t, a, "first", hint.Input{hint.Target: tt.target})
		if c.State != chase.Active {
			t.Fatalf("at the start it is %+v", c)
		}
		kittens := []kitty.Kitty{kittenOf(c.Now[0], 203, 15, 4, 4, 4), kittenOf(c.Now[0], 204, 15, 4, 4, 4)}
		censusOfKitties(t, a, kittens...)
		if tt.first == kitty.Other {
			kittens = kittens[1:]
		}
		apptest.ApplySync(t, a, 101, append(parents, kittens...)...)
		if c = chaseNamed(t, a, "first"); c.State != tt.want || tt.want == chase.Reached && *c.ReachedBy != 203 {
			t.Errorf("with the first kitten %s, it is %s", tt.first, c.Headline)
		}
	}
}
