//go:build unix

package collection

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"syscall"
	"testing"

	"cattery/genetics"
	"cattery/internal/testkit"
)

func init() {
	jobs["import with little room"] = withRoom(syscall.Rlimit{Cur: 200_000, Max: 200_000}, importJob)
	jobs["backup with little room"] = withRoom(syscall.Rlimit{Cur: 200_000, Max: 200_000}, backupJob)
	jobs["read and write with no room"] = withRoom(syscall.Rlimit{}, readAndWriteJob)
	jobs["read and write as a user"] = func(ctx context.Context, path string, start func()) error {
		// Permissions do not bind root, so the child gives that up.
		if os.Getuid() == 0 {
			if err := syscall.Setuid(65534); err != nil {
				return err
			}
		}
		if _, err := os.Stat(path); err != nil {
			return err
		}
		err := readAndWriteJob(ctx, path, start)
		elsewhere := filepath.Join(filepath.Dir(path), "..", "copies", "copy.db")
		return errors.Join(err, testkit.Must(Open(ctx, path, genetics.Builtin())).Backup(ctx, elsewhere))
	}
}

// withRoom makes a job's writes fail past so many bytes of any file.
func withRoom(limit syscall.Rlimit, run job) job {
	return func(ctx context.Context, path string, start func()) error {
		if err := syscall.Setrlimit(syscall.RLIMIT_FSIZE, &limit); err != nil {
			return err
		}
		return run(ctx, path, start)
	}
}

func backupJob(ctx context.Context, path string, start func()) error {
	start()
	return testkit.Must(Open(ctx, path, genetics.Builtin())).Backup(ctx, path+".copy")
}

func TestNoRoomOnTheDisk(t *testing.T) {
	db := newDB(t)
	importKitties(t, db, bigFamily()[:10]...)
	report, _ := runJob(t, "import with little room", db.path, 0)
	contains(t, report, db.path, "the disk is full", "nothing was changed")
	report, _ = runJob(t, "read and write with no room", db.path, 0)
	contains(t, report, "10 <nil>\n", "the disk is full", "nothing was changed")
	equal(t, "kitties", inScope(t, db, All), bigFamily()[:10])

	wantCounts(t, importKitties(t, db, bigFamily()...), 4000, 3990, 0, 0)
	report, _ = runJob(t, "backup with little room", db.path, 0)
	contains(t, report, "cannot back up to", "the disk is full")
	equal(t, "files", fileNames(filepath.Dir(db.path)), []string{"kitties.db"})
}

// readAndWriteJob reports a query's result, and then tries a write.
func readAndWriteJob(ctx context.Context, path string, start func()) error {
	start()
	renamed := testkit.Must(genetics.Builtin().WithName(genetics.Purrstige.Gene(26), "mine"))
	db, err := Open(ctx, path, renamed)
	if err != nil {
		return err
	}
	fmt.Println(trySQL(ctx, db, "SELECT count(*) FROM kitties"))
	return db.tag(ctx, 1, "new")
}

func TestReadOnly(t *testing.T) {
	for name, modes := range map[string]struct{ file, dir os.FileMode }{
		"file": {0o444, 0o777}, "directory": {0o666, 0o555}, "both": {0o444, 0o555},
	} {
		t.Run(name, func(t *testing.T) {
			db := everyKind(t)
			dir, want := filepath.Dir(db.path), inScope(t, db, All)
			copies := filepath.Join(dir, "..", "copies")
			check(t, errors.Join(os.Chmod(filepath.Dir(dir), 0o755), os.Mkdir(copies, 0o777), os.Chmod(copies, 0o777)))
			check(t, os.Chmod(db.path, modes.file))
			check(t, os.Chmod(dir, modes.dir))
			t.Cleanup(func() { check(t, os.Chmod(dir, 0o755)) })

			report, _ := runJob(t, "read and write as a user", db.path, 0)
			contains(t, report, "6 <nil>\ncannot write to "+db.path, "read-only", "nothing was changed")
			equal(t, "files", fileNames(dir), []string{"kitties.db"})
			equal(t, "kitties", inScope(t, db, All), want)
			equal(t, "backup", inScope(t, openDB(t, filepath.Join(copies, "copy.db")), All), want)
		})
	}
}

func TestAReadOnlyFileOfFormat1IsRead(t *testing.T) {
	path := format1(t)
	dir, before := filepath.Dir(path), testkit.Must(os.ReadFile(path))
	copies := filepath.Join(dir, "..", "copies")
	check(t, errors.Join(os.Chmod(filepath.Dir(dir), 0o755), os.Mkdir(copies, 0o777), os.Chmod(copies, 0o777)))
	check(t, errors.Join(os.Chmod(dir, 0o755), os.Chmod(path, 0o444)))
	report, _ := runJob(t, "read and write as a user", path, 0)
	contains(t, report, "6 <nil>\ncannot write to "+path)
	equal(t, "the file", testkit.Must(os.ReadFile(path)), before)
}
