package app

import (
	"context"
	"errors"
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
	if e != (Edit{}) {
		err = a.db.Annotate(ctx, id, collection.Edit{Name: e.Name, Note: e.Note, Tag: splitTags(e.Add), Untag: splitTags(e.Remove)})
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
