package session_test

import (
	"fmt"
	"strings"
	"testing"

	"cattery/collection"
	"cattery/internal/app/apptest"
	"cattery/internal/app/browse"
	"cattery/internal/app/session"
	"cattery/internal/hint"
	"cattery/internal/testkit"
	"cattery/kitty"
)

func TestEveryWayToNameAKitty(t *testing.T) {
	tom, twin, otherTwin := testkit.FurKitty(1001, 0, 0, 0, 0), testkit.FurKitty(2, 0, 0, 0, 0), testkit.FurKitty(3, 0, 0, 0, 0)
	a := apptest.OpenSynced(t, twin, otherTwin, tom)
	nickname(t, a, tom.ID, "Sir Tóm")
	nickname(t, a, twin.ID, "Twin")
	nickname(t, a, otherTwin.ID, "twin")
	for _, text := range []string{
		"1001", "0x3e9", fmt.Sprintf("0x%064x", 1001), "000000000001001", "https://www.cryptokitties.co/kitty/1001",
		"Sir Tóm", " sir  TO\u0301M ", "#1001 Sir Tóm",
	} {
		in := hint.Input{hint.Kitty: text}
		ref, err := session.Parse(t.Context(), a, in, session.ParseKitty)
		id, idErr := session.Parse(t.Context(), a, in, session.ParseID)
		if ref.ID != 1001 || id != 1001 || err != nil || idErr != nil {
			t.Errorf("%q: got %v (%v) and %v (%v)", text, ref.ID, err, id, idErr)
		}
	}
	for text, want := range map[string]string{
		"twin": "2 kitties have the nickname \"twin\": #2, #3", "Sir": `no kitty has the nickname "Sir"`,
		"0": "not a kitty id", "0x0": "not a kitty id", fmt.Sprintf("0x%064x", 0): "not a kitty id", "#2 Sir Tóm": "not a kitty id",
		"https://opensea.io/assets/ethereum/0x0000000000000000000000000000000000000001/1001": "not the page of a kitty",
	} {
		if _, err := session.Parse(t.Context(), a, hint.Input{hint.Kitty: text}, session.ParseKitty); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want an error with %q", text, err, want)
		}
	}
}

func nickname(t *testing.T, a *session.Session, id kitty.ID, name string) {
	t.Helper()
	testkit.Must(browse.Annotate(t.Context(), a, id, collection.Edit{Name: kitty.Known(name)}))
}
