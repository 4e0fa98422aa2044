// This file says what each kind of filter term asks of a kitty.

package filter

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"cattery/genetics"
	"cattery/kitty"
)

// A criterionReader reads one value of one kind of term.
type criterionReader func(catalog *genetics.Catalog, key, value string) (criterion, error)

// readers has every key but the traits' names and combinations of slots. To add
// a filter, add its key here, to filterKeys, and to docs/commands.md.
var readers = map[string]criterionReader{
	"gen": readGeneration, "generation": readGeneration, "id": readID, "price": readPrice, "cooldown": readCooldown,
	"parent": readParent, "matron": readParent, "sire": readParent, "owner": readOwner,
	"tag": readTag, "name": readText, "note": readText, "exclusive": readText, "specialedition": readText,
	"is": readIs, "type": readType, "virgin": readVirgin,
	"fancy": readRecipe, "purrstige": readRecipe, "recipe": readRecipe,
	"jewel": readJewel, "mewtation": readJewel, "rarity": readRarity,
	"": readGenes, "shows": readGenes, "tier": readGenes, "pure": readGenes,
}

const filterKeys = "hidden:, carries:, pure:, p:, h1: to h3:, tier:, fancy:, purrstige:, recipe:, exclusive:, " +
	"jewel:, rarity:, gen:, id:, parent:, matron:, sire:, cooldown:, is:, price:, owner:, tag:, name:, note: and not:"

func readerFor(key string) criterionReader {
	if reader := readers[key]; reader != nil {
		return reader
	}
	if _, err := genetics.ParseTrait(key); err == nil || slotKeys.MatchString(key) {
		return readGenes
	}
	return nil
}

func isKey(key string) bool { return readerFor(key) != nil }

func isTextKey(key string) bool {
	return key == "name" || key == "note" || key == "exclusive" || key == "specialedition"
}

func parseCriterion(catalog *genetics.Catalog, key, value string) (criterion, error) {
	reader := readerFor(key)
	if reader == nil {
		return criterion{}, fmt.Errorf("no filter %q: they are %s, each with a value", key+":", filterKeys)
	}
	c, err := reader(catalog, key, value)
	if c.key == "" {
		c.key, c.value = key, value
	}
	return c, err
}

// whether returns the criterion that a test of the kitty alone holds.
func whether(holds func(*kitty.Kitty) bool) criterion {
	return criterion{holds: func(k *kitty.Kitty, _ *filterContext) bool { return holds(k) }}
}

// unless marks the kitties of which the criterion asks what is not known.
func (c criterion) unless(unknown func(*kitty.Kitty) bool) criterion {
	c.unknown = unknown
	return c
}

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

