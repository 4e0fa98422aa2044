// This file keeps the gene table, which gives the SQL views their names of genes, in step with the user's catalog.

package collection

import (
	"context"
	"database/sql"
	"errors"

	"cattery/genetics"
	"cattery/internal/sqlitefile"
)

// staleGenes returns the genes that the file does not name as the catalog does.
func staleGenes(c *sqlitefile.Conn, catalog *genetics.Catalog) (stale []genetics.Gene, err error) {
	names := map[string]string{}
	err = c.Each("SELECT code, coalesce(name, '') FROM gene", func(rows *sql.Rows) error {
		var code, name string
		err := rows.Scan(&code, &name)
		names[code] = name
		return err
	})
	for g := range genetics.AllGenes() {
		if name, ok := names[g.String()]; !ok || name != catalog.Name(g) {
			stale = append(stale, g)
		}
	}
	return stale, err
}

// saveGeneNames runs at the start of every write.
func saveGeneNames(c *sqlitefile.Conn, catalog *genetics.Catalog) error {
	stale, err := staleGenes(c, catalog)
	if err != nil {
		return err
	}
	for _, g := range stale {
		err := c.ExecPrepared("REPLACE INTO gene (trait, value, code, name, tier) VALUES (?, ?, ?, ?, ?)",
			g.Trait(), g.Value(), g.String(), orNull(catalog.Name(g)), g.Tier().String())
		if err != nil {
			return err
		}
	}
	return nil
}

// refreshNames stores the catalog's names of genes, if the file can be written.
func (db *DB) refreshNames(ctx context.Context) error {
	stale := false
	err := db.read(ctx, func(c *conn) error {
		genes, err := staleGenes(c.Conn, db.catalog)
		stale = len(genes) > 0
		return err
	})
	if err == nil && stale {
		err = db.write(ctx, func(*conn) error { return nil })
		if errors.Is(err, sqlitefile.ErrReadOnly) || errors.Is(err, sqlitefile.ErrDiskFull) {
			return nil
		}
	}
	return err
}
