package main

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"io"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/ethereum/go-ethereum/core/types"

	"cattery/genetics"
	"cattery/internal/app/audit"
	"cattery/internal/devnet"
	"cattery/internal/sample"
	"cattery/internal/testkit"
	"cattery/kitty"
)

// A user runs the program on a collection of their own.
type user struct {
	t       *testing.T
	program string
	dir     string
	env     []string
}

// newUser starts offline. TestMain has put the program on the PATH.
func newUser(t *testing.T) *user {
	return &user{t: t, program: "cattery", env: []string{
		testkit.RareGC, "CATTERY_OFFLINE=1", "CATTERY_CATALOG=", "CATTERY_DB=" + filepath.Join(t.TempDir(), "cattery.db"),
	}}
}

func (u *user) connect(node *devnet.Node) {
	u.env = append(u.env, "CATTERY_OFFLINE=0", "ETH_RPC_URL="+node.URL())
}

func (u *user) command(args ...string) *exec.Cmd {
	cmd := exec.CommandContext(u.t.Context(), u.program, args...)
	cmd.Dir, cmd.Env = u.dir, append(os.Environ(), u.env...)
	return cmd
}

func (u *user) run(args ...string) []byte {
	u.t.Helper()
	var stderr bytes.Buffer
	cmd := u.command(args...)
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil {
		u.t.Fatalf("cattery %q: %v\n%s", args, err, &stderr)
	}
	return out
}

func ask[T any](u *user, args ...string) (answer T) {
	u.t.Helper()
	if err := json.Unmarshal(u.run(append(args, "--json")...), &answer); err != nil {
		u.t.Fatalf("cattery %q: %v", args, err)
	}
	return answer
}

type ranked struct {
	Matron, Sire kitty.ID
	Chance       float64
}

func TestTheMainJob(t *testing.T) {
	t.Parallel()
	t.Run("generated", func(t *testing.T) { mainJob(t, sample.Family(3, 2000, 50, 16)) })
	t.Run("real", func(t *testing.T) { mainJob(t, testkit.RealKitties(t)[20_000:22_000]) })
}

func mainJob(t *testing.T, kitties []kitty.Kitty) {
	var wallet []kitty.Kitty
	for i := range kitties {
		if i%20 < 3 {
			kitties[i].Owner = testkit.Must(kitty.ParseAddress(alice))
			wallet = append(wallet, kitties[i])
		}
	}
	u := newUser(t)
	u.connect(devnet.ForTest(t, devnet.Config{Kitties: kitties}))
	if got := ask[struct{ Kitties, Added int }](u, "sync", alice); got.Kitties != 300 || got.Added != 300 {
		t.Fatalf("synced %+v, want 300", got)
	}

	// Fur is the last group of the kai, its primary is last, and cymric is "a".
	type row struct{ ID kitty.ID }
	var hiding []row
	for _, k := range wallet {
		if kai := k.Genes.Kai(); strings.Contains(kai[len(kai)-4:len(kai)-1], "a") {
			hiding = append(hiding, row{k.ID})
		}
	}
	byFilter := ask[[]row](u, "list", "hidden:cymric")
	bySQL := ask[[]row](u, "sql", "SELECT DISTINCT kitty_id AS id FROM genes WHERE name = 'cymric' AND slot <> 'P' ORDER BY 1")
	if len(hiding) == 0 || !slices.Equal(byFilter, hiding) || !slices.Equal(bySQL, hiding) {
		t.Errorf("hidden cymric:\nfilter %v\nSQL    %v\nwant   %v", byFilter, bySQL, hiding)
	}

	want := plainTop(wallet, 20, genetics.Fur.Gene(9), genetics.EyeShape.Gene(19), genetics.Mouth.Gene(9))
	if got := ask[[]ranked](u, "recommend", "cymric", "raisedbrow", "pouty", "--top", "20"); !slices.Equal(got, want) {
		t.Errorf("got  %v\nwant %v", got, want)
	}
}

// plainTop ranks ready kitties by a loop over every pair, with arithmetic of its
// own. Three traits' chances fit a float64 exactly.
func plainTop(kitties []kitty.Kitty, top int, genes ...genetics.Gene) []ranked {
	type pair struct {
		ranked
		generation uint16
	}
	var pairs []pair
	for i, a := range kitties {
		for _, b := range kitties[i+1:] {
			family := []kitty.ID{a.ID, a.Parents.Value.Matron, a.Parents.Value.Sire}
			if slices.ContainsFunc([]kitty.ID{b.ID, b.Parents.Value.Matron, b.Parents.Value.Sire}, func(id kitty.ID) bool { return id != 0 && slices.Contains(family, id) }) {
				continue
			}
			p := pair{ranked{a.ID, b.ID, 1}, max(a.Generation.Value, b.Generation.Value)}
			for _, g := range genes {
				p.Chance *= plainChance(a.Genes.Quad(g.Trait()), b.Genes.Quad(g.Trait()), g.Value())
			}
			if min(b.Generation.Value/2, 13) < min(a.Generation.Value/2, 13) {
				p.Matron, p.Sire = b.ID, a.ID
			}
			pairs = append(pairs, p)
		}
	}
	// The pairs are in order of their ids already.
	slices.SortStableFunc(pairs, func(p, q pair) int {
		return cmp.Or(cmp.Compare(q.Chance, p.Chance), cmp.Compare(p.generation, q.generation))
	})
	var best []ranked
	for _, p := range pairs[:top] {
		best = append(best, p.ranked)
	}
	return best
}

