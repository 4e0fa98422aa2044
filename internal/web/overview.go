// This file is the view /, which the page opens on: what cattery is, and the collection's status.

package web

import (
	"net/http"
	"strings"

	"cattery/internal/app/session"
	appstatus "cattery/internal/app/status"
	"cattery/internal/hint"
)

type overviewView struct {
	page
	Screen []appstatus.Section
}

func (v *overviewView) load(reading *session.Reading) error {
	s, err := appstatus.Read(v.ctx, reading)
	if v.Screen = s.Screen; s.Kitties > 0 {
		v.Notes = s.Notes
	}
	return err
}

// Step returns the link for a line's next step.
func (v *overviewView) Step(r hint.Remedy) anchor {
	return anchor{Text: strings.ToUpper(r.Label[:1]) + r.Label[1:], URL: v.remedyURL(r)}
}

// searchAtRoot hands / to the view of the collection if it has a query, which can only be a search.
func searchAtRoot(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/" && r.URL.RawQuery != "" {
			r.URL.Path = "/collection"
		}
		next.ServeHTTP(w, r)
	})
}
