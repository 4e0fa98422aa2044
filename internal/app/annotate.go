package app

import (
	"context"
	"errors"
	"slices"
	"strings"

	"cattery"
	"cattery/collection"
	"cattery/internal/hint"
)

// Annotations are what the user has written about one kitty.
type Annotations struct {
	ID   cattery.ID `json:"id"`
	Name *string    `json:"name"`
	Tags []string   `json:"tags"`
	Note *string    `json:"note"`
}

// An Edit changes a kitty's annotations. The zero Edit changes nothing.
type Edit struct {
	Name, Note  cattery.Optional[string] // "" removes
	Add, Remove string                   // tags, separated by spaces or commas
}

// Annotate applies an edit to a kitty in the file, and returns the result.
func (a *App) Annotate(ctx context.Context, kitty string, e Edit) (Annotations, error) {
	id, err := cattery.ParseID(kitty)
	if err != nil {
		return Annotations{}, usage(err)
	}
	add := splitTags(e.Add)
	remove := slices.DeleteFunc(splitTags(e.Remove), func(tag string) bool { return slices.Contains(add, tag) })
	if e.Note.Known {
		err = a.db.SetNote(ctx, id, e.Note.Value)
	}
	if err == nil && e.Name.Known {
		err = a.db.SetName(ctx, id, e.Name.Value)
	}
	if err == nil && len(add) > 0 {
		err = a.db.Tag(ctx, id, add...)
	}
	if err == nil && len(remove) > 0 {
		err = a.db.Untag(ctx, id, remove...)
	}
	var k cattery.Kitty
	if err == nil {
		k, err = read(ctx, a, func(v *collection.View) (cattery.Kitty, error) { return v.Kitty(id) })
	}
	if errors.Is(err, collection.ErrNotFound) {
		err = hint.With(err, "cattery show "+strings.TrimPrefix(id.String(), "#")+" fetches it")
	}
	return Annotations{id, orNull(k.Name), append([]string{}, k.Tags...), orNull(k.Note)}, blame(err)
}

func splitTags(text string) []string {
	return strings.Fields(strings.ReplaceAll(strings.ToLower(text), ",", " "))
}