func plainChance(a, b genetics.Quad, want uint8) (chance float64) {
	front := []float64{3. / 4, 3. / 16, 3. / 64, 1. / 64}
	for i, x := range a {
		for j, y := range b {
			mutates := 0.0
			if x/2 == y/2 && x != y {
				mutates = []float64{0.25, 0.125}[x/24]
			}
			for _, way := range []struct {
				gene   uint8
				chance float64
			}{{x, (1 - mutates) / 2}, {y, (1 - mutates) / 2}, {x/2 + 16, mutates}} {
				if way.gene == want {
					chance += front[i] * front[j] * way.chance
				}
			}
		}
	}
	return chance
}

func TestAuditOfTheRealKitties(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	u.run("import", testkit.DataFile(t, "kitties-100k.csv.gz"))
	got := ask[audit.Report](u, "audit").Births
	if got.Births != 93_993 || len(got.Impossible) != 0 || math.Abs(got.Expected-22_573.8) > 0.05 || got.Observed != 22_651 {
		t.Errorf("got %+v", got)
	}
}

// The calls are sent as printed, so the contracts are the judge of them.
func TestTheUnsignedCallsBreedThePair(t *testing.T) {
	t.Parallel()
	kitties := sample.Family(4, 6, 6, 16)
	for i, owner := range []string{alice, alice, alice, bob, alice} {
		kitties[i].Owner = testkit.Must(kitty.ParseAddress(owner))
	}
	price := testkit.Must(kitty.ParseAmount("0.02", "eth"))
	kitties[5].Auction = &kitty.Auction{Kind: kitty.Siring, StartPrice: price, EndPrice: price}
	node := devnet.ForTest(t, devnet.Config{Kitties: kitties})
	u := newUser(t)
	u.connect(node)
	u.run("sync", alice, bob)

	for _, pair := range [][2]kitty.ID{{1, 2}, {3, 4}, {5, 6}} {
		odds := ask[struct {
			Calls []struct {
				From, To   kitty.Address
				Data       string
				Value      kitty.Wei        `json:"value_wei"`
				AccessList types.AccessList `json:"access_list"`
			}
		}](u, "odds", pair[1].String(), pair[0].String())
		for _, call := range odds.Calls {
			if err := node.Send(call.From, call.To, testkit.Must(hex.DecodeString(call.Data[2:])), call.Value, call.AccessList...); err != nil {
				t.Fatalf("%v: %+v: %v", pair, call, err)
			}
		}
		if sire := testkit.Must(node.Kitty(pair[0])).Status.Value.SiringWith; sire != pair[1] {
			t.Errorf("%v is pregnant by %v, want %v", pair[0], sire, pair[1])
		}
	}
}

const endlessRows = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT i FROM n"

// started starts a command, and returns once it has written something.
func started(u *user, args ...string) (cmd *exec.Cmd, stdout io.ReadCloser, stderr *bytes.Buffer) {
	cmd, stderr = u.command(args...), &bytes.Buffer{}
	cmd.Stderr = stderr
	stdout = testkit.Must(cmd.StdoutPipe())
	if err := cmd.Start(); err != nil {
		u.t.Fatal(err)
	}
	testkit.Must(bufio.NewReader(stdout).ReadString('\n'))
	return cmd, stdout, stderr
}

func TestAClosedPipeEndsQuietly(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	rows := []byte("id,gen,matron_id,sire_id,genes\n")
	for _, k := range sample.Family(5, 5000, 5000, 16) {
		rows = fmt.Appendf(rows, "%d,0,0,0,%s\n", k.ID, k.Genes)
	}
	load := u.command("import", "-")
	load.Stdin = bytes.NewReader(rows)
	testkit.Must(load.Output())
	for _, args := range [][]string{{"list"}, {"list", "--json"}, {"export"}, {"sql", endlessRows}, {"sql", "--csv", endlessRows}, {"sql", "--json", endlessRows}} {
		cmd, stdout, stderr := started(u, args...)
		stdout.Close()
		if err := cmd.Wait(); err != nil || stderr.Len() > 0 {
			t.Errorf("%q: %v\n%s", args, err, stderr)
		}
	}
}

func TestCtrlCStopsAQueryAndTheServer(t *testing.T) {
	t.Parallel()
	if runtime.GOOS == "windows" {
		t.Skip("a process cannot be sent Ctrl-C on Windows")
	}
	for _, tt := range []struct {
		args   []string
		code   int
		stderr string
	}{{[]string{"sql", "--csv", endlessRows}, 1, "cattery: interrupted\n"}, {[]string{"serve", "--port", "0"}, 0, ""}} {
		cmd, stdout, stderr := started(newUser(t), tt.args...)
		if err := cmd.Process.Signal(os.Interrupt); err != nil {
			t.Fatal(err)
		}
		testkit.Must(io.Copy(io.Discard, stdout))
		if err := cmd.Wait(); cmd.ProcessState.ExitCode() != tt.code || stderr.String() != tt.stderr {
			t.Errorf("%q: %v\n%s", tt.args, err, stderr)
		}
	}
}
