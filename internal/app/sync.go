package app

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"cattery"
	"cattery/chain"
	"cattery/collection"
	"cattery/internal/display"
	"cattery/internal/hint"
)

// A SyncRequest adds wallets, if it names any, and refreshes all that are known.
type SyncRequest struct {
	Wallets      []string // addresses or ENS names
	Market, Full bool
	Progress     func(stage string, done, total uint64) // may be nil
	Notify       func(message string)                   // may be nil
}

// Synced is what a sync found.
type Synced struct {
	Block   uint64                `json:"block"`
	Kitties int                   `json:"kitties"`
	Added   int                   `json:"added"`
	Removed int                   `json:"removed"`
	Wallets int                   `json:"wallets"`
	Market  cattery.Optional[int] `json:"market"`
	Events  []Event               `json:"-"`
	Notes   Notes                 `json:"-"`
}

// Sync reads every wallet at one block, so that a kitty that moves between two
// of them is never lost or counted twice.
func (a *App) Sync(ctx context.Context, r SyncRequest) (Synced, error) {
	added, err := parseWallets(r.Wallets)
	if err != nil {
		return Synced{}, err
	}
	synced, err := a.sync(ctx, r, added)
	for range 2 {
		// Another sync got there first. Going on from its result costs few calls.
		if errors.Is(err, collection.ErrStale) {
			synced, err = a.sync(ctx, r, added)
		}
	}
	return synced, err
}

func (a *App) sync(ctx context.Context, r SyncRequest, added []cattery.Wallet) (Synced, error) {
	previous, err := read(ctx, a, (*collection.View).Snapshot)
	if err != nil {
		return Synced{}, err
	}
	request := chain.SyncRequest{Previous: previous, Full: r.Full, Market: r.Market, Checkpoints: a.db.Checkpoints()}
	if previous != nil {
		request.Wallets = slices.Clone(previous.Wallets)
	}
	if len(request.Wallets)+len(added) == 0 && !r.Market {
		return Synced{}, usageHint("name one: cattery sync 0xYourAddress, or cattery sync yourname.eth", "no wallet is known yet")
	}
	if r.Progress != nil {
		request.Progress = func(p chain.Progress) { r.Progress(p.Stage, p.Done, p.Total) }
	}
	node, err := a.dial(r.Notify)
	if err != nil {
		return Synced{}, err
	}
	defer node.Close()
	for _, w := range added {
		if w.Name != "" {
			if w.Address, err = node.Resolve(ctx, w.Name); err != nil {
				return Synced{}, err
			}
		}
		request.Wallets = withWallet(request.Wallets, w)
	}
	snapshot, err := node.Sync(ctx, request)
	if err != nil {
		return Synced{}, err
	}
	changes, err := a.db.Apply(ctx, snapshot, a.Now())
	if err != nil {
		return Synced{}, err
	}
	synced := Synced{
		Block: snapshot.Game.Block.Number, Kitties: changes.Kitties, Added: changes.Added, Removed: changes.Removed,
		Wallets: len(snapshot.Wallets), Events: a.events(changes.Events), Notes: changes.Warnings,
	}
	if snapshot.Market.Known {
		synced.Market = cattery.Known(len(snapshot.Market.Value))
	}
	for _, w := range snapshot.Wallets {
		if !slices.ContainsFunc(snapshot.Kitties, func(k cattery.Kitty) bool { return k.Owner == w.Address }) {
			synced.Notes.add("%s has no kitties; those wrapped as WCK, WG0 or WVG0 belong to no wallet", w.Address)
		}
	}
	return synced, nil
}

// Summary says in a sentence what the sync found.
func (s Synced) Summary() string {
	text := "Synced " + display.Plural(s.Kitties, "kitty") + " in " + display.Plural(s.Wallets, "wallet") +
		" at block " + display.Count(s.Block) + ": " + display.Count(s.Added) + " added, " + display.Count(s.Removed) + " removed."
	if s.Market.Known {
		text += " Others have " + display.Plural(s.Market.Value, "kitty") + " at auction."
	}
	return text
}

// parseWallets reads addresses and ENS names. A name is left to be resolved.
func parseWallets(args []string) (wallets []cattery.Wallet, err error) {
	for _, arg := range strings.Fields(strings.ReplaceAll(strings.Join(args, " "), ",", " ")) {
		var w cattery.Wallet
		switch {
		case strings.Contains(arg, "/"):
			return nil, usageHint("a node's URL goes after --rpc-url", "a wallet is an address or an ENS name, not a URL or a path")
		case strings.Contains(arg, "."):
			w.Name = strings.ToLower(arg)
		default:
			if w.Address, err = cattery.ParseAddress(arg); err != nil {
				return nil, hint.With(usage(err), "copy the address from your wallet, or give an ENS name such as yourname.eth")
			}
			if w.Address.IsZero() {
				return nil, Usagef("the zero address is no wallet")
			}
		}
		wallets = append(wallets, w)
	}
	return wallets, nil
}

// withWallet adds a wallet. A name that now points elsewhere moves to the new address.
func withWallet(wallets []cattery.Wallet, w cattery.Wallet) []cattery.Wallet {
	known := false
	for i := range wallets {
		switch old := &wallets[i]; {
		case old.Address == w.Address:
			if known = true; w.Name != "" {
				old.Name = w.Name
			}
		case old.Name == w.Name:
			old.Name = ""
		}
	}
	if known {
		return wallets
	}
	return append(wallets, w)
}

// A Wallet is one of the user's wallets.
type Wallet struct {
	Address cattery.Address `json:"address"`
	Name    *string         `json:"name"`
	Kitties int             `json:"kitties"`
}

// An Overview says what the file holds.
type Overview struct {
	Kitties   int // the user's own
	Wallets   []Wallet
	HasMarket bool
	Sample    bool
	Notes     Notes
}

// Overview counts the collection and lists its wallets.
func (a *App) Overview(ctx context.Context) (Overview, error) {
	return read(ctx, a, func(v *collection.View) (o Overview, err error) {
		wallets, err := v.Wallets()
		if err != nil {
			return o, err
		}
		for _, w := range wallets {
			o.Wallets = append(o.Wallets, Wallet{w.Address, orNull(w.Name), w.Kitties})
		}
		market, err := v.LastMarketSync()
		if err != nil {
			return o, err
		}
		o.HasMarket, o.Sample = market.Known, a.sample
		if o.Kitties, err = v.Count(collection.Own); err != nil {
			return o, err
		}
		err = a.noteAge(v, false, &o.Notes)
		return o, err
	})
}

// Forgotten is what forgetting a wallet did.
type Forgotten struct {
	Address cattery.Address `json:"address"`
	Removed int             `json:"removed"`
}

// Forget drops a wallet, given by address or by the name that it was added by.
func (a *App) Forget(ctx context.Context, wallet string) (Forgotten, error) {
	asked, err := parseWallets([]string{wallet})
	if err != nil {
		return Forgotten{}, err
	}
	known, err := read(ctx, a, (*collection.View).Wallets)
	if err != nil {
		return Forgotten{}, err
	}
	for _, w := range known {
		if len(asked) == 1 && (w.Address == asked[0].Address || w.Name != "" && w.Name == asked[0].Name) {
			changes, err := a.db.Forget(ctx, w.Address, a.Now())
			return Forgotten{w.Address, changes.Removed}, err
		}
	}
	return Forgotten{}, hint.With(fmt.Errorf("%q is not one of the collection's wallets", wallet), "cattery wallets lists them")
}
