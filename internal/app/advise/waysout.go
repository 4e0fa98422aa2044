// This file finds the way out of a question that has no answer: the limit to lift, or the market to use.

package advise

import (
	"cmp"
	"errors"
	"maps"
	"slices"
	"strings"

	"cattery/internal/app/session"
	"cattery/internal/breeding"
	"cattery/internal/display"
	"cattery/internal/hint"
	"cattery/kitty"
)

// A Question is a command with what the user typed for it. It is kept so that
// the same thing can be asked, or offered as a remedy, with something changed.
type Question struct {
	command string
	Input   hint.Input
}

// PlanFields are the fields that say what a plan is for, and recommendFields those of a ranking.
var (
	PlanFields = []hint.Field{
		hint.Target, hint.Without, hint.Only, hint.MaxGen, hint.Market, hint.MaxPrice, hint.Fee, hint.GasPrice,
	}
	recommendFields = slices.Concat(PlanFields,
		[]hint.Field{hint.Match, hint.Sort, hint.Top, hint.Parent, hint.Ready, hint.Disjoint, hint.Deal})
)

// narrowing are the fields that can only take kitties away from a question.
var narrowing = []hint.Field{hint.MaxPrice, hint.Only, hint.MaxGen, hint.Ready, hint.Parent, hint.Deal}

// NewQuestion keeps those of the fields that are filled in.
func NewQuestion(command string, in hint.Input, fields []hint.Field) Question {
	q := Question{command, hint.Input{}}
	for _, f := range fields {
		if in[f] != "" && in[f] != "false" {
			q.Input[f] = in[f]
		}
	}
	return q
}

func (q Question) has(f hint.Field) bool { return q.Input[f] != "" }

// IsNarrowed reports whether the question has a limit that takes kitties away from it.
func (q Question) IsNarrowed() bool { return slices.ContainsFunc(narrowing, q.has) }

// With returns the question with one field changed.
func (q Question) With(f hint.Field, value string) Question {
	q.Input = maps.Clone(q.Input)
	q.Input[f] = value
	return q
}

// Without returns the question with some fields cleared.
func (q Question) Without(fields ...hint.Field) Question {
	q.Input = maps.Clone(q.Input)
	for _, f := range fields {
		delete(q.Input, f)
	}
	return q
}

func (q Question) remedy(label string) hint.Remedy {
	return hint.Remedy{Label: label, Command: q.command, Input: q.Input}
}

// asDeal turns a ranking whose filter lets only listings be parents, and so none
// of the user's own kitties, into the question that was probably meant.
func (q Question) asDeal() (_ Question, ok bool) {
	deals := map[string]breeding.Deal{"is:for-sire": breeding.Hire, "is:for-sale": breeding.Buy}
	terms := strings.Fields(q.Input[hint.Only])
	for i, term := range terms {
		if deal := deals[strings.ToLower(term)]; deal != "" && q.command == "recommend" {
			rest := strings.Join(slices.Delete(terms, i, i+1), " ")
			return q.With(hint.Only, rest).With(hint.Deal, string(deal)).With(hint.Market, "1"), true
		}
	}
	return q, false
}

// waysOut tries the question with each limit lifted and with the market, and
// failing that with all of those changes together. It offers only what it has
// seen to have an answer.
func waysOut(q Question, hasAnswer func(Question) (bool, error)) (ways hint.Notes, err error) {
	try := func(changed Question, way hint.Text) {
		ok, tryErr := hasAnswer(changed)
		if ok {
			ways = append(ways, way)
		}
		if !errors.Is(tryErr, session.ErrNoMarket) {
			err = cmp.Or(err, tryErr)
		}
	}
	limits := slices.DeleteFunc(slices.Clone(narrowing), func(f hint.Field) bool { return !q.has(f) })
	for _, f := range limits {
		lifted := q.Without(f)
		try(lifted, hint.Textf("%s is what stands in the way; %s", f, lifted.remedy("lift it")))
	}
	if deal, ok := q.asDeal(); ok {
		try(deal, hint.Textf("to ask only for pairs with a listing, use %s instead; %s",
			hint.Deal, deal.remedy(deal.Input[hint.Deal]+" only")))
	}
	if !q.has(hint.Market) {
		wider := q.With(hint.Market, "1")
		try(wider, hint.Textf("the market has what is needed; %s", wider.remedy("hire or buy")))
	}
	free := q.Without(limits...)
	if len(ways) == 0 && len(limits) > 1 {
		try(free, hint.Textf("the limits together stand in the way; %s", free.remedy("lift them all")))
	}
	if len(ways) == 0 && len(limits) > 0 && !q.has(hint.Market) {
		free = free.With(hint.Market, "1")
		try(free, hint.Textf("the market has what is needed, but not within the limits; %s",
			free.remedy("hire or buy without them")))
	}
	return ways, err
}

// orGoals makes sure that a dead end has a next step: if none of the ways out offers one, it offers the goals.
func orGoals(ways hint.Notes) hint.Notes {
	if !slices.ContainsFunc(slices.Concat(ways...), func(part hint.Part) bool { return part.Remedy != nil }) {
		ways.Add("other targets may be within reach; %s", hint.SeeGoals)
	}
	return ways
}

// onTheMarket says how many listings carry each of the genes, whatever their
// price. If the market was never read it says so instead.
func onTheMarket(reading *session.Reading, genes []session.Gene) (notes hint.Notes, err error) {
	if len(genes) == 0 {
		return nil, nil
	}
	carriers, cheapest, now := make([]int, len(genes)), make([]kitty.Wei, len(genes)), reading.ChainNow
	listings, err := reading.Market()
	for j := range listings {
		k := &listings[j]
		for i, g := range genes {
			if !k.Carries(g.Code) {
				continue
			}
			carriers[i]++
			if price := k.Auction.PriceAt(now); carriers[i] == 1 || price.Compare(cheapest[i]) < 0 {
				cheapest[i] = price
			}
		}
	}
	if errors.Is(err, session.ErrNoMarket) {
		notes.Add("a hired sire or a bought kitty might help, but the market has not been read; %s", hint.SyncMarket)
		return notes, nil
	}
	for i, g := range genes {
		search := Question{"list", hint.Input{hint.Market: "1", hint.Filter: "carries:" + g.Code.String()}}
		if carriers[i] > 0 {
			notes.Add("%s is carried by %s, from %s; %s", g.Label(), display.Plural(carriers[i], "listing"),
				display.Price(cheapest[i]), search.remedy("see the market"))
		} else {
			notes.Add("no listing on the market carries %s either", g.Label())
		}
	}
	return notes, err
}
