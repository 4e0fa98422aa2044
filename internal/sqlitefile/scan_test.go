package sqlitefile

import (
	"errors"
	"path/filepath"
	"slices"
	"testing"

	"cattery/internal/testkit"
)

func TestAValueOfAnotherTypeIsNeverZero(t *testing.T) {
	file := testkit.Must(Open(t.Context(), filepath.Join(t.TempDir(), "f.db"), Format{Schema: "CREATE TABLE t (x)"}))
	for value, wantDamage := range map[string]bool{"7": false, "NULL": false, "'7'": true, "7.5": true, "x'07'": true} {
		var n Column[int64]
		err := file.Read(t.Context(), func(c *Conn) error {
			return c.EachInto("SELECT "+value, []any{&n}, func() error { return nil })
		})
		if errors.Is(err, ErrDamaged) != wantDamage || n.Valid != (value == "7") {
			t.Errorf("%s was read as %+v, with the error %v", value, n, err)
		}
	}
}

func TestANullNeverKeepsAnEarlierValue(t *testing.T) {
	file := testkit.Must(Open(t.Context(), filepath.Join(t.TempDir(), "f.db"), Format{Schema: "CREATE TABLE t (x)"}))
	n := Column[int64]{Value: 5, Valid: true} // as an earlier query may have left it
	var got []Column[int64]
	err := file.Read(t.Context(), func(c *Conn) error {
		return c.EachInto("VALUES (NULL), (7), (NULL), (NULL), (8)", []any{&n}, func() error {
			got = append(got, n)
			return nil
		})
	})
	if want := []Column[int64]{{}, {7, true}, {}, {}, {8, true}}; err != nil || !slices.Equal(got, want) {
		t.Errorf("got %v with the error %v, want %v", got, err, want)
	}
}
