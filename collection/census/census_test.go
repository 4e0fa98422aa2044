package census

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"cattery/genetics"
	"cattery/internal/progress"
	"cattery/internal/sample"
	"cattery/internal/testkit"
	"cattery/kitty"
)

var firstBirth = time.Date(2022, 3, 1, 0, 0, 0, 0, time.UTC)

// testGame returns a game of n kitties, born an hour apart. Its founders have few genes, so that jewels run out.
func testGame(n int) []kitty.Kitty {
	kitties := sample.Family(7, n, n/3, 4)
	for i := range kitties {
		kitties[i].Relation = kitty.Other
		kitties[i].BirthTime = kitty.Known(firstBirth.Add(time.Duration(i) * time.Hour).Unix())
	}
	return kitties
}

// withRecipe returns the built-in catalog with the fancy "test", which needs savannah and is open from the 40th day of
// a test game to the 59th.
func withRecipe(limit int) *genetics.Catalog {
	return testkit.Must(genetics.Builtin().WithRecipe(genetics.Recipe{
		Kind: genetics.KindFancy, Key: "test", Name: "Test", Needs: [][]genetics.Gene{{genetics.Fur.Gene(0)}},
		Cap: limit, Opens: firstBirth.AddDate(0, 0, 40), Closes: firstBirth.AddDate(0, 0, 59),
	}))
}

