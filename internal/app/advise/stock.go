// This file gathers the kitties that a question about breeding may use.

package advise

import (
	"cmp"
	"slices"

	"cattery/genetics"
	"cattery/internal/app/session"
	"cattery/internal/breeding"
	"cattery/internal/count"
	"cattery/internal/display"
	"cattery/internal/hint"
	"cattery/kitty"
)

// A stock is the kitties that a question about breeding can draw on.
type stock struct {
	own    []kitty.Kitty // without those at auction
	listed []kitty.Kitty // the user's own at auction
	market []kitty.Kitty
	prices breeding.Prices
	notes  hint.Notes

	withMarket bool
	ruledOut   int // how many kitties the limits have removed
}

// Limits say which kitties a question about breeding may use, and at what prices.
type Limits struct {
	Only     session.Filter      // that the parents must pass, the market's too
	MaxGen   kitty.Optional[int] // of any kitten
	Market   bool                // sires may be hired, and partners bought
	MaxPrice kitty.Optional[kitty.Wei]
	Pricing
}

func parseLimits(p *session.Parser) Limits {
	l := Limits{MaxGen: p.Number(hint.MaxGen), Market: p.On(hint.Market)}
	p.Require(!l.MaxGen.Known || l.MaxGen.Value >= 1, hint.MaxGen,
		"%s is the kitten's generation, which is at least 1", hint.MaxGen)
	l.Only, l.MaxPrice = p.Filter(hint.Only), p.MaxPrice()
	p.Require(l.Market || !l.MaxPrice.Known, hint.MaxPrice, "%s needs %s", hint.MaxPrice, hint.Market)
	l.Pricing = parsePricing(p)
	return l
}

// readStock gathers the user's kitties, and the listings within the price limit. The
// other limits are for [stock.narrow].
func readStock(reading *session.Reading, l Limits) (s stock, err error) {
	s.prices, s.withMarket = l.prices(reading, &s.notes), l.Market
	if l.Market {
		if s.market, err = reading.Market(); err != nil {
			return s, err
		}
	}
	holdings, err := reading.Holdings()
	if err != nil {
		return s, err
	}
	s.own, s.listed = holdings.AtHome, holdings.Listed
	if l.MaxPrice.Known {
		listings := len(s.market)
		s.market = session.Where(s.market, func(k *kitty.Kitty) bool {
			return k.Auction.PriceAt(s.prices.Now).Compare(l.MaxPrice.Value) <= 0
		})
		s.ruledOut = listings - len(s.market)
	}
	err = reading.NoteAge(&s.notes, l.Market)
	s.noteDoubts()
	if l.Only.AsksForCensus() {
		reading.NoteCensus(&s.notes, "")
	}
	return s, err
}

// StockNotes qualifies any advice that draws on the user's kitties, and perhaps the market, which it does not read.
func StockNotes(reading *session.Reading, market bool) (hint.Notes, error) {
	var s stock
	holdings, err := reading.Holdings()
	s.own, s.listed, s.prices = holdings.AtHome, holdings.Listed, Pricing{}.prices(reading, &s.notes)
	err = cmp.Or(err, reading.NoteAge(&s.notes, market))
	s.noteDoubts()
	return s.notes, err
}

// noteDoubts says which of the user's kitties are left out, and what is not known of the rest.
func (s *stock) noteDoubts() {
	if len(s.own)+len(s.listed) == 0 {
		session.NoteEmpty(&s.notes)
	}
	var unknown, reported, orphans, ageless int
	for i := range s.own {
		k := &s.own[i]
		unknown += count.If(k.State() == kitty.StateUnknown)
		reported += count.If(k.Reported != nil)
		orphans += count.If(!k.Parents.Known)
		ageless += count.If(!k.Generation.Known)
	}
	if n := len(s.listed); n > 0 {
		s.notes.Add("left out: %s of yours at auction, which cannot breed until the auction is cancelled",
			display.Plural(n, "kitty"))
	}
	if unknown > 0 {
		s.notes.Add("state unknown for %s: treated as ready, with the cooldown of the generation",
			display.Plural(unknown, "kitty"))
	}
	if reported > 0 {
		s.notes.Add("the state or cooldown of %s is a file's word, of unknown age; one that it calls resting or pregnant "+
			"is given a whole rest", display.Plural(reported, "kitty"))
	}
	if orphans > 0 {
		s.notes.Add("parents unknown for %s: kinship cannot be checked", display.Plural(orphans, "kitty"))
	}
	if ageless > 0 {
		s.notes.Add("generation unknown for %s: counted as 0", display.Plural(ageless, "kitty"))
	}
}

