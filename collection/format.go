package collection

import (
	"fmt"

	"cattery"
	"cattery/genetics"
	"cattery/internal/hint"
)

// applicationID, "CATT", marks an SQLite file as a collection.
const applicationID = 0x43415454

// A format is a schema, and the way to it from every earlier one.
type format struct {
	schema     string
	migrations []string // migrations[i] turns version i+1 into version i+2
}

// currentFormat must gain a migration with every change to schema.sql.
var currentFormat = format{schema: cattery.Schema()}

func (f format) version() int { return len(f.migrations) + 1 }

// version returns the file's format version, or 0 if it has nothing in it yet.
func (db *DB) version(c *conn) (version int, err error) {
	const header = `SELECT application_id, user_version, (SELECT count(*) FROM sqlite_schema)
		FROM pragma_application_id, pragma_user_version`
	err = c.each(header, func(r row) error {
		version = int(r.int(1))
		switch id, objects := r.int(0), r.int(2); {
		case id == 0 && version == 0 && objects == 0:
			return nil
		case id != applicationID || version < 1:
			return db.foreign("it is another program's database")
		case version > db.format.version():
			err := fmt.Errorf("%s is of format %d, and this cattery knows formats up to %d", db.path, version, db.format.version())
			return hint.With(err, "a newer cattery wrote it: upgrade this one")
		}
		return nil
	})
	return version, err
}

// upgrade brings the format and the names of genes up to date, inside the
// caller's transaction.
func (db *DB) upgrade(c *conn) error {
	version, err := db.version(c)
	if err != nil {
		return err
	}
	if version < db.format.version() {
		scripts := []string{db.format.schema}
		if version > 0 {
			scripts = db.format.migrations[version-1:]
		}
		for _, script := range scripts {
			if err := c.exec(script); err != nil {
				return err
			}
		}
		if err := c.exec(fmt.Sprintf("PRAGMA application_id = %d; PRAGMA user_version = %d", applicationID, db.format.version())); err != nil {
			return err
		}
	}
	stale, err := db.staleGenes(c)
	if err != nil {
		return err
	}
	for _, g := range stale {
		err := c.quick("REPLACE INTO gene (trait, value, code, name, tier) VALUES (?, ?, ?, ?, ?)", nil,
			int64(g.Trait()), int64(g.Value()), g.String(), orNull(db.catalog.Name(g)), g.Tier().String())
		if err != nil {
			return err
		}
	}
	return nil
}

// staleGenes returns the genes that the file does not name as the catalog does.
func (db *DB) staleGenes(c *conn) (stale []genetics.Gene, err error) {
	names := map[string]string{}
	err = c.each("SELECT code, name FROM gene", func(r row) error {
		names[r.text(0)] = r.text(1)
		return nil
	})
	for g := range genetics.AllGenes() {
		if name, ok := names[g.String()]; !ok || name != db.catalog.Name(g) {
			stale = append(stale, g)
		}
	}
	return stale, err
}
