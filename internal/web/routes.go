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

// A section is one heading of the navigation: the views for one job.
type section string

const (
	toBrowse    section = "Browse"
	toBreed     section = "Breed"
	toSell      section = "Sell"
	toKeepBooks section = "Keep books"
	toManage    section = "Manage"
)

// views returns every view, in the order of the navigation. A heading leads to the first of its views.
func views() []view {
	return []view{
		{"overview", "/{$}", "Overview", toBrowse, asking((*overviewView).load), nil},
		{"collection", "/collection", "Collection", toBrowse, asking((*collectionView).load), nil},
		{"genes", "/genes", "Gene map", toBrowse, asking((*genesView).load), nil},
		{"census", "/census", "Census", toBrowse, asking((*censusView).load), with((*censusView).take)},
		{"kitty", "/kitty/{id}", "Kitty", "", asking((*kittyView).load), with((*kittyView).save)},
		{"tree", "/tree", "Family tree", "", asking((*treeView).load), nil},

		{"recommend", "/recommend", "Recommend", toBreed, asking((*recommendView).load), nil},
		{"pair", "/pair", "Pair", toBreed, asking((*pairView).load), nil},
		{"plan", "/plan", "Plan", toBreed, asking((*planView).load), nil},
		{"chase", "/chase", "Chases", toBreed, with((*chaseView).load), with((*chaseView).change)},
		{"fancies", "/fancies", "Fancies", toBreed, asking((*fanciesView).load), nil},
		{"due", "/due", "Due", toBreed, asking((*dueView).load), nil},

		{"value", "/value", "Value", toSell, asking((*valueView).load), nil},
		{"spare", "/spare", "Spare", toSell, asking((*spareView).load), nil},
		{"sales", "/sales", "Sales", toSell, asking((*salesView).load), with((*salesView).change)},
		{"prepare", "/prepare", "Prepare", "", with((*prepareView).load), nil},
		{"payment", "/payment/{payment}", "Transaction", "", asking((*paymentView).load), with((*paymentView).dismiss)},

		{"ledger", "/ledger", "Ledger", toKeepBooks, asking((*ledgerView).load), with((*ledgerView).change)},
		{"history", "/history", "History", toKeepBooks, asking((*historyView).load), nil},

		{"sync", "/sync", "Sync", toManage, asking((*syncView).load), with((*syncView).change)},
		{"files", "/files", "Files", toManage, asking((*filesView).load), with((*filesView).upload)},
		{"sql", "/sql", "SQL", toManage, asking((*sqlView).load), nil},
		{"mix", "/mix", "Mix", toManage, asking((*mixView).load), nil},
		{"audit", "/audit", "Audit", toManage, asking((*auditView).load), nil},
		{"forget", "/forget", "Forget a wallet", "", asking((*forgetView).load), nil},
		{"remove", "/remove", "Remove", "", asking((*removeView).load), with((*removeView).remove)},
		{"files", "/export", "Files", "", asking((*filesView).export), nil},
		{"files", "/backup", "Files", "", with((*filesView).backup), nil},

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
	return searchAtRoot(mux)
}
