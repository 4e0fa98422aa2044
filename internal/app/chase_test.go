package app

import (
	"errors"
	"fmt"
	"slices"
	"testing"
	"time"

	"cattery/collection"
	"cattery/genetics"
	"cattery/internal/books"
	"cattery/internal/breeding"
	"cattery/internal/devnet"
	"cattery/internal/hint"
	"cattery/internal/testkit"
	"cattery/kitty"
)

// Fur 15 is ragdoll, and furs 0 and 1 mutate into fur 16.

func saveChase(t *testing.T, a *App, name string, in hint.Input) Chase {
	t.Helper()
	in[hint.Name] = name
	testkit.Must(Ask(t.Context(), in, a.ParseChase, a.SaveChase))
	return chaseNamed(t, a, name)
}

func chaseNamed(t *testing.T, a *App, name string) Chase {
	t.Helper()
	return testkit.Must(a.Chases(t.Context(), name, nil)).Chases[0]
}

// ragdollCarriers returns unrelated kitties 1 to n, which hide ragdoll.
func ragdollCarriers(n int) (kitties []kitty.Kitty) {
	for id := range kitty.ID(n) {
		kitties = append(kitties, testkit.FurKitty(id+1, 4, 15, 4, 4))
	}
	return kitties
}

func kittenOf(move ChaseMove, id kitty.ID, fur ...uint8) kitty.Kitty {
	k := testkit.FurKitty(id, fur...)
	k.Generation.Value, k.Parents.Value = 1, kitty.Parents{Matron: move.Matron, Sire: move.Sire}
	return k
}

func pairsOf(c Chase) (ids []kitty.ID) {
	for _, move := range c.Now {
		ids = append(ids, move.Matron, move.Sire)
	}
	return ids
}

func TestAChaseGoesFromAdviceToItsKitten(t *testing.T) {
	kitties := ragdollCarriers(2)
	a := openSynced(t, kitties...)
	c := saveChase(t, a, "fluff", hint.Input{hint.Target: "ragdoll"})
	if c.State != ChaseActive || len(c.Now) != 1 || c.Births != 0 || !slices.Equal(c.Keep, []kitty.ID{1, 2}) {
		t.Fatalf("at the start it is %+v", c)
	}
	move := c.Now[0]

	kitties[move.Matron-1].Status.Value = kitty.Status{SiringWith: move.Sire, NextActionAt: 151}
	applySync(t, a, 101, kitties...)
	c = chaseNamed(t, a, "FLUFF")
	tenMinutes := testTime.Add(50 * 12 * time.Second)
	if len(c.Now) != 0 || c.Births != 1 || c.Spent != testkit.Ether("0.008") || c.WaitSeconds < 600 {
		t.Errorf("while she is pregnant it is %+v", c)
	}
	if len(c.Waiting) != 1 || c.Waiting[0].ID != move.Matron || !c.Waiting[0].Until.Equal(tenMinutes) {
		t.Errorf("it waits for %+v, want %s until %s", c.Waiting, move.Matron, tenMinutes)
	}
	applySync(t, a, 111, kitties...)
	if later := chaseNamed(t, a, "fluff"); later.changed || later.WaitSeconds != c.WaitSeconds-120 {
		t.Errorf("ten blocks later it waits %v seconds, after %v", later.WaitSeconds, c.WaitSeconds)
	}

	before := testkit.Must(read(t.Context(), a, (*collection.View).LastSync))
	kitties = append(ragdollCarriers(2), kittenOf(move, 3, 4, 4, 4, 4), kittenOf(move, 4, 15, 4, 4, 4))
	applySync(t, a, 200, kitties...)
	var synced Synced
	a.tellChases(t.Context(), before, &synced)
	wantNote(t, synced.Chases, "kitten #3 has nothing of the target: not needed")
	wantNote(t, synced.Chases, "kitten #4 meets the target: keep it")
	wantNote(t, synced.Chases, "reached: #4")

	applySync(t, a, 300, kitties[:3]...) // The winner is sold.
	if c = chaseNamed(t, a, "fluff"); c.State != ChaseReached || *c.ReachedBy != 4 || c.Births != 2 || len(c.Now) != 0 {
		t.Errorf("in the end it is %+v", c)
	}
}

