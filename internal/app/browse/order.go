// This file puts a search's matches in order, and keeps no more of them than can be shown.

package browse

import (
	"cmp"
	"slices"
	"strings"

	"cattery/genetics"
	"cattery/internal/app/session"
	"cattery/internal/breeding"
	"cattery/internal/hint"
	"cattery/kitty"
)

// A ListKey is what a listing is sorted by.
type ListKey string

// The keys.
const (
	ByID       ListKey = "id"
	ByGen      ListKey = "gen"
	ByCooldown ListKey = "cooldown"
	ByPrice    ListKey = "price"
	ByRarity   ListKey = "rarity"
	ByPassing  ListKey = "passes" // the likeliest to pass a gene on comes first
)

// parseSort reads the field Sort.
func (r *ListRequest) parseSort(p *session.Parser, catalog *genetics.Catalog, text string) {
	key, reversed := strings.CutPrefix(strings.ToLower(strings.TrimSpace(text)), "-")
	key, names, hasNames := strings.Cut(key, ":")
	r.Sort, r.Reversed = ListKey(key), reversed
	if r.Sort != ByPassing || names == "" {
		p.Require(!hasNames && slices.Contains([]ListKey{"", ByID, ByGen, ByCooldown, ByPrice, ByRarity}, r.Sort), hint.Sort,
			"cannot sort by %q: choose id, gen, cooldown, price, rarity, or a gene as in passes:ragdoll; "+
				"a - before it reverses", text)
		return
	}
	alternatives, err := catalog.ParseNeeds(strings.ReplaceAll(names, ",", "/"))
	p.Check(hint.Sort, err)
	r.Passing = slices.Concat(alternatives...)
	p.Require(len(session.TraitsOf(r.Passing)) == 1, hint.Sort, "passes: takes a gene, or several of one trait")
}

// passing returns the function that gives the chance that a kitten shows one of some genes from a parent, mutations
// aside. The genes are of one trait.
func passing(genes []genetics.Gene) func(*kitty.Kitty) genetics.Odds {
	trait, values := genes[0].Trait(), genetics.ValueSet(0)
	for _, g := range genes {
		values |= 1 << g.Value()
	}
	return func(k *kitty.Kitty) (odds genetics.Odds) {
		for slot, value := range k.Genes.Quad(trait) {
			if values.Has(value) {
				odds += breeding.PassOn(genetics.Slot(slot))
			}
		}
		return odds
	}
}

func (r ListRequest) order() ListKey {
	if r.Market {
		return cmp.Or(r.Sort, ByPrice)
	}
	return cmp.Or(r.Sort, ByID)
}

// sortKey returns the function that gives the number that a kitty is sorted by, lowest first.
func (r ListRequest) sortKey(catalog *genetics.Catalog) func(*kitty.Kitty) uint32 {
	switch r.order() {
	case ByID:
		return func(k *kitty.Kitty) uint32 { return uint32(k.ID) }
	case ByGen:
		return func(k *kitty.Kitty) uint32 { return uint32(k.Generation.Value) }
	case ByCooldown:
		return func(k *kitty.Kitty) uint32 { return uint32(k.Cooldown()) }
	case ByRarity:
		return func(k *kitty.Kitty) uint32 {
			_, shownBy := catalog.Rarest(k.Genes)
			return uint32(shownBy)
		}
	case ByPassing:
		chance := passing(r.Passing)
		return func(k *kitty.Kitty) uint32 { return uint32(genetics.Certain - chance(k)) }
	}
	return func(*kitty.Kitty) uint32 { return 0 } // the price decides
}

// A match is as much of a kitty as sorting needs. Ties of the key go by price, and then by id.
type match struct {
	id    kitty.ID
	key   uint32
	price *kitty.Wei // nil if the order does not go by price, or the kitty is not at auction
}

// A shortlist counts matches, and keeps those that may yet fall within a window.
type shortlist struct {
	window   session.Window
	reversed bool
	total    int
	kept     []match
	last     kitty.Optional[match] // any that comes after this one is past the window
}

var noPrice kitty.Wei

func (s *shortlist) compare(a, b match) int {
	order := cmp.Compare(a.key, b.key)
	if order == 0 && a.price != b.price {
		order = cmp.Or(a.price, &noPrice).Compare(*cmp.Or(b.price, &noPrice))
	}
	if s.reversed {
		order = -order
	}
	if order == 0 {
		return cmp.Compare(a.id, b.id)
	}
	return order
}

func (s *shortlist) add(m match) {
	if s.total++; s.last.Known && s.compare(m, s.last.Value) > 0 {
		return
	}
	s.kept = append(s.kept, m)
	// Sorting only once the list has doubled keeps the cost for each match small.
	if half := len(s.kept) / 2; s.window.Limit > 0 && half-s.window.Offset >= s.window.Limit && half >= 512 {
		slices.SortFunc(s.kept, s.compare)
		s.kept = s.kept[:s.window.Offset+s.window.Limit]
		s.last = kitty.Known(s.kept[len(s.kept)-1])
	}
}

// ids returns the kitties within the window, in order.
func (s *shortlist) ids() (ids []kitty.ID) {
	slices.SortFunc(s.kept, s.compare)
	for _, m := range session.Within(s.window, s.kept) {
		ids = append(ids, m.id)
	}
	return ids
}
