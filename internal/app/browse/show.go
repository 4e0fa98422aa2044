// This file describes one kitty in full.

package browse

import (
	"context"
	"slices"

	"cattery/internal/app/session"
	"cattery/internal/hint"
	"cattery/kitty"
)

// Show finds one kitty, by id or genome.
func Show(ctx context.Context, reading *session.Reading, ref session.KittyRef) (session.Profile, error) {
	var notes hint.Notes
	kitties, found, err := reading.Resolve(ctx, session.Afresh, &notes, ref)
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
		p.Notes.AddOn(hint.OnCensus, "the census does not have %s with these genes, so its jewels and numbers are unknown", k.ID)
	case len(s.Jewels)+len(s.Awards) > 0:
		p.Notes.AddOn(hint.OnCensus, session.SiteIsAuthority)
	}
	if found.Live[k.ID] != nil {
		if p.Approvals, err = readApprovals(ctx, reading, k.ID); err != nil {
			p.Notes.Add("its approvals could not be read: %v", err)
		}
	}
	reading.NoteAgeOf(&p.Notes, k)
	p.Removable, err = reading.Collection.Removable(k.ID)
	return p, err
}

// readApprovals asks the node for a kitty's open approvals.
func readApprovals(ctx context.Context, reading *session.Reading, id kitty.ID) (open []session.Approval, err error) {
	ctx, stop := context.WithTimeout(ctx, session.Patience)
	defer stop()
	node, err := reading.Node(ctx)
	if err != nil {
		return nil, err
	}
	taker, breeder, err := node.Approvals(ctx, id)
	if err != nil {
		return nil, err
	}
	all := []session.Approval{{Kind: session.ApprovalToTake, Address: taker}, {Kind: session.ApprovalToBreed, Address: breeder}}
	return slices.DeleteFunc(all, func(a session.Approval) bool { return a.Address.IsZero() }), nil
}
