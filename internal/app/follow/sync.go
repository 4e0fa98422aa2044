// This file has what a sync is asked for, and what it reports.

package follow

import (
	"slices"
	"strings"
	"time"

	"cattery/chain"
	"cattery/collection"
	"cattery/internal/app/ledger"
	"cattery/internal/app/session"
	"cattery/internal/display"
	"cattery/internal/hint"
	"cattery/kitty"
)

// A SyncRequest adds wallets, if it names any, and refreshes all that are known.
type SyncRequest struct {
	Wallets      []kitty.Wallet // one that has a name is resolved first
	Market, Full bool
	All          bool // the market, the census and the last year's sales too
	// Imported also reads the kitties that came from files, and so names them to the node. It is for a sync that the user
	// has asked for, and not for one that another command makes along the way.
	Imported bool
	Since    time.Time // unless it is zero, the books reach back to it
	// Early, if set, is given the result so far once the wallets are stored, if the rest will take a while.
	Early func(Synced)

	following *chain.Client // a watch's own client, or nil
}

// ParseSync reads the fields Wallet, which may hold several, All, Market and Full.
func ParseSync(reading *session.Reading, in hint.Input) (SyncRequest, error) {
	p := reading.Parser(in)
	r := SyncRequest{
		Wallets: p.Wallets(hint.Wallet), All: p.On(hint.All), Market: p.On(hint.Market), Full: p.On(hint.Full), Imported: true,
	}
	return r, p.Err
}

// Synced is what a sync found.
type Synced struct {
	Block    uint64              `json:"block"`
	Kitties  int                 `json:"kitties"`
	Added    int                 `json:"added"`
	Removed  int                 `json:"removed"`
	Wallets  int                 `json:"wallets"`
	Market   kitty.Optional[int] `json:"market"`
	Imported int                 `json:"imported"` // how many kitties from files were read
	Census   kitty.Optional[int] `json:"census"`   // how many kitties it has, if it was brought up to date
	Sales    int                 `json:"sales"`    // how many were read
	Hosts    []string            `json:"hosts"`    // of the nodes that were asked
	Events   []ledger.Event      `json:"-"`
	Chases   hint.Notes          `json:"-"` // verdicts on new kittens, and changes in advice
	Notes    hint.Notes          `json:"-"`
}

// Stored reports whether the sync got as far as storing the wallets.
func (s Synced) Stored() bool { return s.Block > 0 }

// Summary says in a sentence what the sync found in the wallets.
func (s Synced) Summary() string {
	if s.Wallets == 0 {
		return "Synced at block " + display.Count(s.Block) + ", with no wallet."
	}
	return "Synced " + display.Plural(s.Kitties, "kitty") + " in " + display.Plural(s.Wallets, "wallet") +
		" at block " + display.Count(s.Block) + ": " + display.Count(s.Added) + " added, " +
		display.Count(s.Removed) + " removed."
}

// Details says in a sentence each what else the sync has read, and from where.
func (s Synced) Details() (sentences []string) {
	if s.Imported > 0 {
		sentences = append(sentences, "Read the state of "+display.Plural(s.Imported, "imported kitty")+".")
	}
	if s.Market.Known {
		sentences = append(sentences, "Others have "+display.Plural(s.Market.Value, "kitty")+" at auction.")
	}
	if s.Census.Known {
		sentences = append(sentences, "The census has "+display.Plural(s.Census.Value, "kitty")+".")
	}
	if s.Sales > 0 {
		sentences = append(sentences, "Read "+display.Plural(s.Sales, "sale")+".")
	}
	return append(sentences, "Asked "+strings.Join(s.Hosts, " and ")+".")
}

// A Change is all of a sync's events of one kind, in words.
type Change struct {
	Kind  collection.EventKind
	Items []string
}

// Changes groups what the sync changed by kind.
func (s Synced) Changes() (changes []Change) {
	for _, e := range s.Events {
		if e.Kind == collection.EventBought && e.What() == string(collection.ActionTransferIn) {
			e.Kind = "received" // Nothing says that it was bought.
		}
		i := slices.IndexFunc(changes, func(c Change) bool { return c.Kind == e.Kind })
		if i < 0 {
			i, changes = len(changes), append(changes, Change{Kind: e.Kind})
		}
		item := e.Subject()
		if e.Action != nil {
			item += " " + e.Label
			if *e.Action == collection.ActionTransferOut {
				item += " (a transfer)"
			}
		} else if e.Label != "" {
			item = e.Label + " (" + item + ")"
		}
		changes[i].Items = append(changes[i].Items, item)
	}
	return changes
}
