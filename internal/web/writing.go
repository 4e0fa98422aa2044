// This file saves the form on a kitty's page that holds its nickname, tags and note.

package web

import (
	"cmp"
	"errors"
	"strings"

	"cattery/internal/app"
)

// A writingForm is what the user wants stored, and what was stored when they began.
type writingForm struct {
	Wanted, Seen app.Writing
	Conflict     app.ConflictError
}

func (v *kittyView) save() error {
	profile, err := app.Ask(v.ctx, v.typed(), v.app.ParseShow, v.app.Show)
	if err != nil {
		return err
	}
	// A field that is not sent stays as it is, and tags that were never seen are never removed.
	untouched := app.Writing{Name: profile.Kitty.Name, Note: profile.Kitty.Note}
	form := writingForm{Seen: v.posted("old-", untouched)}
	form.Wanted = v.posted("", form.Seen)
	err = v.app.Rewrite(v.ctx, profile.Kitty.ID, form.Seen, form.Wanted)
	if err == nil {
		v.redirect = link(v.Card(profile.Kitty).URL(), "saved", "1") + "#yours"
		return nil
	}
	// Having been shown a conflict, the user can save over it. All else still counts from what they first saw.
	form.Conflict, _ = errors.AsType[app.ConflictError](err)
	if form.Conflict.Name.Known {
		form.Seen.Name = form.Conflict.Name.Value
	}
	if form.Conflict.Note.Known {
		form.Seen.Note = form.Conflict.Note.Value
	}
	failed := v.load()
	v.Writing = form
	if v.Profile.Kitty != nil && v.Profile.Kitty.ID != 0 {
		v.ProblemAt = "yours"
	}
	return cmp.Or(err, failed)
}

// posted reads the three fields whose names have the prefix.
func (v *kittyView) posted(prefix string, w app.Writing) app.Writing {
	for name, text := range map[string]*string{"name": &w.Name, "tags": &w.Tags, "note": &w.Note} {
		if v.request.PostForm.Has(prefix + name) {
			*text = strings.ReplaceAll(v.request.PostForm.Get(prefix+name), "\r\n", "\n")
		}
	}
	return w
}