func readPrice(_ *genetics.Catalog, key, value string) (criterion, error) {
	within, err := parseRange(value, func(s string) (kitty.Wei, error) { return kitty.ParseAmount(s, "eth") }, kitty.Wei.Compare)
	return criterion{holds: func(k *kitty.Kitty, given *filterContext) bool {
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

func readOwner(_ *genetics.Catalog, _, value string) (criterion, error) {
	ownerUnknown := func(k *kitty.Kitty) bool { return k.Owner.IsZero() && k.Relation != kitty.Gone }
	if isWalletName(value) {
		return criterion{unknown: ownerUnknown, holds: func(k *kitty.Kitty, given *filterContext) bool {
			return slices.ContainsFunc(given.wallets, func(w kitty.Wallet) bool { return w.Address == k.Owner && w.IsCalled(value) })
		}}, nil
	}
	owner, err := kitty.ParseAddress(value)
	return whether(func(k *kitty.Kitty) bool { return k.Owner == owner }).unless(ownerUnknown), err
}

func readTag(_ *genetics.Catalog, _, value string) (criterion, error) {
	return whether(func(k *kitty.Kitty) bool { return slices.Contains(k.Tags, value) }), nil
}

// readText looks for the value in a kitty's nickname, its note, or its name as an
// exclusive. Our table of exclusives has the site's special editions too.
func readText(_ *genetics.Catalog, key, value string) (criterion, error) {
	text := func(k *kitty.Kitty) string { return k.Name }
	switch key {
	case "note":
		text = func(k *kitty.Kitty) string { return k.Note }
	case "exclusive", "specialedition":
		key, value = "exclusive", strings.ReplaceAll(value, " ", "")
		text = func(k *kitty.Kitty) string { return strings.ReplaceAll(kitty.Exclusive(k.ID), " ", "") }
	}
	c := whether(func(k *kitty.Kitty) bool {
		have := strings.ToLower(text(k))
		return have != "" && strings.Contains(have, value)
	})
	c.key, c.value = key, value
	return c, nil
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

func statusUnknown(k *kitty.Kitty) bool {
	return !k.Status.Known && k.Relation != kitty.Gone && (k.Reported == nil || k.Reported.State == "")
}

func virginTest(virgin bool) criterion {
	c := whether(func(k *kitty.Kitty) bool { return k.Virgin() == kitty.Known(virgin) })
	return c.unless(func(k *kitty.Kitty) bool { return !k.Virgin().Known && k.Relation != kitty.Gone })
}

func readIs(catalog *genetics.Catalog, _, value string) (c criterion, err error) {
	inState := whether(func(k *kitty.Kitty) bool { return k.State() == kitty.State(value) })
	switch value {
	case "virgin":
		c = virginTest(true)
	case "exclusive":
		c = whether(func(k *kitty.Kitty) bool { return kitty.Exclusive(k.ID) != "" })
	case "pure", "purebred":
		value, c = "pure", hasAnyGene(slices.Collect(genetics.AllGenes()), "pure")
	case string(genetics.KindFancy), string(genetics.KindPurrstige):
		c = earnedAny(catalog, slices.DeleteFunc(slices.Clone(catalog.Recipes()), func(r genetics.Recipe) bool {
			return string(r.Kind) != value
		}))
	case string(kitty.StateReady), string(kitty.StateResting), string(kitty.StatePregnant):
		c = inState.unless(statusUnknown)
	case string(kitty.StateForSale), string(kitty.StateForSire), string(kitty.StateGone), string(kitty.StateUnknown):
		c = inState
	default:
		err = fmt.Errorf("no filter is:%s: after is: comes ready, resting, pregnant, for-sale, for-sire, gone, "+
			"unknown, virgin, pure, fancy, purrstige or exclusive", value)
	}
	c.key, c.value = "is", value
	return c, err
}

// readType reads the site's "type:". To the site, a purrstige is a normal kitty.
func readType(catalog *genetics.Catalog, _, value string) (criterion, error) {
	switch value {
	case "fancy", "exclusive", "purrstige":
		return readIs(catalog, "is", value)
	case "normal":
		fancy, err := readIs(catalog, "is", "fancy")
		c := whether(func(k *kitty.Kitty) bool { return !fancy.holds(k, nil) && kitty.Exclusive(k.ID) == "" })
		return c.unless(fancy.unknown), err
	}
	return criterion{}, fmt.Errorf("no filter type:%s: after type: comes normal, fancy, purrstige or exclusive, "+
		"which includes the special editions", value)
}

// readVirgin reads the site's "virgin:true" and "virgin:false".
func readVirgin(_ *genetics.Catalog, _, value string) (criterion, error) {
	virgin, err := strconv.ParseBool(value)
	if err != nil {
		return criterion{}, fmt.Errorf("no filter virgin:%s: after virgin: comes true or false", value)
	}
	return virginTest(virgin), nil
}

// readRecipe reads a fancy or a purrstige. With "recipe:" the genes are enough, whenever the kitty was born.
func readRecipe(catalog *genetics.Catalog, key, value string) (criterion, error) {
	if key == "recipe" {
		r, err := catalog.Recipe(genetics.KindFancy, value)
		if other, otherErr := catalog.Recipe(genetics.KindPurrstige, value); err != nil && otherErr == nil {
			r, err = other, nil
		}
		c := whether(func(k *kitty.Kitty) bool { return r.Matches(k.Genes) })
		c.recipes = []genetics.Recipe{r}
		return c, err
	}
	r, err := catalog.Recipe(genetics.RecipeKind(key), value)
	if err != nil && key == string(genetics.KindPurrstige) {
		// It is the name of a trait as well.
		if ofTrait, traitErr := readGenes(catalog, key, value); traitErr == nil {
			return ofTrait, nil
		}
	}
	return earnedAny(catalog, []genetics.Recipe{r}), err
}

func earnedAny(catalog *genetics.Catalog, recipes []genetics.Recipe) criterion {
	// Each recipe is listed under the genes of its first need, so that a kitty is tried against only a few.
	var byGene [genetics.NumTraits][genetics.NumValues][]*genetics.Recipe
	var traits []genetics.Trait
	for i, r := range recipes {
		for _, genes := range r.Needs[:min(1, len(r.Needs))] {
			for _, g := range genes {
				byGene[g.Trait()][g.Value()] = append(byGene[g.Trait()][g.Value()], &recipes[i])
				traits = append(traits, g.Trait())
			}
		}
	}
	traits = slices.Compact(slices.Sorted(slices.Values(traits)))
	earned := func(k *kitty.Kitty) bool {
		for _, t := range traits {
			for _, r := range byGene[t][k.Genes.Quad(t)[genetics.Primary]] {
				if k.Earned(catalog, r) {
					return true
				}
			}
		}
		return false
	}
	c := whether(earned).unless(func(k *kitty.Kitty) bool { return !k.BirthTime.Known && earned(k) })
	c.recipes = recipes
	return c
}
