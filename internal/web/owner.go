// This file lets in the collection's owner alone. Every account on the computer can connect to loopback, so a request
// must show a secret that only the owner can read: in its URL, or in the cookie that such a URL sets.

package web

import (
	"crypto/sha256"
	"crypto/subtle"
	"fmt"
	"net"
	"net/http"
	"slices"
	"strings"
)

const secretField = "secret"

// shutOutAssets are what templates/shutout.html loads, and all else that a stranger is given.
var shutOutAssets = []string{"/static/base.css", "/static/icon.svg"}

// URL returns the address that lets a browser into the page.
func URL(listener net.Listener, secret string) string {
	return "http://" + listener.Addr().String() + link("/", secretField, secret)
}

// ownerCookie returns the cookie that stands for a secret. A browser has one set of cookies for all of a host's ports,
// so the name differs from secret to secret: opening one collection, or the sample, must not shut the owner out of another.
func ownerCookie(secret string) *http.Cookie {
	const longestAge = 400 * 24 * 60 * 60 // seconds; browsers keep no cookie for longer
	digest := sha256.Sum256([]byte(secret))
	return &http.Cookie{
		Name: fmt.Sprintf("cattery_owner_%x", digest[:4]), Value: fmt.Sprintf("%x", digest[4:]),
		Path: "/", MaxAge: longestAge, HttpOnly: true, SameSite: http.SameSiteLaxMode,
	}
}

// ownerOnly answers any request without the secret with a page that says how to get in.
func (s *server) ownerOnly(secret string, next http.Handler) http.Handler {
	cookie := ownerCookie(secret)
	if s.session.BareFacts().Sample {
		cookie.MaxAge = 0 // each run of the sample has a new secret, so its cookie goes when the browser closes
	}
	shutOut, _ := assets.ReadFile("templates/shutout.html") // it is embedded
	same := func(a, b string) bool { return subtle.ConstantTimeCompare([]byte(a), []byte(b)) == 1 }
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		shown, err := r.Cookie(cookie.Name)
		isOwner := err == nil && same(shown.Value, cookie.Value)
		query := r.URL.Query()
		if same(strings.TrimSpace(query.Get(secretField)), secret) {
			http.SetCookie(w, cookie)
			isOwner = true
		}
		if !isOwner && !slices.Contains(shutOutAssets, r.URL.EscapedPath()) {
			w.Header().Set("Content-Type", "text/html; charset=utf-8")
			w.WriteHeader(http.StatusForbidden)
			_, _ = w.Write(shutOut) // the browser may have gone
			return
		}
		// The secret is kept out of the view's links, and out of a browser's address bar. A script gets its answer at once.
		if query.Has(secretField) {
			query.Del(secretField)
			r.URL.RawQuery = query.Encode()
			if isOwner && r.Method == http.MethodGet && r.Header.Get("Sec-Fetch-Dest") == "document" {
				http.Redirect(w, r, "http://"+r.Host+r.URL.RequestURI(), http.StatusSeeOther)
				return
			}
		}
		next.ServeHTTP(w, r)
	})
}
