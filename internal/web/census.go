// This file is the view /census, which takes the census and shows what is scarce.

package web

import (
	"cmp"
	"strings"

	"cattery/internal/app/browse"
	"cattery/internal/app/follow"
	"cattery/internal/app/session"
)

type censusView struct {
	page
	Report browse.CensusReport
	Taken  *session.CensusSummary // by this request
}

func (v *censusView) load(reading *session.Reading) error {
	v.Report = browse.ReportCensus(reading)
	v.Notes = v.Report.Notes
	return nil
}

// take reads the uploaded files if the form has any, and otherwise the node. Leaving the page stops it, and the next
// census goes on from there.
func (v *censusView) take() (err error) {
	var r follow.CensusRequest
	if strings.HasPrefix(v.request.Header.Get("Content-Type"), "multipart/") {
		defer v.removeUploads()
		if r.Files, r.Open, err = v.uploads(); err != nil {
			return cmp.Or(err, v.read(v.load))
		}
	}
	taken, err := follow.TakeCensus(v.ctx, v.session, r)
	if err != nil {
		if r.Files != nil {
			err = fileField.Blame(err)
		}
		return cmp.Or(err, v.read(v.load))
	}
	err = v.read(v.load)
	v.Taken, v.Notes = &taken, taken.Notes
	return err
}
