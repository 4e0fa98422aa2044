// This file reads what a row says of a kitty's present: whose it is, whether it can breed, its cooldown and its auction.

package kittyfile

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"cattery"
)

// relationWords and stateWords are the words that people use, as foldName leaves them.
var (
	relationWords = wordsFor(map[cattery.Relation]string{
		cattery.Own:   "own owned mine my",
		cattery.Other: "other others notmine",
		cattery.Gone:  "gone sold",
	})
	stateWords = wordsFor(map[cattery.State]string{
		cattery.StateReady:    "ready readytobreed available idle",
		cattery.StateResting:  "resting cooldown oncooldown incooldown cooling coolingdown notready",
		cattery.StatePregnant: "pregnant gestating expecting bunintheoven bunoven due pregnantdue",
		cattery.StateForSale:  "forsale sale onsale selling listed",
		cattery.StateForSire:  "forsire sire siring forsiring",
		cattery.StateGone:     "gone sold gifted givenaway transferred traded",
	})
	yesNoWords = wordsFor(map[bool]string{true: "true t yes y 1 x", false: "false f no n 0"})
)

func wordsFor[T comparable](spellings map[T]string) map[string]T {
	meanings := map[string]T{}
	for meaning, words := range spellings {
		for word := range strings.FieldsSeq(words) {
			meanings[word] = meaning
		}
	}
	return meanings
}

// lookUp returns the meaning of a cell, which is unknown if the cell is empty or none of the words.
func lookUp[T any](words map[string]T, cell string) (meaning cattery.Optional[T]) {
	if cell != "" {
		meaning.Value, meaning.Known = words[foldName(cell)]
	}
	return meaning
}

// state sets the relation, and either the status, if the row has it whole with its block, or else what is reported.
func (p *parser) state(r *fileRow, k *cattery.Kitty) {
	said := cattery.Reported{
		Cooldown:     p.cooldown(r),
		NextActionAt: r.number(colNextActionAt, r.cells[colNextActionAt], "a block", math.MaxInt64),
		SiringWith:   r.id(colSiringWith).Value,
	}
	said.State = p.statedState(r, k, said.SiringWith != 0)

	relation := lookUp(relationWords, r.cells[colRelation])
	if !relation.Known && r.cells[colRelation] != "" {
		r.fail(colRelation, fmt.Errorf("%.40q is not a relation: write own, other or gone", r.cells[colRelation]))
	}
	k.Relation = cmp.Or(relation, cattery.Known(cattery.Own)).Value
	if said.State == cattery.StateGone && k.Relation == cattery.Own {
		k.Relation = cattery.Gone
	}

	block := r.number(colBlock, r.cells[colBlock], "a block", math.MaxInt64)
	if block.Known && said.Cooldown.Known && said.NextActionAt.Known {
		k.Status = cattery.Known(cattery.Status{
			Block: block.Value, NextActionAt: said.NextActionAt.Value,
			SiringWith: said.SiringWith, Cooldown: said.Cooldown.Value,
		})
		if r.cells[colState] != "" && said.State != "" && said.State != k.State() && k.Relation == cattery.Own {
			p.warnOf(r, colState, "the state was left out, because the row's block, auction and sire give another")
		}
		return
	}
	if block.Known {
		p.warnOf(r, colBlock, "the block was left out, because the row lacks cooldown_index or next_action_at")
	}
	if said.State == cattery.StateGone || k.Auction != nil || k.Relation == cattery.Gone {
		said.State = "" // the relation or the auction says it
	}
	if said != (cattery.Reported{}) {
		k.Reported = new(said)
	}
}

// statedState returns the state that the row gives in words or as flags, or "". A word outranks the flags.
func (p *parser) statedState(r *fileRow, k *cattery.Kitty, hasSire bool) cattery.State {
	word := lookUp(stateWords, r.cells[colState])
	if !word.Known && r.cells[colState] != "" {
		p.warnOf(r, colState, "the state was left out; write ready, resting, pregnant, for-sale, for-sire or gone")
	}
	flag := func(col column) cattery.Optional[bool] {
		yes := lookUp(yesNoWords, r.cells[col])
		if !yes.Known && r.cells[col] != "" {
			p.warnOf(r, col, "the cell was left out, because it is neither yes nor no")
		}
		return yes
	}
	ready, gestating := flag(colIsReady), flag(colIsGestating)
	switch kind := r.auctionKind(); {
	case word.Value != cattery.StateGone && kind != "" && k.Auction == nil:
		return cattery.State("for-" + kind)
	case word.Value == cattery.StateReady && (gestating.Value || hasSire):
		p.warnOf(r, colState, "the kitty is taken to be pregnant, as the row also says")
		return cattery.StatePregnant
	case word.Known:
		return word.Value
	case gestating.Value || hasSire: // the contract's isReady ignores pregnancy
		return cattery.StatePregnant
	case ready.Value:
		return cattery.StateReady
	case ready.Known:
		return cattery.StateResting
	}
	return ""
}

