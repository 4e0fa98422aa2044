package session_test

import (
	"strings"
	"testing"

	"cattery/internal/app/session"
)

func TestMayBeSecret(t *testing.T) {
	key, address := strings.Repeat("4c0883a6", 8), "0x"+strings.Repeat("a1", 20)
	for text, want := range map[string]bool{
		key: true, "0x" + key: true, key[:61]: true, address + " " + key: true,
		strings.Repeat("abandon ", 11) + "about": true, strings.Repeat("1. zoo ", 12): true,
		address: false, address + "," + address: false, strings.Repeat("alice.eth ", 12): false, "": false,
	} {
		if got := session.MayBeSecret(text); got != want {
			t.Errorf("MayBeSecret(%q) = %v", text, got)
		}
	}
}
