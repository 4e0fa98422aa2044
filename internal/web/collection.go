package web

import (
	"strconv"

	"cattery/internal/app"
)

const pageSize = 48

type collectionView struct {
	app.Listing
	Page, Pages    int
	Previous, Next string // URLs, or ""
}

func (s *server) collection(p *page) error {
	number, err := p.numberOr("page", 1)
	if err != nil {
		return err
	}
	number = max(number, 1)
	listing, err := s.app.List(p.request.Context(), app.ListRequest{
		Filter: p.Get("q"), Market: p.On("market"), Sort: p.Get("sort"), Offset: (number - 1) * pageSize, Limit: pageSize,
	})
	if err != nil {
		return err
	}
	v := &collectionView{Listing: listing, Page: number, Pages: max(1, (listing.Total+pageSize-1)/pageSize)}
	if number > v.Pages {
		p.redirect = p.With("page", strconv.Itoa(v.Pages))
	}
	if number > 1 {
		v.Previous = p.With("page", strconv.Itoa(number-1))
	}
	if number < v.Pages {
		v.Next = p.With("page", strconv.Itoa(number+1))
	}
	p.Collection, p.Notes = v, listing.Notes
	if p.Welcome = listing.Total == 0 && !p.On("market") && p.Get("q") == ""; p.Welcome {
		p.Overview, err = s.app.Overview(p.request.Context())
	}
	return err
}
