// This file is the view /sales: the sales on record, with a plot of their prices, and the forms that add more.

package web

import (
	"cmp"

	"cattery/internal/app/follow"
	"cattery/internal/app/session"
	"cattery/internal/app/value"
	"cattery/internal/display"
	"cattery/internal/hint"
)

type salesView struct {
	page
	List    *value.SaleList
	Table   salesTable
	Plot    *plot
	Pager   pager
	Changed *value.ImportedSales
}

// A salesTable is what the template "sales-table" draws.
type salesTable struct {
	Columns []display.Column[value.Sale]
	Sales   []value.Sale
	Page    *page
}

func (p *page) salesTable(sales []value.Sale) salesTable {
	return salesTable{value.SaleColumns(), sales, p}
}

func (v *salesView) load(reading *session.Reading) (err error) {
	if v.Pager, err = v.pager(reading, pageSize); err != nil {
		return err
	}
	r, err := value.ParseSales(reading, v.typed())
	if err != nil {
		return err
	}
	r.Window = v.Pager.window
	list, err := value.ListSales(v.ctx, reading, r)
	if err != nil {
		return err
	}
	v.List, v.Table, v.Plot = &list, v.salesTable(list.Sales), newPlot(list.Matches, value.Figures{})
	v.Notes.Merge(list.Notes)
	v.fit(&v.Pager, len(list.Matches))
	return nil
}

// change reads older sales from a node, adds those of uploaded files, or deletes those that files gave.
func (v *salesView) change() (err error) {
	if v.request.Form.Has("since") {
		request, err := session.Parse(v.ctx, v.session, v.typed(), value.ParseSales)
		if err == nil && request.Since.IsZero() {
			err = hint.Since.Blame(hint.Errorf("give the date to read from in %s", hint.Since))
		} else if err == nil {
			v.Notes, err = follow.ReadSalesSince(v.ctx, v.session, request.Since)
		}
		return cmp.Or(err, v.read(v.load))
	}
	files := value.SalesFiles{Replace: v.On("forget-files")}
	if !files.Replace {
		defer v.removeUploads()
		if files.Names, files.Open, err = v.uploads(); err != nil {
			return err
		}
	}
	changed, err := value.ImportSales(v.ctx, v.session, files)
	if err != nil {
		return fileField.Blame(err)
	}
	v.Changed, v.Notes = &changed, changed.Notes
	return v.read(v.load)
}