// cooldown reads an index, or the game's words for one: "brisk", "2h" or "brisk 2h".
func (p *parser) cooldown(r *fileRow) cattery.Optional[cattery.Cooldown] {
	index := r.number(colCooldown, r.cells[colCooldown], "a cooldown index", uint64(cattery.MaxCooldown))
	stated := cattery.Optional[cattery.Cooldown]{Value: cattery.Cooldown(index.Value), Known: index.Known}
	if r.cells[colCooldownName] == "" {
		return stated
	}
	var fitting []cattery.Cooldown
	text := foldName(r.cells[colCooldownName])
	for c := range cattery.MaxCooldown + 1 {
		name, rest, _ := strings.Cut(c.String(), " ")
		if text == name || text == rest || text == name+rest || r.cells[colCooldownName] == decimal(c) {
			fitting = append(fitting, c)
		}
	}
	switch {
	case len(fitting) == 0:
		p.warnOf(r, colCooldownName, "the cooldown was left out; write an index from 0 to 13, or a name such as brisk 2h")
	case stated.Known && !slices.Contains(fitting, stated.Value):
		p.warnOf(r, colCooldownName, "the cooldown was left out, because the row's index gives another")
	case !stated.Known:
		if len(fitting) > 1 {
			p.warnOf(r, colCooldownName,
				"two cooldowns have this name, and the slower was taken; add its time, as in brisk 1h")
		}
		return cattery.Known(slices.Max(fitting))
	}
	return stated
}

// auctionKind returns the kind that the auction column gives, or "".
func (r *fileRow) auctionKind() cattery.AuctionKind {
	switch lookUp(stateWords, r.cells[colAuction]).Value {
	case cattery.StateForSale:
		return cattery.Sale
	case cattery.StateForSire:
		return cattery.Siring
	}
	if r.cells[colAuction] != "" && lookUp(yesNoWords, r.cells[colAuction]) != cattery.Known(false) {
		r.fail(colAuction, fmt.Errorf("%.40q is not a kind of auction: write sale, sire or nothing", r.cells[colAuction]))
	}
	return ""
}

// auction sets the auction if the row gives its kind and a price. A kind alone is a state.
func (p *parser) auction(r *fileRow, k *cattery.Kitty) {
	kind := r.auctionKind()
	if byState, ok := strings.CutPrefix(string(lookUp(stateWords, r.cells[colState]).Value), "for-"); ok {
		kind = cmp.Or(kind, cattery.AuctionKind(byState))
	}
	if kind == "" || r.cells[colStartPrice] == "" {
		for col := colStartPrice; col <= colDuration; col++ {
			if r.cells[col] != "" {
				p.warnOf(r, col, "the cell was left out, because an auction needs a kind (sale or sire) and a price")
			}
		}
		return
	}
	price := func(col column) cattery.Wei {
		wei, err := cattery.ParseAmount(cmp.Or(r.cells[col], r.cells[colStartPrice]), "wei")
		r.fail(col, err)
		return wei
	}
	seconds := r.number(colDuration, strings.TrimSuffix(r.cells[colDuration], " s"), "a duration in seconds",
		math.MaxUint64)
	k.Auction = &cattery.Auction{
		Kind: kind, StartPrice: price(colStartPrice), EndPrice: price(colEndPrice),
		StartedAt: p.time(r, colStartedAt).Value, Duration: seconds.Value,
	}
	// The game's API gives the end too, which is taken because its duration is not in seconds.
	if end := p.time(r, colEndsAt); end.Known && k.Auction.StartedAt != 0 {
		k.Auction.Duration = uint64(max(end.Value-k.Auction.StartedAt, 0))
	}
}
