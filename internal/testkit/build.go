// This file builds a command, for tests that run it as a process.

package testkit

import (
	"os/exec"
	"path"
	"path/filepath"
	"testing"
)

// Build compiles a command into a directory that lasts as long as the test, and
// returns the program's path.
func Build(tb testing.TB, importPath string) string {
	tb.Helper()
	program := filepath.Join(tb.TempDir(), path.Base(importPath)+".exe") // Windows needs the ending
	if out, err := exec.Command("go", "build", "-o", program, importPath).CombinedOutput(); err != nil {
		tb.Fatalf("%v\n%s", err, out)
	}
	return program
}
