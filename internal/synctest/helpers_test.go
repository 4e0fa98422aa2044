// This file runs the built command as a user would.

package synctest

import (
	"bytes"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"cattery/genetics"
	"cattery/internal/sample"
	"cattery/internal/testkit"
	"cattery/kitty"
)

var alice, bob = kitty.Address{0xa1, 19: 1}, kitty.Address{0xb0, 19: 2}

// spread returns n kitties of one owner, with ids that are step apart.
func spread(n int, first, step kitty.ID, owner kitty.Address) []kitty.Kitty {
	kitties := sample.Family(uint64(first), n, n, 16)
	for i := range kitties {
		kitties[i].ID, kitties[i].Owner = first+kitty.ID(i)*step, owner
	}
	return kitties
}

func check(tb testing.TB, errs ...error) {
	tb.Helper()
	for i, err := range errs {
		if err != nil {
			tb.Fatalf("step %d: %v", i+1, err)
		}
	}
}

// A user runs the command on a collection of their own.
type user struct {
	tb          testing.TB
	binary, dir string
}

func newUser(tb testing.TB, binary string) user { return user{tb, binary, tb.TempDir()} }

type process struct {
	*exec.Cmd
	stdout, stderr bytes.Buffer
}

// command has none of the caller's own settings.
func (u user) command(args ...string) *process {
	p := &process{Cmd: exec.CommandContext(u.tb.Context(), u.binary, append(args, "--db", filepath.Join(u.dir, "cattery.db"))...)}
	p.Env = slices.DeleteFunc(os.Environ(), func(v string) bool { return strings.HasPrefix(v, "CATTERY_") || strings.HasPrefix(v, "ETH_") })
	p.Stdout, p.Stderr = &p.stdout, &p.stderr
	return p
}

func (u user) start(args ...string) *process {
	p := u.command(args...)
	check(u.tb, p.Start())
	return p
}

func (u user) run(args ...string) *process {
	u.tb.Helper()
	p := u.start(args...)
	if err := p.Wait(); err != nil {
		u.tb.Fatalf("cattery %s: %v\n%s", args[0], err, &p.stderr)
	}
	return p
}

// has checks the ids and genes of the whole collection.
func (u user) has(want ...[]kitty.Kitty) {
	u.tb.Helper()
	type listedKitty struct {
		ID    kitty.ID
		Genes genetics.Genome
	}
	var listed []listedKitty
	check(u.tb, json.Unmarshal(u.run("list", "--json", "--offline").stdout.Bytes(), &listed))
	wanted := map[listedKitty]bool{}
	for _, k := range slices.Concat(want...) {
		wanted[listedKitty{k.ID, k.Genes}] = true
	}
	for _, k := range listed {
		if !wanted[k] {
			u.tb.Fatalf("the collection has %v", k)
		}
		delete(wanted, k)
	}
	if len(wanted) > 0 {
		u.tb.Fatalf("the collection lacks %d kitties", len(wanted))
	}
}

// files returns the bytes of all that the command has written.
func (u user) files() (all []byte) {
	for _, entry := range testkit.Must(os.ReadDir(u.dir)) {
		all = append(all, testkit.Must(os.ReadFile(filepath.Join(u.dir, entry.Name())))...)
	}
	return all
}
