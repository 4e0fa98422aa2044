package chase_test

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"cattery/collection"
	"cattery/internal/app/advise"
	"cattery/internal/app/apptest"
	"cattery/internal/app/chase"
	"cattery/internal/app/session"
	"cattery/internal/breeding"
	"cattery/internal/hint"
	"cattery/internal/progress"
	"cattery/internal/testkit"
	"cattery/kitty"
)

// Fur 15 is ragdoll, and furs 0 and 1 mutate into fur 16.

func saveChase(t *testing.T, a *session.Session, name string, in hint.Input) chase.Chase {
	t.Helper()
	in[hint.Name] = name
	testkit.Must(session.Do(t.Context(), a, in, chase.Parse, chase.Save))
	return chaseNamed(t, a, name)
}

func chaseNamed(t *testing.T, a *session.Session, name string) chase.Chase {
	t.Helper()
	return testkit.Must(apptest.Answer(t, a, chase.Figure, name)).Chases[0]
}

// ragdollCarriers returns the unrelated kitties 1 and 2, which hide ragdoll.
func ragdollCarriers() []kitty.Kitty {
	return []kitty.Kitty{testkit.FurKitty(1, 4, 15, 4, 4), testkit.FurKitty(2, 4, 15, 4, 4)}
}

func kittenOf(move chase.Move, id kitty.ID, fur ...uint8) kitty.Kitty {
	k := testkit.FurKitty(id, fur...)
	k.Generation.Value, k.Parents.Value = 1, kitty.Parents{Matron: move.Matron, Sire: move.Sire}
	return k
}

func pairsOf(c chase.Chase) (ids []kitty.ID) {
	for _, move := range c.Now {
		ids = append(ids, move.Matron, move.Sire)
	}
	return ids
}

func TestAChaseGoesFromAdviceToItsKitten(t *testing.T) {
	kitties := ragdollCarriers()
	a := apptest.OpenSynced(t, kitties...)
	c := saveChase(t, a, "fluff", hint.Input{hint.Target: "ragdoll"})
	if c.State != chase.Active || len(c.Now) != 1 || c.Births != 0 || !slices.Equal(c.Keep, []kitty.ID{1, 2}) {
		t.Fatalf("at the start it is %+v", c)
	}
	move := c.Now[0]

	kitties[move.Matron-1].Status.Value = kitty.Status{SiringWith: move.Sire, NextActionAt: 151}
	apptest.ApplySync(t, a, 101, kitties...)
	c = chaseNamed(t, a, "FLUFF")
	tenMinutes := apptest.Time.Add(50 * 12 * time.Second)
	if len(c.Now) != 0 || c.Births != 1 || c.Spent != testkit.Ether("0.008") || c.WaitSeconds < 600 {
		t.Errorf("while she is pregnant it is %+v", c)
	}
	if len(c.Waiting) != 1 || c.Waiting[0].ID != move.Matron || !c.Waiting[0].Until.Equal(tenMinutes) {
		t.Errorf("it waits for %+v, want %s until %s", c.Waiting, move.Matron, tenMinutes)
	}
	apptest.ApplySync(t, a, 111, kitties...)
	if later := chaseNamed(t, a, "fluff"); later.Changed || later.WaitSeconds != c.WaitSeconds-120 {
		t.Errorf("ten blocks later it waits %v seconds, after %v", later.WaitSeconds, c.WaitSeconds)
	}

	kitties = append(ragdollCarriers(), kittenOf(move, 3, 4, 4, 4, 4), kittenOf(move, 4, 15, 4, 4, 4))
	apptest.ApplySync(t, a, 200, kitties...)
	c = chaseNamed(t, a, "fluff")
	var said []string
	for _, v := range c.Kittens {
		said = append(said, fmt.Sprint(v.ID, " ", v.Holds(), ": ", v.Worth()))
	}
	want := []string{"#4 meets the target: keep it", "#3 has nothing of the target: not needed for this chase"}
	if !slices.Equal(said, want) || !c.Changed || !strings.HasPrefix(c.Headline.String(), "reached: #4") {
		t.Errorf("it says %q and %q", said, c.Headline)
	}

	apptest.ApplySync(t, a, 300, kitties[:3]...) // The winner is sold.
	if c = chaseNamed(t, a, "fluff"); c.State != chase.Reached || *c.ReachedBy != 4 || c.Births != 2 || len(c.Now) != 0 {
		t.Errorf("in the end it is %+v", c)
	}
}

