// This file turns what the user typed into typed values, for the commands and the page alike.

package session

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"cattery/genetics"
	"cattery/internal/display"
	"cattery/internal/hint"
	"cattery/internal/typed"
	"cattery/kitty"
)

// A Parser reads fields one after another. It keeps the first fault in Err, so that a request is built first and
// checked once.
type Parser struct {
	Err error

	reading *Reading
	in      hint.Input
}

// Parser returns a parser of what the user typed.
func (r *Reading) Parser(in hint.Input) *Parser { return &Parser{reading: r, in: in} }

// Check records err, unless it is nil, as the fault of a field.
func (p *Parser) Check(f hint.Field, err error) {
	if p.Err == nil && err != nil {
		p.Err = f.Blame(err)
	}
}

// Require records a fault of a field unless ok holds.
func (p *Parser) Require(ok bool, f hint.Field, format string, args ...any) {
	if !ok {
		p.Check(f, hint.Errorf(format, args...))
	}
}

// On reads a switch. A browser sends "on" for a ticked box that has no value.
func (p *Parser) On(f hint.Field) bool {
	on, _ := strconv.ParseBool(p.in[f])
	return on || p.in[f] == "on"
}

// read gives a field to one of package typed's parsers. The value is unknown if the field is empty or wrong.
func read[T any](p *Parser, f hint.Field, parse func(string) (T, error)) (value kitty.Optional[T]) {
	if strings.TrimSpace(p.in[f]) == "" {
		return value
	}
	parsed, err := parse(p.in[f])
	p.Require(err == nil, f, "%s: %w", f, err)
	return kitty.Optional[T]{Value: parsed, Known: err == nil}
}

// Number reads a whole number from 0 up, which is unknown if the field is empty.
func (p *Parser) Number(f hint.Field) kitty.Optional[int] {
	n := read(p, f, typed.Whole)
	return kitty.Optional[int]{Value: int(min(n.Value, math.MaxInt)), Known: n.Known}
}

// UpTo reads a number from 1 to most.
func (p *Parser) UpTo(f hint.Field, most, otherwise int) int {
	n := cmp.Or(p.Number(f), kitty.Known(otherwise)).Value
	p.Require(n >= 1 && n <= most, f, "%s must be from 1 to %s", f, display.Count(most))
	return n
}

// Unsigned reads a block number or a seed, which is 0 if the field is empty.
func (p *Parser) Unsigned(f hint.Field) uint64 { return read(p, f, typed.Whole).Value }

// Amount reads an amount of ether, which is unknown if the field is empty. A
// bare number is in the given unit.
func (p *Parser) Amount(f hint.Field, name, unit string) kitty.Optional[kitty.Wei] {
	wei, err := kitty.ParseAmount(p.in[f], unit)
	p.Require(err == nil || p.in[f] == "", f, "%s: %w", name, err)
	return kitty.Optional[kitty.Wei]{Value: wei, Known: err == nil}
}

// Choice reads one of some words, the first if the field is empty. The verb is
// for the error, as in "cannot sort by".
func Choice[T ~string](p *Parser, f hint.Field, verb string, words ...T) T {
	word := cmp.Or(T(strings.ToLower(p.in[f])), words[0])
	var others []string
	for _, w := range words[:len(words)-1] {
		others = append(others, string(w))
	}
	p.Require(slices.Contains(words, word), f,
		"cannot %s %q: choose %s or %s", verb, p.in[f], strings.Join(others, ", "), words[len(words)-1])
	return word
}

// Trait reads the name or the code of a trait.
func (p *Parser) Trait(name string) genetics.Trait {
	t, err := genetics.ParseTrait(name)
	p.Check(hint.Trait, err)
	return t
}

// Date reads a past day, month or year, as its first moment in UTC. It is zero if the field is empty.
func (p *Parser) Date(f hint.Field) time.Time {
	start := read(p, f, typed.ParsePeriod).Value.Start
	p.Require(!start.After(p.reading.ChainNow), f, "%s is in the future: %s", f, p.in[f])
	return start
}

// Duration reads a length of time, which is unknown if the field is empty.
func (p *Parser) Duration(f hint.Field) kitty.Optional[time.Duration] {
	return read(p, f, typed.Duration)
}

// MaxPrice reads the highest price of a listing.
func (p *Parser) MaxPrice() kitty.Optional[kitty.Wei] {
	return p.Amount(hint.MaxPrice, "the highest price", "eth")
}

// Limit reads how many rows to give, where 0 is all of them.
func (p *Parser) Limit(otherwise int) int {
	return cmp.Or(p.Number(hint.Limit), kitty.Known(otherwise)).Value
}
