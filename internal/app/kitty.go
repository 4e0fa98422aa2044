package app

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"cattery"
	"cattery/chain"
	"cattery/collection"
	"cattery/genetics"
	"cattery/internal/hint"
)

var idPattern = regexp.MustCompile(`^#|^\d{1,10}$|^\d{1,3}(,\d{3}){1,3}$`)

// ErrNoKitty is the error for an id that neither the file nor the chain can give.
var ErrNoKitty = chain.ErrNoKitty

// kitties resolves what the user typed: ids, which are fetched if the file
// lacks them, and bare genomes, which become kitties with id 0.
func (a *App) kitties(ctx context.Context, args ...string) ([]*cattery.Kitty, error) {
	kitties := make([]*cattery.Kitty, len(args))
	var ids []cattery.ID
	for i, arg := range args {
		var k cattery.Kitty
		var err error
		if idPattern.MatchString(strings.TrimSpace(arg)) {
			k.ID, err = cattery.ParseID(arg)
			ids = append(ids, k.ID)
		} else {
			k.Genes, err = genetics.ParseGenome(arg)
		}
		if err != nil {
			return nil, hint.With(usage(err), "a kitty is an id such as 1001, or a genome in hex, decimal or kai")
		}
		kitties[i] = &k
	}
	found, err := a.find(ctx, ids)
	if err != nil {
		return nil, err
	}
	for i, k := range kitties {
		if k.ID != 0 {
			kitties[i] = found[k.ID]
		}
	}
	return kitties, nil
}

// A kittyIndex holds kitties by id.
type kittyIndex map[cattery.ID]*cattery.Kitty

// load adds kitties from the file, and returns the ids that it lacks, in order.
func (index kittyIndex) load(v *collection.View, ids ...cattery.ID) (missing []cattery.ID, err error) {
	for _, id := range slices.Compact(slices.Sorted(slices.Values(ids))) {
		if id == 0 || index[id] != nil {
			continue
		}
		switch k, err := v.Kitty(id); {
		case errors.Is(err, collection.ErrNotFound):
			missing = append(missing, id)
		case err != nil:
			return nil, err
		default:
			index[id] = &k
		}
	}
	return missing, nil
}

// find looks kitties up in the file, and fetches and remembers the rest. With
// an error it still returns those that it has.
func (a *App) find(ctx context.Context, ids []cattery.ID) (kittyIndex, error) {
	found := kittyIndex{}
	missing, err := read(ctx, a, func(v *collection.View) ([]cattery.ID, error) { return found.load(v, ids...) })
	if err != nil || len(missing) == 0 {
		return found, err
	}
	node, err := a.node()
	if _, badURL := errors.AsType[UsageError](err); badURL {
		return found, err
	} else if err != nil {
		return found, fmt.Errorf("%w %s in the collection, and %w", ErrNoKitty, missing[0], err)
	}
	fetched, err := node.Kitties(ctx, missing)
	if errors.Is(err, ErrNoKitty) {
		return found, err
	} else if err != nil {
		return found, fmt.Errorf("%s is not in the collection, and fetching it failed: %w", missing[0], err)
	}
	for i := range fetched {
		found[fetched[i].ID] = &fetched[i]
	}
	// A read-only collection can still answer the question.
	if err := a.db.Remember(ctx, fetched, a.config.Notify); err != nil && a.config.Notify != nil {
		a.config.Notify("could not remember the fetched kitties: " + err.Error())
	}
	return found, nil
}

// A Kitty is a kitty as the commands print it.
type Kitty struct {
	collection.Record
	Price cattery.Optional[cattery.Wei] `json:"current_price_wei"`
}

// Describe gives a kitty's JSON form.
func (a *App) Describe(k *cattery.Kitty) Kitty {
	return Kitty{collection.NewRecord(k, a.catalog), a.Price(k)}
}

// Price returns what a kitty at auction costs now.
func (a *App) Price(k *cattery.Kitty) cattery.Optional[cattery.Wei] {
	if k.Auction == nil {
		return cattery.Optional[cattery.Wei]{}
	}
	return cattery.Known(k.Auction.PriceAt(a.Now()))
}

// A Profile is one kitty in full.
type Profile struct {
	Kitty   *cattery.Kitty // its ID is 0 for a bare genome
	Recipes []Recipe       // those that its genes match, which is no proof of an award
	Notes   Notes
}

// Show finds one kitty, by id or genome.
func (a *App) Show(ctx context.Context, kitty string) (Profile, error) {
	kitties, err := a.kitties(ctx, kitty)
	if err != nil {
		return Profile{}, err
	}
	p := a.profile(kitties[0])
	err = a.db.View(ctx, func(v *collection.View) error { return a.noteAgeOf(v, &p.Notes, p.Kitty) })
	return p, err
}

func (a *App) profile(k *cattery.Kitty) Profile {
	p := Profile{Kitty: k}
	for _, r := range a.catalog.Recipes() {
		if r.Matches(k.Genes) {
			p.Recipes = append(p.Recipes, a.recipe(r))
		}
	}
	return p
}

// noteAgeOf says how old what is known of particular kitties is.
func (a *App) noteAgeOf(v *collection.View, notes *Notes, kitties ...*cattery.Kitty) error {
	last, err := v.LastSync()
	if err != nil {
		return err
	}
	market, err := v.LastMarketSync()
	if err != nil {
		return err
	}
	var synced, listed bool
	for _, k := range kitties {
		switch block := k.Status.Value.Block; {
		case !k.Status.Known:
		case k.Relation != cattery.Own && k.Auction != nil && market.Known && block == market.Value.Game.Block.Number:
			synced, listed = true, true
		case last.Known && block == last.Value.Game.Block.Number:
			synced = true
		default:
			notes.add("the state of %s is as read at block %d", k.ID, block)
		}
	}
	if !synced {
		return nil
	}
	return a.noteAge(v, listed, notes)
}
