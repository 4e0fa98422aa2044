// This file finds the cheapest kitty for sale that meets each goal already.

package goals

import (
	"cattery/genetics"
	"cattery/internal/app/session"
	"cattery/kitty"
)

// A Listing is a stranger's kitty for sale.
type Listing struct {
	ID    kitty.ID  `json:"id"`
	Price kitty.Wei `json:"price_wei"`

	doubtful bool // it has a recipe's genes, but may not have been awarded it
}

// addListings goes through the market once for all the goals.
func addListings(reading *session.Reading, goals []Goal) error {
	if !reading.MarketSync.Known {
		return nil
	}
	// A kitty can meet a goal only if it shows a gene of the goal's first need, so it is tried against few.
	var byGene [genetics.NumTraits][genetics.NumValues][]*Goal
	for i := range goals {
		for _, gene := range goals[i].needs()[0] {
			byGene[gene.Trait()][gene.Value()] = append(byGene[gene.Trait()][gene.Value()], &goals[i])
		}
	}
	return reading.EachForSale(func(k *kitty.Kitty) error {
		listing := Listing{ID: k.ID, Price: k.Auction.PriceAt(reading.ChainNow)}
		for t := range genetics.Trait(genetics.NumTraits) {
			for _, g := range byGene[t][k.Genes.Quad(t)[genetics.Primary]] {
				if err := g.consider(reading, k, listing); err != nil {
					return err
				}
			}
		}
		return nil
	})
}

// consider makes a kitty the goal's to buy, if it meets the goal and is the cheapest so far. It shows a gene that the
// goal needs. Any discoverer will do for a jewel, since it has a better position than a kitten would get.
func (g *Goal) consider(reading *session.Reading, k *kitty.Kitty, listing Listing) error {
	if g.Buy != nil {
		if order := listing.Price.Compare(g.Buy.Price); order > 0 || order == 0 && k.ID > g.Buy.ID {
			return nil
		}
	}
	if g.Kind == Jewel {
		if positions, err := reading.Census.Discoveries(k); err != nil || positions[g.gene.Trait()] == 0 {
			return err
		}
	} else if g.recipe != nil {
		verdict := k.Verdict(reading.Catalog, g.recipe)
		if listing.doubtful = verdict.Doubtful(); !verdict.Possible() {
			return nil
		}
	}
	g.Buy = new(listing)
	return nil
}

// Cheaper is the remark on a listing that meets the goal for less than breeding is expected to cost.
const Cheaper = "cheaper"

// BuyRemark says what qualifies the listing: that it may not meet the goal, or else that it costs less than breeding.
func (g Goal) BuyRemark() string {
	switch {
	case g.Buy == nil:
	case g.Buy.doubtful:
		return "may not be one"
	case g.Cost.Known && g.Buy.Price.Compare(g.Cost.Value) < 0:
		return Cheaper
	}
	return ""
}
