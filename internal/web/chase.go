// This file is the view /chase: the board of saved goals, and the form that starts or changes one.

package web

import (
	"errors"
	"strings"

	"cattery/internal/app/chase"
	"cattery/internal/app/session"
	"cattery/internal/hint"
)

type chaseView struct {
	page
	Board  chase.Board
	Ending *chase.Chase // the chase whose end the user is asked to confirm
}

func (v *chaseView) load(reading *session.Reading) (err error) {
	if v.Board, err = chase.Draw(v.ctx, reading, ""); err != nil {
		return err
	}
	v.Notes = append(v.Notes, v.Board.Notes...)
	for i, c := range v.Board.Chases {
		if c.Name == v.Get("end") {
			v.Ending = &v.Board.Chases[i]
		}
	}
	return nil
}

// change saves the chase in the form, or ends one.
func (v *chaseView) change() (err error) {
	var notes hint.Notes
	if name := v.Get("remove"); name != "" {
		_, err = chase.Remove(v.ctx, v.session, name)
	} else {
		notes, err = session.Do(v.ctx, v.session, v.typed(), chase.Parse, chase.Save)
	}
	if err != nil || len(notes) > 0 {
		v.Notes = notes
		return errors.Join(err, v.read(v.load))
	}
	v.redirect = "/chase"
	return nil
}

// Filling reports whether the form has something in it, and so comes before the board.
func (v *chaseView) Filling() bool { return v.AnySet("name", "target", "recipe") }

// ChangeURL opens the form with a chase's settings.
func (v *chaseView) ChangeURL(c chase.Chase) string {
	return v.remedyURL(hint.Remedy{Command: "chase", Input: c.Settings})
}

// PlanURL opens the whole plan for a chase.
func (v *chaseView) PlanURL(c chase.Chase) string {
	return v.remedyURL(hint.Remedy{Command: "plan", Input: c.Settings})
}

// Action returns the button for one step of a move.
func (v *chaseView) Action(r hint.Remedy) anchor {
	return anchor{Text: strings.ToUpper(r.Label[:1]) + r.Label[1:], URL: v.remedyURL(r)}
}
