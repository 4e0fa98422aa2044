package collection

import (
	"bufio"
	"bytes"
	"context"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"cattery/genetics"
	"cattery/internal/hint"
	"cattery/internal/sample"
	"cattery/internal/testkit"
	"cattery/kitty"
)

// A job is what a child process does to a collection. It calls start when its
// own set-up is done.
type job func(ctx context.Context, path string, start func()) error

var jobs = map[string]job{
	"import": importJob,
	"upgrade": func(ctx context.Context, path string, start func()) error {
		start()
		_, err := openFuture(ctx, path)
		return err
	},
}

func bigFamily() []kitty.Kitty { return sample.Family(7, 4000, 50, 16) }

func importJob(ctx context.Context, path string, start func()) error {
	family := bigFamily()
	start()
	db, err := Open(ctx, path, genetics.Builtin())
	if err == nil {
		_, err = tryImport(ctx, db, family...)
	}
	return err
}

func TestMain(m *testing.M) {
	job, ok := jobs[os.Getenv("CATTERY_TEST_JOB")]
	if !ok {
		os.Exit(m.Run())
	}
	if err := job(context.Background(), os.Args[1], func() { fmt.Println("started") }); err != nil {
		fmt.Print(err, "\n", hint.Of(err))
	}
}

// runJob returns what a child process reported, and how long its job took. It
// is killed after the given time, unless that is 0.
func runJob(t *testing.T, job, path string, killAfter time.Duration) (report string, took time.Duration) {
	t.Helper()
	child := exec.Command(testkit.Must(os.Executable()), path)
	// Under the race detector a process would otherwise linger for a second.
	child.Env, child.Stderr = append(os.Environ(), "CATTERY_TEST_JOB="+job, "GORACE=atexit_sleep_ms=0"), t.Output()
	out := bufio.NewReader(testkit.Must(child.StdoutPipe()))
	check(t, child.Start())
	if first, _ := out.ReadString('\n'); first != "started\n" {
		check(t, child.Wait())
		t.Skipf("cannot set up %s here: %s", job, first)
	}
	start := time.Now()
	if killAfter > 0 {
		defer time.AfterFunc(killAfter, func() { _ = child.Process.Kill() }).Stop()
	}
	report = string(testkit.Must(io.ReadAll(out)))
	if err := child.Wait(); killAfter == 0 {
		check(t, err)
	}
	return report, time.Since(start)
}

// copyOf returns the path of a new file with the given content, or with nil of
// one that does not exist.
func copyOf(t *testing.T, content []byte) string {
	path := newPath(t)
	if content != nil {
		check(t, os.WriteFile(path, content, 0o644))
	}
	return path
}

// killAtRandom kills a job at points all through its run. Each time, describe
// must give what it gives for an untouched file or for a finished job.
func killAtRandom(t *testing.T, job string, content []byte, describe func(path string) string) {
	before, path := describe(copyOf(t, content)), copyOf(t, content)
	report, took := runJob(t, job, path, 0)
	equal(t, "report", report, "")
	after := describe(path)
	if before == after {
		t.Fatal("the job changed nothing")
	}
	const kills = 12
	rng, undone := rand.New(rand.NewPCG(1, 1)), 0
	for i := range kills {
		path := copyOf(t, content)
		runJob(t, job, path, 1+time.Duration((float64(i)+rng.Float64())/kills*1.1*float64(took)))
		if got := describe(path); got == before {
			undone++
		} else {
			equal(t, "a collection that is not the old one", got, after)
		}
		if i == kills/2 {
			runJob(t, job, path, 0)
			equal(t, "after running the job again", describe(path), after)
		}
	}
	t.Logf("%d of %d kills left the old collection", undone, kills)
}

const fingerprint = `SELECT (SELECT group_concat(integrity_check) FROM pragma_integrity_check), (SELECT count(*) FROM event),
	count(*), sum(id), sum(length(note)), group_concat(tags) FROM kitty`

