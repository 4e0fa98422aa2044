// This file gathers the cheapest listings: for each feature, and for each set of merits. They are facts about what
// sellers ask, and no estimate rests on them.

package appraisal

import (
	"slices"
	"time"

	"cattery/genetics"
	"cattery/kitty"
)

// MaxComparables is how many sellers' listings are kept for a feature.
const MaxComparables = 5

// A Listing is a kitty at auction, and its price now.
type Listing struct {
	ID     kitty.ID      `json:"id"`
	Price  kitty.Wei     `json:"price_wei"`
	Seller kitty.Address `json:"seller"`
}

// cheaper orders listings by price, and then by id.
func (l Listing) cheaper(other Listing) bool {
	order := l.Price.Compare(other.Price)
	return order < 0 || order == 0 && l.ID < other.ID
}

// Comparables are the listings that have something in common.
type Comparables struct {
	Count    int
	Cheapest []Listing // the cheapest of each seller, by rising price, and at most MaxComparables
}

func (c *Comparables) add(l Listing) {
	c.Count++
	if len(c.Cheapest) == MaxComparables && !l.cheaper(c.Cheapest[MaxComparables-1]) {
		return
	}
	if i := slices.IndexFunc(c.Cheapest, func(kept Listing) bool { return kept.Seller == l.Seller }); i >= 0 {
		if !l.cheaper(c.Cheapest[i]) {
			return
		}
		c.Cheapest = slices.Delete(c.Cheapest, i, i+1)
	}
	at := len(c.Cheapest)
	for at > 0 && l.cheaper(c.Cheapest[at-1]) {
		at--
	}
	c.Cheapest = slices.Insert(c.Cheapest[:min(len(c.Cheapest), MaxComparables-1)], at, l)
}

// A Market gathers listings that it sees one at a time.
type Market struct {
	finder    *Finder
	kind      kitty.AuctionKind // of the comparables of features
	wanted    lookUps
	byFeature map[Feature]*Comparables
	byMerits  map[Merits]*Comparables // of the kitties for sale
	features  []Feature               // of the last listing

	// See [Market.Focus].
	focus  Merits
	narrow *Finder  // nil without a focus
	floor  *Listing // the cheapest so far that is as good as the focus
}

// NewMarket returns an empty market. Besides floors, it gathers the auctions of one kind that have the features wanted.
func (f *Finder) NewMarket(kind kitty.AuctionKind, wanted []Feature) *Market {
	m := &Market{finder: f, kind: kind, byFeature: map[Feature]*Comparables{}, byMerits: map[Merits]*Comparables{}}
	for _, feature := range wanted {
		m.byFeature[feature] = new(Comparables)
		if feature.Inherited {
			m.wanted.inherited.add(feature.Gene)
		} else if feature.Kind == LowNumber {
			m.wanted.numbered = append(m.wanted.numbered, feature.Name)
		}
	}
	return m
}

// ComparesSires reports whether the market has a use for siring auctions.
func (m *Market) ComparesSires() bool { return m.kind == kitty.Siring }

// Focus says that the market is wanted only for one kitty's features and floor. Then most listings need not be tried
// against any recipe that the kitty lacks, nor looked for among the discoverers, which would add a third to the time.
func (m *Market) Focus(on Merits) {
	m.focus, m.narrow = on, new(*m.finder)
	m.narrow.skipsDiscoveries = on.Jewel == genetics.NoJewel && m.wanted.inherited == geneSet{}
	m.narrow.recipes = m.finder.recipes.Only(func(r *genetics.Recipe) bool {
		award := Feature{Kind: Kind(r.Kind), Name: r.Name}
		unsure := Feature{Kind: award.Kind, Name: r.Name, Unsure: true}
		return m.byFeature[award] != nil || m.byFeature[unsure] != nil
	})
}

// Add counts a kitty that a node showed at auction.
func (m *Market) Add(k *kitty.Kitty, now time.Time) error {
	if m.finder.census != nil {
		m.finder.census.Vouch(k)
	}
	listing, finder := Listing{k.ID, k.Auction.PriceAt(now), k.Owner}, m.finder
	mayBeFloor := k.Auction.Kind == kitty.Sale && (m.floor == nil || listing.cheaper(*m.floor))
	// Anything notable about a listing makes it as good as a kitty that is not notable.
	if m.narrow != nil && (m.focus.Notable() || !mayBeFloor) {
		finder = m.narrow
	}
	merits, err := finder.Merits(k)
	if err != nil {
		return err
	}
	if mayBeFloor && m.narrow != nil && merits.AsGoodAs(m.focus) {
		m.floor = new(listing)
	}
	if mayBeFloor {
		c := m.byMerits[merits]
		if c == nil {
			c = new(Comparables)
			m.byMerits[merits] = c
		}
		c.add(listing)
	}
	if k.Auction.Kind != m.kind || len(m.byFeature) == 0 {
		return nil
	}
	m.features, err = finder.appendFeatures(m.features[:0], k, merits, &m.wanted)
	for _, feature := range m.features {
		if c := m.byFeature[feature]; c != nil {
			c.add(listing)
		}
	}
	return err
}

// Of returns the comparables of one of the features wanted.
func (m *Market) Of(f Feature) Comparables { return *m.byFeature[f] }

// ForSale returns the listings for sale whose merits pass a test. After [Market.Focus] only the floor can be relied on.
func (m *Market) ForSale(test func(Merits) bool) (all Comparables) {
	count := 0
	for merits, c := range m.byMerits {
		if test(merits) {
			count += c.Count
			for _, listing := range c.Cheapest {
				all.add(listing)
			}
		}
	}
	all.Count = count
	return all
}

// A Group is a sort of kitty whose floor collectors follow.
type Group struct {
	Label       string
	Has         func(Merits) bool
	NeedsCensus bool // without one, its floor is unknown
}

func discoverersOf(jewel genetics.Jewel) Group {
	return Group{jewel.String() + " discoverers", func(m Merits) bool { return m.Jewel == jewel }, true}
}

// Groups are those that collectors' sites give floors for.
var Groups = []Group{
	{Label: "any kitty", Has: func(Merits) bool { return true }},
	{Label: "founders (ids to 100)", Has: Merits.Founder},
	{Label: "day 1 (ids to 3,365)", Has: func(m Merits) bool { return m.idUpTo(lastOfDayOne) }},
	{Label: "born in 2017", Has: func(m Merits) bool { return m.idUpTo(lastOf2017) }},
	{Label: "generation 0", Has: Merits.gen0},
	{Label: "virgin generation 0", Has: func(m Merits) bool { return m.Virgin }},
	discoverersOf(genetics.Diamond), discoverersOf(genetics.Gilded),
	discoverersOf(genetics.Amethyst), discoverersOf(genetics.Lapis),
	{Label: "fancies", Has: func(m Merits) bool { return m.Fancy != nil && !m.UnsureOfAward }, NeedsCensus: true},
	{Label: "purrstiges", Has: func(m Merits) bool { return m.Purrstige != nil && !m.UnsureOfAward }},
	{Label: "exclusives", Has: func(m Merits) bool { return m.Exclusive != "" }},
}
