// This file is the view /history: what each sync and import changed. The view /sync shows its first rows.

package web

import (
	"cmp"
	"slices"
	"strconv"
	"time"

	"cattery/collection"
	"cattery/internal/app/ledger"
	"cattery/internal/app/session"
	"cattery/kitty"
)

// eventsAtOnce is how many events are read unless the user asks for older ones.
const eventsAtOnce = 2000

type historyView struct {
	page
	History changeList
	Older   string // the URL that shows more
}

func (v *historyView) load(reading *session.Reading) error {
	r, err := ledger.ParseHistory(reading, v.typed())
	if err != nil {
		return err
	}
	r.Limit = cmp.Or(r.Limit, eventsAtOnce)
	v.Older = v.With("limit", strconv.Itoa(r.Limit+eventsAtOnce))
	v.History, err = v.changes(reading, r)
	return err
}

// A changeList is what the template "changes" draws.
type changeList struct {
	Rows    []changeRow
	Partial bool // there are older events
}

// A changeRow is all the events of one kind at one time, so that many of one kind cannot hide another.
type changeRow struct {
	At      time.Time
	block   kitty.Optional[uint64]
	Kind    string
	Events  []ledger.Event
	Kitties int

	OnMainnet bool // so a block explorer knows the transactions
}

var kindWords = map[collection.EventKind]string{
	collection.EventBorn: "Born", collection.EventBought: "Bought or received", collection.EventReturned: "Came back",
	collection.EventImported: "Imported", collection.EventGone: "Left the collection",
	collection.EventNewGene: "First with a gene", collection.EventNewMutation: "First with a mutation",
	collection.EventNewRecipe: "First to match a recipe",
}

var actionWords = map[collection.Action]string{
	collection.ActionBirth: "Born", collection.ActionBreeding: "Bred", collection.ActionHire: "Bred with a hired sire",
	collection.ActionHiredOut: "Hired out", collection.ActionListing: "Listed", collection.ActionCancellation: "Taken off auction",
	collection.ActionSale: "Sold", collection.ActionPurchase: "Bought",
	collection.ActionTransferIn: "Received", collection.ActionTransferOut: "Sent away",
}

// eventWords says what happened, or returns "" for a kind that the history does not keep.
func eventWords(e ledger.Event) string {
	if e.Action != nil {
		return actionWords[*e.Action]
	}
	return kindWords[e.Kind]
}

func (p *page) changes(reading *session.Reading, r ledger.HistoryRequest) (list changeList, err error) {
	limit := r.Limit
	r.Limit++
	events, err := ledger.History(p.ctx, reading, r)
	list.Partial = len(events) > limit
	onMainnet := reading.Chain.IsMainnet()
	first := 0 // of the rows for the time in hand
	for _, e := range events[:min(len(events), limit)] {
		at, block := e.When()
		if first < len(list.Rows) && (!list.Rows[first].At.Equal(at) || list.Rows[first].block != block) {
			first = len(list.Rows)
		}
		kind := cmp.Or(eventWords(e), label(string(e.Kind)))
		i := slices.IndexFunc(list.Rows[first:], func(row changeRow) bool { return row.Kind == kind })
		if i < 0 {
			i, list.Rows = len(list.Rows)-first, append(list.Rows, changeRow{At: at, block: block, Kind: kind, OnMainnet: onMainnet})
		}
		row := &list.Rows[first+i]
		row.Events, row.Kitties = append(row.Events, e), row.Kitties+e.Kitties
	}
	return list, err
}
