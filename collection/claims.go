// This file holds the rows of an import on disk until all have been read, and gives them back by rising id. That is
// the order in which SQLite stores them fastest, and it brings the rows about one kitty together.
//
// A temporary SQLite table could do the same, but every row would pass through the driver twice more, which makes a
// large import take over half as long again.

package collection

import (
	"bufio"
	"cmp"
	"database/sql"
	"encoding/binary"
	"io"
	"slices"

	"cattery/collection/internal/spool"
	"cattery/collection/kittyfile"
	"cattery/internal/sqlitefile"
	"cattery/kitty"
)

// A claim is what one row of a file, or the node, says of a kitty.
type claim struct {
	kitty.Kitty
	source claimSource
	file   *kittyfile.Report
	line   int
}

// A claimSource says how much a claim knows. The claims about one kitty are merged in this order.
type claimSource uint8

const (
	fromNode claimSource = iota
	fromRowWithGenes
	fromRowWithoutGenes
)

func (c *claim) place(column string) string { return c.file.Place(c.line, column) }

// A claimList is the claims of one import. They lie encoded in a spool, and only an index of 16 bytes for each is in
// memory.
type claimList struct {
	files   []kittyfile.Report
	index   []claimPlace
	encoded spool.Spool
	buffer  []byte
}

// A claimPlace is where a claim lies in the spool.
type claimPlace struct {
	offset int64
	id     kitty.ID
	source claimSource
}

// addRow adds a row of the file that is being read. That file's report must be appended to files once it has been
// read.
func (l *claimList) addRow(row *kittyfile.Row) error {
	if !row.HasGenes {
		return l.add(&row.Kitty, fromRowWithoutGenes, len(l.files), row.Line)
	}
	return l.add(&row.Kitty, fromRowWithGenes, len(l.files), row.Line)
}

// add appends a claim to the spool: its length in four bytes, and then the columns of the kitty table, its file and
// its line. Each value is a letter for its type, followed by a number, or by a length and that many bytes.
func (l *claimList) add(k *kitty.Kitty, source claimSource, file, line int) error {
	b := append(l.buffer[:0], 0, 0, 0, 0)
	for _, value := range kittyValues(k, int64(file), int64(line)) {
		switch v := value.(type) {
		case int64:
			b = binary.AppendVarint(append(b, 'i'), v)
		case string:
			b = append(binary.AppendVarint(append(b, 's'), int64(len(v))), v...)
		case []byte:
			b = append(binary.AppendVarint(append(b, 'b'), int64(len(v))), v...)
		default:
			b = append(b, 'n')
		}
	}
	binary.BigEndian.PutUint32(b, uint32(len(b)))
	l.buffer, l.index = b, append(l.index, claimPlace{l.encoded.Len(), k.ID, source})
	return l.encoded.Append(b)
}

// decodeValue returns the first value that add wrote in b, and what follows it.
func decodeValue(b []byte) (value any, rest []byte) {
	if b[0] == 'n' {
		return nil, b[1:]
	}
	n, size := binary.Varint(b[1:])
	switch rest = b[1+size:]; b[0] {
	case 'i':
		return n, rest
	case 's':
		return string(rest[:n]), rest[n:]
	}
	return rest[:n], rest[n:]
}

func (l *claimList) sort() {
	slices.SortFunc(l.index, func(a, b claimPlace) int {
		return cmp.Or(cmp.Compare(a.id, b.id), cmp.Compare(a.source, b.source), cmp.Compare(a.offset, b.offset))
	})
}

// withoutGenes returns the ids for which no row has genes. The list must be sorted.
func (l *claimList) withoutGenes() (ids []kitty.ID) {
	for i, at := range l.index {
		if at.source == fromRowWithoutGenes && (i == 0 || l.index[i-1].id != at.id) {
			ids = append(ids, at.id)
		}
	}
	return ids
}

// each calls f for the claims in the order of the index, and says whether each is the last about its kitty.
func (l *claimList) each(f func(c *claim, isLast bool) error) error {
	var row kittyRow
	var file, line sqlitefile.Column[int64]
	var c claim
	targets := append(row.targets(), &file, &line)
	in, next := bufio.NewReaderSize(nil, 2048), int64(-1)
	for i, at := range l.index {
		if at.offset != next { // Most files are in order of id, so that the buffer can be kept.
			in.Reset(io.NewSectionReader(&l.encoded, at.offset, l.encoded.Len()-at.offset))
		}
		length, err := in.Peek(4)
		if err != nil {
			return err
		}
		size := int(binary.BigEndian.Uint32(length))
		l.buffer, next = slices.Grow(l.buffer[:0], size)[:size], at.offset+int64(size)
		_, err = io.ReadFull(in, l.buffer)
		for j, rest := 0, l.buffer[4:]; err == nil && j < len(targets); j++ {
			var value any
			value, rest = decodeValue(rest)
			err = targets[j].(sql.Scanner).Scan(value)
		}
		if err := cmp.Or(err, row.fill(&c.Kitty)); err != nil {
			return err
		}
		c.source, c.file, c.line = at.source, &l.files[file.Value], int(line.Value)
		if err := f(&c, i+1 == len(l.index) || l.index[i+1].id != at.id); err != nil {
			return err
		}
	}
	return nil
}
