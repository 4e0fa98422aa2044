// This file is the view /census, which takes the census and shows what is scarce.

package web

import (
	"cmp"
	"strings"

	"cattery/internal/app"
)

type censusView struct {
	page
	Report app.CensusReport
	Taken  *app.CensusSummary // by this request
}

func (v *censusView) load() error {
	v.Report = v.app.CensusReport()
	v.Notes = v.Report.Notes
	return nil
}

// take reads the uploaded files if the form has any, and otherwise the node. Leaving the page stops it, and the next
// census goes on from there.
func (v *censusView) take() (err error) {
	bars := map[string]func(done, total int){}
	r := app.CensusRequest{Progress: func(stage string, done, total uint64) {
		if bars[stage] == nil {
			bars[stage] = v.progress(label(stage))
		}
		bars[stage](int(done), int(total))
	}}
	if strings.HasPrefix(v.request.Header.Get("Content-Type"), "multipart/") {
		defer v.removeUploads()
		if r.Files, r.Open, err = v.uploads(); err != nil {
			return cmp.Or(err, v.load())
		}
	}
	taken, err := v.app.TakeCensus(v.ctx, r)
	if err != nil {
		if r.Files != nil {
			err = app.UsageError{Field: "file", Err: err}
		}
		return cmp.Or(err, v.load())
	}
	err = v.load()
	v.Taken, v.Notes = &taken, taken.Notes
	return err
}
