// This file removes kitties that only a file told of.

package app

import (
	"context"
	"errors"
	"strings"

	"cattery/collection"
	"cattery/internal/hint"
	"cattery/kitty"
)

// A RemoveRequest names the kitties to remove.
type RemoveRequest struct {
	Kitties []kitty.ID
	Force   bool // their names, tags and notes may go with them
}

// ParseRemove reads the fields Force and Kitty, which may have several kitties with spaces between them.
func (a *App) ParseRemove(in hint.Input) (RemoveRequest, error) {
	p := a.parser(in)
	r := RemoveRequest{Force: p.on(hint.Force)}
	for word := range strings.FieldsSeq(in[hint.Kitty]) {
		id, err := a.ParseID(hint.Input{hint.Kitty: strings.TrimSuffix(word, ",")})
		if err != nil {
			return r, err
		}
		r.Kitties = append(r.Kitties, id)
	}
	p.require(len(r.Kitties) > 0, hint.Kitty, "name a kitty to remove")
	return r, p.err
}

// Removed is what a removal did.
type Removed struct {
	Removed int `json:"removed"`
}

// Remove deletes all the kitties, or none.
func (a *App) Remove(ctx context.Context, r RemoveRequest) (Removed, error) {
	n, err := a.db.Remove(ctx, r.Kitties, r.Force)
	if errors.Is(err, collection.ErrAnnotated) {
		err = hint.Withf(err, "nothing was removed; use %s to remove it all the same", hint.Force)
	}
	return Removed{n}, err
}
