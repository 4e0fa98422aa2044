package collection

import (
	"context"
	"errors"
	"strconv"
	"strings"
	"testing"

	"cattery/internal/hint"
	"cattery/kitty"
)

func TestTags(t *testing.T) {
	ctx, db := t.Context(), newDB(t)
	importKitties(t, db, listed(1), listed(2))
	check(t, errors.Join(db.tag(ctx, 1, "Keep", "to-sell", "CAFE\u0301"), db.tag(ctx, 1, "keep"), db.tag(ctx, 2, "keep", "a")))
	check(t, db.untag(ctx, 1, "TO-SELL", "never-there"))
	equal(t, "tags", kittyOf(t, db, 1).Tags, []string{"café", "keep"})
	equal(t, "all tags", look(t, db, (*View).Tags), []string{"a", "café", "keep"})

	for _, bad := range []string{"two words", "a,b", "a/b", "a:b", "a;b", `a"b`, "a'b", `a\b`, "a\x1b[0m", "a\u202eb"} {
		fails(t, db.tag(ctx, 1, "good", bad), "cannot be a tag", "one word")
	}
	equal(t, "an empty tag is invalid", hint.CodeOf(db.tag(ctx, 1, " ")), hint.Usage)
	fails(t, db.tag(ctx, 1, strings.Repeat("é", 40+1)), "longer than 40")
	var many []string
	for n := range 100 - 1 {
		many = append(many, strconv.Itoa(n))
	}
	fails(t, db.tag(ctx, 1, many...), "101 tags", "limit is 100")
	equal(t, "tags after failures", kittyOf(t, db, 1).Tags, []string{"café", "keep"})
	equal(t, "unknown kitty", errors.Is(db.tag(ctx, 3, "a"), ErrNotFound), true)
}

func TestNamesAndNotes(t *testing.T) {
	ctx, db := t.Context(), newDB(t)
	importKitties(t, db, listed(1))
	const typed = " a\tb\r\nc\x1b[2J\x00\u009b\u202e "
	check(t, errors.Join(db.setName(ctx, 1, typed), db.setNote(ctx, 1, typed)))
	equal(t, "name", kittyOf(t, db, 1).Name, "a b c�[2J���")
	equal(t, "note", kittyOf(t, db, 1).Note, "a\tb\nc�[2J���")

	check(t, db.setName(ctx, 1, strings.Repeat("猫", 200)))
	fails(t, db.setName(ctx, 1, strings.Repeat("猫", 200+1)), "201 characters", "limit is 200")
	fails(t, db.setNote(ctx, 1, strings.Repeat("a", 10_000+1)), "limit is 10000")
	fails(t, db.setNote(ctx, 1, "caf\xe9"), "not in UTF-8")

	check(t, errors.Join(db.setName(ctx, 1, ""), db.setNote(ctx, 1, " ")))
	wantSQL(t, db, "SELECT name IS NULL, note IS NULL FROM kitties", "1|1")
}

func TestAnEditIsWholeOrNothing(t *testing.T) {
	db := newDB(t)
	importKitties(t, db, listed(1))
	fails(t, db.Annotate(t.Context(), 1, Edit{Name: kitty.Known("Tom"), Note: kitty.Known("sell"), Tag: []string{"a:b"}}), "cannot be a tag")
	wantSQL(t, db, "SELECT name IS NULL, note IS NULL FROM kitties", "1|1")
}

func (db *DB) tag(ctx context.Context, id kitty.ID, tags ...string) error {
	return db.Annotate(ctx, id, Edit{Tag: tags})
}

func (db *DB) untag(ctx context.Context, id kitty.ID, tags ...string) error {
	return db.Annotate(ctx, id, Edit{Untag: tags})
}

func (db *DB) setName(ctx context.Context, id kitty.ID, name string) error {
	return db.Annotate(ctx, id, Edit{Name: kitty.Known(name)})
}

func (db *DB) setNote(ctx context.Context, id kitty.ID, note string) error {
	return db.Annotate(ctx, id, Edit{Note: kitty.Known(note)})
}
