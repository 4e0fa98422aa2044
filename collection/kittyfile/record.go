// This file has the JSON form of a kitty.

package kittyfile

import (
	"cattery/genetics"
	"cattery/internal/nullable"
	"cattery/kitty"
)

// A Record is a kitty as it appears in JSON. What is unknown or absent is null.
// Times are in RFC 3339, in UTC.
type Record struct {
	ID            *kitty.ID       `json:"id"`
	Name          *string         `json:"name"`
	Generation    *uint16         `json:"generation"`
	MatronID      *kitty.ID       `json:"matron_id"` // 0 in generation 0
	SireID        *kitty.ID       `json:"sire_id"`
	BornAt        *string         `json:"born_at"`
	Genes         genetics.Genome `json:"genes"`
	Kai           string          `json:"kai"`
	State         kitty.State     `json:"state"`
	Relation      string          `json:"relation"` // "own", "gone" or "other"
	Owner         *kitty.Address  `json:"owner"`
	Block         *uint64         `json:"block"` // at which the next three were read; null if only a file gave them
	CooldownIndex *kitty.Cooldown `json:"cooldown_index"`
	NextActionAt  *uint64         `json:"next_action_at"`
	SiringWithID  *kitty.ID       `json:"siring_with_id"`
	Auction       *AuctionRecord  `json:"auction"`
	Traits        TraitsRecord    `json:"traits"`
	Recipes       []string        `json:"recipes"` // the keys of those that its genes match
	Exclusive     *string         `json:"exclusive"`
	Tags          []string        `json:"tags"`
	Note          *string         `json:"note"`

	// What a file said: "special" or "shiny", and a name such as "Algie".
	Edition     *kitty.EditionKind `json:"edition"`
	EditionName *string            `json:"edition_name"`

	// The user's own word for its prices.
	Paid       *kitty.Wei `json:"paid_wei"`
	PaidOn     *string    `json:"paid_on"`
	Received   *kitty.Wei `json:"received_wei"`
	ReceivedOn *string    `json:"received_on"`
}

// An AuctionRecord is the auction in a [Record].
type AuctionRecord struct {
	Kind       kitty.AuctionKind `json:"kind"`
	StartPrice kitty.Wei         `json:"start_price_wei"`
	EndPrice   kitty.Wei         `json:"end_price_wei"`
	StartedAt  string            `json:"started_at"`
	Duration   uint64            `json:"duration"` // in seconds
}

// A TraitsRecord is the codes of each trait's four genes, primary first.
type TraitsRecord struct {
	FU, PA, EC, ES, BC, HC, AC, WE, MO, EN, SE, PU [genetics.NumSlots]string
}

// NewRecord returns the JSON form of a kitty. It keeps no pointer to k.
func NewRecord(k *kitty.Kitty, catalog *genetics.Catalog) Record {
	codes := func(t genetics.Trait) (codes [genetics.NumSlots]string) {
		for slot, value := range k.Genes.Quad(t) {
			codes[slot] = t.Gene(value).String()
		}
		return codes
	}
	r := Record{
		ID:       nullable.Of(k.ID),
		Name:     nullable.Of(k.Name),
		Genes:    k.Genes,
		Kai:      k.Genes.Kai(),
		State:    k.State(),
		Relation: k.Relation.String(),
		Owner:    nullable.Of(k.Owner),
		Traits: TraitsRecord{
			codes(0), codes(1), codes(2), codes(3), codes(4), codes(5),
			codes(6), codes(7), codes(8), codes(9), codes(10), codes(11),
		},
		Recipes:   []string{},
		Exclusive: nullable.Of(kitty.Exclusive(k.ID)),
		Tags:      append([]string{}, k.Tags...),
		Note:      nullable.Of(k.Note),
	}
	if k.Generation.Known {
		r.Generation = new(k.Generation.Value)
	}
	if p := k.Parents; p.Known {
		r.MatronID, r.SireID = &p.Value.Matron, &p.Value.Sire
	}
	if k.BirthTime.Known {
		r.BornAt = new(formatTime(k.BirthTime.Value))
	}
	if s := k.Status.Value; k.Status.Known {
		r.Block, r.CooldownIndex, r.NextActionAt = &s.Block, &s.Cooldown, &s.NextActionAt
		r.SiringWithID = nullable.Of(s.SiringWith)
	}
	if said := k.Reported; said != nil {
		if said.Cooldown.Known {
			r.CooldownIndex = new(said.Cooldown.Value)
		}
		if said.NextActionAt.Known {
			r.NextActionAt = new(said.NextActionAt.Value)
		}
		r.SiringWithID = nullable.Of(said.SiringWith)
	}
	if a := k.Auction; a != nil {
		r.Auction = &AuctionRecord{a.Kind, a.StartPrice, a.EndPrice, formatTime(a.StartedAt), a.Duration}
	}
	if e := k.Edition; e != nil {
		r.Edition, r.EditionName = nullable.Of(e.Kind), nullable.Of(e.Name)
	}
	r.Paid, r.PaidOn = dealFields(k.Deal(kitty.Paid))
	r.Received, r.ReceivedOn = dealFields(k.Deal(kitty.Received))
	recipes := catalog.Recipes()
	for i := range recipes {
		if recipes[i].Matches(k.Genes) {
			r.Recipes = append(r.Recipes, recipes[i].Key)
		}
	}
	return r
}

func dealFields(deal *kitty.Deal) (price *kitty.Wei, date *string) {
	if deal == nil {
		return nil, nil
	} else if deal.At != 0 {
		date = new(formatTime(deal.At))
	}
	return new(deal.Price), date
}
