// This file reads what a row says of a kitty's present: whose it is, whether it can breed, its cooldown and its auction.

package kittyfile

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"cattery/kitty"
)

// relationWords and stateWords are the words that people use, as foldName leaves them.
var (
	relationWords = wordsFor(map[kitty.Relation]string{
		kitty.Own:   "own owned mine my",
		kitty.Other: "other others notmine",
		kitty.Gone:  "gone sold",
	})
	stateWords = wordsFor(map[kitty.State]string{
		kitty.StateReady:    "ready readytobreed available idle",
		kitty.StateResting:  "resting cooldown oncooldown incooldown cooling coolingdown notready",
		kitty.StatePregnant: "pregnant gestating expecting bunintheoven bunoven due pregnantdue",
		kitty.StateForSale:  "forsale sale onsale selling listed",
		kitty.StateForSire:  "forsire sire siring forsiring",
		kitty.StateGone:     "gone sold gifted givenaway transferred traded",
	})
	yesNoWords = wordsFor(map[bool]string{true: "true t yes y 1 x", false: "false f no n 0"})
)

// wordsFor turns a table of the spellings of each meaning, with spaces between them, into one of the meaning of each
// word.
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
func lookUp[T any](words map[string]T, cell string) (meaning kitty.Optional[T]) {
	if cell != "" {
		meaning.Value, meaning.Known = words[foldName(cell)]
	}
	return meaning
}

// state sets the kitty's relation, and what the row says of its breeding. A row that has a block, a cooldown and
// next_action_at, as an export does, gives a Status. Any other gives only what is Reported, which is of unknown age.
func (p *parser) state(r *fileRow, k *kitty.Kitty) {
	said := kitty.Reported{
		Cooldown:     p.cooldown(r),
		NextActionAt: r.number(colNextActionAt, r.cells[colNextActionAt], "a block", math.MaxInt64),
		SiringWith:   r.id(colSiringWith).Value,
	}
	said.State = p.statedState(r, k, said.SiringWith != 0)

	relation := lookUp(relationWords, r.cells[colRelation])
	if !relation.Known && r.cells[colRelation] != "" {
		r.fail(colRelation, fmt.Errorf("%.40q is not a relation: write own, other or gone", r.cells[colRelation]))
	}
	k.Relation = cmp.Or(relation, kitty.Known(kitty.Own)).Value
	if said.State == kitty.StateGone && k.Relation == kitty.Own {
		k.Relation = kitty.Gone
	}

	block := r.number(colBlock, r.cells[colBlock], "a block", math.MaxInt64)
	if block.Known && said.Cooldown.Known && said.NextActionAt.Known {
		k.Status = kitty.Known(kitty.Status{
			Block: block.Value, NextActionAt: said.NextActionAt.Value,
			SiringWith: said.SiringWith, Cooldown: said.Cooldown.Value,
		})
		if r.cells[colState] != "" && said.State != "" && said.State != k.State() && k.Relation == kitty.Own {
			p.warnOf(r, colState, "the state was left out, because the row's block, auction and sire give another")
		}
		return
	}
	if block.Known {
		p.warnOf(r, colBlock, "the block was left out, because the row lacks cooldown_index or next_action_at")
	}
	if said.State == kitty.StateGone || k.Auction != nil || k.Relation == kitty.Gone {
		said.State = "" // the relation or the auction says it
	}
	if said != (kitty.Reported{}) {
		k.Reported = new(said)
	}
}

// statedState returns the state that the row gives in words or as flags, or "". A word outranks the flags.
func (p *parser) statedState(r *fileRow, k *kitty.Kitty, hasSire bool) kitty.State {
	word := lookUp(stateWords, r.cells[colState])
	if !word.Known && r.cells[colState] != "" {
		p.warnOf(r, colState, "the state was left out; write ready, resting, pregnant, for-sale, for-sire or gone")
	}
	ready, gestating := p.yesOrNo(r, colIsReady), p.yesOrNo(r, colIsGestating)
	switch kind := r.auctionKind(); {
	case word.Value != kitty.StateGone && kind != "" && k.Auction == nil:
		return kitty.State("for-" + kind)
	case word.Value == kitty.StateReady && (gestating.Value || hasSire):
		p.warnOf(r, colState, "the kitty is taken to be pregnant, as the row also says")
		return kitty.StatePregnant
	case word.Known:
		return word.Value
	case gestating.Value || hasSire: // the contract's isReady ignores pregnancy
		return kitty.StatePregnant
	case ready.Value:
		return kitty.StateReady
	case ready.Known:
		return kitty.StateResting
	}
	return ""
}

