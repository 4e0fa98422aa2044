// This file lists the views: where each is served, and where the navigation shows it.

package web

import "net/http"

// A view is one screen of the page. The view called NAME is drawn by
// templates/NAME.html, and loads static/NAME.css and static/NAME.js if they exist.
type view struct {
	name    string
	path    string // a pattern of [http.ServeMux]
	title   string
	section section // "" keeps it out of the navigation
	get     loader
	post    loader // nil if the view has no form that changes anything
}

// A section is a group of views in the navigation.
type section string

const (
	inKitties  section = "Kitties"
	inBreeding section = "Breeding"
	inRecords  section = "Records"
	inTools    section = "Tools" // at the foot of the page
)

// views returns every view, in the order of the navigation.
func views() []view {
	return []view{
		{"collection", "/{$}", "Collection", inKitties, asking((*collectionView).load), nil},
		{"genes", "/genes", "Gene map", inKitties, asking((*genesView).load), nil},
		{"value", "/value", "Value", inKitties, asking((*valueView).load), nil},
		{"sales", "/sales", "Sales", inKitties, asking((*salesView).load), with((*salesView).change)},
		{"spare", "/spare", "Spare", inKitties, asking((*spareView).load), nil},
		{"kitty", "/kitty/{id}", "Kitty", "", asking((*kittyView).load), with((*kittyView).save)},
		{"tree", "/tree", "Family tree", "", asking((*treeView).load), nil},

		{"chase", "/chase", "Chases", inBreeding, asking((*chaseView).load), with((*chaseView).change)},
		{"recommend", "/recommend", "Recommend", inBreeding, asking((*recommendView).load), nil},
		{"pair", "/pair", "Pair", inBreeding, asking((*pairView).load), nil},
		{"plan", "/plan", "Plan", inBreeding, asking((*planView).load), nil},
		{"fancies", "/fancies", "Fancies", inBreeding, asking((*fanciesView).load), nil},
		{"due", "/due", "Due", inBreeding, asking((*dueView).load), nil},
		{"prepare", "/prepare", "Prepare", "", with((*prepareView).load), nil},
		{"payment", "/payment/{payment}", "Transaction", "", asking((*paymentView).load), with((*paymentView).dismiss)},

		{"sync", "/sync", "Sync", inRecords, asking((*syncView).load), with((*syncView).change)},
		{"forget", "/forget", "Forget a wallet", "", asking((*forgetView).load), nil},
		{"ledger", "/ledger", "Ledger", inRecords, asking((*ledgerView).load), with((*ledgerView).reachBack)},
		{"history", "/history", "History", inRecords, asking((*historyView).load), nil},
		{"census", "/census", "Census", inRecords, asking((*censusView).load), with((*censusView).take)},
		{"files", "/files", "Files", inRecords, asking((*filesView).load), with((*filesView).upload)},
		{"files", "/export", "Files", "", asking((*filesView).export), nil},
		{"files", "/backup", "Files", "", with((*filesView).backup), nil},

		{"remove", "/remove", "Remove", "", asking((*removeView).load), with((*removeView).remove)},
		{"sql", "/sql", "SQL", inTools, asking((*sqlView).load), nil},
		{"mix", "/mix", "Mix", inTools, asking((*mixView).load), nil},
		{"audit", "/audit", "Audit", inTools, asking((*auditView).load), nil},
		{"missing", "/", "Not found", "", with(func(*page) error { return errNoPage }), nil},
	}
}

func (s *server) routes() http.Handler {
	mux := http.NewServeMux()
	for _, v := range views() {
		mux.Handle("GET "+v.path, s.handler(v, v.get))
		if v.post != nil {
			mux.Handle("POST "+v.path, s.handler(v, v.post))
		}
	}
	mux.HandleFunc("GET /sync/status", s.syncStatus)
	mux.HandleFunc("POST /payments", s.beginPayment)
	mux.HandleFunc("POST /payment/{payment}/report", s.reportPayment)
	mux.HandleFunc("POST /payment/{payment}/follow", s.followPayment)
	mux.HandleFunc("GET /watch/status", s.watchStatus)
	mux.HandleFunc("GET /complete", s.complete)
	mux.HandleFunc("POST /pictures", setPictures)
	mux.Handle("GET /static/{file}", http.FileServerFS(assets))
	return mux
}
