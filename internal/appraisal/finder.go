// This file finds what the catalog and the census say of a kitty, and what they leave unknown.

package appraisal

import (
	"iter"

	"cattery/collection/census"
	"cattery/genetics"
	"cattery/kitty"
)

// A cattribute is rare if its tier is at least rareTier, or if at most one in rareShare of the game's kitties show it.
const (
	rareTier  = genetics.M3
	rareShare = 200
)

// A geneSet holds some genes of each trait.
type geneSet [genetics.NumTraits]genetics.ValueSet

func (s *geneSet) add(g genetics.Gene)      { s[g.Trait()] |= 1 << g.Value() }
func (s *geneSet) has(g genetics.Gene) bool { return s[g.Trait()].Has(g.Value()) }

// A Finder finds kitties' merits and features.
type Finder struct {
	catalog     *genetics.Catalog
	census      *census.View // nil if there is none
	recipes     *kitty.RecipeIndex
	named, rare geneSet

	skipsDiscoveries bool // see [Market.Focus]
}

// NewFinder returns a finder. Without a census, which may be nil, it finds no jewels and no fancies' numbers.
func NewFinder(catalog *genetics.Catalog, c *census.View) *Finder {
	f := &Finder{catalog: catalog, census: c, recipes: kitty.IndexRecipes(catalog.Recipes())}
	tally := catalog.Tally()
	for g := range genetics.AllGenes() {
		if catalog.Name(g) == "" {
			continue // it cannot be seen, and the site cannot search for it
		}
		f.named.add(g)
		if g.Tier() >= rareTier || tally != nil && tally.Of(g).Shown*rareShare <= tally.Kitties {
			f.rare.add(g)
		}
	}
	return f
}

// withBirth returns the kitty with the census's record of its birth, if a file left out its generation or its date.
func (f *Finder) withBirth(k *kitty.Kitty) (*kitty.Kitty, error) {
	if f.census == nil || k.Generation.Known && k.BirthTime.Known {
		return k, nil
	}
	if covered, err := f.census.Covers(k); !covered {
		return k, err
	}
	counted, err := f.census.Kitty(k.ID)
	whole := *k
	whole.Generation, whole.Parents, whole.BirthTime = counted.Value.Generation, counted.Value.Parents, counted.Value.BirthTime
	return &whole, err
}

// awards yields the fancies and purrstiges that a kitty is, or may be. Like the census, it gives generation 0 none.
func (f *Finder) awards(k *kitty.Kitty) iter.Seq[*genetics.Recipe] {
	return func(yield func(*genetics.Recipe) bool) {
		if k.Generation == kitty.Known[uint16](0) {
			return
		}
		for r := range f.recipes.Matching(k.Genes) {
			if k.Earned(f.catalog, r) && !yield(r) {
				return
			}
		}
	}
}

// unsureOf reports whether one of a kitty's awards may have closed before its birth. Only a census tells that of a cap.
func (f *Finder) unsureOf(k *kitty.Kitty, r *genetics.Recipe) (bool, error) {
	if doubtful := k.Verdict(f.catalog, r).Doubtful(); doubtful || r.Cap == 0 || f.census == nil {
		return doubtful || r.Cap > 0, nil
	}
	covered, err := f.census.Covers(k)
	return !covered, err
}

func (f *Finder) discoveries(k *kitty.Kitty) (genetics.JewelPositions, error) {
	if f.census == nil || f.skipsDiscoveries {
		return genetics.JewelPositions{}, nil
	}
	return f.census.Discoveries(k)
}

// Doubts are the ways in which a kitty may be notable, for all that is on record, although no feature says so.
type Doubts struct {
	Generation  bool            // it may be of generation 0
	Discoveries []genetics.Gene // it may have discovered these cattributes
}

// Any reports whether there is a doubt.
func (d Doubts) Any() bool { return d.Generation || len(d.Discoveries) > 0 }

// Doubts returns what a whole census might add to a kitty's notable features. It errs only towards doubt. genesOf gives
// the genes of its parents, if they are on record.
func (f *Finder) Doubts(k *kitty.Kitty, genesOf func(kitty.ID) (kitty.Optional[genetics.Genome], error)) (d Doubts, err error) {
	if k, err = f.withBirth(k); err != nil {
		return d, err
	}
	d.Generation = !k.Generation.Known && k.Parents.Value == kitty.Parents{}
	if k.ID < census.FirstIDWithJewels {
		return d, nil
	}
	var open geneSet
	for t := range genetics.Trait(genetics.NumTraits) {
		shown := k.Genes.Gene(t, genetics.Primary)
		settled := !shown.EarnsJewels()
		if !settled && f.census != nil {
			if settled, err = f.census.SettlesDiscovery(k, shown); err != nil {
				return d, err
			}
		}
		if !settled {
			open.add(shown)
		}
	}
	// A parent that shows a cattribute either has its jewel, which the kitty then inherits, or came after the last
	// discoverer, as the kitty then did too. The founders are the exception, since they have no jewels.
	for _, id := range []kitty.ID{k.Parents.Value.Matron, k.Parents.Value.Sire} {
		if id < census.FirstIDWithJewels || open == (geneSet{}) {
			continue
		}
		parent, err := genesOf(id)
		if err != nil {
			return d, err
		}
		for t := genetics.Trait(0); parent.Known && t < genetics.NumTraits; t++ {
			open[t] &^= 1 << parent.Value.Gene(t, genetics.Primary).Value()
		}
	}
	for t, values := range open {
		for value := range values.All() {
			d.Discoveries = append(d.Discoveries, genetics.Trait(t).Gene(value))
		}
	}
	return d, nil
}
