// This file lets any input, even a pipe, be read more than once, as the passes of a parser need.

package kittyfile

import (
	"cmp"
	"io"
	"os"

	"cattery/collection/internal/spool"
)

// A rereader is input that can be read from its start again and again. A regular file is read where it is, and
// anything else is copied as it is first read.
type rereader struct {
	file *io.SectionReader // a regular file, from where it stood

	stream io.Reader
	copied spool.Spool
	err    error // what ended the stream
}

func newRereader(r io.Reader) *rereader {
	if f, ok := r.(*os.File); ok {
		info, statErr := f.Stat()
		at, seekErr := f.Seek(0, io.SeekCurrent)
		if statErr == nil && seekErr == nil && info.Mode().IsRegular() && info.Size() > at {
			return &rereader{file: io.NewSectionReader(f, at, info.Size()-at)}
		}
	}
	return &rereader{stream: r}
}

// fromStart returns a reader of all the input. Several can be in use at once.
func (in *rereader) fromStart() io.Reader {
	if in.file != nil {
		return io.NewSectionReader(in.file, 0, in.file.Size())
	}
	return &streamCursor{in: in}
}

// A streamCursor reads the copy of a stream, and adds to the copy when it reaches its end.
type streamCursor struct {
	in     *rereader
	offset int64
}

func (c *streamCursor) Read(b []byte) (n int, err error) {
	switch in := c.in; {
	case c.offset < in.copied.Len():
		n, err = in.copied.ReadAt(b[:min(int64(len(b)), in.copied.Len()-c.offset)], c.offset)
	case in.err == nil:
		n, err = in.stream.Read(b)
		in.err = cmp.Or(in.copied.Append(b[:n]), err)
		fallthrough
	default:
		err = in.err
	}
	c.offset += int64(n)
	return n, err
}
