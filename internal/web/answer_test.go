package web_test

import (
	"html"
	"io"
	"net/http"
	"net/http/httptest"
	"regexp"
	"strings"
	"testing"

	"cattery/internal/app/session"
	"cattery/internal/testkit"
)

func TestTheAnswerComesFirst(t *testing.T) {
	t.Parallel()
	_, site := serveSample(t)
	b := newBrowser(t)
	b.open(site + "/recommend?target=ragdoll+dali&market=1&ready=1&sort=time")
	b.expect(".options summary", "sort by shortest time; only ready parents; hire or buy")
	b.inSight(".pairs tbody:nth-of-type(5)", true)
	b.resize(390)
	b.inSight(".pairs tbody:nth-of-type(2) .open", true)

	b.open(site + "/recommend?target=ragdoll&fee=x")
	b.inSight(".options[open] [aria-invalid]", false)
}

// inOrder checks that a page has some texts, one after another.
func inOrder(t *testing.T, body string, texts ...string) {
	t.Helper()
	for _, text := range texts {
		var found bool
		if _, body, found = strings.Cut(body, text); !found {
			t.Errorf("%q is missing or out of order among %q", text, texts)
			return
		}
	}
}

func TestANoteStandsOnceAndBesideWhatItQualifies(t *testing.T) {
	t.Parallel()
	_, site := serveSample(t)
	body := send(t, site+"/recommend?recipe=fancy:ducat", nil).body
	inOrder(t, body, `id="age"`, "generated sample", "<h1>", "Target:", "Du Cat is closed", `class="pairs"`, "left out:")
	if n := strings.Count(body, "Du Cat is closed"); n != 1 {
		t.Errorf("the note stands %d times", n)
	}
	// A view that draws no notes loses none.
	inOrder(t, send(t, site+"/genes", nil).body, `id="age"`, " note", "</summary>", "left out:", "</details>", "<h1>")
}

func TestTheQuestionComesBackWhole(t *testing.T) {
	t.Parallel()
	_, site := serveSample(t)
	b := newBrowser(t)
	b.open(site + "/recommend?target=ragdoll&ready=1&disjoint=1&sort=cost&top=4&max-gen=6")
	pairs := func() string {
		return waitFor[string](b, `[...document.querySelectorAll(".pairs .mini")].map(e => e.pathname).join()`)
	}
	batch := pairs()
	b.click(".pairs .open")
	b.click(".panel button") // the pair's own form, which shows few of the limits
	b.click(".couple a")
	b.click(".pairs .open")
	b.click(`main a[href^="/recommend"]`)
	if got := pairs(); got != batch || strings.Count(batch, "/kitty/") != 8 {
		t.Errorf("the batch was %s, and came back as %s", batch, got)
	}
}

func TestEveryViewSpeaksThePlayersWords(t *testing.T) {
	t.Parallel()
	_, site := serveSample(t)
	code := regexp.MustCompile(`\b(FU|PA|EC|ES|BC|HC|AC|WE|MO|EN|SE|PU) [\d.]+%|needs approveSiring`)
	jargon := regexp.MustCompile(`<small>M\d</small>|\bH1\b|◆`)
	filterHelp := regexp.MustCompile(`(?s)How to write a filter.*?</details>`) // which has its own explanation
	for name, path := range views {
		body := filterHelp.ReplaceAllString(send(t, site+path, nil).body, "")
		if found := code.FindString(body); found != "" {
			t.Errorf("%s says %q", name, found)
		}
		if found := jargon.FindString(body); found != "" && !strings.Contains(body, "What P, H1, M1 and ◆ mean") {
			t.Errorf("%s does not explain %q", name, found)
		}
	}
	// 15 in 32 is 46.9%.
	inOrder(t, send(t, site+views["pair"], nil).body, "fur 47%", "eye color 14%")
	inOrder(t, send(t, site+views["kitty"], nil).body, "<h1>", "Family", "Your notes", "<h2>Genes", "Best partners", "<code>0x")
}

func TestAnErrorIsASentence(t *testing.T) {
	t.Parallel()
	silent := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) {}))
	defer silent.Close()
	site := serve(t, testkit.Must(session.Open(t.Context(), emptyConfig(t, silent.URL))))
	upload, err := http.Post(site+"/files", "multipart/form-data; boundary=x", strings.NewReader("--x\r\nContent-Dis"))
	if err != nil {
		t.Fatal(err)
	}
	defer upload.Body.Close()
	sentence := regexp.MustCompile(`role="alert">\s*<p><strong>[A-Z#].*\.</strong>`)
	for what, body := range map[string]string{
		"half an upload":            string(testkit.Must(io.ReadAll(upload.Body))),
		"a node that sends nothing": send(t, site+"/kitty/7", nil).body,
		"half a pair":               send(t, site+"/pair?a=1", nil).body,
	} {
		if _, shown, _ := strings.Cut(html.UnescapeString(body), "<main"); !sentence.MatchString(shown) || strings.Contains(shown, "EOF") {
			t.Errorf("%s gives %.400s", what, shown)
		}
	}
}
