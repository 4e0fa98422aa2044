// This file reads the terms about a kitty's birth, state and owner, and about what the user wrote of it.

package filter

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"cattery/genetics"
	"cattery/internal/count"
	"cattery/internal/typed"
	"cattery/kitty"
)

func inTerm(key string, err error) error {
	if err != nil {
		return fmt.Errorf("%s: %w", key, err)
	}
	return nil
}

func readGeneration(_ *genetics.Catalog, key, value string) (criterion, error) {
	within, err := parseRange(value, parseCount, cmp.Compare)
	c := whether(func(k *kitty.Kitty) bool { return k.Generation.Known && within(uint64(k.Generation.Value)) })
	return c.unless(func(k *kitty.Kitty) bool { return !k.Generation.Known }), inTerm(key, err)
}

func readID(_ *genetics.Catalog, key, value string) (criterion, error) {
	within, err := parseRange(value, parseCount, cmp.Compare)
	return whether(func(k *kitty.Kitty) bool { return within(uint64(k.ID)) }), inTerm(key, err)
}

// years matches a range of years that has a dash, as other ranges do. Between longer dates a dash cannot mean that.
var years = regexp.MustCompile(`^(\d{4})-(\d{4})?$`)

// readBorn reads a range of dates. Each end takes in the whole of its year, month or day.
func readBorn(_ *genetics.Catalog, key, value string) (criterion, error) {
	// A span is Unix seconds from first to last. Spans that overlap count as equal.
	type span struct{ first, last int64 }
	within, err := parseRangeWith("..", years.ReplaceAllString(strings.Trim(value, `"`), "$1..$2"), func(s string) (span, error) {
		period, err := typed.ParsePeriod(s)
		return span{period.Start.Unix(), period.End.Unix() - 1}, err
	}, func(a, b span) int { return count.If(a.first > b.last) - count.If(a.last < b.first) })
	if err != nil {
		err = fmt.Errorf("%w; a range is written as 2018-01..2018-03", err)
	}
	c := whether(func(k *kitty.Kitty) bool {
		return k.BirthTime.Known && within(span{k.BirthTime.Value, k.BirthTime.Value})
	})
	c.reasons = func(k *kitty.Kitty, _ *genetics.Catalog) []string {
		return []string{"born " + time.Unix(k.BirthTime.Value, 0).UTC().Format(time.DateOnly)}
	}
	return c.unless(func(k *kitty.Kitty) bool { return !k.BirthTime.Known }), inTerm(key, err)
}

func readPrice(_ *genetics.Catalog, key, value string) (criterion, error) {
	within, err := parseRange(value, func(s string) (kitty.Wei, error) { return kitty.ParseAmount(s, "eth") }, kitty.Wei.Compare)
	return criterion{holds: func(k *kitty.Kitty, given *filterContext) bool {
		if given.soldFor.Known {
			return within(given.soldFor.Value)
		}
		return k.Auction != nil && within(k.Auction.PriceAt(given.now))
	}}, inTerm(key, err)
}

func readParent(_ *genetics.Catalog, key, value string) (criterion, error) {
	id, err := kitty.ParseID(value)
	c := whether(func(k *kitty.Kitty) bool {
		return key != "sire" && k.Parents.Value.Matron == id || key != "matron" && k.Parents.Value.Sire == id
	})
	return c.unless(func(k *kitty.Kitty) bool { return !k.Parents.Known }), err
}

// readOwner reads an address, or the name of one of the wallets that [Filter.WithWallets] gives.
func readOwner(_ *genetics.Catalog, _, value string) (criterion, error) {
	ownerUnknown := func(k *kitty.Kitty) bool { return k.Owner.IsZero() && k.Relation != kitty.Gone }
	if isWalletName(value) {
		c := criterion{wallet: value, holds: func(k *kitty.Kitty, given *filterContext) bool {
			return slices.ContainsFunc(given.wallets, func(w kitty.Wallet) bool { return w.Address == k.Owner && w.IsCalled(value) })
		}}
		return c.unless(ownerUnknown), nil
	}
	owner, err := kitty.ParseAddress(value)
	return whether(func(k *kitty.Kitty) bool { return k.Owner == owner }).unless(ownerUnknown), err
}

// isWalletName tells an ENS name, or an address shortened as cattery prints it, from a whole address.
func isWalletName(text string) bool { return strings.ContainsAny(text, ".…") }

func readTag(_ *genetics.Catalog, _, value string) (criterion, error) {
	return whether(func(k *kitty.Kitty) bool { return slices.Contains(k.Tags, value) }), nil
}

func readCooldown(_ *genetics.Catalog, _, value string) (criterion, error) {
	within, err := parseRange(value, parseCount, cmp.Compare)
	var wanted [kitty.MaxCooldown + 1]bool
	for c := range kitty.MaxCooldown + 1 {
		name, rest, _ := strings.Cut(c.String(), " ")
		wanted[c] = name == value || rest == value || `"`+c.String()+`"` == value || err == nil && within(uint64(c))
	}
	if !slices.Contains(wanted[:], true) {
		return criterion{}, fmt.Errorf("no cooldown %q: they are fast, swift, snappy, brisk, plodding, slow, "+
			"sluggish and catatonic, or 0 to 13", value)
	}
	c := whether(func(k *kitty.Kitty) bool { return (k.KnowsCooldown() || k.Generation.Known) && wanted[k.Cooldown()] })
	return c.unless(func(k *kitty.Kitty) bool { return !k.KnowsCooldown() }), nil
}

// readText looks for the value anywhere in one of a kitty's texts, in any letter case.
func readText(text func(*kitty.Kitty) string) reader {
	return func(_ *genetics.Catalog, _, value string) (criterion, error) {
		return whether(func(k *kitty.Kitty) bool {
			have := strings.ToLower(text(k))
			return have != "" && strings.Contains(have, value)
		}), nil
	}
}

func readState(_ *genetics.Catalog, _, value string) (criterion, error) {
	return whether(func(k *kitty.Kitty) bool { return k.State() == kitty.State(value) }), nil
}

// readBreedingState is readState for the states that are unknown until a node or a file has told of them.
func readBreedingState(catalog *genetics.Catalog, key, value string) (criterion, error) {
	c, err := readState(catalog, key, value)
	return c.unless(func(k *kitty.Kitty) bool {
		return !k.Status.Known && k.Relation != kitty.Gone && (k.Reported == nil || k.Reported.State == "")
	}), err
}

func readVirgin(virgin bool) reader {
	return func(*genetics.Catalog, string, string) (criterion, error) {
		c := whether(func(k *kitty.Kitty) bool { return k.Virgin() == kitty.Known(virgin) })
		return c.unless(func(k *kitty.Kitty) bool { return !k.Virgin().Known && k.Relation != kitty.Gone }), nil
	}
}

// refuseNegation is reached only by a "not:" in the middle of a term, since the parser takes one off the front.
func refuseNegation(*genetics.Catalog, string, string) (criterion, error) {
	return criterion{}, errors.New("not: reverses a whole term, so it cannot follow a / or a comma")
}
