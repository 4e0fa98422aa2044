// This file saves a form of a kitty's nickname, tags and note, without undoing what was written elsewhere meanwhile.

package browse

import (
	"context"
	"slices"
	"strings"

	"cattery/collection"
	"cattery/internal/app/session"
	"cattery/internal/hint"
	"cattery/kitty"
)

// Writing is a kitty's nickname, tags and note as a form holds them.
type Writing struct{ Name, Tags, Note string }

// WritingOf returns what the user has written about a kitty.
func WritingOf(k *kitty.Kitty) Writing { return Writing{k.Name, strings.Join(k.Tags, " "), k.Note} }

// A ConflictError says that a text which the user changed was also changed
// elsewhere. Name and Note are the stored texts that conflict.
type ConflictError struct{ Name, Note kitty.Optional[string] }

func (ConflictError) Error() string {
	return "nothing was saved, because this was changed elsewhere while you were writing"
}

// Rewrite is a three-way merge. It applies the difference between what the user
// saw and what they want to what is stored now, or returns a [ConflictError].
// Tags never conflict, since each is added or removed by itself.
func Rewrite(ctx context.Context, s *session.Session, id kitty.ID, seen, wanted Writing) error {
	return s.Collection.Revise(ctx, id, func(stored kitty.Kitty) (edit collection.Edit, _ error) {
		var conflict ConflictError
		edit.Name, conflict.Name = mergeText(seen.Name, wanted.Name, stored.Name)
		edit.Note, conflict.Note = mergeText(seen.Note, wanted.Note, stored.Note)
		if conflict != (ConflictError{}) {
			return edit, hint.Conflict.Wrap(conflict)
		}
		edit.Tag, edit.Untag = tagsOnlyIn(wanted.Tags, seen.Tags), tagsOnlyIn(seen.Tags, wanted.Tags)
		return edit, nil
	})
}

// mergeText returns the text to store, or the stored one that conflicts, or neither.
func mergeText(seen, wanted, stored string) (store, conflict kitty.Optional[string]) {
	switch wanted = strings.TrimSpace(wanted); {
	case wanted == seen, wanted == stored:
	case stored == seen:
		store = kitty.Known(wanted)
	default:
		conflict = kitty.Known(stored)
	}
	return store, conflict
}

func tagsOnlyIn(these, others string) []string {
	unwanted := ParseTags(others)
	return slices.DeleteFunc(ParseTags(these), func(tag string) bool { return slices.Contains(unwanted, tag) })
}
