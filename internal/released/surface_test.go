// This file lists what scripts can rely on in a build, one fact a line, and checks that no released fact is lost.

package released

import (
	"bufio"
	"encoding/json"
	"maps"
	"net/http"
	"net/http/cookiejar"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"cattery/internal/testkit"
)

// questions are the command lines whose JSON is examined, in order. Between them they must give every field a value,
// whatever kittens the devnet draws. Add a line for each new command before a release is recorded.
var questions = []string{
	"sync --market", "sync --all", "wallets", "import own.csv", "export", "backup copy.db", "history",
	"tag 1 keep", "note 1 calm", "name 1 Tom",
	"demo", "list", "list --market", "show 7", "genes", "tree 900 --trait fur",
	"list --market born:2017.. --sort passes:ragdoll",
	"status", "recommend", "recommend ragdoll", "recommend FU24 --market", "odds 4 5 raisedbrow", "odds 4 8",
	"plan raisedbrow FU24 --market", "plan FU24", "plan ragdoll",
	"mutations", "fancies", "due raisedbrow", "mix 4 5 --target-block 12", "audit",
	"census", "show 1", "value", "value 7", "value 9", "spare", "sales",
	"chase", "chase dolls ragdoll --budget 1", "ledger", "ledger --by kind", "ledger --by year", "ledger --by kitty",
	"ledger 1 --paid 0.1 --on 2018-01-02",
	"prepare breed 4 5", "prepare breed 4 8", "prepare buy 9 --from " + alice, "prepare sell 4 0.05 --anyway",
	"prepare cancel 7", "prepare transfer 4 " + bob, "prepare cancel --each all",
	"chase waits FU09 --only id:3/6", // Its only pair has a pregnant kitty, so it waits whatever the planner prefers.
	"remove 900 --force",
	"forget " + bob,
}

// requests are the page's routes. A POST sends its query as the form.
var requests = []string{
	"GET /", "GET /collection", "GET /?passes=ragdoll", "GET /?q=ragdoll&market=1&view=table&sort=id&page=1",
	"GET /kitty/1?target=ragdoll&fetch=1", "POST /kitty/1?name=Tom&tags=keep&note=calm",
	"GET /pair?a=4&b=5&target=raisedbrow&without=sphynx&fee=0.01",
	"GET /recommend?target=ragdoll&top=3&market=1&sort=cost", "GET /plan?target=ragdoll&seed=1",
	"GET /genes", "GET /fancies", "GET /due?target=raisedbrow",
	"GET /sync", "POST /sync?stop=1", "GET /sync/status",
	"GET /complete?grammar=filter&word=rag", "POST /pictures?pictures=off", "GET /static/icon.svg",
	"GET /value", "GET /value?a=7", "GET /spare", "GET /sales?q=gen:0",
	"GET /tree?a=1&depth=2&trait=fur", "GET /?game=1&q=ragdoll",
	"GET /chase", "POST /chase?name=dolls&target=ragdoll", "POST /chase?remove=dolls",
	"GET /prepare?action=breed&a=4&b=5", "GET /prepare?action=sell&a=4&price=0.05",
	"GET /prepare?action=transfer&each=all&recipient=" + bob,
	"GET /forget?wallet=" + bob, "GET /ledger?by=kitty", "GET /ledger?csv=1", "GET /history?a=1", "GET /census",
	"GET /ledger?csv=1&layout=koinly", "POST /ledger?price=1&kitty=1&paid=gift",
	"GET /files", "GET /export?json=1", "GET /backup", "GET /remove?a=900",
	"GET /sql?query=SELECT+1", "GET /mix?a=4&b=5&target-block=12", "GET /audit?run=1", "GET /watch/status",
}

var surfaceFile = filepath.Join("testdata", "surface.txt")

func TestRelease(t *testing.T) {
	built := testkit.Build(t, "cattery/cmd/cattery", "-overlay=testdata/overlay.json")
	t.Run("nothing is lost from the surface", func(t *testing.T) {
		t.Parallel()
		have := surfaceOf(livedIn(t, built))
		for fact := range strings.Lines(string(testkit.Must(os.ReadFile(surfaceFile)))) {
			if !have.keeps(strings.TrimSpace(fact)) {
				t.Errorf("lost since the release: %s", fact)
			}
		}
	})
	t.Run("its collections open whole", func(t *testing.T) {
		t.Parallel()
		checkCollections(t, built)
	})
}

// A surface is a set of facts, such as "flag list --market" or "json wallets [].address string".
type surface map[string]bool

func (s surface) add(words ...string) { s[strings.Join(words, " ")] = true }

