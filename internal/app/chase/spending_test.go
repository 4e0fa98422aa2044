package chase

import (
	"testing"

	"cattery/collection"
	"cattery/internal/app/apptest"
	"cattery/internal/app/session"
	"cattery/internal/books"
	"cattery/internal/testkit"
	"cattery/kitty"
)

func TestTheBooksArePutDownToChases(t *testing.T) {
	kitties := []kitty.Kitty{testkit.FurKitty(5, 4, 4, 4, 4), testkit.FurKitty(6, 4, 4, 4, 4)}
	for id := range kitty.ID(4) {
		kitties = append(kitties, testkit.FurKitty(id+1, 4, 15, 4, 4))
	}
	newChase := func(id int64, target string) *savedChase {
		c := &savedChase{Chase: collection.Chase{ID: id, StartBlock: 100, Saved: apptest.Time}}
		c.request.Plan.Target.Target = testkit.Target(target)
		return c
	}
	older, newer := newChase(1, "ragdoll"), newChase(2, "sphynx")
	entry := func(kind books.EntryKind, block uint64, matron, sire kitty.ID, gross string) books.Entry {
		return books.Entry{
			Kind: kind, Block: block, At: apptest.Time, Kitty: matron, Matron: matron, Sire: sire,
			Gross: kitty.Known(testkit.Ether(gross)), Gas: kitty.Known(testkit.Ether("0.001")),
		}
	}
	f := facts{Facts: &session.Facts{}, kitties: session.Index{}, books: chaseBooks{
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
	f.countSpending()
	if older.births != 1 || older.spent != testkit.Ether("0.201") || older.earned != (kitty.Wei{}) {
		t.Errorf("the older chase has %d births for %s wei, and earned %s", older.births, older.spent, older.earned)
	}
	if newer.births != 1 || newer.spent != testkit.Ether("0.513") || newer.earned != testkit.Ether("0.01") {
		t.Errorf("the newer chase has %d births for %s wei, and earned %s", newer.births, newer.spent, newer.earned)
	}
}

func TestABreedingOfUnknownCostStillCountsAgainstTheBudget(t *testing.T) {
	c := &savedChase{}
	c.enter(&books.Entry{Kind: books.EntryHire, Price: kitty.Known(testkit.Ether("0.05"))}, kitty.Known(testkit.Ether("0.008")))
	if c.spent != testkit.Ether("0.058") || !c.estimated {
		t.Errorf("the chase has spent %s wei, and estimated is %t", c.spent, c.estimated)
	}
}

func TestBooksWithGapsArePutDownToTheChaseOfTheTime(t *testing.T) {
	first := &savedChase{Chase: collection.Chase{ID: 1, StartBlock: 100, Saved: apptest.Time}}
	later := &savedChase{Chase: collection.Chase{ID: 2, StartBlock: 100, Saved: apptest.Time}}
	pair := kitty.Parents{Matron: 1, Sire: 2}
	kitten := testkit.FurKitty(3, 4, 4, 4, 4)
	kitten.Parents = kitty.Known(pair)
	f := facts{Facts: &session.Facts{}, kitties: session.Index{3: &kitten}, books: chaseBooks{
		chases:  []*savedChase{first, later},
		advised: []collection.AdvisedPair{{Chase: 1, Block: 100, Parents: pair}, {Chase: 2, Block: 300, Parents: pair}},
		entries: []books.Entry{
			{Kind: books.EntryTransfer, Block: 150, At: apptest.Time, Kitty: 2, Received: true, UncoveredFrom: 101},
			{Kind: books.EntryBirth, Block: 200, At: apptest.Time, Kitty: 3, Received: true, UncoveredFrom: 151},
		},
	}}
	f.AtHome = []kitty.Kitty{kitten}
	f.countSpending()
	if first.births != 1 || later.births != 0 || !first.estimated || later.estimated {
		t.Errorf("the first chase has %+v, and the later one %+v", first, later)
	}
}