func TestChasesBookDifferentKittiesAndKeepTheirAdvice(t *testing.T) {
	var kitties []kitty.Kitty
	for id := range kitty.ID(5) {
		kitties = append(kitties, testkit.FurKitty(id+1, 15, 15, 15, 15))
	}
	a := apptest.OpenSynced(t, kitties...)
	first := pairsOf(saveChase(t, a, "first", hint.Input{hint.Target: "ragdoll"}))
	second := pairsOf(saveChase(t, a, "second", hint.Input{hint.Target: "ragdoll"}))
	third := pairsOf(saveChase(t, a, "third", hint.Input{hint.Target: "ragdoll"}))
	booked := slices.Sorted(slices.Values(slices.Concat(first, second, third)))
	if len(first) == 0 || len(slices.Compact(slices.Clone(booked))) != len(booked) {
		t.Fatalf("the chases book %v, %v and %v", first, second, third)
	}

	if got := chaseNamed(t, a, "third").Headline.String(); !strings.Contains(got, "breeds first") {
		t.Errorf("the third says %q", got)
	}

	// Neither a later block nor the first chase's breeding is news to the second.
	kitties[first[0]-1].Status.Value = kitty.Status{SiringWith: first[1], NextActionAt: 151}
	kitties[first[1]-1].Status.Value = kitty.Status{NextActionAt: 151}
	apptest.ApplySync(t, a, 101, kitties...)
	if c := chaseNamed(t, a, "second"); !slices.Equal(pairsOf(c), second) || c.Births != 0 {
		t.Errorf("the second chase went from %v to %v, with %d births", second, pairsOf(c), c.Births)
	}
	testkit.Must(chase.Remove(t.Context(), a, "first"))
	if c := chaseNamed(t, a, "second"); c.Births != 0 {
		t.Errorf("the second chase took over %d births of the first", c.Births)
	}
}

func TestABudgetGivesAChanceAndAWarning(t *testing.T) {
	a := apptest.OpenSynced(t, testkit.FurKitty(1, 15, 15, 15, 15), testkit.FurKitty(2, 4, 4, 4, 4))
	// The only pair gives ragdoll half the time, and a budget of 0.008 ETH pays for one birth.
	c := saveChase(t, a, "fluff", hint.Input{hint.Target: "ragdoll", hint.Budget: "0.008"})
	if chance := c.BudgetChance.Value; chance < 0.4 || chance > 0.6 || c.Now[0].Warning != nil {
		t.Errorf("the chance is %v, want about a half, and no warning: %+v", chance, c.Now)
	}
	apptest.WantNote(t, c.Notes, "#1 met the target before this chase began")
	withGas := saveChase(t, a, "fluff", hint.Input{hint.Target: "ragdoll", hint.GasPrice: "10"})
	if !strings.HasSuffix(c.BudgetOutlook(), "before gas") || withGas.BudgetOutlook() != "enough in 0% of simulated chases, with gas" {
		t.Errorf("it says %q, and with a gas price %q", c.BudgetOutlook(), withGas.BudgetOutlook())
	}
	c = saveChase(t, a, "fluff", hint.Input{hint.Target: "ragdoll", hint.Budget: "0.0079"})
	if c.BudgetChance != kitty.Known(0.0) || c.Now[0].Warning == nil {
		t.Errorf("the chance is %+v, want 0, and a warning: %+v", c.BudgetChance, c.Now)
	}
}

func TestAStuckChaseSaysWhyAndWhatWouldHelp(t *testing.T) {
	own := []kitty.Kitty{testkit.FurKitty(1, 4, 4, 4, 4), testkit.FurKitty(2, 4, 4, 4, 4)}
	a := apptest.OpenSynced(t, own...)
	c := saveChase(t, a, "my fluff", hint.Input{hint.Target: "ragdoll", hint.Budget: "1"})
	if c.State != chase.Stuck || c.ExpectedBirths.Known {
		t.Fatalf("it is %+v", c)
	}
	apptest.WantNote(t, c.Reasons, "carries ragdoll")
	apptest.WantNote(t, c.Reasons, "the market has not been read")

	apptest.ApplySync(t, a, 101, append(own, testkit.Listed(testkit.FurKitty(3, 15, 15, 15, 15), kitty.Sale, testkit.Ether("0.02")))...)
	way := apptest.RemediesIn(apptest.WantNote(t, chaseNamed(t, a, "my fluff").Reasons, "the market has what is needed"))[0]
	c = saveChase(t, a, way.Input[hint.Name], way.Input)
	if c.State != chase.Active || !c.Budget.Known || len(c.Now) != 1 || c.Now[0].Deals[0] != (advise.Deal{Deal: breeding.Buy, Kitty: 3, Price: testkit.Ether("0.02")}) {
		t.Errorf("with the market it is %+v", c)
	}
}

