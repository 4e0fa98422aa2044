//go:build unix

package sqlitefile

import (
	"os"
	"path/filepath"
	"syscall"
	"testing"
)

func TestANewFileAndItsLogsAreTheOwnersAlone(t *testing.T) {
	defer syscall.Umask(syscall.Umask(0))
	path := filepath.Join(t.TempDir(), "new.db")
	db, err := Open(t.Context(), path, Format{ApplicationID: 7, Schema: "CREATE TABLE notes (note TEXT);", CacheMiB: 1})
	if err != nil {
		t.Fatal(err)
	}
	err = db.Write(t.Context(), func(c *Conn) error {
		for _, suffix := range []string{"", "-wal", "-shm"} {
			if info, err := os.Stat(path + suffix); err != nil {
				return err
			} else if info.Mode() != 0o600 {
				t.Errorf("%s has the mode %v", info.Name(), info.Mode())
			}
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
}
