// This file builds a command, and keeps it cheap, for tests that run it as a process.

package testkit

import (
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"testing"
)

// RareGC is the variable for the environment of a short-lived Go program, which then spends memory to save time.
const RareGC = "GOGC=800"

// PlanEffort is the share of a plan's usual simulation that is enough for a test of how the plan is shown.
const PlanEffort = 0.02

// NoNode stands in for the public nodes in every test of the program, so that none can reach them. It is no URL, and so
// is refused before any connection is made.
const NoNode = "no-node"

// Build compiles a command into a directory that lasts as long as the test, and returns the program's path. The flags
// are for go build. Like a release, the program has no symbol table. Its default nodes are [NoNode].
func Build(tb testing.TB, importPath string, flags ...string) string {
	tb.Helper()
	program := filepath.Join(tb.TempDir(), path.Base(importPath)+".exe") // Windows needs the ending
	linker := "-ldflags=-s -X main.defaultNodes=" + NoNode
	build := exec.Command("go", slices.Concat([]string{"build", linker, "-o", program}, flags, []string{importPath})...)
	build.Env = append(os.Environ(), RareGC)
	if out, err := build.CombinedOutput(); err != nil {
		tb.Fatalf("%v\n%s", err, out)
	}
	return program
}
