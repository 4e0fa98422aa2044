// This file turns what the user typed into typed values, for the commands and the page alike.

package app

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"strings"

	"cattery/internal/hint"
	"cattery/kitty"
)

// Ask parses what the user typed, and answers it: Ask(ctx, in, a.ParseList, a.List).
func Ask[R, A any](
	ctx context.Context, in hint.Input, parse func(hint.Input) (R, error), answer func(context.Context, R) (A, error),
) (A, error) {
	request, err := parse(in)
	if err != nil {
		return *new(A), err
	}
	return answer(ctx, request)
}

// A parser reads fields one after another. It keeps the first fault in err, as
// a [UsageError], so that a request is built first and checked once.
type parser struct {
	app *App
	in  hint.Input
	err error
}

func (a *App) parser(in hint.Input) *parser { return &parser{app: a, in: in} }

// check records err, unless it is nil, as the fault of a field.
func (p *parser) check(f hint.Field, err error) {
	if p.err == nil && err != nil {
		p.err = UsageError{f, err}
	}
}

// require records a fault of a field unless ok holds.
func (p *parser) require(ok bool, f hint.Field, format string, args ...any) {
	if !ok {
		p.check(f, hint.Errorf(format, args...))
	}
}

// on reads a switch. A browser sends "on" for a ticked box that has no value.
func (p *parser) on(f hint.Field) bool {
	on, _ := strconv.ParseBool(p.in[f])
	return on || p.in[f] == "on"
}

// number reads a whole number, which is unknown if the field is empty.
func (p *parser) number(f hint.Field) kitty.Optional[int] {
	n, err := strconv.Atoi(p.in[f])
	p.require(err == nil || p.in[f] == "", f, "%s must be a whole number, not %.40q", f, p.in[f])
	return kitty.Optional[int]{Value: n, Known: err == nil}
}

// upTo reads a number from 1 to most.
func (p *parser) upTo(f hint.Field, most, otherwise int) int {
	n := cmp.Or(p.number(f), kitty.Known(otherwise)).Value
	p.require(n >= 1 && n <= most, f, "%s must be from 1 to %d", f, most)
	return n
}

// unsigned reads a block number or a seed, which is 0 if the field is empty.
func (p *parser) unsigned(f hint.Field) uint64 {
	n, err := strconv.ParseUint(cmp.Or(p.in[f], "0"), 10, 64)
	p.require(err == nil, f, "%s must be a whole number from 0 up, not %.40q", f, p.in[f])
	return n
}

// amount reads an amount of ether, which is unknown if the field is empty. A
// bare number is in the given unit.
func (p *parser) amount(f hint.Field, name, unit string) kitty.Optional[kitty.Wei] {
	wei, err := kitty.ParseAmount(p.in[f], unit)
	p.require(err == nil || p.in[f] == "", f, "%s: %w", name, err)
	return kitty.Optional[kitty.Wei]{Value: wei, Known: err == nil}
}

// choice reads one of some words, the first if the field is empty. The verb is
// for the error, as in "cannot sort by".
func choice[T ~string](p *parser, f hint.Field, verb string, words ...T) T {
	word := cmp.Or(T(strings.ToLower(p.in[f])), words[0])
	var others []string
	for _, w := range words[:len(words)-1] {
		others = append(others, string(w))
	}
	p.require(slices.Contains(words, word), f,
		"cannot %s %q: choose %s or %s", verb, p.in[f], strings.Join(others, ", "), words[len(words)-1])
	return word
}
