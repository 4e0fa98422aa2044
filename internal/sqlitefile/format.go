// This file tells which version of its format a file has, and upgrades an older one.

package sqlitefile

import (
	"fmt"
	"regexp"
	"slices"

	"cattery/internal/hint"
)

// A Format is a kind of file: its schema, the way to that from every earlier one, and the words for its errors.
type Format struct {
	ApplicationID int // marks an SQLite file as one of this kind
	Schema        string
	Migrations    []string          // Migrations[i] turns version i+1 into version i+2
	Refresh       func(*Conn) error // if not nil, runs at the start of every write
	CacheMiB      int               // the most memory in which a write keeps pages
	// SameTablesSince is the oldest version whose tables are today's, or 0. A file from that version on that cannot be
	// upgraded is read as it is, and not through an upgraded copy, which is slow to make of a large one.
	SameTablesSince int

	Noun   string     // what the file is called, such as "collection"
	Flag   hint.Field // the flag that names the file
	Repair string     // the advice for a damaged file
	Other  string     // more advice for a file that is no SQLite database
}

func (f Format) version() int { return len(f.Migrations) + 1 }

var createView = regexp.MustCompile(`(?m)^CREATE VIEW (\w+)`)

// Views returns the names of the schema's views, sorted.
func (f Format) Views() (names []string) {
	for _, match := range createView.FindAllStringSubmatch(f.Schema, -1) {
		names = append(names, match[1])
	}
	slices.Sort(names)
	return names
}

// version returns the file's format version, or 0 if it has nothing in it yet.
func (db *File) version(c *Conn) (version int, err error) {
	var id, objects int
	err = c.Row(`SELECT application_id, user_version, (SELECT count(*) FROM sqlite_schema)
		FROM pragma_application_id, pragma_user_version`).Scan(&id, &version, &objects)
	switch {
	case err != nil, id == 0 && version == 0 && objects == 0:
		return 0, err
	case id != db.format.ApplicationID || version < 1:
		return 0, db.foreign("it is another program's database")
	case version > db.format.version():
		err = fmt.Errorf("%s is of format %d, and this cattery knows formats up to %d",
			db.Path, version, db.format.version())
		return 0, hint.With(err, "a newer cattery wrote it: upgrade this one")
	}
	return version, nil
}

// upgrade brings the format up to date, inside the caller's transaction.
func (db *File) upgrade(c *Conn) error {
	version, err := db.version(c)
	if err != nil {
		return err
	}
	if version < db.format.version() {
		scripts := []string{db.format.Schema}
		if version > 0 {
			scripts = db.format.Migrations[version-1:]
		}
		for _, script := range scripts {
			if err := c.Exec(script); err != nil {
				return err
			}
		}
		const stamp = "PRAGMA application_id = %d; PRAGMA user_version = %d"
		if err := c.Exec(fmt.Sprintf(stamp, db.format.ApplicationID, db.format.version())); err != nil {
			return err
		}
	}
	if db.format.Refresh == nil {
		return nil
	}
	return db.format.Refresh(c)
}
