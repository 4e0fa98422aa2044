// Package web is cattery's page: Go templates over the packages of app, with embedded
// assets. Every view is a GET with a URL that can be bookmarked.
//
// routes.go lists the views, and each has a file named after it. This file starts
// the server, and keeps other sites out of it.
//
// A view called NAME has these parts, and fancies.go is a short example:
//
//   - NAME.go has a model that embeds page, and a load method that asks app and fills the model in.
//   - templates/NAME.html has the template "main", which can call everything in templates/parts.
//   - static/NAME.css and static/NAME.js are linked if they exist.
//   - NAME_test.go has its tests. A URL that is added to the tests' views is checked full, empty, and at both widths.
//
// wording.go turns a message's fields and remedies into labels and links, notes.go says where a note is drawn, and
// question.go carries a target and its limits from view to view. A view that sends calls embeds the part in sending.go.
package web

import (
	"context"
	"embed"
	"errors"
	"net"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"cattery/internal/app/follow"
	"cattery/internal/app/session"
)

//go:embed static templates
var assets embed.FS

type server struct {
	session *session.Session
	sync    *syncJob
	watch   *watchJob // nil unless the server follows the chain
}

// kittyPatience is how long the view of a kitty or a pair waits for the node, before it shows what is on record.
const kittyPatience = 3 * time.Second

// Serve serves the page on a loopback listener until ctx ends, to those who have opened its [URL] with the secret.
// A watch, which may be nil, keeps open pages up to date.
func Serve(ctx context.Context, listener net.Listener, open *session.Session, secret string, watch *follow.WatchRequest) error {
	ctx, stop := context.WithCancel(ctx)
	s := &server{session: open, sync: &syncJob{session: open, server: ctx}}
	defer s.sync.running.Wait()
	defer stop()
	if watch != nil {
		s.watch = &watchJob{}
		s.sync.running.Go(func() { s.watch.run(ctx, open, *watch) })
	}
	httpServer := &http.Server{
		Handler: guard(s.ownerOnly(secret, s.routes())), ReadHeaderTimeout: 10 * time.Second, MaxHeaderBytes: 64 << 10,
		BaseContext: func(net.Listener) context.Context { return session.WithPatience(ctx, kittyPatience) },
	}
	context.AfterFunc(ctx, func() { _ = httpServer.Close() })
	if err := httpServer.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}

const maxFormBytes = 1 << 20

// guard keeps other sites out. Any of them can make a browser send requests to
// loopback, and through DNS rebinding, read the answers under its own Host.
func guard(next http.Handler) http.Handler {
	next = http.NewCrossOriginProtection().Handler(next)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		images := "'self'"
		if wantsPictures(r) {
			images += " " + pictureHost
		}
		h := w.Header()
		h.Set("Content-Security-Policy", "default-src 'none'; script-src 'self'; style-src 'self'; "+
			"connect-src 'self'; img-src "+images+"; form-action 'self'; base-uri 'none'; frame-ancestors 'none'")
		h.Set("X-Content-Type-Options", "nosniff")
		h.Set("Referrer-Policy", "same-origin")
		h.Set("Cache-Control", "no-cache")

		host := strings.ToLower((&url.URL{Host: r.Host}).Hostname())
		foreign := slices.Contains([]string{"cross-site", "same-site"}, r.Header.Get("Sec-Fetch-Site"))
		switch {
		case host != "localhost" && host != "127.0.0.1" && host != "::1":
			http.Error(w, "cattery answers only to localhost and 127.0.0.1", http.StatusForbidden)
		case foreign && r.Header.Get("Sec-Fetch-Dest") != "document":
			http.Error(w, "another site may link to cattery, but not load from it", http.StatusForbidden)
		case r.URL.Path == "/files", r.URL.Path == "/census":
			http.MaxBytesHandler(next, maxUploadBytes).ServeHTTP(w, r)
		default:
			http.MaxBytesHandler(next, maxFormBytes).ServeHTTP(w, r)
		}
	})
}
