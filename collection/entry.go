// This file loads and saves one row of the kitty table.

package collection

import (
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"cattery/internal/sqlitefile"
	"cattery/kitty"
)

// An entry is a row of the kitty table. schema.sql explains the flags.
type entry struct {
	kitty.Kitty
	verified, synced, transient bool
}

// The columns of the kitty table, in the order in which kittyRow scans them and kittyValues gives them.
const (
	kittyColumns = `id, genes, relation, generation, matron_id, sire_id, born_at,
		owner, block, cooldown_index, next_action_at, siring_with_id, name, note, tags,
		auction, start_price, end_price, started_at, duration, reported_state, edition, edition_name, deals`
	entryColumns = kittyColumns + ", verified, synced, transient"
)

// A kittyRow receives kittyColumns. One serves all the rows of a query.
type kittyRow struct {
	id, relation, generation, matron, sire, bornAt       sqlitefile.Column[int64]
	block, cooldown, nextActionAt, siringWith, startedAt sqlitefile.Column[int64]
	name, note, tags, auction, start, end, duration      sqlitefile.Column[string]
	reportedState, edition, editionName, deals           sqlitefile.Column[string]
	genes, owner                                         sqlitefile.Column[[]byte]
}

func (r *kittyRow) targets() []any {
	return []any{
		&r.id, &r.genes, &r.relation, &r.generation, &r.matron, &r.sire, &r.bornAt,
		&r.owner, &r.block, &r.cooldown, &r.nextActionAt, &r.siringWith, &r.name, &r.note, &r.tags,
		&r.auction, &r.start, &r.end, &r.startedAt, &r.duration, &r.reportedState, &r.edition, &r.editionName, &r.deals,
	}
}

// fill sets k to the kitty in the row.
func (r *kittyRow) fill(k *kitty.Kitty) error {
	*k = kitty.Kitty{
		ID:         kitty.ID(r.id.Value),
		Relation:   kitty.Relation(r.relation.Value),
		Generation: kitty.Optional[uint16]{Value: uint16(r.generation.Value), Known: r.generation.Valid},
		BirthTime:  kitty.Optional[int64]{Value: r.bornAt.Value, Known: r.bornAt.Valid},
		Name:       r.name.Value,
		Note:       r.note.Value,
	}
	copy(k.Genes[:], r.genes.Value)
	copy(k.Owner[:], r.owner.Value)
	if r.matron.Valid {
		k.Parents = kitty.Known(kitty.Parents{Matron: kitty.ID(r.matron.Value), Sire: kitty.ID(r.sire.Value)})
	}
	if r.block.Valid {
		k.Status = kitty.Known(kitty.Status{
			Block:        uint64(r.block.Value),
			NextActionAt: uint64(r.nextActionAt.Value),
			SiringWith:   kitty.ID(r.siringWith.Value),
			Cooldown:     kitty.Cooldown(r.cooldown.Value),
		})
	} else if r.reportedState.Valid || r.cooldown.Valid || r.nextActionAt.Valid || r.siringWith.Valid {
		k.Reported = &kitty.Reported{
			State:        kitty.State(r.reportedState.Value),
			Cooldown:     kitty.Optional[kitty.Cooldown]{Value: kitty.Cooldown(r.cooldown.Value), Known: r.cooldown.Valid},
			NextActionAt: kitty.Optional[uint64]{Value: uint64(r.nextActionAt.Value), Known: r.nextActionAt.Valid},
			SiringWith:   kitty.ID(r.siringWith.Value),
		}
	}
	if r.edition.Valid {
		k.Edition = &kitty.Edition{Kind: kitty.EditionKind(r.edition.Value), Name: r.editionName.Value}
	}
	if r.tags.Valid {
		k.Tags = strings.Fields(r.tags.Value)
	}
	var err error
	if r.auction.Valid {
		k.Auction, err = r.parseAuction()
	}
	if r.deals.Valid && err == nil {
		k.Deals = &kitty.Deals{}
		err = json.Unmarshal([]byte(r.deals.Value), k.Deals)
	}
	if err != nil || len(r.genes.Value) != len(k.Genes) || k.Relation > kitty.Gone ||
		k.Cooldown() > kitty.MaxCooldown {
		return fmt.Errorf("kitty %s: %w", k.ID, sqlitefile.ErrDamaged)
	}
	return nil
}

func (r *kittyRow) parseAuction() (*kitty.Auction, error) {
	start, startErr := kitty.ParseWei(r.start.Value)
	end, endErr := kitty.ParseWei(r.end.Value)
	duration, durationErr := strconv.ParseUint(r.duration.Value, 10, 64)
	return &kitty.Auction{
		Kind:       kitty.AuctionKind(r.auction.Value),
		StartPrice: start,
		EndPrice:   end,
		StartedAt:  r.startedAt.Value,
		Duration:   duration,
	}, errors.Join(startErr, endErr, durationErr)
}