func succeed(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

func openCensus(tb testing.TB, catalog *genetics.Catalog) *DB {
	return testkit.Must(Open(tb.Context(), filepath.Join(tb.TempDir(), "census.db"), catalog))
}

func syncAt(block uint64, supply int) Sync {
	return Sync{Chain: kitty.Chain{ID: 1337}, Block: block, Time: firstBirth, Supply: kitty.ID(supply)}
}

func importAll(ctx context.Context, db *DB, kitties []kitty.Kitty) error {
	return db.Import(ctx, func(add func(*kitty.Kitty) error) error {
		for i := range kitties {
			if err := add(&kitties[i]); err != nil {
				return err
			}
		}
		return nil
	})
}

// counted returns a census that read the kitties from a node all at once.
func counted(t *testing.T, catalog *genetics.Catalog, kitties []kitty.Kitty) *DB {
	db := openCensus(t, catalog)
	succeed(t, db.Store(t.Context(), syncAt(9, len(kitties)), kitties))
	succeed(t, db.Count(t.Context()))
	return db
}

func view(t *testing.T, db *DB, f func(*View)) {
	t.Helper()
	succeed(t, db.View(t.Context(), func(v *View) error {
		f(v)
		return nil
	}))
}

// query returns the rows of a query on the file, each as its values with spaces between them.
func query(t *testing.T, db *DB, query string) (lines []string) {
	t.Helper()
	file := testkit.Must(sql.Open("sqlite", db.file.Path))
	defer file.Close()
	rows, err := file.Query(query)
	succeed(t, err)
	defer rows.Close()
	values := make([]any, len(testkit.Must(rows.Columns())))
	targets := make([]any, len(values))
	for i := range values {
		targets[i] = &values[i]
	}
	for rows.Next() {
		succeed(t, rows.Scan(targets...))
		lines = append(lines, strings.TrimSpace(fmt.Sprintln(values...)))
	}
	succeed(t, rows.Err())
	return lines
}

// slowJewels applies the rule as it is worded, by handing each kitty a map of all that its ancestors hold. It returns
// each kitty's own jewels, and the best of each gene among it and its ancestors.
func slowJewels(kitties []kitty.Kitty) (own, line map[kitty.ID]map[genetics.Gene]Jewel) {
	own, line = map[kitty.ID]map[genetics.Gene]Jewel{}, map[kitty.ID]map[genetics.Gene]Jewel{}
	discovered := map[genetics.Gene]int{}
	for _, k := range kitties {
		own[k.ID], line[k.ID] = map[genetics.Gene]Jewel{}, bestOf(line[k.Parents.Value.Matron], line[k.Parents.Value.Sire])
		for t := range genetics.Trait(genetics.NumTraits) {
			gene := k.Genes.Gene(t, genetics.Primary)
			if _, inherited := line[k.ID][gene]; !inherited && k.ID > 100 && gene.EarnsJewels() && discovered[gene] < 500 {
				discovered[gene]++
				line[k.ID][gene] = Jewel{gene, discovered[gene], k.ID}
			}
			if jewel, ok := line[k.ID][gene]; ok {
				own[k.ID][gene] = jewel
			}
		}
	}
	return own, line
}

func bestOf(lines ...map[genetics.Gene]Jewel) map[genetics.Gene]Jewel {
	best := map[genetics.Gene]Jewel{}
	for _, line := range lines {
		for gene, jewel := range line {
			if old, ok := best[gene]; !ok || jewel.Position < old.Position {
				best[gene] = jewel
			}
		}
	}
	return best
}

func byGene(jewels []Jewel) map[genetics.Gene]Jewel {
	all := map[genetics.Gene]Jewel{}
	for _, jewel := range jewels {
		all[jewel.Gene] = jewel
	}
	return all
}

func TestFiguresAgreeWithASlowCount(t *testing.T) {
	kitties := testGame(6000)
	db := counted(t, genetics.Builtin(), kitties)
	own, line := slowJewels(kitties)
	children, jewelRows := map[kitty.ID][]kitty.ID{}, []string{}
	var genes geneTallies
	for _, k := range kitties {
		for _, parent := range []kitty.ID{k.Parents.Value.Matron, k.Parents.Value.Sire} {
			children[parent] = append(children[parent], k.ID)
		}
		for g := range genetics.AllGenes() {
			q, n := k.Genes.Quad(g.Trait()), &genes[g.Trait()][g.Value()]
			for count, holds := range map[*int]bool{
				&n.Shown: q[0] == g.Value(), &n.Carried: slices.Contains(q[:], g.Value()),
				&n.Purebred:    q == genetics.Quad{g.Value(), g.Value(), g.Value(), g.Value()},
				&n.Discoverers: own[k.ID][g].Discoverer == k.ID,
			} {
				if holds {
					*count++
				}
			}
			if j, ok := own[k.ID][g]; ok && k.ID%10 == 1 {
				jewelRows = append(jewelRows, fmt.Sprintf("%d %s %s %d %d", k.ID, g, j.Kind(), j.Position, j.Discoverer))
			}
		}
	}
	if genes[genetics.Fur][0].Discoverers != 500 {
		t.Fatal("the test game should use up a gene's jewels")
	}
	view(t, db, func(v *View) {
		if tally, current, err := v.Tally(); err != nil || !current || !tally.Complete || tally.Kitties != 6000 || tally.Genes != genes {
			t.Errorf("the tally is wrong: %v", err)
		}
		for i := range kitties {
			k := &kitties[i]
			if got := byGene(testkit.Must(v.Jewels(k))); !reflect.DeepEqual(got, own[k.ID]) {
				t.Fatalf("%s has the jewels %v, want %v", k.ID, got, own[k.ID])
			}
			if got := testkit.Must(v.Children(k.ID)); !slices.Equal(got, children[k.ID]) {
				t.Fatalf("%s has the children %v, want %v", k.ID, got, children[k.ID])
			}
		}
		for i := 5950; i < 6000; i += 2 {
			a, b := &kitties[i], &kitties[i+1]
			heritage, known, err := v.Heritage(a, b)
			succeed(t, err)
			if got, want := byGene(heritage), bestOf(line[a.ID], line[b.ID]); !known || !reflect.DeepEqual(got, want) {
				t.Fatalf("%s and %s pass on %v, want %v", a.ID, b.ID, got, want)
			}
		}
		impostor := kitties[5999]
		impostor.Genes = kitties[5998].Genes
		if testkit.Must(v.Positions(&impostor)).Known {
			t.Error("a kitty with other genes was given the jewels of its id")
		}
	})

	got := query(t, db, "SELECT kitty_id, code, jewel, position, discoverer FROM jewels WHERE kitty_id % 10 = 1")
	if !slices.Equal(got, jewelRows) {
		t.Errorf("the view of jewels has %d rows that start %v, want %d that start %v", len(got), got[:3], len(jewelRows), jewelRows[:3])
	}
	mouth := genes[genetics.Mouth][16]
	last := kitties[5999]
	for q, want := range map[string]string{
		"SELECT * FROM game_census": "6000 6000 0 9 2022-03-01 00:00:00",
		"SELECT name, shown, carried, purebred FROM game_genes WHERE code = 'MO16'": fmt.Sprintf("%s %d %d %d",
			genetics.Builtin().Name(genetics.Mouth.Gene(16)), mouth.Shown, mouth.Carried, mouth.Purebred),
		"SELECT count(*) FROM game_primaries WHERE code = 'MO16'":                     fmt.Sprint(mouth.Shown),
		"SELECT count(*) FROM discoveries WHERE code = 'FU00' AND jewel = 'amethyst'": "90",
		"SELECT matron_id, born_at, genes FROM game_kitties WHERE id = 6000": fmt.Sprintf("%d 2022-11-05 23:00:00 %s",
			last.Parents.Value.Matron, last.Genes),
	} {
		if got := query(t, db, q); !slices.Equal(got, []string{want}) {
			t.Errorf("%s gives %q, want %q", q, got, want)
		}
	}
}

// figures returns all that has been worked out, in a form that can be compared.
func figures(t *testing.T, db *DB) (lines []string) {
	for _, q := range []string{
		"SELECT kitties, highest_id, read_to, counted_to FROM extent", "SELECT * FROM game_genes", "SELECT * FROM discoveries",
		"SELECT * FROM jewel", "SELECT * FROM litter", "SELECT * FROM awards ORDER BY 1, 2, 3", "SELECT * FROM game_recipes ORDER BY 1, 2",
	} {
		lines = append(lines, query(t, db, q)...)
	}
	return lines
}

func TestEveryWayToTheSameKittiesGivesTheSameFigures(t *testing.T) {
	kitties, catalog, ctx := testGame(1500), withRecipe(60), t.Context()
	want := figures(t, counted(t, catalog, kitties))
	orphans := slices.Clone(kitties[1497:])
	for i := range orphans {
		orphans[i].Genes, orphans[i].ID = kitties[i].Genes, orphans[i].ID+2
	}
	step := func(db *DB, block uint64, kitties []kitty.Kitty) {
		succeed(t, db.Store(ctx, syncAt(block, int(kitties[len(kitties)-1].ID)), kitties))
		succeed(t, db.Count(ctx))
	}
	for name, fill := range map[string]func(*DB){
		"a few kittens at a time": func(db *DB) {
			for block, ids := range [][2]int{{0, 90}, {89, 700}, {700, 1100}, {1099, 1101}, {1100, 1499}, {1499, 1500}} {
				step(db, uint64(block), kitties[ids[0]:ids[1]])
			}
		},
		"a reorganisation to fewer kittens": func(db *DB) {
			step(db, 1, slices.Concat(kitties[:1499], orphans))
			step(db, 2, kitties[1498:])
		},
		"files with gaps and a wrong kitty, and then a node": func(db *DB) {
			shuffled := slices.Concat(kitties[:1400], orphans)
			rand.New(rand.NewPCG(1, 1)).Shuffle(len(shuffled), reflect.Swapper(shuffled))
			succeed(t, importAll(ctx, db, shuffled[:1000]))
			succeed(t, db.Count(ctx))
			step(db, 1, kitties)
		},
		"an interrupted count": func(db *DB) {
			defer func(usual kitty.ID) { idsPerStep = usual }(idsPerStep)
			idsPerStep = 400
			succeed(t, db.Store(ctx, syncAt(1, 1500), kitties))
			interrupted, cancel := context.WithCancel(ctx)
			defer cancel()
			err := db.Count(testkit.OnStep(interrupted, func(step progress.Step) {
				if step.Done == 800 {
					cancel()
				}
			}))
			view(t, db, func(v *View) {
				if e := v.Extent(); !errors.Is(err, context.Canceled) || e.Complete() || e.CountedTo != 800 {
					t.Errorf("the interrupted count gave %v and left %+v", err, e)
				}
			})
			// Another process finishes the count while this one is at it.
			succeed(t, db.Count(testkit.OnStep(ctx, func(step progress.Step) {
				if step.Done == 1200 {
					succeed(t, db.Count(ctx))
				}
			})))
		},
		"a recipe that was corrected": func(db *DB) {
			db.catalog = testkit.Must(withRecipe(5).WithName(genetics.Fur.Gene(0), "other"))
			step(db, 1, kitties)
			db.catalog = catalog
			succeed(t, db.FollowCatalog(ctx))
		},
	} {
		db := openCensus(t, catalog)
		if fill(db); !slices.Equal(figures(t, db), want) {
			t.Errorf("%s gives other figures", name)
		}
	}
}

func TestNumbersFollowTheDatesAndTheCap(t *testing.T) {
	kitties := testGame(3000) // the founders end, at 1,000, inside the dates
	var matches []*kitty.Kitty
	for i := 40 * 24; i < 60*24; i++ {
		if k := &kitties[i]; k.Generation.Value > 0 && k.Genes.Quad(genetics.Fur)[0] == 0 {
			matches = append(matches, k)
		}
	}
	for _, limit := range []int{20, 1000} {
		db, awarded := counted(t, withRecipe(limit), kitties), matches[:min(limit, len(matches))]
		view(t, db, func(v *View) {
			for i := range kitties {
				var want []Award
				if place := slices.Index(awarded, &kitties[i]); place >= 0 {
					want = []Award{{genetics.KindFancy, "test", place + 1}}
				}
				got := slices.DeleteFunc(testkit.Must(v.Awards(&kitties[i])), func(a Award) bool { return a.Key != "test" })
				if !slices.Equal(got, want) {
					t.Fatalf("with a cap of %d, %s has %v, want %v", limit, kitties[i].ID, got, want)
				}
			}
			tally, _, _ := v.Tally()
			catalog := db.catalog.WithTally(tally)
			recipe := testkit.Must(catalog.Recipe(genetics.KindFancy, "test"))
			for i, k := range matches {
				if catalog.PastCap(&recipe, uint32(k.ID)) != (i >= limit) {
					t.Errorf("match %d is on the wrong side of a cap of %d", i+1, limit)
				}
			}
			state, reason := catalog.State(recipe, firstBirth.AddDate(0, 0, 59))
			want := "closed: all 20 were born"
			if limit == 1000 {
				want = fmt.Sprintf("open: %d of 1000 are left", 1000-len(matches))
			}
			if got := fmt.Sprintf("%s: %s", state, reason); !strings.HasPrefix(got, want) {
				t.Errorf("the recipe is %q, want %q", got, want)
			}
		})
	}
}

func TestBadKittiesAreRefusedAndNothingIsKept(t *testing.T) {
	kitties, ctx := testGame(300), t.Context()
	db := counted(t, genetics.Builtin(), kitties[:200])
	before := figures(t, db)
	for want, spoil := range map[string]func(*kitty.Kitty){
		"lacks its generation, parents or birth date": func(k *kitty.Kitty) { k.BirthTime.Known = false },
		"a parent has a lower id":                     func(k *kitty.Kitty) { k.Parents.Value.Sire = k.ID },
		"outside the census's limit":                  func(k *kitty.Kitty) { k.ID = 4294967295 },
		"has other genes than the node gave":          func(k *kitty.Kitty) { k.ID = 150 },
	} {
		file := slices.Clone(kitties[100:])
		spoil(&file[150])
		if err := importAll(ctx, db, file); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error that says %q", err, want)
		}
	}
	foreign := syncAt(99, 300)
	foreign.Chain.ID = 1
	if err := db.Store(ctx, foreign, kitties[200:]); err == nil || !strings.Contains(err.Error(), "another chain") {
		t.Errorf("another chain's kitties gave %v", err)
	}
	if err := db.Store(ctx, syncAt(99, 300), kitties[201:]); err == nil {
		t.Error("a gap in a node's kitties was accepted")
	}
	if !slices.Equal(figures(t, db), before) {
		t.Error("a refused write changed the census")
	}

	succeed(t, os.Remove(db.file.Path))
	if err := db.View(ctx, func(*View) error { return nil }); !errors.Is(err, ErrNone) {
		t.Errorf("a deleted census gave %v", err)
	}
}

