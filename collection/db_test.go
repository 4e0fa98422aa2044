package collection

import (
	"bytes"
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"testing"
	"time"

	"cattery/genetics"
	"cattery/internal/sample"
	"cattery/internal/testkit"
	"cattery/kitty"
)

func TestMissingFileReadsAsEmpty(t *testing.T) {
	name := "a b#c%20&d=é"
	if runtime.GOOS != "windows" {
		name += `?mode=ro\`
	}
	dir := t.TempDir()
	ctx, path := t.Context(), filepath.Join(dir, name, name)
	db := openDB(t, path)
	wantIDs(t, db, All)
	wantSQL(t, db, "SELECT count(*) FROM genes", "0")
	equal(t, "tag", errors.Is(db.tag(ctx, 1, "a"), ErrNotFound), true)
	equal(t, "checkpoint", testkit.Must(db.Checkpoints().Load(ctx)), nil)
	fails(t, db.Backup(ctx, filepath.Join(dir, "copy")), "no collection")
	equal(t, "files made by reading", len(testkit.Must(os.ReadDir(dir))), 0)

	importKitties(t, openDB(t, path), listed(1))
	wantIDs(t, db, All, 1)
	check(t, db.Backup(ctx, path+"2"))
	equal(t, "files", fileNames(filepath.Dir(path)), []string{name, name + "2"})

	check(t, db.Close())
	equal(t, "after Close", errors.Is(db.tag(ctx, 1, "a"), fs.ErrClosed), true)
}

func fileNames(dir string) (names []string) {
	for _, file := range testkit.Must(os.ReadDir(dir)) {
		names = append(names, file.Name())
	}
	return names
}

func TestEmptyFileIsAnEmptyCollection(t *testing.T) {
	path := newPath(t)
	check(t, os.WriteFile(path, nil, 0o600))
	db := openDB(t, path)
	wantIDs(t, db, All)
	check(t, db.Backup(t.Context(), path+".copy"))
	wantIDs(t, openDB(t, path+".copy"), All)
	importKitties(t, db, listed(1))
	wantIDs(t, db, All, 1)
}

func TestOtherFilesAreRefusedUntouched(t *testing.T) {
	for name, c := range map[string]struct {
		make func(path string)
		says string
	}{
		"text":         {func(path string) { check(t, os.WriteFile(path, []byte("id,genes\n1001,"+hex1001), 0o600)) }, "no SQLite database"},
		"one byte":     {func(path string) { check(t, os.WriteFile(path, []byte("x"), 0o600)) }, "no SQLite database"},
		"database":     {func(path string) { tamper(t, path, "CREATE TABLE kitty (id)") }, "another program's"},
		"with a log":   {func(path string) { tamper(t, path, "PRAGMA journal_mode = WAL; CREATE TABLE t (x)") }, "another program's"},
		"another's id": {func(path string) { tamper(t, path, "PRAGMA application_id = 7") }, "another program's"},
		"newer": {func(path string) {
			importKitties(t, openDB(t, path), listed(1))
			tamper(t, path, "PRAGMA user_version = 99")
		}, "format 99"},
	} {
		t.Log(name)
		path := newPath(t)
		early := openDB(t, path)
		c.make(path)
		before := testkit.Must(os.ReadFile(path))
		_, err := Open(t.Context(), path, genetics.Builtin())
		fails(t, err, path, c.says)
		_, err = tryImport(t.Context(), early, listed(2))
		fails(t, err, path, c.says)
		equal(t, "untouched", bytes.Equal(testkit.Must(os.ReadFile(path)), before), true)
		equal(t, "files", fileNames(filepath.Dir(path)), []string{"kitties.db"})
	}
	_, err := Open(t.Context(), t.TempDir(), genetics.Builtin())
	fails(t, err, "it is a directory")
}

func TestViewIsOneMoment(t *testing.T) {
	db := newDB(t)
	importKitties(t, db, listed(1))
	check(t, db.View(t.Context(), func(v *View) error {
		importKitties(t, db, listed(2))
		_, err := v.Kitty(2)
		equal(t, "a later kitty is not found", errors.Is(err, ErrNotFound), true)
		return v.Each(All, func(k *kitty.Kitty) error {
			equal(t, "a read inside Each", testkit.Must(v.Kitty(k.ID)), listed(1))
			return nil
		})
	}))
	wantIDs(t, db, All, 1, 2)
}

func TestCancelling(t *testing.T) {
	db := newDB(t)
	importKitties(t, db, listed(1), listed(2))
	ctx, cancel := context.WithCancel(t.Context())
	seen := 0
	err := db.View(ctx, func(v *View) error {
		return v.Each(All, func(*kitty.Kitty) error { seen++; cancel(); return nil })
	})
	equal(t, "a read", errors.Is(err, context.Canceled) && seen == 1, true)

	ctx, cancel = context.WithCancel(t.Context())
	err = db.write(ctx, func(c *conn) error {
		defer cancel()
		return c.Exec("DELETE FROM kitty")
	})
	equal(t, "a write", errors.Is(err, context.Canceled), true)
	wantIDs(t, db, All, 1, 2)
}

func TestDuringAWrite(t *testing.T) {
	db, backup := newDB(t), newPath(t)
	importKitties(t, db, listed(1))
	check(t, db.write(t.Context(), func(c *conn) error {
		// With so small a cache, the unfinished write is already on the disk.
		check(t, c.Exec("PRAGMA cache_size = 1; DELETE FROM kitty"))
		for _, k := range sample.Family(1, 2000, 10, 16) {
			check(t, c.save(&entry{Kitty: k}))
		}
		other := openDB(t, db.path)
		equal(t, "a reader's kitties", inScope(t, other, All), []kitty.Kitty{listed(1)})
		wantSQL(t, other, "SELECT count(*) FROM kitties", "1")
		check(t, other.Backup(t.Context(), backup))

		ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
		defer cancel()
		equal(t, "a waiting writer is cancelled", errors.Is(other.tag(ctx, 1, "a"), context.DeadlineExceeded), true)
		other.file.Patience = 0
		fails(t, other.tag(t.Context(), 1, "a"), "is busy", "nothing was changed")
		return nil
	}))
	equal(t, "kitties afterwards", len(inScope(t, db, All)), 2000)
	wantIDs(t, openDB(t, backup), All, 1)
}

func TestBackup(t *testing.T) {
	db, path := everyKind(t), newPath(t)
	check(t, db.Backup(t.Context(), path))
	restored := openDB(t, path)
	equal(t, "kitties", inScope(t, restored, All), inScope(t, db, All))
	equal(t, "snapshot", look(t, restored, (*View).Snapshot), look(t, db, (*View).Snapshot))

	importKitties(t, restored, listed(99))
	for _, taken := range []string{path, db.path, filepath.Dir(path)} {
		fails(t, db.Backup(t.Context(), taken), "already exists", "never overwrites")
	}
	kittyOf(t, restored, 99)
	fails(t, db.Backup(t.Context(), filepath.Join(path+"-missing", "copy")), "cannot back up to")
	equal(t, "files", fileNames(filepath.Dir(path)), []string{"kitties.db"})
}
