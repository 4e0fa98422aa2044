package collection

import (
	"database/sql/driver"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"cattery"
	"cattery/genetics"
)

// An entry is a row of the kitty table. schema.sql explains the flags.
type entry struct {
	cattery.Kitty
	verified, synced, transient bool
}

// The columns of the kitty table, in the order of the constants below.
const (
	kittyColumns = `id, genes, relation, generation, matron_id, sire_id, born_at,
		owner, block, cooldown_index, next_action_at, siring_with_id, name, note, tags,
		auction, start_price, end_price, started_at, duration`
	entryColumns = kittyColumns + ", verified, synced, transient"
)

const (
	colID = iota
	colGenes
	colRelation
	colGeneration
	colMatron
	colSire
	colBornAt
	colOwner
	colBlock
	colCooldown
	colNextActionAt
	colSiringWith
	colName
	colNote
	colTags
	colAuction
	colStartPrice
	colEndPrice
	colStartedAt
	colDuration
	colVerified
	colSynced
	colTransient
	numColumns
)

// scanKitty fills k from a row of kittyColumns.
func scanKitty(r row, k *cattery.Kitty) error {
	*k = cattery.Kitty{
		ID:       cattery.ID(r.int(colID)),
		Relation: cattery.Relation(r.int(colRelation)),
		Name:     r.text(colName),
		Note:     r.text(colNote),
	}
	copy(k.Genes[:], r.blob(colGenes))
	copy(k.Owner[:], r.blob(colOwner))
	if r[colGeneration] != nil {
		k.Generation = cattery.Known(uint16(r.int(colGeneration)))
	}
	if r[colMatron] != nil {
		k.Parents = cattery.Known(cattery.Parents{Matron: cattery.ID(r.int(colMatron)), Sire: cattery.ID(r.int(colSire))})
	}
	if r[colBornAt] != nil {
		k.BirthTime = cattery.Known(r.int(colBornAt))
	}
	if r[colBlock] != nil {
		k.Status = cattery.Known(cattery.Status{
			Block:        uint64(r.int(colBlock)),
			NextActionAt: uint64(r.int(colNextActionAt)),
			SiringWith:   cattery.ID(r.int(colSiringWith)),
			Cooldown:     cattery.Cooldown(r.int(colCooldown)),
		})
	}
	if r[colTags] != nil {
		k.Tags = strings.Fields(r.text(colTags))
	}
	var err error
	if r[colAuction] != nil {
		k.Auction, err = scanAuction(r)
	}
	if err != nil || len(r.blob(colGenes)) != len(k.Genes) || k.Relation > cattery.Gone || k.Status.Value.Cooldown > cattery.MaxCooldown {
		return fmt.Errorf("kitty %s: %w", k.ID, errDamaged)
	}
	return nil
}

func scanAuction(r row) (*cattery.Auction, error) {
	start, startErr := cattery.ParseWei(r.text(colStartPrice))
	end, endErr := cattery.ParseWei(r.text(colEndPrice))
	duration, durationErr := strconv.ParseUint(r.text(colDuration), 10, 64)
	return &cattery.Auction{
		Kind:       cattery.AuctionKind(r.text(colAuction)),
		StartPrice: start,
		EndPrice:   end,
		StartedAt:  r.int(colStartedAt),
		Duration:   duration,
	}, errors.Join(startErr, endErr, durationErr)
}

// values returns the entry as a row of entryColumns.
func (e *entry) values() []driver.Value {
	r := make([]driver.Value, numColumns)
	r[colID], r[colGenes], r[colRelation] = int64(e.ID), e.Genes[:], int64(e.Relation)
	r[colName], r[colNote], r[colTags] = orNull(e.Name), orNull(e.Note), orNull(strings.Join(e.Tags, " "))
	r[colVerified], r[colSynced], r[colTransient] = e.verified, e.synced, e.transient
	if e.Generation.Known {
		r[colGeneration] = int64(e.Generation.Value)
	}
	if p := e.Parents; p.Known {
		r[colMatron], r[colSire] = int64(p.Value.Matron), int64(p.Value.Sire)
	}
	if e.BirthTime.Known {
		r[colBornAt] = e.BirthTime.Value
	}
	if !e.Owner.IsZero() {
		r[colOwner] = e.Owner[:]
	}
	if s := e.Status.Value; e.Status.Known {
		r[colBlock], r[colCooldown] = int64(s.Block), int64(s.Cooldown)
		r[colNextActionAt], r[colSiringWith] = int64(s.NextActionAt), int64(s.SiringWith)
	}
	if a := e.Auction; a != nil {
		r[colAuction], r[colStartPrice], r[colEndPrice] = string(a.Kind), a.StartPrice.String(), a.EndPrice.String()
		r[colStartedAt], r[colDuration] = a.StartedAt, strconv.FormatUint(a.Duration, 10)
	}
	return r
}

// load returns a kitty's entry, whose ID is 0 if it is not on record.
func (c *conn) load(id cattery.ID) (e entry, err error) {
	err = c.quick("SELECT "+entryColumns+" FROM kitty WHERE id = ?", func(r row) error {
		e.verified, e.synced, e.transient = r.int(colVerified) != 0, r.int(colSynced) != 0, r.int(colTransient) != 0
		return scanKitty(r, &e.Kitty)
	}, int64(id))
	return e, err
}

var replaceEntry = "REPLACE INTO kitty (" + entryColumns + ") VALUES (?" + strings.Repeat(", ?", numColumns-1) + ")"

func (c *conn) save(e *entry) error {
	if err := c.quick(replaceEntry, nil, e.values()...); err != nil {
		return fmt.Errorf("kitty %s: %w", e.ID, err)
	}
	return nil
}

// sameKitty reports whether two records agree in everything.
func sameKitty(a, b *cattery.Kitty) bool {
	return a.ID == b.ID && a.Genes == b.Genes && a.Relation == b.Relation &&
		a.Generation == b.Generation && a.Parents == b.Parents && a.BirthTime == b.BirthTime &&
		a.Status == b.Status && a.Owner == b.Owner &&
		(a.Auction == b.Auction || a.Auction != nil && b.Auction != nil && *a.Auction == *b.Auction) &&
		a.Name == b.Name && a.Note == b.Note && slices.Equal(a.Tags, b.Tags)
}

// sameGenes reports whether two genomes can be the same kitty's. Kai leaves out
// the top 16 bits, so zeros there contradict nothing.
func sameGenes(a, b genetics.Genome) bool {
	return a == b || inherited(a) == b || a == inherited(b)
}

// inherited returns a genome's 48 genes alone.
func inherited(g genetics.Genome) genetics.Genome {
	g[0], g[1] = 0, 0
	return g
}

// inWallet reports whether the last sync found the kitty in the user's wallets.
func (e *entry) inWallet() bool { return e.synced && e.Relation == cattery.Own }
