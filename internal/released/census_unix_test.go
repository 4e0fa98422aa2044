//go:build unix

// This file opens the census of format 1, both when it can be upgraded and when it cannot be written.

package released

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"cattery/internal/testkit"
)

// asUser runs a command line as somebody whom permissions bind, which root is not.
func (p *program) asUser(args ...string) string {
	cmd := p.command(args...)
	if os.Getuid() == 0 {
		cmd.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: 65534, Gid: 65534}}
	}
	out, err := cmd.CombinedOutput()
	if err != nil {
		p.t.Errorf("cattery %s: %v\n%s", args, err, out)
	}
	return string(out)
}

func TestACensusOfFormat1GetsTheNewViews(t *testing.T) {
	t.Parallel()
	built := testkit.Build(t, "cattery/cmd/cattery")
	// The census has 14 kitties. Its views must agree with the collection's, which are checked against package genetics.
	const query = `SELECT (SELECT count(*) FROM game_slots) AS slots,
		(SELECT count(*) > 48 AND min(g.code = a.code) FROM game_slots AS g JOIN all_genes AS a USING (kitty_id, trait, slot)),
		(SELECT min(g.kai = a.kai) FROM game_kitties AS g JOIN all_kitties AS a USING (id))`
	for _, mode := range []os.FileMode{0o666, 0o444} {
		p := copyOf(t, built, filepath.Join("testdata", "format2.db"))
		p.check(errors.Join(os.Chmod(filepath.Dir(p.dir), 0o755), os.Chmod(filepath.Dir(built), 0o755),
			os.Chmod(p.dir, 0o777), os.Chmod(p.collection(), 0o666), os.Chmod(p.census(), mode)))
		before := testkit.Must(os.ReadFile(p.census()))
		if got := p.asUser("sql", "--csv", query); !strings.Contains(got, "\n672,1,1\n") {
			t.Errorf("with mode %o: %s", mode, got)
		}
		if got := p.asUser("list", "--game"); !strings.Contains(got, "14 kitties") {
			t.Errorf("with mode %o: %s", mode, got)
		}
		if unchanged := bytes.Equal(before, testkit.Must(os.ReadFile(p.census()))); unchanged != (mode == 0o444) {
			t.Errorf("with mode %o, that the file is unchanged is %v", mode, unchanged)
		}
	}
}
