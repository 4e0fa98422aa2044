package session_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"cattery/collection"
	"cattery/genetics"
	"cattery/internal/app/advise"
	"cattery/internal/app/apptest"
	"cattery/internal/app/audit"
	"cattery/internal/app/browse"
	"cattery/internal/app/chase"
	"cattery/internal/app/follow"
	"cattery/internal/app/ledger"
	"cattery/internal/app/session"
	"cattery/internal/app/value"
	"cattery/internal/hint"
	"cattery/internal/sample"
	"cattery/internal/testkit"
	"cattery/kitty"
)

// answers are the questions that read much, each as the text of its whole answer.
func answers(t *testing.T) map[string]func(*session.Reading) string {
	ctx := t.Context()
	target := hint.Input{hint.Target: "ragdoll", hint.Market: "1", hint.Kitty: "201", hint.Partner: "202"}
	return map[string]func(*session.Reading) string{
		"recommend": func(r *session.Reading) string {
			return asText(session.Ask(ctx, r, target, advise.ParseRecommend, advise.Recommend))
		},
		"a dead end": func(r *session.Reading) string {
			return asText(session.Ask(ctx, r, hint.Input{hint.Target: "FU09"}, advise.ParseRecommend, advise.Recommend))
		},
		"odds": func(r *session.Reading) string {
			return asText(session.Ask(ctx, r, target, advise.ParseOdds, advise.PairOdds))
		},
		"plan": func(r *session.Reading) string {
			return asText(session.Ask(ctx, r, target, advise.ParsePlan, advise.MakePlan))
		},
		"mutations": func(r *session.Reading) string { return asText(advise.FindMutations(ctx, r, advise.Limits{})) },
		"fancies":   func(r *session.Reading) string { return asText(advise.ListFancies(ctx, r)) },
		"chase":     func(r *session.Reading) string { return asText(chase.Draw(ctx, r.FileOnly(), "")) },
		"value":     func(r *session.Reading) string { return asText(value.OfCollection(ctx, r, 0)) },
		"genes":     func(r *session.Reading) string { return asText(browse.CountGenes(ctx, r, nil)) },
		"audit":     func(r *session.Reading) string { return asText(audit.Run(ctx, r)) },
		"history":   func(r *session.Reading) string { return asText(ledger.History(ctx, r, ledger.HistoryRequest{})) },
		"tree": func(r *session.Reading) string {
			return asText(session.Ask(ctx, r, target, browse.ParseTree, browse.FamilyTree))
		},
		"spare": func(r *session.Reading) string {
			spares := testkit.Must(value.Spare(ctx, r, session.Window{}))
			return spares.Summary() + listed(r, spares.Listing)
		},
		"list": func(r *session.Reading) string {
			return listed(r, testkit.Must(browse.List(ctx, r, browse.ListRequest{Game: true})))
		},
		"export": func(r *session.Reading) string {
			var file strings.Builder
			apptest.Steps(t, browse.Export(r, &file, false))
			return file.String()
		},
	}
}

func asText[A any](answer A, err error) string {
	return string(testkit.Must(json.Marshal(testkit.Must(answer, err))))
}

func listed(r *session.Reading, l browse.Listing) (text string) {
	for k := range l.Kitties {
		text += asText(r.Describe(k), nil) + asText(r.Standing(k), nil)
	}
	return text
}

func takeCensus(t *testing.T, a *session.Session, kitties []kitty.Kitty) {
	text := "id,gen,matron_id,sire_id,birthdate,genes\n"
	for _, k := range kitties {
		parents := k.Parents.Value
		text += fmt.Sprintf("%d,%d,%d,%d,2026-01-01,%s\n", k.ID, k.Generation.Value, parents.Matron, parents.Sire, k.Genes)
	}
	testkit.Must(follow.TakeCensus(t.Context(), a, follow.CensusRequest{Files: []string{"game.csv"}, Open: apptest.Opener(text)}))
}

