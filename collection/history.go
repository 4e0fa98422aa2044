package collection

import (
	"database/sql/driver"
	"slices"
	"time"

	"cattery"
	"cattery/genetics"
)

// An EventKind says what happened.
type EventKind string

// The kinds of event. A gene or a recipe is new if no kitty that the user ever
// owned had it, a gene in any slot. The first kitties of a collection bring no
// such events, since everything about them is new.
const (
	EventBorn        EventKind = "born"     // since the sync before, to a matron of the user's
	EventBought      EventKind = "bought"   // or otherwise received
	EventReturned    EventKind = "returned" // after it was gone
	EventImported    EventKind = "imported" // from a file, or with a wallet's first sync
	EventGone        EventKind = "gone"
	EventNewGene     EventKind = "new-gene" // a base gene
	EventNewMutation EventKind = "new-mutation"
	EventNewRecipe   EventKind = "new-recipe"
)

// An Event is one change to the collection.
type Event struct {
	At    time.Time                // when it was noticed
	Block cattery.Optional[uint64] // of the sync that noticed it
	Kind  EventKind

	// More than 100 kitties that are imported or forgotten together share one
	// event, whose Kitty is 0. In any other event Kitties is 1.
	Kitty   cattery.ID
	Kitties int

	Detail string // a gene's code, or a recipe as "fancy:ducat"
}

// History returns the events of one kitty, or of all if it is 0, newest first.
// A limit of 0 is none.
func (v *View) History(kitty cattery.ID, limit int) (events []Event, err error) {
	if limit <= 0 {
		limit = -1
	}
	where, args := "true", []driver.Value{int64(limit)}
	if kitty != 0 {
		where, args = "kitty_id = ?2", append(args, int64(kitty))
	}
	err = v.c.each("SELECT "+eventColumns+" FROM event WHERE "+where+" ORDER BY id DESC LIMIT ?1", func(r row) error {
		events = append(events, Event{
			At:      unixTime(r.int(0)),
			Block:   cattery.Optional[uint64]{Value: uint64(r.int(1)), Known: r[1] != nil},
			Kind:    EventKind(r.text(2)),
			Kitty:   cattery.ID(r.int(3)),
			Kitties: int(r.int(4)),
			Detail:  r.text(5),
		})
		return nil
	}, args...)
	return events, err
}

const eventColumns = "at, block, kind, kitty_id, kitties, detail"

func (c *conn) saveEvents(events []Event) error {
	for _, e := range events {
		var block driver.Value
		if e.Block.Known {
			block = int64(e.Block.Value)
		}
		err := c.quick("INSERT INTO event ("+eventColumns+") VALUES (?, ?, ?, ?, ?, ?)", nil,
			e.At.Unix(), block, string(e.Kind), orNull(int64(e.Kitty)), int64(e.Kitties), orNull(e.Detail))
		if err != nil {
			return err
		}
	}
	return nil
}

// recordFirsts records the genes and recipes that the newcomers are the first
// to bring. It asks the kitties on record and keeps no list of its own, so that
// a recipe which the user adds later is not taken for new.
func (ch *change) recordFirsts(catalog *genetics.Catalog) error {
	if len(ch.newcomers) == 0 {
		return nil
	}
	everOwned, err := ch.number("SELECT count(*) FROM kitty WHERE relation > 0")
	if err != nil || int(everOwned) == len(ch.newcomers) {
		return err
	}
	isNew := make(map[cattery.ID]bool, len(ch.newcomers))
	for _, k := range ch.newcomers {
		isNew[k.ID] = true
	}
	seen := sightings{unmatched: slices.Clone(catalog.Recipes())}
	err = ch.each("SELECT id, genes FROM kitty WHERE relation > 0", func(r row) error {
		if !isNew[cattery.ID(r.int(0))] {
			var g genetics.Genome
			copy(g[:], r.blob(1))
			seen.add(g, func(EventKind, string) {})
		}
		return nil
	})
	for _, k := range ch.newcomers {
		seen.add(k.Genes, func(kind EventKind, detail string) { ch.record(kind, k.ID).Detail = detail })
	}
	return err
}

// sightings is the genes that some kitties carry, and the recipes that none matches.
type sightings struct {
	genes     [genetics.NumTraits]genetics.ValueSet
	unmatched []genetics.Recipe
}

func (s *sightings) add(g genetics.Genome, first func(kind EventKind, detail string)) {
	for t := range genetics.Trait(genetics.NumTraits) {
		values := g.Quad(t).Values()
		for v := range (values &^ s.genes[t]).All() {
			kind := EventNewMutation
			if t.Gene(v).Tier() == genetics.Base {
				kind = EventNewGene
			}
			first(kind, t.Gene(v).String())
		}
		s.genes[t] |= values
	}
	for i := 0; i < len(s.unmatched); i++ {
		if r := &s.unmatched[i]; r.Matches(g) {
			first(EventNewRecipe, string(r.Kind)+":"+r.Key)
			s.unmatched = slices.Delete(s.unmatched, i, i+1)
			i--
		}
	}
}