// load returns a kitty's entry, whose ID is 0 if it is not on record.
func (c *conn) load(id kitty.ID) (e entry, err error) {
	err = c.EachPrepared("SELECT "+entryColumns+" FROM kitty WHERE id = ?", func(rows *sql.Rows) error {
		var row kittyRow
		if err := rows.Scan(append(row.targets(), &e.verified, &e.synced, &e.transient)...); err != nil {
			return err
		}
		return row.fill(&e.Kitty)
	}, int64(id))
	return e, err
}

var (
	intoKitty = "INTO kitty (" + entryColumns + ") VALUES (?" + strings.Repeat(", ?",
		strings.Count(entryColumns, ",")) + ")"
	replaceEntry = "REPLACE " + intoKitty
	// With OR FAIL, SQLite keeps no journal to undo the one statement. An error undoes the whole transaction anyway.
	insertEntry = "INSERT OR FAIL " + intoKitty
)

// save stores an entry in place of any with its id.
func (c *conn) save(e *entry) error { return c.writeEntry(replaceEntry, e) }

// insert is a quicker save, for a kitty that is not on record.
func (c *conn) insert(e *entry) error { return c.writeEntry(insertEntry, e) }

func (c *conn) writeEntry(statement string, e *entry) error {
	if err := c.ExecPrepared(statement, kittyValues(&e.Kitty, e.verified, e.synced, e.transient)...); err != nil {
		return fmt.Errorf("kitty %s: %w", e.ID, err)
	} else if e.Deals != nil {
		return c.number(e.ID)
	}
	return nil
}

// kittyValues returns a kitty as a row of kittyColumns, followed by any more values.
func kittyValues(k *kitty.Kitty, more ...any) []any {
	var generation, matron, sire, bornAt, owner, block, cooldown, nextActionAt, siringWith any // NULL unless known
	var auction, start, end, startedAt, duration, reportedState, edition, editionName, deals any
	if k.Generation.Known {
		generation = int64(k.Generation.Value)
	}
	if k.Parents.Known {
		matron, sire = int64(k.Parents.Value.Matron), int64(k.Parents.Value.Sire)
	}
	if k.BirthTime.Known {
		bornAt = k.BirthTime.Value
	}
	if !k.Owner.IsZero() {
		owner = k.Owner[:]
	}
	if k.Status.Known {
		s := k.Status.Value
		block, cooldown = int64(s.Block), int64(s.Cooldown)
		nextActionAt, siringWith = int64(s.NextActionAt), int64(s.SiringWith)
	} else if r := k.Reported; r != nil {
		reportedState, siringWith = orNull(string(r.State)), orNull(int64(r.SiringWith))
		if r.Cooldown.Known {
			cooldown = int64(r.Cooldown.Value)
		}
		if r.NextActionAt.Known {
			nextActionAt = int64(r.NextActionAt.Value)
		}
	}
	if a := k.Auction; a != nil {
		auction, start, end = string(a.Kind), a.StartPrice.String(), a.EndPrice.String()
		startedAt, duration = a.StartedAt, strconv.FormatUint(a.Duration, 10)
	}
	if e := k.Edition; e != nil {
		edition, editionName = string(e.Kind), orNull(e.Name)
	}
	if k.Deals != nil {
		text, _ := json.Marshal(k.Deals) // numbers can always be marshalled
		deals = string(text)
	}
	return append(append(make([]any, 0, 27),
		int64(k.ID), k.Genes[:], int64(k.Relation), generation, matron, sire, bornAt,
		owner, block, cooldown, nextActionAt, siringWith, orNull(k.Name), orNull(k.Note),
		orNull(strings.Join(k.Tags, " ")),
		auction, start, end, startedAt, duration, reportedState, edition, editionName, deals), more...)
}

// sameKitty reports whether two records agree in everything.
func sameKitty(a, b *kitty.Kitty) bool {
	return a.ID == b.ID && a.Genes == b.Genes && a.Relation == b.Relation &&
		a.Generation == b.Generation && a.Parents == b.Parents && a.BirthTime == b.BirthTime &&
		a.Status == b.Status && a.Owner == b.Owner &&
		(a.Auction == b.Auction || a.Auction != nil && b.Auction != nil && *a.Auction == *b.Auction) &&
		(a.Reported == b.Reported || a.Reported != nil && b.Reported != nil && *a.Reported == *b.Reported) &&
		(a.Edition == b.Edition || a.Edition != nil && b.Edition != nil && *a.Edition == *b.Edition) &&
		a.Name == b.Name && a.Note == b.Note && slices.Equal(a.Tags, b.Tags) &&
		(a.Deals == b.Deals || reflect.DeepEqual(a.Deals, b.Deals))
}

// inWallet reports whether the last sync found the kitty in the user's wallets.
func (e *entry) inWallet() bool { return e.synced && e.Relation == kitty.Own }
