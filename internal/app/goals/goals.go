// Package goals finds what is worth breeding for, for a user who has no target: the jewels that a kitten would discover,
// the recipes that are open or may be, and the named mutations that no kitty of theirs shows. Each goal comes with its
// best pair, and with the cheapest kitty for sale that meets it already.
package goals

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"cattery/genetics"
	"cattery/internal/app/advise"
	"cattery/internal/app/session"
	"cattery/internal/breeding/rank"
	"cattery/internal/count"
	"cattery/internal/display"
	"cattery/internal/hint"
	"cattery/kitty"
)

// A Kind says what sort of thing a goal is.
type Kind string

// The kinds of goal.
const (
	Jewel     Kind = "jewel"
	Fancy          = Kind(genetics.KindFancy)
	Purrstige      = Kind(genetics.KindPurrstige)
	Mutation  Kind = "mutation"
)

// A Goal is something worth breeding for, with its best pair.
type Goal struct {
	Target string `json:"target"` // as recommend, plan and chase take it
	Kind   Kind   `json:"kind"`
	Why    string `json:"why"` // what a kitten would be, and any doubt about that
	advise.Pair
	Buy *Listing `json:"buy"` // null if none is for sale, or the market has not been synced

	Name   string      `json:"-"` // of the cattribute or the recipe
	What   string      `json:"-"` // the start of Why, such as "M1 mutation"
	Chase  hint.Remedy `json:"-"` // starts a chase for it, or shows the one that there is
	Chased bool        `json:"-"`

	gene   genetics.Gene    // of a jewel or a mutation
	jewel  genetics.Jewel   // that a kitten would get
	recipe *genetics.Recipe // of a fancy or a purrstige
	unsure bool             // the recipe may be closed
}

// Goals are all that one breeding can give, the best first.
type Goals struct {
	All       []Goal
	HasMarket bool       // it has been synced, so a goal with nothing to buy has none for sale
	WhyNone   hint.Notes // if there are no goals
	Notes     hint.Notes
}

// Parse reads the fields of a ranking that has no target. Top counts goals, and is all of them if it is left empty.
func Parse(reading *session.Reading, in hint.Input) (advise.RecommendRequest, error) {
	p := reading.Parser(in)
	r := advise.ParseSearch(p, in, rank.MaxTop)
	p.Require(!r.Disjoint, hint.Disjoint, "%s needs a target", hint.Disjoint)
	p.Require(in[hint.Without] == "", hint.Without, "%s needs a target", hint.Without)
	p.Require(in[hint.Match] == "" || in[hint.Match] == string(rank.MatchAll), hint.Match, "%s needs a target", hint.Match)
	return r, p.Err
}

// Find lists the goals that some pair within the request's limits has a chance of.
func Find(ctx context.Context, reading *session.Reading, r advise.RecommendRequest) (Goals, error) {
	found := Goals{HasMarket: reading.MarketSync.Known}
	search, err := advise.NewSearch(ctx, reading, r, &found.Notes)
	if err != nil {
		return found, err
	}
	holdings, err := reading.Holdings()
	if err != nil {
		return found, err
	}
	if found.All, err = findPairs(ctx, reading, search, candidates(reading, holdings)); err != nil {
		return found, err
	}
	slices.SortStableFunc(found.All, func(g, h Goal) int { return compare(r.Sort, &g, &h) })
	found.All = session.Within(session.Window{Limit: r.Top}, found.All)
	if len(found.All) == 0 {
		found.WhyNone = whyNone(reading, r, holdings)
		return found, nil
	}
	found.noteUnknowns(reading, search)
	return found, cmp.Or(addListings(reading, found.All), addChases(reading, found.All, r))
}

// candidates lists every goal that would be worth reaching, whether or not the user's kitties can.
func candidates(reading *session.Reading, holdings session.Holdings) (all []Goal) {
	add := func(g Goal, what, detail string) {
		g.What, g.Why = what, what+detail
		all = append(all, g)
	}
	for _, j := range reading.JewelsToBeHad() {
		// A census that lacks some kitties would promise jewels that those have taken.
		if reading.Catalog.Tally().Complete && isVisible(j.Gene) {
			add(Goal{Target: "mewtation:" + *j.Name, Kind: Jewel, Name: *j.Name, gene: j.Code, jewel: j.Kind},
				j.Kind.String()+" jewel", ", as discoverer no. "+display.Count(j.Position))
		}
	}
	for _, r := range reading.Catalog.Recipes() {
		described := reading.Recipe(r)
		g := Goal{Target: described.Target(), Kind: Kind(r.Kind), Name: r.Name, recipe: &r}
		if described.State == genetics.RecipeOpen {
			add(g, string(r.Kind), ", open: "+described.Reason)
		} else if g.unsure = true; described.State == genetics.RecipeUnknown {
			add(g, string(r.Kind)+" that may be closed", ": "+described.Reason)
		}
	}
	var shown, carried geneSet
	for _, kitties := range [][]kitty.Kitty{holdings.AtHome, holdings.Listed} {
		for i := range kitties {
			shown.addAll(shownBy(&kitties[i]))
			carried.addAll(carriedBy(&kitties[i]))
		}
	}
	for code := range genetics.AllGenes() {
		if g := reading.Gene(code); g.Tier != genetics.Base && isVisible(g) && !shown.has(code) {
			detail := ", new to you"
			if carried.has(code) {
				detail = ", only hidden in yours"
			}
			add(Goal{Target: *g.Name, Kind: Mutation, Name: *g.Name, gene: code}, strings.ToUpper(g.Tier.String())+" mutation", detail)
		}
	}
	return all
}

