//go:build unix

package session_test

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"cattery/internal/app/session"
	"cattery/internal/testkit"
)

func TestThePagesSecretLastsAndIsTheOwnersAlone(t *testing.T) {
	db := filepath.Join(t.TempDir(), "new", "cattery.db")
	path := db + ".secret"
	s := testkit.Must(session.Open(t.Context(), session.Config{DB: db, Offline: true, Now: time.Now}))
	defer s.Close()
	read := func() string {
		secret := testkit.Must(s.PageSecret())
		if mode := testkit.Must(os.Stat(path)).Mode(); mode != 0o600 || len(secret) < 26 {
			t.Errorf("the secret %q has the mode %v", secret, mode)
		}
		return secret
	}
	first := read()
	if err := os.Chmod(path, 0o644); err != nil || read() != first {
		t.Errorf("the secret did not last (%v)", err)
	}
	if err := os.Truncate(path, 3); err != nil || read() == first {
		t.Errorf("a secret that was cut short was not replaced (%v)", err)
	}

	if err := os.Remove(path); err != nil || os.Mkdir(path, 0o700) != nil {
		t.Fatal("cannot put a directory in the secret's place")
	}
	if secret, err := s.PageSecret(); err == nil || len(secret) < 26 {
		t.Errorf("with nowhere to keep it, the secret is %q and the error %v", secret, err)
	}
}
