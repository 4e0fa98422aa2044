// This file holds the table "How fresh an answer is" of docs/nodes.md to the calls that each command makes.

package main

import (
	"bytes"
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"cattery/genetics"
	"cattery/internal/app/apptest"
	"cattery/internal/devnet"
	"cattery/internal/devnet/proxy"
	"cattery/internal/testkit"
)

// freshnessLines has a command line for each entry of the table.
var freshnessLines = map[string]string{
	"show": "show 1", "odds": "odds 7 10", "value KITTY": "value 7", "recommend --with": "recommend tier:base --with 7",
	"due": "due", "prepare": "prepare breed 7 10", "chase": "chase", "plan": "plan tier:base",
	"tree": "tree 2", "mix": "mix 3 5 --target-block 1 --block-hash " + strings.Repeat("0", 64),
	"recommend": "recommend tier:base", "sql": "sql SELECT 1", "sales --since": "sales --since 2020",
}

func TestEachCommandReadsFromTheNodeWhatTheManualSays(t *testing.T) {
	t.Parallel()
	game := devnet.ForTest(t, devnet.RecordedGame())
	node, u, file := proxy.Start(t, game.URL()), newUser(t), filepath.Join(t.TempDir(), "cattery.db")
	u.env = append(u.env, "CATTERY_OFFLINE=0", "ETH_RPC_URL="+node.URL(), "CATTERY_DB="+file)
	apptest.Steps(t, game.Breed(1, 4), game.Mine(10))
	u.run("sync", devnet.Players["A"].String())
	matron, sire, other := testkit.Must(game.Kitty(1)), testkit.Must(game.Kitty(4)), testkit.Must(game.Kitty(7))
	for gene := range genetics.AllGenes() {
		// The kitten on the way cannot have it, so the chase has a move to make.
		if other.Carries(gene) && !matron.Carries(gene) && !sire.Carries(gene) {
			u.run("chase", "some", "carries:"+gene.String(), "--pace", "fast")
			break
		}
	}
	// A new kitty outdates the chase's advice, and a new plan would ask the node about the matron that is due.
	outdate := func(id int) {
		u.dir = t.TempDir()
		row := fmt.Sprintf("id,genes\n%d,%s\n", id, testkit.FurKitty(1, 16, 16, 16, 16).Genes)
		apptest.Steps(t, os.WriteFile(filepath.Join(u.dir, "more.csv"), []byte(row), 0o600))
		u.run("import", "more.csv")
	}

	_, table, _ := strings.Cut(string(testkit.Must(os.ReadFile("../../docs/nodes.md"))), "| Command | Reads from the node |")
	table, _, _ = strings.Cut(table, "\n\n")
	rows := regexp.MustCompile("(?m)^\\| (`.*`) \\| (.*) \\|$").FindAllStringSubmatch(table, -1)
	if len(rows) < 2 {
		t.Fatal("the table is gone")
	}
	for _, row := range rows {
		readsNothing := strings.HasPrefix(row[2], "Nothing")
		if readsNothing {
			outdate(900)
		}
		for entry := range strings.SplitSeq(strings.ReplaceAll(row[1], "`", ""), ", ") {
			before, calls := testkit.Must(os.ReadFile(file)), node.Counts().Calls
			u.run(strings.Fields(cmp.Or(freshnessLines[entry], entry))...)
			calls = node.Counts().Calls - calls
			if changed := !bytes.Equal(before, testkit.Must(os.ReadFile(file))); (calls == 0) != readsNothing || readsNothing && changed {
				t.Errorf("%s made %d calls and changed the file: %v; the manual says: %s", entry, calls, changed, row[2])
			}
		}
	}
	calls := node.Counts().Calls
	u.run("tree", "2")
	u.run(strings.Fields(freshnessLines["mix"])...)
	if calls != node.Counts().Calls {
		t.Error("tree or mix asked again for kitties that are on record")
	}
}