func TestAChaseKeepsItsTarget(t *testing.T) {
	a := apptest.OpenEmpty(t)
	saveChase(t, a, "fluff", hint.Input{hint.Target: "ragdoll"})
	_, err := session.Do(t.Context(), a, hint.Input{hint.Name: "Fluff", hint.Target: "sphynx"}, chase.Parse, chase.Save)
	apptest.WantUsage(t, err, hint.Name, "is for ragdoll")
	apptest.WantUsage(t, apptest.ErrorOf(t, a, chase.Parse)(hint.Input{hint.Name: "a\x1b[0m", hint.Target: "sphynx"}), hint.Name, "one line")
	notes := testkit.Must(session.Do(t.Context(), a, hint.Input{hint.Name: "dali", hint.Target: "sphynx"}, chase.Parse, chase.Save))
	apptest.WantNote(t, notes, "no part of its target")
	if _, err := apptest.Answer(t, a, chase.Draw, "other"); hint.CodeOf(err) != hint.NotFound {
		t.Errorf("got %v for a chase that was never saved", err)
	}
}

func TestTwoChasesDoNotHireOneSire(t *testing.T) {
	sire := testkit.Listed(testkit.FurKitty(9, 15, 15, 15, 15), kitty.Siring, testkit.Ether("0.01"))
	a := apptest.OpenSynced(t, testkit.FurKitty(1, 4, 4, 4, 4), testkit.FurKitty(2, 4, 4, 4, 4), sire)
	first := pairsOf(saveChase(t, a, "first", hint.Input{hint.Target: "ragdoll", hint.Market: "1"}))
	second := pairsOf(saveChase(t, a, "second", hint.Input{hint.Target: "ragdoll", hint.Market: "1"}))
	if !slices.Contains(first, sire.ID) || slices.Contains(second, sire.ID) {
		t.Errorf("the chases book %v and %v", first, second)
	}
}

func TestAReachedChaseKeepsItsEnd(t *testing.T) {
	a := apptest.OpenSynced(t, ragdollCarriers()...)
	move := saveChase(t, a, "fluff", hint.Input{hint.Target: "ragdoll"}).Now[0]
	kitties := append(ragdollCarriers(), kittenOf(move, 3, 15, 4, 4, 4))
	apptest.ApplySync(t, a, 200, kitties...)
	chaseNamed(t, a, "fluff")
	apptest.ApplySync(t, a, 900, kitties...)
	saveChase(t, a, "fluff", hint.Input{hint.Target: "ragdoll", hint.MaxGen: "9"})
	if end := storedChases(t, a)[0].ReachedBlock; end != kitty.Known[uint64](200) {
		t.Errorf("it ended at %+v, want block 200", end)
	}
}

// The only kitty with ragdoll is a sire for hire, so the chase has one birth, and that one succeeds half the time.
func TestABudgetsChanceCountsTheChasesThatNeverArrive(t *testing.T) {
	sire := testkit.Listed(testkit.FurKitty(9, 15, 15, 15, 15), kitty.Siring, testkit.Ether("0.01"))
	a := apptest.OpenSynced(t, testkit.FurKitty(1, 4, 4, 4, 4), sire)
	c := saveChase(t, a, "fluff", hint.Input{hint.Target: "ragdoll", hint.Market: "1", hint.MaxGen: "1", hint.Budget: "100"})
	if chance := c.BudgetChance.Value; chance < 0.4 || chance > 0.6 {
		t.Errorf("the chance is %v, want about a half", chance)
	}
}

func storedChases(t *testing.T, a *session.Session) []collection.Chase {
	return apptest.Look(t, a, func(r *session.Reading) ([]collection.Chase, error) { return r.Collection.Chases() })
}

