// This file reads and changes a kitty's nickname, tags and note.

package app

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"cattery/collection"
	"cattery/internal/hint"
	"cattery/internal/nullable"
	"cattery/kitty"
)

// Annotations are what the user has written about one kitty.
type Annotations struct {
	ID   kitty.ID `json:"id"`
	Name *string  `json:"name"`
	Tags []string `json:"tags"`
	Note *string  `json:"note"`
}

// Annotate applies an edit, which may be empty, to a kitty in the file, and returns the result.
func (a *App) Annotate(ctx context.Context, id kitty.ID, e collection.Edit) (_ Annotations, err error) {
	if e.Name.Known || e.Note.Known || len(e.Tag)+len(e.Untag) > 0 {
		err = a.db.Annotate(ctx, id, e)
	}
	var k kitty.Kitty
	if err == nil {
		k, err = read(ctx, a, func(v *collection.View) (kitty.Kitty, error) { return v.Kitty(id) })
	}
	if errors.Is(err, collection.ErrNotFound) {
		err = hint.Withf(err, "%s", hint.FetchKitty(fmt.Sprint(uint32(id))))
	}
	return Annotations{id, nullable.Of(k.Name), append([]string{}, k.Tags...), nullable.Of(k.Note)}, blame(err)
}

// ParseTags reads tags that are separated by spaces or commas.
func ParseTags(text string) []string {
	return strings.Fields(strings.ReplaceAll(strings.ToLower(text), ",", " "))
}
