// This file imports and exports the collection.

package browse

import (
	"cmp"
	"context"
	"io"
	"strings"

	"cattery/chain"
	"cattery/collection"
	"cattery/collection/kittyfile"
	"cattery/internal/app/session"
	"cattery/internal/display"
	"cattery/internal/hint"
	"cattery/internal/progress"
	"cattery/kitty"
)

// Imported is what an import did.
type Imported struct {
	Kitties int        `json:"kitties"`
	Added   int        `json:"added"`
	Updated int        `json:"updated"`
	Removed int        `json:"removed"` // that the files say are no longer the user's
	Notes   hint.Notes `json:"-"`
}

// Import adds the kitties of all the files, or of none. Those that come without genes are read from the node. With
// others they are kept for reference, and are not the user's.
func Import(
	ctx context.Context, s *session.Session, names []string, open func(name string) (io.ReadCloser, error), others bool,
) (Imported, error) {
	fetched := 0
	var node *chain.Client
	fetch := func(ctx context.Context, ids []kitty.ID) (_ []kitty.Kitty, err error) {
		if node, err = s.Node(ctx); session.AskedNoNode(err) {
			return nil, hint.Withf(err, "import it without %s, or give the file a genes column", hint.Offline)
		} else if err != nil {
			return nil, err
		}
		if fetched > 0 {
			progress.Report(ctx, "reading from the node", fetched, fetched+len(ids))
		}
		fetched += len(ids)
		return node.Kitties(ctx, ids)
	}
	request := collection.ImportRequest{Names: names, Open: open, Others: others, Fetch: fetch}
	changes, reports, err := s.Collection.Import(ctx, request, s.Now())
	if err == nil && fetched > 0 {
		err = s.RecordChain(ctx, node)
	}
	if err != nil {
		return Imported{}, err
	}
	var notes hint.Notes
	for _, report := range reports {
		notes = append(notes, report.Notes...)
		if len(report.Ignored) > 0 {
			notes.Add("%s: not read, since cattery has no use for them: %s", report.Name, strings.Join(report.Ignored, ", "))
		}
	}
	notes = append(notes, changes.Notes...)
	if fetched > 0 {
		notes.Add("%s came without genes: read from the node", display.Plural(fetched, "kitty"))
	}
	return Imported{changes.Kitties, changes.Added, changes.Updated, changes.Removed, notes}, nil
}

// Export writes what the chain cannot give again, as CSV or JSON: the kitties that are or were the user's, and any
// other that the user has named, tagged, noted or priced, or whose edition a file gave.
func Export(reading *session.Reading, w io.Writer, asJSON bool) error {
	write := kittyfile.WriteCSV
	if asJSON {
		write = kittyfile.WriteJSON
	}
	err := write(w, reading.Stream(func(f func(*kitty.Kitty) error) error {
		return reading.Collection.Each(collection.All, func(k *kitty.Kitty) error {
			if k.Relation == kitty.Other && k.Name == "" && k.Note == "" && len(k.Tags) == 0 && k.Edition == nil && k.Deals == nil {
				return nil
			}
			return f(k)
		})
	}), reading.Catalog)
	return cmp.Or(reading.Failure(), err)
}
