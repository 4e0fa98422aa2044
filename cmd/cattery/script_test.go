package main

import (
	"cmp"
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"cattery/cmd/internal/load"
	"cattery/internal/breeding/plan"
	"cattery/internal/devnet"
	"cattery/internal/testkit"
	"cattery/kitty"
)

// fullEffort names the variable that has the program under test simulate as many chases as a user's does.
const fullEffort = "TEST_FULL_EFFORT"

// publicNodes names the variable whose URLs the program under test takes for its default nodes.
const publicNodes = "TEST_PUBLIC_NODES"

// TestMain puts this test binary on the PATH as cattery.
func TestMain(m *testing.M) {
	defaultNodes = cmp.Or(os.Getenv(publicNodes), testkit.NoNode)
	testscript.Main(m, map[string]func(){"cattery": func() {
		if os.Getenv(fullEffort) == "" {
			plan.DefaultEffort = testkit.PlanEffort
		}
		main()
	}})
}

// The two wallets of the scripts.
const (
	alice = "0xa11ce00000000000000000000000000000000001"
	bob   = "0xb0b0000000000000000000000000000000000002"
)

// TestScripts runs testdata/*.txtar. Each script starts offline, with an empty
// collection, and can use these commands beside testscript's own:
//
//	exits CODE PROGRAM ARG...  run a program that must exit with the code
//	devnet FILE [SCIENCE]      start a devnet with the file's kitties, and go online to it
//	chain VERB ARG...          play the game on it: see play
func TestScripts(t *testing.T) {
	t.Parallel()
	testdata := testkit.Must(filepath.Abs("testdata"))
	testscript.Run(t, testscript.Params{
		Dir: "testdata", RequireExplicitExec: true,
		Setup: func(env *testscript.Env) error {
			env.Vars = append(env.Vars, testkit.RareGC,
				"CATTERY_OFFLINE=1", "CATTERY_DB="+filepath.Join(env.WorkDir, "db", "cattery.db"),
				"ALICE="+alice, "BOB="+bob, "KITTIES="+filepath.Join(testdata, "kitties.csv"), "OWN="+filepath.Join(testdata, "own.csv"))
			env.Values[nodeKey{}] = new(*devnet.Node)
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits, "devnet": startDevnet, "chain": play},
	})
}

type nodeKey struct{}

func exits(ts *testscript.TestScript, _ bool, args []string) {
	err := ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); !ok || strconv.Itoa(exit.ExitCode()) != args[0] {
		ts.Fatalf("got %v, want exit status %s", err, args[0])
	}
}

func startDevnet(ts *testscript.TestScript, _ bool, args []string) {
	kitties, _, err := load.Kitties(context.Background(), ts.MkAbs(args[0]))
	ts.Check(err)
	config := devnet.Config{Kitties: kitties}
	if len(args) > 1 {
		config.Science = devnet.Science(args[1])
	}
	node, err := devnet.Start(config)
	ts.Check(err)
	ts.Defer(func() { ts.Check(node.Close()) })
	*ts.Value(nodeKey{}).(**devnet.Node) = node
	ts.Setenv("ETH_RPC_URL", node.URL())
	ts.Setenv("CATTERY_OFFLINE", "0")
}

func play(ts *testscript.TestScript, _ bool, args []string) {
	node := *ts.Value(nodeKey{}).(**devnet.Node)
	address := func(i int) kitty.Address { return testkit.Must(kitty.ParseAddress(args[i])) }
	switch args[0] {
	case "transfer":
		ts.Check(node.Transfer(testkit.ID(args[1]), address(2)))
	case "breed":
		ts.Check(node.Breed(testkit.ID(args[1]), testkit.ID(args[2])))
	case "birth": // sets $GENES
		kitten, err := node.GiveBirth(testkit.ID(args[1]))
		ts.Check(err)
		ts.Setenv("GENES", kitten.Genes.String())
	case "mine":
		ts.Check(node.Mine(testkit.Must(strconv.Atoi(args[1]))))
	case "name":
		ts.Check(node.SetName(args[1], address(2)))
	default:
		ts.Fatalf("no verb %q", args[0])
	}
}