// isVisible reports whether a gene has a name of its own. A kitten that shows any other looks like no news.
func isVisible(g session.Gene) bool { return g.Name != nil && g.Label() == *g.Name }

// longShot is the chance under which a goal takes over a hundred births of its best pair.
const longShot = 0.01

// compare orders goals by cost or by time if that was asked for. Otherwise they come in the order in which such kitties have
// sold: the better jewels, then recipes, lapis jewels and mutations, and ties go to the likelier. But a recipe that may be
// closed, and so earn nothing, comes after all of those, and the long shots come last.
func compare(sort rank.Sort, g, h *Goal) int {
	switch sort {
	case rank.ByCost:
		return g.Cost.Value.Compare(h.Cost.Value)
	case rank.ByTime:
		return cmp.Compare(g.Time, h.Time)
	}
	return cmp.Or(count.If(g.Chance < longShot)-count.If(h.Chance < longShot), count.If(g.unsure)-count.If(h.unsure),
		cmp.Compare(max(h.jewel, genetics.Lapis), max(g.jewel, genetics.Lapis)),
		count.If(h.recipe != nil)-count.If(g.recipe != nil), cmp.Compare(h.jewel, g.jewel), cmp.Compare(h.Chance, g.Chance))
}

// addChases gives each goal the step that makes it a chase, within the same limits.
func addChases(reading *session.Reading, goals []Goal, r advise.RecommendRequest) error {
	chases, err := reading.Collection.Chases()
	for i := range goals {
		g := &goals[i]
		name := g.Target
		if g.recipe != nil {
			name = g.recipe.Key
		} else if g.Kind == Jewel {
			name = g.Name + "-jewel"
		}
		settings := advise.NewQuestion("chase", r.Asked.Input, advise.PlanFields).With(hint.Target, g.Target)
		g.Chase = hint.Remedy{Label: "chase it", Command: "chase", Input: settings.With(hint.Name, name).Input}
		for _, chase := range chases {
			if chase.Settings[string(hint.Target)] == g.Target {
				g.Chase, g.Chased = hint.Remedy{Label: "see its chase", Command: "chase"}, true
			}
		}
	}
	return err
}

// noteUnknowns says what the list and its figures lack.
func (g *Goals) noteUnknowns(reading *session.Reading, search advise.Search) {
	if !reading.HasCensus() || !reading.Catalog.Tally().Complete {
		g.Notes.Add("which jewels are left to discover is unknown: %s", reading.SettleDoubts())
	} else if slices.ContainsFunc(g.All, func(goal Goal) bool { return goal.Kind == Jewel }) {
		g.Notes.Add("another breeder's kitten may discover a jewel first, and the game's site is the authority")
		reading.NoteCensus(&g.Notes, "")
	}
	if !search.Query.Prices.Fee.Known {
		g.Notes.Add("the costs are unknown without the breeding fee: sync, or give %s", hint.Fee)
	}
	if !g.HasMarket {
		g.Notes.Add("what it would cost to buy one is unknown; %s", hint.SyncMarket)
	} else if !reading.Sample && reading.MarketSync.Value.Game.Block.Number != reading.Block() && len(search.Market) == 0 {
		g.Notes.Add("the listings are as of the sync %s", display.Age(reading.MarketSync.Value.At, reading.Now))
	}
}

// whyNone says why there are no goals, and what to try next.
func whyNone(reading *session.Reading, r advise.RecommendRequest, holdings session.Holdings) (why hint.Notes) {
	withMarket := hint.Remedy{Label: "try it with the market", Command: "recommend", Input: r.Asked.With(hint.Market, "1").Input}
	switch {
	case len(holdings.AtHome)+len(holdings.Listed) == 0:
		session.NoteEmpty(&why)
	case len(holdings.AtHome) == 0:
		why.Add("all your kitties are at auction, where they cannot breed; %s",
			hint.Remedy{Label: "cancel the auctions", Command: "prepare", Input: hint.Input{hint.Action: "cancel", hint.Each: "all"}})
	case r.Asked.IsNarrowed():
		why.Add("no pair within the limits has a chance of a goal; %s", hint.SeeGoals)
	case !reading.MarketSync.Known:
		why.Add("no pair of yours has a chance of a goal, but a hired sire may; %s", hint.SyncMarket)
	case !r.Market:
		why.Add("no pair of yours has a chance of a goal, but a hired sire may; %s", withMarket)
	default:
		why.Add("no pair has a chance of a goal, even with the market; %s", hint.Remedy{Label: "see which genes you lack", Command: "genes"})
	}
	return why
}
