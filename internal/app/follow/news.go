// This file decides what a watch tells the breeder after a sync, and words it.

package follow

import (
	"context"
	"fmt"
	"math"
	"time"

	"cattery/collection"
	"cattery/internal/app/advise"
	"cattery/internal/app/chase"
	"cattery/internal/app/ledger"
	"cattery/internal/app/session"
	"cattery/internal/count"
	"cattery/internal/display"
	"cattery/internal/hint"
	"cattery/internal/nullable"
	"cattery/internal/progress"
	"cattery/kitty"
)

// News is something that a breeder should hear of. It is an event of the history, or one of the kinds below.
type News struct {
	ledger.Event
	Message string `json:"message"`

	standing string // the chase's state and moves, or the listing's start; the news holds while that is the same
}

// The kinds of news that the history does not keep.
const (
	NewsReady        collection.EventKind = "ready"
	NewsKittenKnown  collection.EventKind = "kitten-known" // Detail is its genes
	NewsOverdue      collection.EventKind = "overdue"
	NewsListing      collection.EventKind = "new-listing"
	NewsChaseMove    collection.EventKind = "chase-move" // for these three, Detail is the chase's name
	NewsChaseReached collection.EventKind = "chase-reached"
	NewsChaseStuck   collection.EventKind = "chase-stuck"
)

// told is what a watch has told already, or need not tell. It holds only what is still true.
type told struct {
	kitties  map[kitty.ID]phase
	listings map[listingKey]bool
	since    time.Time         // the time of the block up to which listings have been looked at
	chases   map[string]string // the state and moves of each, by name
	notes    hint.Notes        // of the last sync
}

// A phase is how far a kitty has come in one rest or pregnancy.
type phase struct {
	endsAt    uint64
	milestone milestone
}

type milestone int

const (
	waiting     milestone = iota
	kittenKnown           // the target block is mined
	overdue               // anybody may call giveBirth
	rested
)

// A listingKey tells a listing from the same kitty's earlier ones.
type listingKey struct {
	kitty     kitty.ID
	startedAt int64
}

// listingMargin reaches back far enough for a listing that a reorganisation has put in an earlier block.
const listingMargin = time.Hour

func phaseOf(k *kitty.Kitty) phase {
	p := phase{endsAt: k.Status.Value.NextActionAt}
	switch {
	case k.Due():
		p.milestone = overdue
	case k.KittenIsFixed():
		p.milestone = kittenKnown
	case k.Wait() == 0:
		p.milestone = rested
	}
	return p
}

// nextChange returns the first block after one at which any kitty reaches another milestone.
func nextChange(kitties []kitty.Kitty, after uint64) uint64 {
	next := uint64(math.MaxUint64)
	for i := range kitties {
		if k, status := &kitties[i], kitties[i].Status.Value; k.Pregnant() && status.TargetBlock() > after {
			next = min(next, status.TargetBlock())
		} else if status.NextActionAt > after {
			next = min(next, status.NextActionAt)
		}
	}
	return next
}

// recallFile takes the kitties that were ready at the last sync as told. A pregnancy that needs
// the breeder is told again.
func (w *watcher) recallFile(reading *session.Reading) error {
	last, err := reading.Collection.Snapshot()
	if last == nil {
		return err
	}
	w.told.kitties = map[kitty.ID]phase{}
	for i := range last.Kitties {
		p := phaseOf(&last.Kitties[i])
		if p.milestone != rested {
			p.milestone = waiting
		}
		w.told.kitties[last.Kitties[i].ID] = p
	}
	return nil
}

// A moment is the sync that is in the file, as one reading has it.
type moment struct {
	*session.Reading
	*kitty.Snapshot
}

// gatherNews returns the news of a sync. Where a part cannot be worked out it says so, and tries again after the next.
func (w *watcher) gatherNews(ctx context.Context, now moment, events []ledger.Event) (news []News) {
	for _, e := range events {
		if e.Kind != collection.EventImported {
			news = append(news, News{Event: e, Message: eventWords(e)})
		}
	}
	for _, part := range []func(context.Context, moment) ([]News, error){
		w.kittyNews, w.chaseNews, w.listingNews,
	} {
		more, err := part(ctx, now)
		news = append(news, more...)
		if err != nil && ctx.Err() == nil {
			progress.Notef(ctx, "some news is missing: %v", err)
		}
	}
	return news
}

func eventWords(e ledger.Event) string {
	words := e.What() + " " + e.Subject()
	if e.Label != "" {
		words += ": " + e.Label
	}
	return words
}

