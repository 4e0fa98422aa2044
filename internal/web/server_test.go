package web_test

import (
	"html"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"net/url"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"

	"cattery/collection"
	"cattery/internal/app/advise"
	"cattery/internal/app/apptest"
	"cattery/internal/app/browse"
	"cattery/internal/app/session"
	"cattery/internal/display"
	"cattery/internal/hint"
	"cattery/internal/testkit"
	"cattery/kitty"
)

// views has a URL for each view of the sample, and for each form that it takes.
// A view's own test file can add to it in an init function.
var views = map[string]string{
	"overview": "/", "goals": "/recommend", "cards": "/collection",
	"table": "/?view=table&q=hidden:ragdoll&sort=-gen", "market": "/?market=1&page=2",
	"kitty": "/kitty/5000060", "genome": "/kitty/0x00004a52931ce4085c14bdce014a0318846a0c808c60294a6314a34a1295b9ce",
	"pair": "/pair?a=5000021&b=5000100&target=ragdoll+bubblegum", "no-pair": "/pair",
	"recommend": "/recommend?target=ragdoll+bubblegum", "no-chance": "/recommend?target=liger",
	"options": "/recommend?target=ragdoll+dali&recipe=fancy:ducat&match=count&sort=time&market=1&disjoint=1&gas-price=2",
	"genes":   "/genes", "plan": "/plan?target=wingtips+ragdoll", "no-plan": "/plan?target=liger&max-gen=2",
	"fancies": "/fancies", "due": "/due?target=ragdoll", "sync": "/sync",
	"history": "/history", "files": "/files", "all": "/?all=1", "open": "/fancies?open=1",
	"forget": "/forget?wallet=0x5a00000000000000000000000000000000000001",
}

// commandLine finds a flag or a command, which are of no use to a reader of the page.
var commandLine = regexp.MustCompile(`\s--[a-z]|(?i:run):? (<code>)?cattery`)

func TestEveryViewRendersFullOrEmpty(t *testing.T) {
	t.Parallel()
	_, full := serveSample(t)
	empty := serve(t, testkit.Must(session.Open(t.Context(), emptyConfig(t))))
	for name, path := range views {
		if r := send(t, full+path, nil); r.status != http.StatusOK || !strings.Contains(r.body, "</html>") {
			t.Errorf("%s: %d %s", name, r.status, r.body)
		}
		r := send(t, empty+path, nil)
		if r.status >= 500 || !strings.Contains(r.body, "</html>") || commandLine.MatchString(r.body) {
			t.Errorf("%s, empty: %d %s", name, r.status, r.body)
		}
	}
}

func TestBadInputGetsAHelpfulMessage(t *testing.T) {
	t.Parallel()
	_, site := serveSample(t)
	for path, want := range map[string]string{
		"/?q=hidden:ragdol": "Did you mean ragdoll?", "/?page=x": `“Page”: "x" is not a whole`, "/?sort=size": "Cannot sort by",
		"/?q=%zz": "cannot be read", "/kitty/tom": "No kitty has the nickname", "/kitty/7": "No kitty #7", "/kitty/5000060?target=zz": "No cattribute",
		"/pair?a=5000001": "needs two kitties", "/recommend?target=pure:ragdoll+sphynx": "contradicts itself",
		"/recommend?target=ragdoll&top=5000": "from 1 to 1,000", "/recommend?target=ragdoll&top=0": "from 1 to 1,000",
		"/recommend?target=ragdoll&fee=x": "not an amount",
		"/plan?target=ragdoll&max-gen=0":  "“Kitten's highest gen” is", "/nowhere": "no such page",
		"/recommend?target=ragdoll&max-price=1": "“Highest price, ETH” needs “Hire or buy”",
	} {
		if r := send(t, site+path, nil); r.status/100 != 4 || !strings.Contains(html.UnescapeString(r.body), want) {
			t.Errorf("%s: status %d, want a 4xx with %q", path, r.status, want)
		}
	}
	r := send(t, site+"/kitty/5000060", url.Values{"tags": {"a:b"}, "note": {"a long thought"}})
	if r.status != http.StatusBadRequest || !strings.Contains(r.body, "a long thought</textarea>") {
		t.Errorf("a bad tag gave %d, or lost the note", r.status)
	}
}

func TestARemedyIsALink(t *testing.T) {
	t.Parallel()
	site := serve(t, testkit.Must(session.Open(t.Context(), emptyConfig(t))))
	if r := send(t, site+"/?market=1", nil); !strings.Contains(r.body, `<a href="/sync?all=1">Sync the market</a>`) {
		t.Errorf("no link to a sync of the market in %s", r.body)
	}
}

func TestOtherSitesAreKeptOut(t *testing.T) {
	t.Parallel()
	a, site := serveSample(t)
	note := url.Values{"note": {"planted"}}
	for _, tt := range []struct {
		form    url.Values
		headers []string
		want    int
	}{
		{nil, []string{"Host", "evil.example"}, 403},
		{nil, []string{"Host", "localhost.evil.example:80"}, 403},
		{nil, []string{"Host", "localhost:1234"}, 200},
		{nil, []string{"Sec-Fetch-Site", "cross-site", "Sec-Fetch-Dest", "image"}, 403},
		{nil, []string{"Sec-Fetch-Site", "cross-site", "Sec-Fetch-Dest", "document"}, 200},
		{note, []string{"Sec-Fetch-Site", "cross-site", "Sec-Fetch-Dest", "document"}, 403},
		{note, []string{"Origin", "http://evil.example"}, 403},
		{note, []string{"Origin", "null"}, 403},
	} {
		r := send(t, site+"/kitty/5000001", tt.form, tt.headers...)
		if r.status != tt.want || !strings.HasPrefix(r.header.Get("Content-Security-Policy"), "default-src 'none'") {
			t.Errorf("%v: status %d with policy %q, want %d", tt.headers, r.status, r.header.Get("Content-Security-Policy"), tt.want)
		}
	}
	if k := testkit.Must(apptest.Answer(t, a, browse.Show, session.KittyRef{ID: 5000001})).Kitty; k.Note != "" {
		t.Errorf("the note is %q", k.Note)
	}
}

