// This file describes one kitty in full.

package browse

import (
	"context"

	"cattery/internal/app/session"
	"cattery/internal/hint"
)

// Show finds one kitty, by id or genome.
func Show(ctx context.Context, reading *session.Reading, ref session.KittyRef) (session.Profile, error) {
	var notes hint.Notes
	kitties, _, err := reading.Resolve(ctx, session.Afresh, &notes, ref)
	if err != nil {
		return session.Profile{}, err
	}
	k := kitties[0]
	p := reading.Profile(k)
	p.Notes, p.Standing, p.Marks = notes, reading.Standing(k), reading.Marks(k)
	reading.NoteCensus(&p.Notes, "its rarity, jewels and fancy number")
	switch s := p.Standing; {
	case s == nil:
	case s.Jewels == nil && k.ID != 0:
		p.Notes.Add("the census does not have %s with these genes, so its jewels and numbers are unknown", k.ID)
	case len(s.Jewels)+len(s.Awards) > 0:
		p.Notes.Add(session.SiteIsAuthority)
	}
	reading.NoteAgeOf(&p.Notes, k)
	p.Removable, err = reading.Collection.Removable(k.ID)
	return p, err
}