func TestChasesBookDifferentKittiesAndKeepTheirAdvice(t *testing.T) {
	var kitties []kitty.Kitty
	for id := range kitty.ID(5) {
		kitties = append(kitties, testkit.FurKitty(id+1, 15, 15, 15, 15))
	}
	a := openSynced(t, kitties...)
	first := pairsOf(saveChase(t, a, "first", hint.Input{hint.Target: "ragdoll"}))
	second := pairsOf(saveChase(t, a, "second", hint.Input{hint.Target: "ragdoll"}))
	third := pairsOf(saveChase(t, a, "third", hint.Input{hint.Target: "ragdoll"}))
	booked := slices.Sorted(slices.Values(slices.Concat(first, second, third)))
	if len(first) == 0 || len(slices.Compact(slices.Clone(booked))) != len(booked) {
		t.Fatalf("the chases book %v, %v and %v", first, second, third)
	}

	wantNote(t, chaseNamed(t, a, "third").Notes, "has booked")

	// Neither a later block nor the first chase's breeding is news to the second.
	kitties[first[0]-1].Status.Value = kitty.Status{SiringWith: first[1], NextActionAt: 151}
	kitties[first[1]-1].Status.Value = kitty.Status{NextActionAt: 151}
	applySync(t, a, 101, kitties...)
	if c := chaseNamed(t, a, "second"); !slices.Equal(pairsOf(c), second) || c.Births != 0 {
		t.Errorf("the second chase went from %v to %v, with %d births", second, pairsOf(c), c.Births)
	}
	testkit.Must(a.RemoveChase(t.Context(), "first"))
	if c := chaseNamed(t, a, "second"); c.Births != 0 {
		t.Errorf("the second chase took over %d births of the first", c.Births)
	}
}

func TestABudgetGivesAChanceAndAWarning(t *testing.T) {
	a := openSynced(t, testkit.FurKitty(1, 15, 15, 15, 15), testkit.FurKitty(2, 4, 4, 4, 4))
	// The only pair gives ragdoll half the time, and a budget of 0.008 ETH pays for one birth.
	c := saveChase(t, a, "fluff", hint.Input{hint.Target: "ragdoll", hint.Budget: "0.008"})
	if chance := c.BudgetChance.Value; chance < 0.4 || chance > 0.6 || c.Now[0].Warning != nil {
		t.Errorf("the chance is %v, want about a half, and no warning: %+v", chance, c.Now)
	}
	wantNote(t, c.Notes, "#1 met the target before this chase began")
	c = saveChase(t, a, "fluff", hint.Input{hint.Target: "ragdoll", hint.Budget: "0.0079"})
	if c.BudgetChance != kitty.Known(0.0) || c.Now[0].Warning == nil {
		t.Errorf("the chance is %+v, want 0, and a warning: %+v", c.BudgetChance, c.Now)
	}
}

func TestAStuckChaseSaysWhyAndWhatWouldHelp(t *testing.T) {
	own := []kitty.Kitty{testkit.FurKitty(1, 4, 4, 4, 4), testkit.FurKitty(2, 4, 4, 4, 4)}
	a := openSynced(t, own...)
	c := saveChase(t, a, "my fluff", hint.Input{hint.Target: "ragdoll", hint.Budget: "1"})
	if c.State != ChaseStuck || c.ExpectedBirths.Known {
		t.Fatalf("it is %+v", c)
	}
	wantNote(t, c.Reasons, "carries ragdoll")
	wantNote(t, c.Reasons, "the market has not been read")

	applySync(t, a, 101, append(own, testkit.Listed(testkit.FurKitty(3, 15, 15, 15, 15), kitty.Sale, testkit.Ether("0.02")))...)
	way := remediesIn(wantNote(t, chaseNamed(t, a, "my fluff").Reasons, "the market has what is needed"))[0]
	c = saveChase(t, a, way.Input[hint.Name], way.Input)
	if c.State != ChaseActive || !c.Budget.Known || len(c.Now) != 1 || c.Now[0].Deals[0] != (Deal{breeding.Buy, 3, testkit.Ether("0.02")}) {
		t.Errorf("with the market it is %+v", c)
	}
}

