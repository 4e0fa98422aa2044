// This file keeps the secret that lets a browser into the page.

package session

import (
	"crypto/rand"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// PageSecret returns the secret that is kept beside the collection, where only its owner can read it, and makes one if
// there is none. If it cannot be kept, as in a read-only directory, the error says why and the secret is a new one that
// is good for this run.
func (s *Session) PageSecret() (secret string, notKept error) {
	path, fresh := s.config.DB+".secret", rand.Text()
	stored, err := os.ReadFile(path)
	if secret = strings.TrimSpace(string(stored)); len(secret) >= len(fresh) {
		// Only the file's owner can change its mode, so this also refuses a secret that another account put there.
		if err := os.Chmod(path, 0o600); err != nil {
			return fresh, err
		}
		return secret, nil
	}
	if errors.Is(err, fs.ErrNotExist) {
		err = os.MkdirAll(filepath.Dir(path), 0o700)
	} else if err == nil {
		err = os.Remove(path) // it was cut short
	}
	if err != nil {
		return fresh, err
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return fresh, err
	}
	_, err = file.WriteString(fresh)
	return fresh, errors.Join(err, file.Close())
}