func importKitty(tb testing.TB, a *session.Session, rows string) {
	open := func(string) (io.ReadCloser, error) { return io.NopCloser(strings.NewReader("id,genes\n" + rows)), nil }
	testkit.Must(browse.Import(tb.Context(), a, []string{"kitties.csv"}, open, false))
}

func TestThePageFollowsAnotherWriterAndShowsPicturesOnlyIfAsked(t *testing.T) {
	t.Parallel()
	config := emptyConfig(t)
	site := serve(t, testkit.Must(session.Open(t.Context(), config)))
	if !strings.Contains(send(t, site, nil).body, "no kitties here yet") {
		t.Error("an empty collection does not ask for a wallet")
	}
	other := testkit.Must(session.Open(t.Context(), config))
	defer other.Close()
	importKitty(t, other, "1001,aaaa 7885 22f2 agff 1661 7755 e979 2441 6667 7664 a9aa cfff\n")

	const host = "img.cryptokitties.co"
	for cookie, want := range map[string]bool{"x=y": false, "cattery_pictures=on": true} {
		r := send(t, site, nil, "Cookie", cookie)
		if !strings.Contains(r.body, "#1001") || strings.Contains(r.body, host) != want || strings.Contains(r.header.Get("Content-Security-Policy"), host) != want {
			t.Errorf("with %s, the game's pictures should be %v", cookie, want)
		}
	}
}

func TestSavingKeepsWhatWasWrittenElsewhereMeanwhile(t *testing.T) {
	t.Parallel()
	a, site := serveSample(t)
	testkit.Must(browse.Annotate(t.Context(), a, 5000001, collection.Edit{
		Tag: []string{"old", "meanwhile"}, Note: kitty.Known("meanwhile"),
	}))
	send(t, site+"/kitty/5000001", url.Values{"old-tags": {"old"}, "tags": {"new"}, "old-note": {""}, "note": {""}})
	if k := testkit.Must(apptest.Answer(t, a, browse.Show, session.KittyRef{ID: 5000001})).Kitty; k.Note != "meanwhile" || strings.Join(k.Tags, " ") != "meanwhile new" {
		t.Errorf("note %q, tags %q", k.Note, k.Tags)
	}
}

func TestEveryOptionReachesTheRanking(t *testing.T) {
	t.Parallel()
	a, site := serveSample(t)
	ranking := testkit.Must(apptest.Ask(t, a, hint.Input{
		hint.Target: "ragdoll dali", hint.Without: "crazy", hint.Match: "any", hint.Sort: "cost", hint.Top: "7",
		hint.Only: "not:gen:1", hint.Ready: "1", hint.MaxGen: "5", hint.Disjoint: "1", hint.Market: "1",
		hint.MaxPrice: "0.03", hint.Fee: "0.1", hint.GasPrice: "30",
	}, advise.ParseRecommend, advise.Recommend))
	rest := send(t, site+"/recommend?target=ragdoll+dali&without=crazy&match=any&sort=cost&top=7&only=not:gen:1&ready=1&max-gen=5"+
		"&disjoint=1&market=1&max-price=0.03&fee=0.1&gas-price=30", nil).body
	if rows := strings.Count(rest, `class="open"`); rows != 7 || len(ranking.Pairs) != 7 {
		t.Fatalf("%d rows for %d pairs, want 7", rows, len(ranking.Pairs))
	}
	for _, p := range ranking.Pairs {
		for _, want := range []string{p.Matron.ID.String(), p.Sire.ID.String(),
			display.Ether(p.Cost.Value), display.Percent(p.Score), display.Percent(p.Chance)} {
			var found bool
			if _, rest, found = strings.Cut(rest, want); !found {
				t.Fatalf("%s is missing or out of order", want)
			}
		}
	}
}

// The work of a page is the app's, under the request's context.
func TestAnAbandonedRequestStopsItsWork(t *testing.T) {
	t.Parallel()
	asked, dropped := make(chan struct{}), make(chan struct{})
	var once sync.Once
	node := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		once.Do(func() {
			testkit.Must(io.ReadAll(r.Body))
			close(asked)
			<-r.Context().Done()
			close(dropped)
		})
	}))
	defer node.Close()
	site := serve(t, testkit.Must(session.Open(t.Context(), emptyConfig(t, node.URL))))

	conn := testkit.Must(net.Dial("tcp", strings.TrimPrefix(site, "http://")))
	testkit.Must(io.WriteString(conn, "GET /kitty/7?secret="+testSecret+" HTTP/1.1\r\nHost: localhost\r\n\r\n"))
	<-asked
	conn.Close()
	select {
	case <-dropped:
	case <-time.After(10 * time.Second): // well short of the node client's own time-out
		t.Fatal("the call to the node went on")
	}
}

func TestTheSearchSortsByPassingAGeneOn(t *testing.T) {
	t.Parallel()
	_, site := serveSample(t)
	for _, path := range []string{"/?passes=ragdoll", "/?sort=passes:ragdoll&view=table"} {
		body := send(t, site+path, nil).body
		if !strings.Contains(body, `name="passes" value="ragdoll"`) || !regexp.MustCompile(`ragdoll [\d.]+%`).MatchString(body) {
			t.Errorf("%s lacks the gene in its form, or a chance", path)
		}
	}
}
