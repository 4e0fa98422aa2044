// This file chooses what a table of kitties says of each, for the terminal and the page alike.

package browse

import (
	"slices"
	"strings"

	"cattery/internal/app/session"
	"cattery/internal/display"
	"cattery/kitty"
)

// Why says what made a kitty match, where the filter leaves that open: its genes of a tier, or its fancy's name.
func (l Listing) Why(k *kitty.Kitty) string {
	return strings.Join(l.filter.Reasons(k, l.reading.Catalog), ", ")
}

// Passes words the chance that the listing is sorted by, as in "ragdoll 37.50%". It is "" in any other order.
func (l Listing) Passes(k *kitty.Kitty) string {
	if l.passing == nil {
		return ""
	}
	return strings.Join(l.reading.Catalog.Labels(l.passing), "/") + " " + display.Percent(passing(l.passing)(k).Float64())
}

// A Listed is a kitty as a search gives it to scripts.
type Listed struct {
	session.Kitty
	Why    []string `json:"why,omitempty"`         // what made it match, in words
	Passes *float64 `json:"pass_chance,omitempty"` // if the search is sorted by that
}

// Describe gives the JSON form of one of the listing's kitties.
func (l Listing) Describe(k *kitty.Kitty) Listed {
	listed := Listed{Kitty: l.reading.Describe(k), Why: l.filter.Reasons(k, l.reading.Catalog)}
	if listed.Standing = l.reading.Standing(k); l.passing != nil {
		listed.Passes = new(passing(l.passing)(k).Float64())
	}
	return listed
}

// Wallet names the wallet that a kitty of the user's is in. It is "" unless the user has several.
func (l Listing) Wallet(k *kitty.Kitty) string {
	at := slices.IndexFunc(l.reading.Wallets, func(w kitty.Wallet) bool { return w.Address == k.Owner })
	if at < 0 || len(l.reading.Wallets) < 2 || k.Relation != kitty.Own {
		return ""
	}
	return l.reading.Wallets[at].Label()
}

// Columns returns what stands between a kitty's name and its genes.
func (l Listing) Columns() []display.Column[*kitty.Kitty] {
	columns := []display.Column[*kitty.Kitty]{
		{Heading: "Passes on", Numeric: true, Cell: l.Passes, Sorted: l.order == ByPassing},
		{Heading: "Gen", Numeric: true, Cell: display.Generation, Sorted: l.order == ByGen},
		{Heading: "State", Cell: display.State},
		{Heading: "Cooldown", Cell: display.Cooldown, Sorted: l.order == ByCooldown},
		{Heading: "Price", Numeric: true, Cell: l.price, Sorted: l.order == ByPrice},
		{Heading: "Wallet", Cell: l.Wallet},
		{Heading: "Tags", Cell: func(k *kitty.Kitty) string { return strings.Join(k.Tags, " ") }},
		{Heading: "Notable", Cell: func(k *kitty.Kitty) string { return strings.Join(l.reading.Marks(k), ", ") }},
		{Heading: "Matches", Cell: l.Why},
	}
	if !l.AboutStanding || !l.reading.HasCensus() {
		return columns
	}
	// The three columns ask about the same kitty one after another.
	var last kitty.ID
	var standing *session.Standing
	of := func(words func(*session.Standing) string) func(*kitty.Kitty) string {
		return func(k *kitty.Kitty) string {
			if k.ID != last {
				last, standing = k.ID, l.reading.Standing(k)
			}
			if standing == nil {
				return ""
			}
			return words(standing)
		}
	}
	return append(columns, []display.Column[*kitty.Kitty]{
		{Heading: "Rarest", Cell: of(rarestCell), Sorted: l.order == ByRarity},
		{Heading: "Jewels", Cell: of(jewelsCell)},
		{Heading: "Number", Cell: of(awardsCell)},
	}...)
}

func (l Listing) price(k *kitty.Kitty) string {
	return display.IfKnown(l.reading.Price(k), display.Price)
}

func rarestCell(s *session.Standing) string {
	return s.RarestGene.Label() + " " + display.Count(s.Rarity)
}

func jewelsCell(s *session.Standing) string {
	const most = 2
	var words []string
	for _, jewel := range s.Jewels[:min(most, len(s.Jewels))] {
		words = append(words, jewel.Brief())
	}
	if len(s.Jewels) > most {
		return strings.Join(words, ", ") + " +" + display.Count(len(s.Jewels)-most)
	}
	return strings.Join(words, ", ")
}

func awardsCell(s *session.Standing) string {
	var words []string
	for _, award := range s.Awards {
		words = append(words, award.String())
	}
	return strings.Join(words, ", ")
}