func (p *parser) yesOrNo(r *fileRow, col column) kitty.Optional[bool] {
	yes := lookUp(yesNoWords, r.cells[col])
	if !yes.Known && r.cells[col] != "" {
		p.warnOf(r, col, "the cell was left out, because it is neither yes nor no")
	}
	return yes
}

// cooldown reads an index, or the game's words for one: "brisk", "2h" or "brisk 2h".
func (p *parser) cooldown(r *fileRow) kitty.Optional[kitty.Cooldown] {
	index := r.number(colCooldown, r.cells[colCooldown], "a cooldown index", uint64(kitty.MaxCooldown))
	stated := kitty.Optional[kitty.Cooldown]{Value: kitty.Cooldown(index.Value), Known: index.Known}
	if r.cells[colCooldownName] == "" {
		return stated
	}
	var fitting []kitty.Cooldown
	text := foldName(r.cells[colCooldownName])
	for c := range kitty.MaxCooldown + 1 {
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
		return kitty.Known(slices.Max(fitting))
	}
	return stated
}

// dropClosedAuction empties the cells of an auction whose status is not "open", and reports whether it did.
func (r *fileRow) dropClosedAuction() bool {
	status := foldName(r.cells[colAuctionStatus])
	if status == "" || status == "open" || status == "active" {
		return false
	}
	clear(r.cells[colAuction : colDuration+1])
	r.cells[colSeller] = ""
	return true
}

// auctionKind returns the kind that the auction column gives, or "".
func (r *fileRow) auctionKind() kitty.AuctionKind {
	switch lookUp(stateWords, r.cells[colAuction]).Value {
	case kitty.StateForSale:
		return kitty.Sale
	case kitty.StateForSire:
		return kitty.Siring
	}
	if r.cells[colAuction] != "" && lookUp(yesNoWords, r.cells[colAuction]) != kitty.Known(false) {
		r.fail(colAuction, fmt.Errorf("%.40q is not a kind of auction: write sale, sire or nothing", r.cells[colAuction]))
	}
	return ""
}

// auction sets the auction if the row gives its kind and a price. A kind alone is a state.
func (p *parser) auction(r *fileRow, k *kitty.Kitty) {
	kind := r.auctionKind()
	if byState, ok := strings.CutPrefix(string(lookUp(stateWords, r.cells[colState]).Value), "for-"); ok {
		kind = cmp.Or(kind, kitty.AuctionKind(byState))
	}
	if kind == "" || r.cells[colStartPrice] == "" {
		for col := colStartPrice; col <= colDuration; col++ {
			if r.cells[col] != "" {
				p.warnOf(r, col, "the cell was left out, because an auction needs a kind (sale or sire) and a price")
			}
		}
		return
	}
	price := func(col column) kitty.Wei {
		wei, err := kitty.ParseAmount(cmp.Or(r.cells[col], r.cells[colStartPrice]), "wei")
		r.fail(col, err)
		return wei
	}
	seconds := r.number(colDuration, strings.TrimSuffix(r.cells[colDuration], " s"), "a duration in seconds",
		math.MaxUint64)
	k.Auction = &kitty.Auction{
		Kind: kind, StartPrice: price(colStartPrice), EndPrice: price(colEndPrice),
		StartedAt: p.time(r, colStartedAt).Value, Duration: seconds.Value,
	}
	// The game's API gives the end too, which is taken because its duration is not in seconds.
	if end := p.time(r, colEndsAt); end.Known && k.Auction.StartedAt != 0 {
		k.Auction.Duration = uint64(max(end.Value-k.Auction.StartedAt, 0))
	}
}
