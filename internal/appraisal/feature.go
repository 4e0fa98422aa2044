// Package appraisal works out what is notable about a kitty, what sellers ask for kitties like it, and which kitties a
// collection cannot do without. It opens no file and has no clock. docs/value.md gives the rules.
package appraisal

import (
	"cmp"
	"math"
	"slices"

	"cattery/collection/census"
	"cattery/genetics"
	"cattery/kitty"
)

// A Kind is a sort of feature.
type Kind string

// The kinds of feature.
const (
	Exclusive  Kind = "exclusive"
	Fancy      Kind = "fancy"
	Purrstige  Kind = "purrstige"
	LowNumber  Kind = "low-number" // of a fancy
	Jewel      Kind = "jewel"
	LowID      Kind = "low-id"
	Gen0       Kind = "gen-0"
	VirginGen0 Kind = "virgin-gen-0"
	RareGene   Kind = "rare-gene"
	Purebred   Kind = "purebred"
	Fast       Kind = "fast"
	Generation Kind = "generation" // is not notable, and prices a kitty that has nothing else
)

// A Feature is something that buyers search for. Kitties are comparable if they have equal features.
type Feature struct {
	Kind     Kind
	Name     string         // of the exclusive, the fancy or the purrstige
	Gene     genetics.Gene  // of a jewel, a rare gene or a purebred one
	Jewel    genetics.Jewel // of a jewel
	From, To int            // the band that an id, a fancy's number or a generation lies in
}

// Notable reports whether the feature sets a kitty apart.
func (f Feature) Notable() bool { return f.Kind != Generation }

// The highest value in each band of ids, of fancies' numbers and of generations.
var (
	idBands         = []int{100, 1_000, 10_000}
	numberBands     = []int{1, 10, 100}
	generationBands = []int{1, 2, 3, 4, 5, 7, 10, 15, 25, math.MaxUint16}
)

// inBand appends a feature with the band that n lies in, if there is one. The first band starts at 1.
func inBand(features []Feature, f Feature, bands []int, n int) []Feature {
	i, _ := slices.BinarySearch(bands, n)
	if n < 1 || i == len(bands) {
		return features
	}
	f.From, f.To = 1, bands[i]
	if i > 0 {
		f.From = bands[i-1] + 1
	}
	return append(features, f)
}

// A cattribute is rare if its tier is at least rareTier, or if at most one in rareShare of the game's kitties show it.
const (
	rareTier  = genetics.M3
	rareShare = 200
)

// Standout is the highest Rank of a feature that is worth a look even when nothing like it is listed.
const Standout = 4

// Rank orders features by how scarce they usually are, from 0 for the scarcest. It is a judgement, and sets no price.
func (f Feature) Rank() int {
	return slices.IndexFunc(ranking, func(r Feature) bool {
		return r.Kind == f.Kind && r.Jewel == f.Jewel && (r.To == 0 || r.To == f.To)
	})
}

var ranking = []Feature{
	{Kind: Exclusive}, {Kind: LowID, To: 100}, {Kind: Jewel, Jewel: genetics.Diamond}, {Kind: LowNumber}, {Kind: Fancy},
	{Kind: Jewel, Jewel: genetics.Gilded}, {Kind: LowID, To: 1_000}, {Kind: VirginGen0}, {Kind: Gen0}, {Kind: LowID},
	{Kind: Purrstige}, {Kind: Jewel, Jewel: genetics.Amethyst}, {Kind: RareGene}, {Kind: Jewel, Jewel: genetics.Lapis},
	{Kind: Fast}, {Kind: Purebred}, {Kind: Generation},
}

// A Census tells what only the whole game can. A [census.View] is one.
type Census interface {
	Positions(*kitty.Kitty) (kitty.Optional[genetics.JewelPositions], error)
	Awards(*kitty.Kitty) ([]census.Award, error)
}

// A geneSet holds some genes of each trait.
type geneSet [genetics.NumTraits]genetics.ValueSet

func (s *geneSet) add(g genetics.Gene)      { s[g.Trait()] |= 1 << g.Value() }
func (s *geneSet) has(g genetics.Gene) bool { return s[g.Trait()].Has(g.Value()) }

