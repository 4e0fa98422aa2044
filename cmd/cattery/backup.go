// This file is the backup command, to copy the collection to a new file.

package main

import (
	"github.com/urfave/cli/v2"

	"cattery/internal/app/session"
)

func backupCommand() command {
	return command{
		name: "backup", args: "FILE", minArgs: 1, maxArgs: 1, run: runBackup,
		summary:  "copy the collection to a new file",
		help:     "Safe while other commands run. It never overwrites a file. Open the copy with --db.",
		examples: []string{"cattery backup kitties-backup.db"},
	}
}

func runBackup(ctx *cli.Context, c *console, s *session.Session) error {
	backup := struct {
		File string `json:"file"`
	}{ctx.Args().First()}
	if err := s.Collection.Backup(ctx.Context, backup.File); err != nil {
		return err
	}
	if c.json || c.csv {
		return writeObject(c, backup)
	}
	c.tell("Copied the collection to %s.", backup.File)
	return nil
}
