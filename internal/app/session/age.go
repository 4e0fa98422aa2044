// This file says how old the facts are that an answer rests on.

package session

import (
	"strings"
	"time"

	"cattery/chain"
	"cattery/internal/appraisal"
	"cattery/internal/display"
	"cattery/internal/hint"
	"cattery/kitty"
)

// NoteAge says how old the sync is that an answer about the collection rests
// on, and how many of the user's kitties it did not read.
func (r *Reading) NoteAge(notes *hint.Notes, market bool) error {
	var except string
	if r.LastSync.Known {
		if unsynced, err := r.Collection.Unsynced(); err != nil {
			return err
		} else if unsynced > 0 {
			except = display.Plural(unsynced, "imported kitty")
		}
	}
	r.noteSync(notes, market, except)
	return nil
}

// noteSync says how old the last sync is. The kitties named in except are those that it did not read.
func (f *Facts) noteSync(notes *hint.Notes, market bool, except string) {
	if f.Sample {
		notes.AddOn(hint.OnAge, "this is a generated sample: none of these kitties is real")
		return
	}
	topic := hint.OnAge
	if except != "" {
		topic, except = "", "; it did not read "+except // which is more than a matter of age
	}
	if f.LastSync.Known {
		notes.AddOn(topic, "as of the sync %s, at block %d%s",
			display.Age(f.LastSync.Value.At, f.Now), f.Block(), except)
	}
	if last := f.MarketSync.Value; market && f.MarketSync.Known {
		notes.AddOn(hint.OnAge, "the market is as of the sync %s, at block %d; prices are worked out for now",
			display.Age(last.At, f.Now), last.Game.Block.Number)
	}
}

// NoteAgeOf says how old what is known of particular kitties is.
func (f *Facts) NoteAgeOf(notes *hint.Notes, kitties ...*kitty.Kitty) {
	var synced, listed bool
	var imported []string
	market := f.MarketSync
	for _, k := range kitties {
		switch block := k.Status.Value.Block; {
		case k.Reported != nil:
			notes.Add("the state and cooldown of %s are a file's word, of unknown age", k.ID)
		case k.ID == 0:
		case !k.Status.Known:
			imported = append(imported, k.ID.String())
		case k.Relation != kitty.Own && k.Auction != nil && market.Known && block == market.Value.Game.Block.Number:
			synced, listed = true, true
		case f.LastSync.Known && block == f.Block():
			synced = true
		default:
			notes.AddOn(hint.OnAge, "the state of %s is as read at block %d", k.ID, block)
		}
	}
	if synced {
		f.noteSync(notes, listed, strings.Join(imported, " and "))
	}
}

// UnreadSales returns the parts of the year before the last sync whose sales have not been read, the newest first.
func (r *Reading) UnreadSales() ([]kitty.SaleSpan, error) {
	read, err := r.Collection.SaleSpans()
	if err != nil || !r.LastSync.Known || r.Sample {
		return nil, err
	}
	last := r.LastSync.Value.Game.Block
	return chain.UnreadSales(read, last.Time.Add(-appraisal.Span), last), nil
}

// NoteSales says where the record of sales is partial, given whether it has any.
func (r *Reading) NoteSales(notes *hint.Notes, hasAny bool) error {
	unread, err := r.UnreadSales()
	switch {
	case !hasAny && (len(unread) > 0 || !r.LastSync.Known):
		notes.Add("no sale is on record; %s", hint.ReadSales)
	case !hasAny:
		notes.Add("no sale is on record, and the game's auction had none in the year before the last sync")
	case len(unread) > 0:
		notes.Add("some of the chain's sales before %s have not been read; %s",
			unread[0].Last.Time.UTC().Format(time.DateOnly), hint.ReadSales)
	}
	return err
}