func TestAChaseStopsWaitingForAKittyThatAFileNowCallsReady(t *testing.T) {
	a := apptest.OpenEmpty(t)
	inState := func(state string) {
		genes := testkit.FurKitty(1, 4, 15, 4, 4).Genes
		apptest.Import(t, a, fmt.Sprintf("id,gen,state,genes\n1,0,%s,%s\n2,0,ready,%[2]s\n", state, genes))
	}
	inState("pregnant")
	if c := saveChase(t, a, "fluff", hint.Input{hint.Target: "ragdoll"}); len(c.Now) != 0 || len(c.Waiting) != 1 {
		t.Fatalf("while she is pregnant it is %+v", c)
	}
	inState("ready")
	if c := chaseNamed(t, a, "fluff"); len(c.Now) != 1 || len(c.Waiting) != 0 {
		t.Errorf("once she is ready it is %+v", c)
	}
}

func TestBetterParentsThatArriveDuringThePlanWaitForTheNextBoard(t *testing.T) {
	a := apptest.OpenSynced(t, ragdollCarriers()...)
	for _, name := range []string{"first", "second"} {
		testkit.Must(session.Do(t.Context(), a, hint.Input{hint.Name: name, hint.Target: "ragdoll"}, chase.Parse, chase.Save))
	}
	arrive := sync.OnceFunc(func() {
		apptest.Import(t, a, fmt.Sprintf("id,gen,genes\n8,0,%s\n9,0,%[1]s\n", testkit.FurKitty(8, 15, 15, 15, 4).Genes))
	})
	ctx := testkit.OnStep(t.Context(), func(progress.Step) { arrive() })
	board := apptest.Look(t, a, func(r *session.Reading) (chase.Board, error) { return chase.Figure(ctx, r, "") })
	if got := slices.Concat(pairsOf(board.Chases[0]), pairsOf(board.Chases[1])); !slices.Equal(got, []kitty.ID{1, 2}) {
		t.Errorf("the board breeds %v, want the two kitties that it began with", got)
	}
	if c := chaseNamed(t, a, "first"); c.State != chase.Reached {
		t.Errorf("the next board has not seen the new kitties: %+v", c)
	}
}

func TestAGlancePlansNothingAndLeavesNothingBehind(t *testing.T) {
	a := apptest.OpenSynced(t, ragdollCarriers()...)
	testkit.Must(session.Do(t.Context(), a, hint.Input{hint.Name: "fluff", hint.Target: "ragdoll"}, chase.Parse, chase.Save))
	ctx := testkit.OnStep(t.Context(), func(progress.Step) { t.Error("it simulated") })
	c := apptest.Look(t, a, func(r *session.Reading) (chase.Board, error) { return chase.Glance(ctx, r) }).Chases[0]
	if len(c.Now) != 0 || !c.Outdated || storedChases(t, a)[0].Advice != nil {
		t.Errorf("it is %+v", c)
	}
}

func TestAnImportedKittyWithNoBirthTimeIsNewOnlyIfItsParentsWereAdvised(t *testing.T) {
	a := apptest.OpenEmpty(t)
	add := func(id, matron, sire kitty.ID, fur ...uint8) {
		apptest.Import(t, a, fmt.Sprintf("id,matron,sire,genes\n%d,%d,%d,%s\n", id, matron, sire, testkit.FurKitty(id, fur...).Genes))
	}
	add(1, 0, 0, 4, 15, 4, 4)
	add(2, 0, 0, 4, 15, 4, 4)
	move := saveChase(t, a, "fluff", hint.Input{hint.Target: "ragdoll"}).Now[0]
	add(7, 5, 6, 15, 4, 4, 4)
	if c := chaseNamed(t, a, "fluff"); c.State != chase.Active || len(c.Kittens) > 0 {
		t.Errorf("after a second import it says %s, of %+v", c.Headline, c.Kittens)
	}
	add(8, move.Sire, move.Matron, 15, 4, 4, 4)
	if c := chaseNamed(t, a, "fluff"); c.State != chase.Reached || *c.ReachedBy != 8 || len(c.Kittens) != 1 {
		t.Errorf("with its own kitten it says %s, of %+v", c.Headline, c.Kittens)
	}
}