// A Finder finds kitties' features.
type Finder struct {
	catalog     *genetics.Catalog
	census      Census
	named, rare geneSet

	// Recipes and jewels are what takes time, so a Market narrows these to the ones that it wants.
	recipes    []genetics.Recipe
	jewelGenes geneSet
}

// NewFinder returns a finder. Without a census, which may be nil, it finds no jewels and no fancies' numbers.
func NewFinder(catalog *genetics.Catalog, c Census) *Finder {
	f := &Finder{catalog: catalog, census: c, recipes: catalog.Recipes()}
	tally := catalog.Tally()
	for g := range genetics.AllGenes() {
		if c != nil && g.EarnsJewels() {
			f.jewelGenes.add(g)
		}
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

// Features returns a kitty's features, by rising Rank.
func (f *Finder) Features(k *kitty.Kitty) ([]Feature, error) {
	features, err := f.appendFeatures(nil, k)
	slices.SortStableFunc(features, func(a, b Feature) int { return cmp.Compare(a.Rank(), b.Rank()) })
	return features, err
}

func (f *Finder) appendFeatures(features []Feature, k *kitty.Kitty) ([]Feature, error) {
	if name := kitty.Exclusive(k.ID); name != "" {
		features = append(features, Feature{Kind: Exclusive, Name: name})
	}
	features = inBand(features, Feature{Kind: LowID}, idBands, int(k.ID))
	features = inBand(features, Feature{Kind: Generation}, generationBands, int(k.Generation.Value))
	if k.Generation == kitty.Known[uint16](0) {
		features = append(features, Feature{Kind: Gen0})
		if k.Virgin().Value {
			features = append(features, Feature{Kind: VirginGen0})
		}
	}
	if k.KnowsCooldown() && k.Cooldown() == 0 {
		features = append(features, Feature{Kind: Fast})
	}
	mayHaveJewel := false
	for t := range genetics.Trait(genetics.NumTraits) {
		quad := k.Genes.Quad(t)
		shown := t.Gene(quad[genetics.Primary])
		if f.rare.has(shown) {
			features = append(features, Feature{Kind: RareGene, Gene: shown})
		}
		if quad.Purebred() && f.named.has(shown) {
			features = append(features, Feature{Kind: Purebred, Gene: shown})
		}
		mayHaveJewel = mayHaveJewel || f.jewelGenes.has(shown)
	}
	features, err := f.appendAwards(features, k)
	if err != nil || !mayHaveJewel {
		return features, err
	}
	positions, err := f.census.Positions(k)
	for t, position := range positions.Value {
		if jewel := genetics.JewelAt(int(position)); jewel != genetics.NoJewel {
			gene := k.Genes.Gene(genetics.Trait(t), genetics.Primary)
			features = append(features, Feature{Kind: Jewel, Gene: gene, Jewel: jewel})
		}
	}
	return features, err
}

func (f *Finder) appendAwards(features []Feature, k *kitty.Kitty) ([]Feature, error) {
	for i := range f.recipes {
		r := &f.recipes[i]
		if !k.Earned(f.catalog, r) {
			continue
		}
		features = append(features, Feature{Kind: Kind(r.Kind), Name: r.Name})
		if r.Kind == genetics.KindFancy {
			number, err := f.Number(k, features[len(features)-1])
			if err != nil {
				return nil, err
			}
			features = inBand(features, Feature{Kind: LowNumber, Name: r.Name}, numberBands, number)
		}
	}
	return features, nil
}

// Number returns a kitty's number for a fancy or a purrstige, or its position for a jewel. It is 0 for any other
// feature, and if the census does not tell.
func (f *Finder) Number(k *kitty.Kitty, feature Feature) (int, error) {
	switch {
	case f.census == nil:
	case feature.Kind == Jewel:
		positions, err := f.census.Positions(k)
		return int(positions.Value[feature.Gene.Trait()]), err
	case feature.Kind == Fancy || feature.Kind == Purrstige:
		awards, err := f.census.Awards(k)
		for _, award := range awards {
			if r, _ := f.catalog.Recipe(award.Kind, award.Key); r.Name == feature.Name && Kind(r.Kind) == feature.Kind {
				return award.Number, nil
			}
		}
		return 0, err
	}
	return 0, nil
}
