// This file runs a build of cattery from the outside, as a user's script does, so that any release can stand in it.

package released

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"cattery/internal/devnet"
	"cattery/internal/testkit"
	"cattery/kitty"
)

const (
	alice    = "0xa11ce00000000000000000000000000000000001"
	bob      = "0xb0b0000000000000000000000000000000000002"
	stranger = "0x57a9e50000000000000000000000000000000057"
)

// A program is one build of cattery, with a collection in a directory of its own.
type program struct {
	t    *testing.T
	path string
	dir  string
	node string // a devnet's URL; without one the program is offline
}

func (p *program) collection() string { return filepath.Join(p.dir, "cattery.db") }

func (p *program) census() string { return filepath.Join(p.dir, "census.db") }

func (p *program) command(args ...string) *exec.Cmd {
	cmd := exec.CommandContext(p.t.Context(), p.path, args...)
	cmd.Dir = p.dir
	cmd.Env = append(os.Environ(), "CATTERY_DB="+p.collection(), "CATTERY_CATALOG=", "ETH_RPC_URL="+p.node, testkit.RareGC)
	if p.node == "" {
		cmd.Env = append(cmd.Env, "CATTERY_OFFLINE=1")
	} else {
		cmd.Env = append(cmd.Env, "CATTERY_OFFLINE=0")
	}
	return cmd
}

// run returns what a command line prints. Its arguments have no spaces, except for those given apart.
func (p *program) run(line string, more ...string) string {
	p.t.Helper()
	var stderr bytes.Buffer
	cmd := p.command(append(strings.Fields(line), more...)...)
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil {
		p.t.Errorf("cattery %s %s: %v\n%s", line, strings.Join(more, " "), err, &stderr)
	}
	return string(out)
}

func (p *program) check(err error) {
	p.t.Helper()
	if err != nil {
		p.t.Fatal(err)
	}
}

// livedIn gives a program a collection with something of everything: two wallets, a market, imported kitties, a
// history of several syncs, books, a pregnancy, a chase, tags and notes. There is a census beside it.
func livedIn(t *testing.T, path string) *program {
	p := &program{t: t, path: path, dir: t.TempDir()}
	p.check(os.CopyFS(p.dir, os.DirFS(filepath.Join("testdata", "inputs"))))
	node := devnet.ForTest(t, devnet.Config{Kitties: gameKitties()})
	p.node = node.URL()
	p.check(node.SetName("alice.eth", address(alice)))
	p.run("sync alice.eth " + bob)

	p.check(node.Breed(1, 2))
	_, err := node.GiveBirth(1)
	p.check(err)
	p.check(node.Transfer(11, address(stranger)))
	p.check(node.Buy(12, address(alice)))
	p.check(node.Breed(3, 13))
	p.check(node.Mine(30))
	p.run("sync --market")

	p.run("census")
	p.run("chase fox FU24 --market --pace fast --budget 0.5")
	p.run("import own.csv")
	p.run("import --others others.csv")
	p.run("tag 1 keep founder")
	p.run("name 1", `Tom, "the" cat 猫`)
	p.run("note 11", "Given away.\n=Twice over")
	return p
}

func address(hex string) kitty.Address { return testkit.Must(kitty.ParseAddress(hex)) }