func TestAWriteInTheMiddleOfAnAnswerDoesNotReachIt(t *testing.T) {
	t.Parallel()
	before := []kitty.Kitty{
		testkit.FurKitty(201, 4, 15, 4, 4), testkit.FurKitty(202, 4, 15, 4, 4),
		testkit.Listed(testkit.FurKitty(203, 5, 5, 15, 5), kitty.Sale, testkit.Ether("0.02")),
	}
	kitten := testkit.FurKitty(205, 15, 15, 0, 9)
	kitten.Generation, kitten.Parents = kitty.Known[uint16](1), kitty.Known(kitty.Parents{Matron: 201, Sire: 202})
	boris := testkit.FurKitty(204, 15, 15, 1, 1)
	for _, genes := range testkit.Must(genetics.Builtin().Recipe(genetics.KindFancy, "boris")).Needs {
		boris.Genes = boris.Genes.With(genes[0].Trait(), genetics.Quad{genes[0].Value()})
	}
	after := append(slices.Clone(before), boris, kitten, testkit.FurKitty(206, 1, 1, 15, 15))

	a := apptest.OpenSynced(t, before...)
	takeCensus(t, a, before)
	testkit.Must(session.Do(t.Context(), a, hint.Input{hint.Name: "fluff", hint.Target: "ragdoll"}, chase.Parse, chase.Save))
	askAll := func(meanwhile func()) map[string]string {
		return apptest.Look(t, a, func(r *session.Reading) (map[string]string, error) {
			meanwhile()
			given := map[string]string{}
			for name, answer := range answers(t) {
				given[name] = answer(r)
			}
			return given, nil
		})
	}
	undisturbed := askAll(func() {})
	disturbed := askAll(func() {
		apptest.ApplySync(t, a, 200, after...)
		takeCensus(t, a, after)
	})
	later := askAll(func() {})
	for name, want := range undisturbed {
		if disturbed[name] != want {
			t.Errorf("%s saw the write:\n got %.500s\nwant %.500s", name, disturbed[name], want)
		}
		if later[name] == want {
			t.Errorf("the write makes no difference to %s, so this tests nothing", name)
		}
	}
}

func TestDamageIsBlamedOnTheFileThatHasIt(t *testing.T) {
	t.Parallel()
	game := sample.Family(1, 3000, 12, 16)
	for damaged, other := range map[string]string{"census.db": "cattery.db", "cattery.db": "census.db"} {
		folder := t.TempDir()
		a := apptest.Open(t, session.Config{DB: filepath.Join(folder, "cattery.db"), Offline: true, Now: time.Now})
		apptest.ApplySync(t, a, 100, game...)
		takeCensus(t, a, game)
		path := filepath.Join(folder, damaged)
		content := testkit.Must(os.ReadFile(path))
		const page = 4096
		middle := bytes.Index(content, game[len(game)/2].Genes[2:]) / page * page
		clear(content[middle : middle+page])
		apptest.Steps(t, os.WriteFile(path, content, 0o600))

		for name, ask := range map[string]func(*session.Reading) error{
			"value": func(r *session.Reading) error {
				_, err := value.OfCollection(t.Context(), r, 0)
				return err
			},
			"list": func(r *session.Reading) error {
				l, err := browse.List(t.Context(), r, browse.ListRequest{})
				if err == nil {
					listed(r, l)
				}
				return err
			},
			"sql": func(r *session.Reading) error {
				const query = "SELECT max(genes) FROM kitties UNION SELECT max(genes) FROM game_kitties"
				_, err := browse.Query(t.Context(), r, query,
					func([]string) error { return nil }, func([]collection.Value) error { return nil })
				return err
			},
		} {
			err := a.Read(t.Context(), ask)
			said := fmt.Sprint(err, hint.Of(err))
			if !strings.Contains(said, damaged+" is damaged") || strings.Contains(said, other) ||
				strings.Contains(said, "restore a backup") != (damaged == "cattery.db") {
				t.Errorf("with %s damaged, %s says: %s", damaged, name, said)
			}
		}
	}
}
