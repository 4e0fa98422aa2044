// This file saves the form on a kitty's page that holds its nickname, tags and note.

package web

import (
	"cmp"
	"errors"
	"strings"

	"cattery/internal/app/browse"
	"cattery/internal/app/session"
)

// A writingForm is what the user wants stored, and what was stored when they began.
type writingForm struct {
	Wanted, Seen browse.Writing
	Conflict     browse.ConflictError
}

func (v *kittyView) save() error {
	profile, err := session.Get(v.ctx, v.session, func(reading *session.Reading) (session.Profile, error) {
		return session.Ask(v.ctx, reading, v.typed(), session.ParseKitty, browse.Show)
	})
	if err != nil {
		return err
	}
	// A field that is not sent stays as it is, and tags that were never seen are never removed.
	untouched := browse.Writing{Name: profile.Kitty.Name, Note: profile.Kitty.Note}
	form := writingForm{Seen: v.posted("old-", untouched)}
	form.Wanted = v.posted("", form.Seen)
	err = browse.Rewrite(v.ctx, v.session, profile.Kitty.ID, form.Seen, form.Wanted)
	if err == nil {
		v.redirect = link(v.Card(profile.Kitty).URL(), "saved", "1") + "#yours"
		return nil
	}
	// Having been shown a conflict, the user can save over it. All else still counts from what they first saw.
	form.Conflict, _ = errors.AsType[browse.ConflictError](err)
	if form.Conflict.Name.Known {
		form.Seen.Name = form.Conflict.Name.Value
	}
	if form.Conflict.Note.Known {
		form.Seen.Note = form.Conflict.Note.Value
	}
	failed := v.read(v.load)
	v.Writing = form
	if v.Profile.Kitty != nil && v.Profile.Kitty.ID != 0 {
		v.ProblemAt = "yours"
	}
	return cmp.Or(err, failed)
}

// posted reads the three fields whose names have the prefix.
func (v *kittyView) posted(prefix string, w browse.Writing) browse.Writing {
	for name, text := range map[string]*string{"name": &w.Name, "tags": &w.Tags, "note": &w.Note} {
		if v.request.PostForm.Has(prefix + name) {
			*text = strings.ReplaceAll(v.request.PostForm.Get(prefix+name), "\r\n", "\n")
		}
	}
	return w
}