func (now moment) news(kind collection.EventKind, id kitty.ID, detail, message string) News {
	return News{Message: message, Event: ledger.Event{
		At: now.Now.UTC().Truncate(time.Second), Block: kitty.Known(now.Game.Block.Number), Kind: kind,
		Kitty: nullable.Of(id), Kitties: count.If(id != 0), Detail: nullable.Of(detail),
	}}
}

func (w *watcher) kittyNews(ctx context.Context, now moment) (news []News, err error) {
	before := w.told.kitties
	w.told.kitties = make(map[kitty.ID]phase, len(now.Kitties))
	for i := range now.Kitties {
		k := &now.Kitties[i]
		was, had := before[k.ID]
		is := phaseOf(k)
		if was.endsAt != is.endsAt || was.milestone > is.milestone {
			was.milestone = waiting
		}
		if is.milestone == rested && was.milestone != rested && had && k.Auction == nil {
			news = append(news, now.news(NewsReady, k.ID, "", k.ID.String()+" is ready to breed"))
		}
		if (is.milestone == kittenKnown || is.milestone == overdue) && was.milestone == waiting {
			known, foretellErr := kittenNews(ctx, now, k)
			if foretellErr != nil {
				err = foretellErr
				continue
			}
			news = append(news, known)
		}
		if is.milestone == overdue && was.milestone != overdue {
			news = append(news, now.news(NewsOverdue, k.ID, "", fmt.Sprintf(
				"%s is overdue since block %d: whoever gives the birth is paid the fee", k.ID, is.endsAt)))
		}
		w.told.kitties[k.ID] = is
	}
	return news, err
}

func kittenNews(ctx context.Context, now moment, matron *kitty.Kitty) (News, error) {
	sire, err := now.Collection.Kitty(matron.Status.Value.SiringWith)
	if err != nil {
		return News{}, err
	}
	forecast, err := advise.Foretell(ctx, now.Reading, matron, &sire)
	if err != nil {
		return News{}, err
	}
	genes, last := forecast.Kitten.Genes, forecast.LastBlock
	message := fmt.Sprintf("the kitten of %s and %s is known, if it is born by block %d:", matron.ID, sire.ID, last)
	for _, shown := range now.Cattributes(genes) {
		message += " " + *shown.Name
	}
	return now.news(NewsKittenKnown, matron.ID, genes.String(), message), nil
}

func (w *watcher) chaseNews(ctx context.Context, now moment) (news []News, err error) {
	board, err := chase.Follow(ctx, now.Reading)
	if err != nil {
		return nil, err
	}
	kinds := map[chase.State]collection.EventKind{
		chase.Active: NewsChaseMove, chase.Reached: NewsChaseReached, chase.Stuck: NewsChaseStuck,
	}
	before := w.told.chases
	w.told.chases = map[string]string{}
	for _, c := range board.Chases {
		standing := string(c.State)
		for _, move := range c.Now {
			standing += move.Matron.String() + move.Sire.String()
		}
		w.told.chases[c.Name] = standing
		if standing == before[c.Name] || c.State == chase.Active && len(c.Now) == 0 {
			continue
		}
		var winner kitty.ID
		if c.ReachedBy != nil {
			winner = *c.ReachedBy
		}
		n := now.news(kinds[c.State], winner, c.Name, hint.Textf("chase %s: %s", c.Name, c.Headline).String())
		n.standing = standing
		news = append(news, n)
	}
	return news, nil
}

// listingNews tells of no listing that was there when the watch began.
func (w *watcher) listingNews(_ context.Context, now moment) (news []News, err error) {
	if !w.request.Listing.Known {
		return nil, nil
	}
	at, since, first := now.Game.Block.Time, w.told.since, w.told.listings == nil
	if first {
		since = at
	}
	recent, err := now.Collection.ListedSince(since.Add(-listingMargin))
	if err != nil || w.wakeAt == 0 { // the market is then about to be read
		return nil, err
	}
	wanted, listings := w.request.Listing.Value.At(at), make(map[listingKey]bool, len(recent))
	for i := range recent {
		k := &recent[i]
		l := listingKey{k.ID, k.Auction.StartedAt}
		listings[l] = true
		if first || w.told.listings[l] || !wanted.Matches(k) {
			continue
		}
		price := k.Auction.PriceAt(at)
		n := now.news(NewsListing, k.ID, string(k.Auction.Kind),
			fmt.Sprintf("%s is newly for %s at %s", k.ID, k.Auction.Kind, display.Ether(price)))
		n.Price, n.standing = kitty.Known(price), fmt.Sprint(l.startedAt)
		news = append(news, n)
	}
	w.told.listings, w.told.since = listings, at
	return news, nil
}