func TestAChaseKeepsItsTarget(t *testing.T) {
	a := openEmpty(t)
	saveChase(t, a, "fluff", hint.Input{hint.Target: "ragdoll"})
	_, err := Ask(t.Context(), hint.Input{hint.Name: "Fluff", hint.Target: "sphynx"}, a.ParseChase, a.SaveChase)
	wantUsage(t, err, hint.Name, "is for ragdoll")
	wantUsage(t, errorOf(a.ParseChase)(hint.Input{hint.Name: "a\x1b[0m", hint.Target: "sphynx"}), hint.Name, "one line")
	notes := testkit.Must(Ask(t.Context(), hint.Input{hint.Name: "dali", hint.Target: "sphynx"}, a.ParseChase, a.SaveChase))
	wantNote(t, notes, "no part of its target")
	if _, err := a.Chases(t.Context(), "other", nil); !errors.Is(err, ErrNoChase) {
		t.Errorf("got %v for a chase that was never saved", err)
	}
}

func TestAVerdictSaysWhatAKittenHas(t *testing.T) {
	a := openEmpty(t)
	terms := testkit.Must(testkit.Target("carries:ragdoll pure:FU04 ES00 WE01 carries:FU16").Terms())
	k := testkit.FurKitty(1, 1, 15, 4, 0)
	label := func(code string) string { return a.catalog.Label(testkit.Must(genetics.ParseGene(code))) }
	want := fmt.Sprintf("has 2 of 5 (carries ragdoll, %s); hides %s (H2); carries %s (H3) and %s (P), on the way to carries %s; lacks %s",
		label("ES00"), label("FU04"), label("FU00"), label("FU01"), label("FU16"), label("WE01"))
	if got := a.verdict(&k, terms).Holds(); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestTheBooksArePutDownToChases(t *testing.T) {
	kitties := append(ragdollCarriers(4), testkit.FurKitty(5, 4, 4, 4, 4), testkit.FurKitty(6, 4, 4, 4, 4))
	newChase := func(id int64, target string) *savedChase {
		c := &savedChase{Chase: collection.Chase{ID: id, StartBlock: 100, Saved: testTime}}
		c.request.Plan.Target.Target = testkit.Target(target)
		return c
	}
	older, newer := newChase(1, "ragdoll"), newChase(2, "sphynx")
	entry := func(kind books.EntryKind, block uint64, matron, sire kitty.ID, gross string) books.Entry {
		return books.Entry{
			Kind: kind, Block: block, At: testTime, Kitty: matron, Matron: matron, Sire: sire,
			Gross: kitty.Known(testkit.Ether(gross)), Gas: kitty.Known(testkit.Ether("0.001")),
		}
	}
	f := chaseFacts{kitties: kittyIndex{}, books: chaseBooks{
		chases:  []*savedChase{older, newer},
		advised: []collection.AdvisedPair{{Chase: 2, Block: 100, Parents: kitty.Parents{Matron: 1, Sire: 2}}},
		entries: []books.Entry{
			entry(books.EntryBreed, 90, 3, 4, "8"),  // before either chase
			entry(books.EntryBirth, 101, 3, 4, "8"), // of that breeding
			entry(books.EntryBuy, 102, 2, 0, "0.5"),
			entry(books.EntryBreed, 103, 2, 1, "0.01"), // advised, in the other roles
			entry(books.EntryBirth, 104, 2, 1, "0.01"),
			entry(books.EntryHire, 105, 3, 4, "0.2"), // not advised, but it can give ragdoll
			entry(books.EntryBreed, 106, 5, 6, "8"),  // for neither
			entry(books.EntrySell, 107, 1, 0, "8"),
		},
	}}
	for i := range kitties {
		f.kitties[kitties[i].ID] = &kitties[i]
	}
	f.tally()
	if older.births != 1 || older.spent != testkit.Ether("0.201") || older.earned != (kitty.Wei{}) {
		t.Errorf("the older chase has %d births for %s wei, and earned %s", older.births, older.spent, older.earned)
	}
	if newer.births != 1 || newer.spent != testkit.Ether("0.513") || newer.earned != testkit.Ether("0.01") {
		t.Errorf("the newer chase has %d births for %s wei, and earned %s", newer.births, newer.spent, newer.earned)
	}
}

func TestTwoChasesDoNotHireOneSire(t *testing.T) {
	sire := testkit.Listed(testkit.FurKitty(9, 15, 15, 15, 15), kitty.Siring, testkit.Ether("0.01"))
	a := openSynced(t, testkit.FurKitty(1, 4, 4, 4, 4), testkit.FurKitty(2, 4, 4, 4, 4), sire)
	first := pairsOf(saveChase(t, a, "first", hint.Input{hint.Target: "ragdoll", hint.Market: "1"}))
	second := pairsOf(saveChase(t, a, "second", hint.Input{hint.Target: "ragdoll", hint.Market: "1"}))
	if !slices.Contains(first, sire.ID) || slices.Contains(second, sire.ID) {
		t.Errorf("the chases book %v and %v", first, second)
	}
}

func TestAReachedChaseKeepsItsEnd(t *testing.T) {
	a := openSynced(t, ragdollCarriers(2)...)
	move := saveChase(t, a, "fluff", hint.Input{hint.Target: "ragdoll"}).Now[0]
	kitties := append(ragdollCarriers(2), kittenOf(move, 3, 15, 4, 4, 4))
	applySync(t, a, 200, kitties...)
	chaseNamed(t, a, "fluff")
	applySync(t, a, 900, kitties...)
	saveChase(t, a, "fluff", hint.Input{hint.Target: "ragdoll", hint.MaxGen: "9"})
	if end := testkit.Must(read(t.Context(), a, (*collection.View).Chases))[0].ReachedBlock; end != kitty.Known[uint64](200) {
		t.Errorf("it ended at %+v, want block 200", end)
	}
}

func TestBooksWithGapsArePutDownToTheChaseOfTheTime(t *testing.T) {
	first := &savedChase{Chase: collection.Chase{ID: 1, StartBlock: 100, Saved: testTime}}
	later := &savedChase{Chase: collection.Chase{ID: 2, StartBlock: 100, Saved: testTime}}
	pair := kitty.Parents{Matron: 1, Sire: 2}
	kitten := kittenOf(ChaseMove{Matron: 1, Sire: 2}, 3, 4, 4, 4, 4)
	f := chaseFacts{kitties: kittyIndex{3: &kitten}, books: chaseBooks{
		chases:  []*savedChase{first, later},
		advised: []collection.AdvisedPair{{Chase: 1, Block: 100, Parents: pair}, {Chase: 2, Block: 300, Parents: pair}},
		entries: []books.Entry{
			{Kind: books.EntryTransfer, Block: 150, At: testTime, Kitty: 2, Received: true, UncoveredFrom: 101},
			{Kind: books.EntryBirth, Block: 200, At: testTime, Kitty: 3, Received: true, UncoveredFrom: 151},
		},
	}}
	f.stock.own = []kitty.Kitty{kitten}
	f.tally()
	if first.births != 1 || later.births != 0 || !first.estimated || later.estimated {
		t.Errorf("the first chase has %+v, and the later one %+v", first, later)
	}
}

// The only kitty with ragdoll is a sire for hire, so the chase has one birth, and that one succeeds half the time.
func TestABudgetsChanceCountsTheChasesThatNeverArrive(t *testing.T) {
	sire := testkit.Listed(testkit.FurKitty(9, 15, 15, 15, 15), kitty.Siring, testkit.Ether("0.01"))
	a := openSynced(t, testkit.FurKitty(1, 4, 4, 4, 4), sire)
	c := saveChase(t, a, "fluff", hint.Input{hint.Target: "ragdoll", hint.Market: "1", hint.MaxGen: "1", hint.Budget: "100"})
	if chance := c.BudgetChance.Value; chance < 0.4 || chance > 0.6 {
		t.Errorf("the chance is %v, want about a half", chance)
	}
}

func TestAMoveComesWithItsCallOrWhatBlocksIt(t *testing.T) {
	p := newPlayer(t, devnet.RecordedGame(), walletA)
	target := testkit.Must(p.chain.Kitty(1)).Genes.Gene(genetics.Fur, genetics.Primary).String()
	saveChase(t, p.App, "fur", hint.Input{hint.Target: target})
	tried := func() ChaseMove {
		board := testkit.Must(p.Chases(t.Context(), "", nil))
		p.check(p.TryMoves(t.Context(), &board))
		return board.Chases[0].Now[0]
	}
	move := tried()
	if len(move.Blockers) > 0 || len(move.Calls) != 1 || !move.Calls[0].Tried {
		t.Fatalf("got %+v", move)
	}
	p.send(Prepared{Calls: move.Calls})
	p.wantState(move.Matron, walletA, kitty.StatePregnant)

	// No sync has seen the breeding, so the advice stands, but its call must not be sent twice.
	if again := tried(); len(again.Calls) > 0 || len(again.Blockers) == 0 || again.Blockers[0].Kind != blockedPregnant {
		t.Errorf("after the breeding: %+v", again)
	}
}