// narrow keeps the kitties that pass the filter and the test, and returns how
// many do not.
func (s *stock) narrow(only session.Filter, fits func(*kitty.Kitty) bool) (ruledOut int) {
	before, unsure := len(s.own)+len(s.market), 0
	allowed := func(k *kitty.Kitty) bool {
		unsure += count.If(only.Unsure(k))
		return fits(k) && only.Matches(k)
	}
	own := len(s.own)
	s.own, s.market = session.Where(s.own, allowed), session.Where(s.market, allowed)
	if own > 0 && len(s.own) == 0 && len(s.market) > 0 {
		s.notes.Add("none of your own %s is left: the limits, %s too, apply to yours as well as to the market's",
			display.Plural(own, "kitty"), hint.Only)
	}
	only.Note(&s.notes, unsure)
	if s.withMarket && len(s.market) == 0 {
		s.notes.Add("no listing on the market passes the limits given")
	}
	ruledOut = before - len(s.own) - len(s.market)
	s.ruledOut += ruledOut
	return ruledOut
}

// dropHeirs leaves out the kitties whose kittens would inherit the jewel of a cattribute that the target wants
// discovered. Any kitten of the rest that shows such a cattribute is its discoverer, so their chances hold as they are.
func (s *stock) dropHeirs(reading *session.Reading, t session.Target) error {
	wanted := t.Discoveries()
	if len(wanted) == 0 {
		return nil
	}
	heirs, err := reading.Census.Heirs(wanted)
	if err != nil {
		return err
	}
	isHeir := func(id kitty.ID) bool { return int(id) >= len(heirs) || heirs[id] != 0 }
	mayDiscover := func(k *kitty.Kitty) bool {
		if int(k.ID) < len(heirs) {
			return !isHeir(k.ID)
		}
		// It is newer than the census, and may be a discoverer itself.
		shows := func(g genetics.Gene) bool { return k.Genes.Gene(g.Trait(), genetics.Primary) == g }
		parents := k.Parents.Value
		return k.Parents.Known && !isHeir(parents.Matron) && !isHeir(parents.Sire) && !slices.ContainsFunc(wanted, shows)
	}
	before := len(s.own) + len(s.market)
	s.own, s.market = session.Where(s.own, mayDiscover), session.Where(s.market, mayDiscover)
	if n := before - len(s.own) - len(s.market); n > 0 {
		s.ruledOut += n
		s.notes.Add("left out: %s whose kittens may inherit such a jewel, and so not discover it", display.Plural(n, "kitty"))
	}
	return nil
}

// nobody names the kitties that were searched in vain, as the subject of a sentence.
func (s *stock) nobody() string {
	switch {
	case s.ruledOut > 0:
		return "no kitty within the limits"
	case s.withMarket:
		return "no kitty of yours or on the market"
	}
	return "no kitty of yours"
}

// listedCarrier says which kitty has a gene that is otherwise lacking, if the
// user has one at auction.
func (s *stock) listedCarrier(g session.Gene) (sentence string, ok bool) {
	i := slices.IndexFunc(s.listed, func(k kitty.Kitty) bool { return k.Carries(g.Code) })
	if i < 0 {
		return "", false
	}
	return s.listed[i].ID.String() + " carries " + g.Label() + ", but you have it at auction", true
}

const hireNote = "a hire lasts for one birth: each further one takes a new hire, of a sire like it"