// The labels are the game's own. The real kitties lack 610 ids, which shifts some positions and numbers.
func TestJewelsAndNumbersAgreeWithTheGame(t *testing.T) {
	kitties, catalog := testkit.RealKitties(t), genetics.Builtin()
	db := openCensus(t, catalog)
	succeed(t, importAll(t.Context(), db, kitties))
	succeed(t, db.Count(t.Context()))
	view(t, db, func(v *View) {
		if e := v.Extent(); e.Missing() != 610 || e.Complete() {
			t.Errorf("the extent is %+v", e)
		}
		kitty := func(id string) *kitty.Kitty { return new(testkit.Must(v.Kitty(testkit.ID(id))).Value) }
		labels, sameKind := testkit.DataRows(t, "jewel-labels.csv"), 0
		for _, row := range labels {
			jewel := byGene(testkit.Must(v.Jewels(kitty(row[0]))))[testkit.Must(catalog.Lookup(row[1]))[0]]
			if jewel.Kind() == genetics.JewelAt(int(testkit.ID(row[2]))) {
				sameKind++
			}
		}
		t.Logf("%d of %d jewels are of the game's kind", sameKind, len(labels))
		if sameKind*100 < len(labels)*95 {
			t.Error("that is under 95%")
		}

		compared, farthest := 0, 0
		for _, row := range testkit.DataRows(t, "fancy-numbers.csv") {
			k := kitty(row[0])
			if k.Generation.Value == 0 {
				continue
			}
			awards := testkit.Must(v.Awards(k))
			i := slices.IndexFunc(awards, func(a Award) bool { return a.Key == row[1] })
			if i < 0 {
				t.Fatalf("%s is no %s", k.ID, row[1])
			}
			off := awards[i].Number - int(testkit.ID(row[2]))
			compared, farthest = compared+1, max(farthest, off, -off)
		}
		t.Logf("%d numbers are within %d of the game's", compared, farthest)
		if compared < 1400 || farthest > 5 {
			t.Error("want at least 1,400, and within 5")
		}
	})
}
