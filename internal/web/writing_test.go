package web_test

import (
	"fmt"
	"strings"
	"testing"

	"cattery/collection"
	"cattery/internal/app/apptest"
	"cattery/internal/app/browse"
	"cattery/internal/app/session"
	"cattery/internal/testkit"
	"cattery/kitty"
)

func wantWriting(t *testing.T, a *session.Session, id kitty.ID, want browse.Writing) {
	t.Helper()
	if got := browse.WritingOf(testkit.Must(apptest.Answer(t, a, browse.Show, session.KittyRef{ID: id})).Kitty); got != want {
		t.Errorf("%s has %q, want %q", id, got, want)
	}
}

func TestASaveNeverOverwritesNewerWriting(t *testing.T) {
	t.Parallel()
	const id = 5000001
	a, site := serveSample(t)
	b := newBrowser(t)
	b.open(site + "/kitty/5000001")
	testkit.Must(browse.Annotate(t.Context(), a, id, collection.Edit{Tag: []string{"newer"}, Note: kitty.Known("theirs")}))

	b.fill("#f-tags", "it's")
	b.click("#save")
	b.expect(".problem", "cannot be a tag")
	b.inSight(".problem", true)
	b.fill("#f-tags", "mine")
	b.fill("#f-note", "my own")
	b.click("#save")
	b.expect("#conflict", "theirs")
	b.holds("#f-note", "my own")
	wantWriting(t, a, id, browse.Writing{Tags: "newer", Note: "theirs"})

	b.click("#save")
	b.expect("#saved", "Saved")
	wantWriting(t, a, id, browse.Writing{Tags: "mine newer", Note: "my own"})
}

func TestBackAfterASaveAndBeforeOne(t *testing.T) {
	t.Parallel()
	a, site := serveSample(t)
	b := newWindow(t)
	b.open(site + "/kitty/5000001")
	b.fill("#f-tags", "one two")
	b.click("#save")
	b.expect("#saved", "Saved")
	b.fill("#f-name", "T")
	b.expect("#saved", "Not saved yet")
	b.keys("\b")

	b.back()
	b.holds("[name=old-tags]", "one two")
	b.fill("#f-tags", "one")
	b.click("#save")
	wantWriting(t, a, 5000001, browse.Writing{Tags: "one"})

	b.fill("#f-note", "half a thought")
	b.click(`form[action$="#partners"] button`)
	b.holds("#f-note", "half a thought")
	b.expect("#saved", "Not saved yet")
}

func TestBackShowsWhatIsTrueNow(t *testing.T) {
	t.Parallel()
	a, site := serveSample(t)
	b := newWindow(t)
	b.open(site + "/spare")
	first := b.read("#spares .mini", "e.pathname")
	b.click("#spares .mini")
	b.fill("#f-tags", "keep")
	b.click("#save")
	b.expect("#saved", "Saved")
	b.await(later("history.go(-2)"))
	b.await(ofElement("#spares .mini", fmt.Sprintf("e.pathname !== %q", first)))

	// Not every browser keeps such a page in its back-forward cache, so this acts as one that does.
	b.open(site + "/?q=tag:later")
	b.expect("#total", "0 kitties")
	testkit.Must(browse.Annotate(t.Context(), a, 5000001, collection.Edit{Tag: []string{"later"}}))
	b.await(later(`dispatchEvent(new PageTransitionEvent("pageshow", { persisted: true }))`))
	b.expect("#total", "1 kitty")
}

func TestTheGeneGridFitsAPhoneWithACensus(t *testing.T) {
	t.Parallel()
	a, site := serveSample(t)
	if err := a.AddSamplePast(t.Context()); err != nil {
		t.Fatal(err)
	}
	b := newBrowser(t)
	b.resize(390)
	b.open(site + "/kitty/5000110")
	// A trait's name and its count share one line, and its four genes the next.
	b.await(ofElement(".grid tbody tr", `(([name, p, h1, h2, h3, count]) =>
		name === count && p > name && [h1, h2, h3].every(top => top === p))([...e.cells].map(cell => cell.offsetTop))`))
}

func TestAKittysPageOnAPhone(t *testing.T) {
	t.Parallel()
	a, site := serveSample(t)
	b := newBrowser(t)
	b.resize(390)
	b.open(site + "/kitty/5000110?target=zz#partners")
	b.inSight(".problem", true)
	b.inSight(".box.self", false)

	long := collection.Edit{Name: kitty.Known(strings.Repeat("W", 200))}
	testkit.Must(browse.Annotate(t.Context(), a, 5000001, long))
	b.open(site + "/?view=table&sort=-cooldown&q=id:5000001")
	b.expect("thead th:nth-child(2)", "Cooldown")
	b.inSight("tbody td:nth-child(2)", false)
	b.open(site + "/recommend?target=ragdoll&sort=time&with=5000001")
	b.expect("thead th:nth-child(3)", "Time")
	b.inSight(".pairs .open", false)

	b.click(`header a[href="/sync"]`)
	b.expect("h1", "Sync")
}
