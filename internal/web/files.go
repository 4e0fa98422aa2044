// This file is the view /files, which imports uploads, and the downloads /export and /backup.

package web

import (
	"context"
	"errors"
	"io"
	"mime"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"time"

	"cattery/internal/app/browse"
	"cattery/internal/app/session"
	"cattery/internal/hint"
)

const (
	maxUploadBytes = 2 << 30 // the most that a file of kitties may hold
	uploadInMemory = 8 << 20 // the rest waits in temporary files
)

// fileField is the form's field for uploads.
const fileField hint.Field = "file"

type filesView struct {
	page
	Imported *browse.Imported
}

func (v *filesView) load(*session.Reading) error { return nil }

// uploads returns the names of the files in the field "file", and a way to open them until removeUploads is called.
func (p *page) uploads() (names []string, open func(name string) (io.ReadCloser, error), err error) {
	if err := p.request.ParseMultipartForm(uploadInMemory); err != nil {
		return nil, nil, unreadable("the upload", err)
	}
	uploads := p.request.MultipartForm.File["file"]
	if len(uploads) == 0 {
		return nil, nil, hint.Usage.Errorf("choose a file to import")
	}
	for _, upload := range uploads {
		if slices.Contains(names, upload.Filename) {
			return nil, nil, hint.Usage.Errorf("two of the files are called %s: import them one at a time", upload.Filename)
		}
		names = append(names, upload.Filename)
	}
	return names, func(name string) (io.ReadCloser, error) { return uploads[slices.Index(names, name)].Open() }, nil
}

func (p *page) removeUploads() {
	if form := p.request.MultipartForm; form != nil {
		_ = form.RemoveAll()
	}
}

func (v *filesView) upload() error {
	defer v.removeUploads()
	names, open, err := v.uploads()
	if err != nil {
		return err
	}
	imported, err := browse.Import(v.ctx, v.session, names, open, v.On("others"))
	if err != nil {
		return fileField.Blame(err)
	}
	v.Imported, v.Notes = &imported, imported.Notes
	return nil
}

func (v *filesView) export(reading *session.Reading) error {
	ending := ".csv"
	if v.On("json") {
		ending = ".json"
	}
	return v.download(ending, func(_ context.Context, path string) error {
		file, err := os.Create(path)
		if err != nil {
			return err
		}
		return errors.Join(browse.Export(reading, file, v.On("json")), file.Close())
	})
}

func (v *filesView) backup() error { return v.download(".db", v.session.Collection.Backup) }

// download sends a file only once it has been written whole, so that a failure
// is an error on the page and never a copy that lacks kitties.
func (v *filesView) download(ending string, write func(ctx context.Context, path string) error) error {
	dir, err := os.MkdirTemp("", "cattery-download-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	name := "cattery-" + v.facts.Now.Format(time.DateOnly) + ending
	if err := write(v.ctx, filepath.Join(dir, name)); err != nil {
		return err
	}
	v.out.Header().Set("Content-Type", "application/octet-stream")
	v.out.Header().Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": name}))
	http.ServeFile(v.out, v.request, filepath.Join(dir, name))
	v.sent = true
	return nil
}
