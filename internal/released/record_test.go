// This file records a release in testdata.

package released

import (
	"encoding/json"
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"cattery/internal/testkit"
)

var record = flag.String("record", "", "record this `commit` as the last release")

func TestRecord(t *testing.T) {
	if *record == "" {
		t.Skip("runs only with -record COMMIT")
	}
	source := t.TempDir()
	build := exec.Command("sh", "-ec", `git -C ../.. archive "$1" | tar -x -C "$2"; cd "$2"; go build ./cmd/cattery`,
		"sh", *record, source)
	if out, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	p := livedIn(t, filepath.Join(source, "cattery"))
	p.run("backup recorded.db")
	format := strings.Fields(p.run("sql --csv", "PRAGMA user_version"))[1]
	file := filepath.Join("testdata", "format"+format+".db")
	recorded := map[string][]byte{
		file:                                testkit.Must(os.ReadFile(filepath.Join(p.dir, "recorded.db"))),
		censusFile(file):                    testkit.Must(os.ReadFile(p.census())),
		contentsFile(file):                  testkit.Must(json.MarshalIndent(contentsOf(p), "", "\t")),
		filepath.Join("testdata", "commit"): testkit.Must(exec.Command("git", "rev-parse", *record+"^{commit}").Output()),
	}
	recorded[surfaceFile] = []byte(surfaceOf(p).String())
	if t.Failed() {
		return
	}
	for name, content := range recorded {
		p.check(os.WriteFile(name, content, 0o644))
	}
}
