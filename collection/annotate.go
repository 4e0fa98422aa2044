// This file changes the name, note, tags and prices that the user has written about a kitty.

package collection

import (
	"context"
	"slices"

	"cattery/collection/internal/annotation"
	"cattery/internal/hint"
	"cattery/kitty"
)

// An Edit changes what the user has written about a kitty. The zero Edit
// changes nothing.
type Edit struct {
	// Name and Note replace the kitty's, and "" removes. Space around them is
	// dropped, and control characters become U+FFFD. A note keeps its tabs and
	// line breaks, and in a name they become spaces.
	Name, Note kitty.Optional[string]

	// Untag is applied before Tag, and the kitty need not have those tags. A tag
	// is one word without commas, semicolons, colons, slashes or quotes, and is
	// stored in lower case.
	Tag, Untag []string

	// Deals replace the kitty's, by side, and nil removes.
	Deals [2]kitty.Optional[*kitty.Deal]
}

// Annotate applies all of an edit to a kitty on record, or none of it.
func (db *DB) Annotate(ctx context.Context, id kitty.ID, edit Edit) error {
	return db.Revise(ctx, id, func(kitty.Kitty) (Edit, error) { return edit, nil })
}

// Revise is [DB.Annotate] for an edit that depends on what is written already.
// Nobody else can write between the call of decide and the edit.
func (db *DB) Revise(ctx context.Context, id kitty.ID, decide func(kitty.Kitty) (Edit, error)) error {
	return db.amend(ctx, func(c *conn) error {
		e, err := c.load(id)
		if err != nil {
			return err
		}
		if e.ID == 0 {
			return notFound(id)
		}
		edit, err := decide(e.Kitty)
		if err != nil {
			return err
		}
		if err := edit.apply(&e.Kitty); err != nil {
			return hint.Usage.Wrap(err)
		}
		if edit.Deals[kitty.Received].Value != nil {
			e.noteSale()
		}
		return c.save(&e)
	})
}

// noteSale takes the user's word that they sold a kitty, unless a sync found it in their wallets or they bought it back.
func (e *entry) noteSale() {
	paid, received := e.Deal(kitty.Paid), e.Deal(kitty.Received)
	boughtBack := paid != nil && received.At != 0 && paid.At > received.At
	if e.Relation == kitty.Own && !e.inWallet() && !boughtBack {
		e.Relation = kitty.Gone
	}
}

func (e Edit) apply(k *kitty.Kitty) error {
	unwanted, err := annotation.AddTags(nil, e.Untag)
	if err != nil {
		return err
	}
	k.Tags = append(slices.DeleteFunc(k.Tags, func(tag string) bool { return slices.Contains(unwanted, tag) }), e.Tag...)
	if e.Name.Known {
		k.Name = e.Name.Value
	}
	if e.Note.Known {
		k.Note = e.Note.Value
	}
	for side, deal := range e.Deals {
		if deal.Known {
			k.SetDeal(kitty.Side(side), deal.Value)
		}
	}
	_, err = annotation.Tidy(k)
	return err
}
