// This file reads the census: its extent, its counts and its kitties.

package census

import (
	"context"
	"encoding/json"
	"strings"

	"cattery/genetics"
	"cattery/internal/sqlitefile"
	"cattery/kitty"
)

// A View reads the census as it stood at one moment. It is valid during the call to [DB.View], and is not safe for
// concurrent use. The kitties that it gives have only what never changes: id, genes, generation, parents and birth time.
type View struct {
	tx      *tx
	catalog *genetics.Catalog

	// The last kitty that was read, and the last row of the jewel table. A caller mostly asks about them next.
	lastID      kitty.ID
	lastGenes   genetics.Genome
	packedBatch kitty.ID
	packed      []byte

	discoverers discoverers // nil for a gene that has not been read
}

// View calls f in one read transaction, which holds up no writer, or returns [ErrNone].
func (db *DB) View(ctx context.Context, f func(*View) error) error {
	return db.read(ctx, func(t *tx) error {
		return f(&View{tx: t, catalog: db.catalog})
	})
}

// Extent returns how far the census has come.
func (v *View) Extent() Extent { return v.tx.extent }

// Tally returns the counts, for [genetics.Catalog.WithTally]. If the catalog has changed since they were made, they lack
// the recipes that it changed and current is false, until [DB.FollowCatalog] has run.
func (v *View) Tally() (tally *genetics.Tally, current bool, err error) {
	genes, named, err := v.tx.genes(v.catalog)
	if err != nil {
		return nil, false, err
	}
	tally = &genetics.Tally{
		Complete: v.tx.extent.Complete(), Genes: *genes, Recipes: map[genetics.RecipeName]genetics.RecipeTally{},
	}
	for _, fur := range genes[genetics.Fur] {
		tally.Kitties += fur.Shown
	}
	recipes, counted, err := v.tx.recipes(v.catalog)
	for _, r := range recipes {
		name := genetics.RecipeName{Kind: r.recipe.Kind, Key: r.recipe.Key}
		tally.Recipes[name] = genetics.RecipeTally{Born: r.born, LastID: uint32(r.lastID)}
	}
	return tally, named && counted, err
}

// Kitty returns one kitty, if the census has it.
func (v *View) Kitty(id kitty.ID) (kitty.Optional[kitty.Kitty], error) {
	k, err := v.tx.kitty(id)
	v.lastID, v.lastGenes = k.Value.ID, k.Value.Genes
	return k, err
}

// Each calls f for every kitty, by rising id, until it returns an error. The pointer is reused: to keep a kitty, copy it.
func (v *View) Each(f func(*kitty.Kitty) error) error {
	return v.tx.each(1, v.tx.extent.HighestID, v.remembering(f))
}

// EachWithoutFamily is [View.Each] without the generation and parents, which makes it quicker.
func (v *View) EachWithoutFamily(f func(*kitty.Kitty) error) error {
	targets, visit := kittyReader(v.remembering(f))
	return v.tx.EachInto("SELECT "+birthColumns+" FROM kitty ORDER BY id", targets[:2], visit)
}

// EachOf is [View.Each] for those of some kitties that the census has, in the order given.
func (v *View) EachOf(ids []kitty.ID, f func(*kitty.Kitty) error) error {
	list, err := json.Marshal(ids)
	if err != nil {
		return err
	}
	// A cross join keeps the order of its left side.
	const query = `SELECT ` + kittyColumns + `
		FROM (SELECT value AS wanted FROM json_each(?)) CROSS JOIN kitty ON id = wanted`
	targets, visit := kittyReader(v.remembering(f))
	return v.tx.EachInto(query, targets, visit, string(list))
}

// remembering returns f, made to note each kitty as the last that was read.
func (v *View) remembering(f func(*kitty.Kitty) error) func(*kitty.Kitty) error {
	return func(k *kitty.Kitty) error {
		v.lastID, v.lastGenes = k.ID, k.Genes
		return f(k)
	}
}

// Covers reports whether the figures cover a kitty: its id has been counted, and has these genes in the census. So a
// kitty of another chain, or one whose genes were mistyped, is never given the jewels of its id.
func (v *View) Covers(k *kitty.Kitty) (bool, error) {
	if k.ID == 0 || k.ID > v.tx.extent.CountedTo {
		return false, nil
	}
	if k.ID != v.lastID {
		if _, err := v.Kitty(k.ID); err != nil {
			return false, err
		}
	}
	return k.ID == v.lastID && sameGenes(k.Genes, v.lastGenes), nil
}

// Vouch says that a node of the census's chain gave a kitty. If a node gave the census that id too, [View.Covers] then
// has nothing to look up for it, until another kitty is asked about.
func (v *View) Vouch(k *kitty.Kitty) {
	if k.ID <= v.tx.extent.ReadTo {
		v.lastID, v.lastGenes = k.ID, k.Genes
	}
}

// Holds returns how many of the first of the kitties the census has, with the same genes, parents and birth.
func (v *View) Holds(kitties []kitty.Kitty) (int, error) {
	for i := range kitties {
		if own, err := v.Kitty(kitties[i].ID); err != nil || !own.Known || !sameBirth(&own.Value, &kitties[i]) {
			return i, err
		}
	}
	return len(kitties), nil
}

// sameGenes compares the 48 genes. Kai leaves out a genome's first two bytes, which hold none.
func sameGenes(a, b genetics.Genome) bool { return [30]byte(a[2:]) == [30]byte(b[2:]) }

// EachBirth calls f for every kitten whose parents are both in the census, by rising id, with the parents' genes. It
// takes 33 bytes of memory for each id.
func (v *View) EachBirth(f func(kitten *kitty.Kitty, matron, sire genetics.Genome)) error {
	genomes := make([]kitty.Optional[genetics.Genome], v.tx.extent.HighestID+1)
	return v.Each(func(k *kitty.Kitty) error {
		genomes[k.ID] = kitty.Known(k.Genes)
		if matron, sire := &genomes[k.Parents.Value.Matron], &genomes[k.Parents.Value.Sire]; matron.Known && sire.Known {
			f(k, matron.Value, sire.Value)
		}
		return nil
	})
}

// Attach makes the census's views part of another file's connection, for the user's own SQL. If the file is of format 1
// and cannot be written, the connection gets temporary views in place of those that it lacks.
func (v *View) Attach(c *sqlitefile.Conn) error {
	if err := c.Attach("census", v.tx.Conn); err != nil {
		return err
	}
	var version int
	if err := v.tx.Row("PRAGMA user_version").Scan(&version); err != nil || version > 1 {
		return err
	}
	// The other file has tables of the same names.
	temporary := strings.NewReplacer(
		"CREATE VIEW", "CREATE TEMP VIEW", "FROM kitty", "FROM census.kitty", ", gene\n", ", census.gene\n")
	return c.Exec(temporary.Replace(genomeViews))
}

// Explain blames the census for an error of SQLite's.
func (v *View) Explain(err error) error { return v.tx.Explain(err) }
