package breeding

import "cattery"

// A field is every kitty that a search may use.
type field struct{ own, hire, buy *tree }

func (s *search) newField(own, market []cattery.Kitty) field {
	f := field{newTree(s.scorer, own, ""), newTree(s.scorer, market, Hire), newTree(s.scorer, market, Buy)}
	f.own.known, f.hire.known = s.gatherFacts(own), s.gatherFacts(market)
	f.buy.known = f.hire.known
	f.own.sort, f.hire.sort, f.buy.sort = s.sort, s.sort, s.sort
	return f
}

// gatherFacts returns nothing if the order needs facts only for its ties.
func (s *search) gatherFacts(kitties []cattery.Kitty) []facts {
	if s.sort == ByChance {
		return nil
	}
	known := make([]facts, len(kitties))
	for i := range kitties {
		k := &kitties[i]
		if known[i] = factsOf(k); s.sort == ByCost && dealFor(k) != "" {
			known[i].price = fromWei(k.Auction.PriceAt(s.now))
		}
	}
	return known
}

// blocks pairs some of the user's kitties with everybody.
func (f field) blocks(own *node) []block {
	return []block{{a: own, b: f.own.root}, {a: own, b: f.hire.root}, {a: own, b: f.buy.root}}
}

// partners returns a kitty's best pairs that come before the bar. One that is not
// the user's pairs only with theirs.
func (s *search) partners(f field, k *cattery.Kitty, top int, bar *standing) []couple {
	alone := newTree(s.scorer, []cattery.Kitty{*k}, dealFor(k))
	alone.known = s.gatherFacts(alone.kitties)
	blocks := f.blocks(alone.root)
	alone.sires = distance(k) > 0
	outsider := alone.sires || alone.deal != ""
	if outsider {
		blocks = []block{{a: f.own.root, b: alone.root}}
	}
	finds := s.run(blocks, top, bar)
	couples := make([]couple, len(finds))
	for i, found := range finds {
		partner := found.b
		if outsider {
			partner = found.a
		}
		couples[i] = couple{k, partner.kitty(), found.score}
	}
	return couples
}
