// This file finds the way out of a question that has no answer: the limit to lift, or the market to use.

package app

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
	"strings"

	"cattery/collection"
	"cattery/genetics"
	"cattery/internal/breeding"
	"cattery/internal/display"
	"cattery/internal/hint"
	"cattery/kitty"
)

// A question is a command with what the user typed for it. It is kept so that
// the same thing can be asked, or offered as a remedy, with something changed.
type question struct {
	command string
	in      hint.Input
}

// planFields are the fields that say what a plan is for, and recommendFields those of a ranking.
var (
	planFields = []hint.Field{
		hint.Target, hint.Without, hint.Only, hint.MaxGen, hint.Market, hint.MaxPrice, hint.Fee, hint.GasPrice,
	}
	recommendFields = slices.Concat(planFields,
		[]hint.Field{hint.Match, hint.Sort, hint.Top, hint.Parent, hint.Ready, hint.Disjoint, hint.Deal})
)

// narrowing are the fields that can only take kitties away from a question.
var narrowing = []hint.Field{hint.MaxPrice, hint.Only, hint.MaxGen, hint.Ready, hint.Parent, hint.Deal}

// newQuestion keeps those of the fields that are filled in.
func newQuestion(command string, in hint.Input, fields []hint.Field) question {
	q := question{command, hint.Input{}}
	for _, f := range fields {
		if in[f] != "" && in[f] != "false" {
			q.in[f] = in[f]
		}
	}
	return q
}

func (q question) has(f hint.Field) bool { return q.in[f] != "" }

func (q question) with(f hint.Field, value string) question {
	q.in = maps.Clone(q.in)
	q.in[f] = value
	return q
}

func (q question) without(fields ...hint.Field) question {
	q.in = maps.Clone(q.in)
	for _, f := range fields {
		delete(q.in, f)
	}
	return q
}

func (q question) remedy(label string) hint.Remedy {
	return hint.Remedy{Label: label, Command: q.command, Input: q.in}
}

// asDeal turns a ranking whose filter lets only listings be parents, and so none
// of the user's own kitties, into the question that was probably meant.
func (q question) asDeal() (_ question, ok bool) {
	deals := map[string]breeding.Deal{"is:for-sire": breeding.Hire, "is:for-sale": breeding.Buy}
	terms := strings.Fields(q.in[hint.Only])
	for i, term := range terms {
		if deal := deals[strings.ToLower(term)]; deal != "" && q.command == "recommend" {
			rest := strings.Join(slices.Delete(terms, i, i+1), " ")
			return q.with(hint.Only, rest).with(hint.Deal, string(deal)).with(hint.Market, "1"), true
		}
	}
	return q, false
}

// waysOut tries the question with each limit lifted and with the market, and
// failing that with all of those changes together. It offers only what it has
// seen to have an answer.
func waysOut(q question, hasAnswer func(question) (bool, error)) (ways Notes, err error) {
	try := func(changed question, way hint.Text) {
		ok, tryErr := hasAnswer(changed)
		if ok {
			ways = append(ways, way)
		}
		if !errors.Is(tryErr, ErrNoMarket) {
			err = cmp.Or(err, tryErr)
		}
	}
	limits := slices.DeleteFunc(slices.Clone(narrowing), func(f hint.Field) bool { return !q.has(f) })
	for _, f := range limits {
		lifted := q.without(f)
		try(lifted, hint.Textf("%s is what stands in the way; %s", f, lifted.remedy("lift it")))
	}
	if deal, ok := q.asDeal(); ok {
		try(deal, hint.Textf("to ask only for pairs with a listing, use %s instead; %s",
			hint.Deal, deal.remedy(deal.in[hint.Deal]+" only")))
	}
	if !q.has(hint.Market) {
		wider := q.with(hint.Market, "1")
		try(wider, hint.Textf("the market has what is needed; %s", wider.remedy("hire or buy")))
	}
	free := q.without(limits...)
	if len(ways) == 0 && len(limits) > 1 {
		try(free, hint.Textf("the limits together stand in the way; %s", free.remedy("lift them all")))
	}
	if len(ways) == 0 && len(limits) > 0 && !q.has(hint.Market) {
		free = free.with(hint.Market, "1")
		try(free, hint.Textf("the market has what is needed, but not within the limits; %s",
			free.remedy("hire or buy without them")))
	}
	return ways, err
}

// onTheMarket says how many listings carry each of the genes, whatever their
// price. If the market was never read it says so instead.
func (a *App) onTheMarket(ctx context.Context, cache kittyCache, genes []Gene) (notes Notes, err error) {
	if len(genes) == 0 {
		return nil, nil
	}
	carriers, cheapest, now := make([]int, len(genes)), make([]kitty.Wei, len(genes)), a.chainNow()
	err = a.db.View(ctx, func(v *collection.View) error {
		if err := requireMarket(v); err != nil {
			return err
		}
		listings, err := cache.kitties(v, collection.Market)
		for j := range listings {
			k := &listings[j]
			for i, g := range genes {
				if !carries(k, g.Code) {
					continue
				}
				carriers[i]++
				if price := k.Auction.PriceAt(now); carriers[i] == 1 || price.Compare(cheapest[i]) < 0 {
					cheapest[i] = price
				}
			}
		}
		return err
	})
	if errors.Is(err, ErrNoMarket) {
		notes.add("a hired sire or a bought kitty might help, but the market has not been read; %s", hint.SyncMarket)
		return notes, nil
	}
	for i, g := range genes {
		search := question{"list", hint.Input{hint.Market: "1", hint.Filter: "carries:" + g.Code.String()}}
		if carriers[i] > 0 {
			notes.add("%s is carried by %s, from %s; %s", g.Label(), display.Plural(carriers[i], "listing"),
				display.Price(cheapest[i]), search.remedy("see the market"))
		}
	}
	return notes, err
}

func carries(k *kitty.Kitty, g genetics.Gene) bool {
	return k.Genes.Quad(g.Trait()).Values().Has(g.Value())
}