func TestKilledImport(t *testing.T) {
	db := newDB(t)
	importKitties(t, db, bigFamily()[:10]...)
	check(t, db.tag(t.Context(), 1, "keep"))
	describe := func(path string) string { return testkit.Must(trySQL(t.Context(), openDB(t, path), fingerprint)) }
	killAtRandom(t, "import", testkit.Must(os.ReadFile(db.path)), describe)
	killAtRandom(t, "import", nil, describe)
}

func TestKilledUpgrade(t *testing.T) {
	db := newDB(t)
	importKitties(t, db, bigFamily()...)
	backup := newPath(t)
	check(t, db.Backup(t.Context(), backup))
	for _, path := range []string{db.path, backup} {
		killAtRandom(t, "upgrade", testkit.Must(os.ReadFile(path)), func(path string) string {
			db, err := Open(t.Context(), path, genetics.Builtin())
			if err != nil {
				fails(t, err, "a newer cattery")
				db = testkit.Must(openFuture(t.Context(), path))
			}
			return testkit.Must(trySQL(t.Context(), db, "SELECT *, (SELECT group_concat(sql) FROM sqlite_schema) FROM ("+fingerprint+")"))
		})
	}
}

// A limit on pages makes SQLite fail as it does when the disk has no room.
func TestFullDatabase(t *testing.T) {
	db := newDB(t)
	importKitties(t, db, listed(1))
	err := db.write(t.Context(), func(c *conn) error {
		check(t, c.Exec("PRAGMA max_page_count = 1"))
		for _, k := range bigFamily() {
			if err := c.save(&entry{Kitty: k}); err != nil {
				return err
			}
		}
		return nil
	})
	fails(t, err, db.path, "the disk is full", "nothing was changed")
	equal(t, "kitties", inScope(t, db, All), []kitty.Kitty{listed(1)})
}

func TestDamagedFile(t *testing.T) {
	db := newDB(t)
	importKitties(t, db, bigFamily()...)
	whole := testkit.Must(os.ReadFile(db.path))
	overwrite := func(from, to int) []byte {
		damaged := bytes.Clone(whole)
		copy(damaged[from:to], bytes.Repeat([]byte{0xee}, to-from))
		return damaged
	}
	for name, content := range map[string][]byte{
		"cut off": whole[:len(whole)/2],
		"header":  overwrite(0, 50),
		"schema":  overwrite(100, 4096),
		"kitties": overwrite(len(whole)/2, len(whole)),
	} {
		t.Log(name)
		path := copyOf(t, content)
		db, err := Open(t.Context(), path, genetics.Builtin())
		if err == nil {
			fails(t, db.Backup(t.Context(), path+".copy"), "is damaged")
			_, err = trySQL(t.Context(), db, "SELECT count(*) FROM genes")
			fails(t, err, "is damaged")
			_, err = tryImport(t.Context(), db, bigFamily()...)
			fails(t, err, "is damaged")
			err = db.View(t.Context(), func(v *View) error { _, err := v.Kitties(Own); return err })
		}
		fails(t, err, path, "is damaged", "restore a backup")
		equal(t, "untouched", bytes.Equal(testkit.Must(os.ReadFile(path)), content), true)
		equal(t, "files", fileNames(filepath.Dir(path)), []string{"kitties.db"})
	}
}

func TestImpossibleValuesAreDamage(t *testing.T) {
	for _, edit := range []string{"genes = x'01'", "cooldown_index = 14", "relation = 3", "start_price = 'dear'"} {
		db := everyKind(t)
		tamper(t, db.path, "PRAGMA ignore_check_constraints = true; UPDATE kitty SET "+edit+" WHERE id = 4")
		fails(t, db.View(t.Context(), func(v *View) error { _, err := v.Kitties(All); return err }), "is damaged: kitty #4")
	}
}