// keeps reports whether a fact still holds. A JSON field that was null each time keeps whatever type it had.
func (s surface) keeps(fact string) bool {
	field := jsonType.ReplaceAllString(fact, "$1")
	return s[fact] || s[field] && !s[field+" string"] && !s[field+" number"] && !s[field+" boolean"]
}

var jsonType = regexp.MustCompile(`^(json .*) (?:string|number|boolean)$`)

func (s surface) String() string { return strings.Join(slices.Sorted(maps.Keys(s)), "\n") + "\n" }

func surfaceOf(p *program) surface {
	s := surface{}
	s.addCommands(p)
	for view, columns := range viewsOf(p) {
		for _, column := range columns {
			s.add("view", view, column)
		}
	}
	header, _, _ := strings.Cut(p.run("export"), "\n")
	for column := range strings.SplitSeq(strings.TrimSpace(header), ",") {
		s.add("csv export", column)
	}
	s.addRoutes(p)
	for _, line := range questions {
		var answer any
		if err := json.Unmarshal([]byte(p.run(line+" --json")), &answer); err != nil {
			p.t.Errorf("cattery %s --json: %v", line, err)
		}
		s.addFields("json "+strings.Fields(line)[0], "", answer)
	}
	return s
}

var (
	helpCommand = regexp.MustCompile(`(?m)^ {5}([a-z]+) {2,}\S`)
	helpOption  = regexp.MustCompile(`(?m)^ +(--[a-z].*?)(?: {2,}.*?(?:\[(\$\w+)\])?)?$`)
	optionName  = regexp.MustCompile(`(?:^|, )(--?[a-z][a-z-]*)`)
)

// addCommands reads the commands, their flags and the flags' variables from the help.
func (s surface) addCommands(p *program) {
	for _, command := range helpCommand.FindAllStringSubmatch(p.run("help"), -1) {
		s.add("command", command[1])
		for _, option := range helpOption.FindAllStringSubmatch(p.run("help", command[1]), -1) {
			for _, name := range optionName.FindAllStringSubmatch(option[1], -1) {
				s.add("flag", command[1], name[1])
			}
			if option[2] != "" {
				s.add("variable", option[2])
			}
		}
	}
}

// addFields adds the path of every value in some JSON, and its type unless it is null.
func (s surface) addFields(subject, path string, value any) {
	if path != "" {
		s.add(subject, path)
	}
	switch value := value.(type) {
	case map[string]any:
		for name, field := range value {
			s.addFields(subject, path+"."+name, field)
		}
	case []any:
		for _, item := range value {
			s.addFields(subject, path+"[]", item)
		}
	case string:
		s.add(subject, path, "string")
	case float64:
		s.add(subject, path, "number")
	case bool:
		s.add(subject, path, "boolean")
	}
}

// viewsOf returns the columns of each SQL view, the census's included.
func viewsOf(p *program) map[string][]string {
	var rows []struct{ View, Name string }
	p.check(json.Unmarshal([]byte(p.run("sql --json", `SELECT v.name AS view, c.name
		FROM pragma_table_list AS v, pragma_table_info(v.name) AS c WHERE v.type = 'view' ORDER BY v.name, c.cid`)), &rows))
	views := map[string][]string{}
	for _, row := range rows {
		views[row.View] = append(views[row.View], row.Name)
	}
	return views
}

// addRoutes adds each request that the page answers without an error.
func (s surface) addRoutes(p *program) {
	server := p.command("serve", "--port", "0")
	stdout := testkit.Must(server.StdoutPipe())
	p.check(server.Start())
	defer func() {
		p.check(server.Process.Kill())
		_ = server.Wait() // reports the kill
	}()
	printed := strings.TrimSpace(testkit.Must(bufio.NewReader(stdout).ReadString('\n')))
	base, _, _ := strings.Cut(printed, "/?")
	client := http.Client{Jar: testkit.Must(cookiejar.New(nil))}
	signIn, err := client.Get(printed)
	p.check(err)
	p.check(signIn.Body.Close())
	for _, request := range requests {
		method, target, _ := strings.Cut(request, " ")
		var form string
		if method == http.MethodPost {
			target, form, _ = strings.Cut(target, "?")
		}
		r := testkit.Must(http.NewRequestWithContext(p.t.Context(), method, base+target, strings.NewReader(form)))
		r.Header.Set("Content-Type", "application/x-www-form-urlencoded")
		response, err := client.Do(r)
		p.check(err)
		p.check(response.Body.Close())
		if response.StatusCode == http.StatusOK {
			s.add("route", request)
		}
	}
}
