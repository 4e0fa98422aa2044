// This file removes kitties that only a file told of.

package browse

import (
	"context"
	"errors"
	"strings"

	"cattery/collection"
	"cattery/internal/app/session"
	"cattery/internal/hint"
	"cattery/kitty"
)

// A RemoveRequest names the kitties to remove.
type RemoveRequest struct {
	Kitties []kitty.ID
	Force   bool // their names, tags and notes may go with them
}

// ParseRemove reads the fields Force and Kitty, which may have several kitties with spaces between them.
func ParseRemove(reading *session.Reading, in hint.Input) (RemoveRequest, error) {
	p := reading.Parser(in)
	r := RemoveRequest{Force: p.On(hint.Force)}
	for word := range strings.FieldsSeq(in[hint.Kitty]) {
		id, err := session.ParseID(reading, hint.Input{hint.Kitty: strings.TrimSuffix(word, ",")})
		if err != nil {
			return r, err
		}
		r.Kitties = append(r.Kitties, id)
	}
	p.Require(len(r.Kitties) > 0, hint.Kitty, "name a kitty to remove")
	return r, p.Err
}

// Removed is what a removal did.
type Removed struct {
	Removed int `json:"removed"`
}

// Remove deletes all the kitties, or none.
func Remove(ctx context.Context, s *session.Session, r RemoveRequest) (Removed, error) {
	n, err := s.Collection.Remove(ctx, r.Kitties, r.Force)
	if errors.Is(err, collection.ErrAnnotated) {
		err = hint.Withf(err, "nothing was removed; use %s to remove it all the same", hint.Force)
	}
	return Removed{n}, err
}
