// This file reads and changes a kitty's nickname, tags and note.

package browse

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"cattery/collection"
	"cattery/internal/app/session"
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
func Annotate(ctx context.Context, s *session.Session, id kitty.ID, e collection.Edit) (_ Annotations, err error) {
	if e.Name.Known || e.Note.Known || len(e.Tag)+len(e.Untag) > 0 {
		err = s.Collection.Annotate(ctx, id, e)
	}
	var k kitty.Kitty
	if err == nil {
		k, err = session.Get(ctx, s, func(reading *session.Reading) (kitty.Kitty, error) { return reading.Collection.Kitty(id) })
	}
	if errors.Is(err, collection.ErrNotFound) {
		err = hint.Withf(err, "%s", hint.FetchKitty(fmt.Sprint(uint32(id))))
	}
	return Annotations{id, nullable.Of(k.Name), append([]string{}, k.Tags...), nullable.Of(k.Note)}, err
}

// ParseTags reads tags that are separated by spaces or commas.
func ParseTags(text string) []string {
	return strings.Fields(strings.ReplaceAll(strings.ToLower(text), ",", " "))
}
