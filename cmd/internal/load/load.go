// Package load gives the developers' tools the kitties of a file, all at once.
package load

import (
	"context"
	"fmt"
	"os"

	"cattery/collection/kittyfile"
	"cattery/internal/hint"
	"cattery/kitty"
)

// Kitties reads any file that cattery can import, as long as every kitty in it has genes.
func Kitties(ctx context.Context, path string) (kitties []kitty.Kitty, warnings hint.Notes, err error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, nil, err
	}
	defer f.Close()
	report, err := kittyfile.Each(ctx, path, f, func(row *kittyfile.Row) error {
		if !row.HasGenes {
			return fmt.Errorf("%s, line %d: the kitty has no genes", path, row.Line)
		}
		kitties = append(kitties, row.Kitty)
		return nil
	})
	return kitties, report.Notes, err
}
