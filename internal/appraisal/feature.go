// This file lists the things about a kitty that buyers search for, and words them.

package appraisal

import (
	"math"
	"slices"
	"strings"

	"cattery/genetics"
	"cattery/internal/display"
	"cattery/kitty"
)

// A Kind is a sort of feature.
type Kind string

// The kinds of feature. Those from RareGene on are not notable, and nor is a Jewel that was inherited.
const (
	Exclusive      Kind = "exclusive"
	SpecialEdition Kind = "special-edition"
	ShinyFancy     Kind = "shiny-fancy"
	Jewel          Kind = "jewel"
	Fancy          Kind = "fancy"
	Purrstige      Kind = "purrstige"
	LowNumber      Kind = "low-number" // of a fancy
	VirginGen0     Kind = "virgin-gen-0"
	Gen0           Kind = "gen-0"
	LowID          Kind = "low-id"
	RareGene       Kind = "rare-gene"
	Purebred       Kind = "purebred"
	Fast           Kind = "fast"
	Generation     Kind = "generation"
)

// A Feature is something that buyers search for. Kitties are comparable if they have equal features.
type Feature struct {
	Kind      Kind
	Name      string         // of the exclusive, the edition, the fancy or the purrstige
	Unsure    bool           // the kitty may have been born too late for the fancy or the purrstige
	Gene      genetics.Gene  // of a jewel, a rare gene or a purebred one
	Jewel     genetics.Jewel // of a jewel
	Inherited bool           // of a jewel
	From, To  int            // the band that an id, a fancy's number or a generation lies in
}

// Notable reports whether collectors pay for the feature.
func (f Feature) Notable() bool {
	return !f.Inherited && !slices.Contains([]Kind{RareGene, Purebred, Fast, Generation}, f.Kind)
}

// Label words the feature, as in "gilded laperm discoverer".
func (f Feature) Label(catalog *genetics.Catalog) string {
	switch f.Kind {
	case SpecialEdition, ShinyFancy:
		return strings.TrimSpace(strings.ReplaceAll(string(f.Kind), "-", " ")+" "+f.Name) + " (file)"
	case LowNumber:
		return f.Name + " number " + f.band()
	case Jewel:
		if f.Inherited {
			return "inherited " + f.Jewel.String() + " " + catalog.DistinctLabel(f.Gene)
		}
		return f.Jewel.String() + " " + catalog.DistinctLabel(f.Gene) + " discoverer"
	case LowID:
		return "id " + f.band()
	case VirginGen0:
		return "virgin generation 0"
	case Gen0, Generation:
		return "generation " + f.band()
	case RareGene:
		return "rare " + catalog.DistinctLabel(f.Gene)
	case Purebred:
		return "purebred " + catalog.DistinctLabel(f.Gene)
	case Fast:
		return "fast cooldown"
	}
	if f.Unsure {
		return "perhaps " + string(f.Kind) + " " + f.Name
	}
	return string(f.Kind) + " " + f.Name
}

func (f Feature) band() string {
	switch f.To {
	case f.From:
		return display.Count(f.To)
	case math.MaxInt:
		return display.Count(f.From) + " and up"
	}
	return display.Count(f.From) + " to " + display.Count(f.To)
}

// inBand returns the feature with the ends of one of some bands. No band starts below 1, unless it ends there too.
func (f Feature) inBand(bands []int, band int) Feature {
	f.From, f.To = min(1, bands[0]), math.MaxInt
	if band > 0 {
		f.From = bands[band-1] + 1
	}
	if band < len(bands) {
		f.To = bands[band]
	}
	return f
}

// numberBands has the highest value in each band of fancies' numbers.
var numberBands = []int{1, 10, 100}

// Features returns a kitty's features, the notable ones first.
func (f *Finder) Features(k *kitty.Kitty) ([]Feature, error) {
	m, err := f.Merits(k)
	if err != nil {
		return nil, err
	}
	return f.appendFeatures(nil, k, m, &lookUps{all: true})
}

// lookUps say which of the features to find that take a look-up in the census for each kitty.
type lookUps struct {
	all       bool
	inherited geneSet  // the genes whose inherited jewels are wanted
	numbered  []string // the fancies whose numbers are wanted
}

// Marks returns the notable features of a kitty, but for those that only add detail to another.
func (f *Finder) Marks(k *kitty.Kitty) ([]Feature, error) {
	m, err := f.Merits(k)
	if err != nil || !m.Notable() {
		return nil, err
	}
	marks, err := f.appendFeatures(nil, k, m, &lookUps{})
	return slices.DeleteFunc(marks, func(f Feature) bool { return !f.Notable() || f.Kind == Gen0 && m.Virgin }), err
}

// appendFeatures appends the features of a kitty with some merits.
func (f *Finder) appendFeatures(features []Feature, k *kitty.Kitty, m Merits, wanted *lookUps) (_ []Feature, err error) {
	if m.Exclusive != "" {
		features = append(features, Feature{Kind: Exclusive, Name: m.Exclusive})
	}
	switch m.Edition.Kind {
	case kitty.SpecialEdition:
		features = append(features, Feature{Kind: SpecialEdition, Name: m.Edition.Name})
	case kitty.ShinyFancy:
		features = append(features, Feature{Kind: ShinyFancy, Name: m.Edition.Name})
	}
	var discoveries genetics.JewelPositions
	if m.Jewel != genetics.NoJewel {
		if discoveries, err = f.discoveries(k); err != nil {
			return nil, err
		}
		features = appendJewels(features, k, discoveries, false)
	}
	if m.Fancy != nil || m.Purrstige != nil {
		if features, err = f.appendAwards(features, k, wanted); err != nil {
			return nil, err
		}
	}
	if m.Virgin {
		features = append(features, Feature{Kind: VirginGen0})
	}
	if m.gen0() {
		features = append(features, Feature{Kind: Gen0})
	}
	if m.idUpTo(lastLowID) {
		features = append(features, Feature{Kind: LowID}.inBand(idBands, m.idBand))
	}
	if features, err = f.appendInherited(features, k, discoveries, wanted); err != nil {
		return nil, err
	}
	for t := range genetics.Trait(genetics.NumTraits) {
		quad := k.Genes.Quad(t)
		shown := t.Gene(quad[genetics.Primary])
		if f.rare.has(shown) {
			features = append(features, Feature{Kind: RareGene, Gene: shown})
		}
		if quad.Purebred() && f.named.has(shown) {
			features = append(features, Feature{Kind: Purebred, Gene: shown})
		}
	}
	if k.KnowsCooldown() && k.Cooldown() == 0 {
		features = append(features, Feature{Kind: Fast})
	}
	if !m.UnknownGeneration && !m.gen0() {
		features = append(features, Feature{Kind: Generation}.inBand(generationBands, m.generationBand))
	}
	return features, nil
}

// appendJewels appends a kitty's jewels, the best first.
func appendJewels(features []Feature, k *kitty.Kitty, positions genetics.JewelPositions, inherited bool) []Feature {
	start := len(features)
	for t, position := range positions {
		if jewel := genetics.JewelAt(int(position)); jewel != genetics.NoJewel {
			gene := k.Genes.Gene(genetics.Trait(t), genetics.Primary)
			features = append(features, Feature{Kind: Jewel, Gene: gene, Jewel: jewel, Inherited: inherited})
		}
	}
	slices.SortStableFunc(features[start:], func(a, b Feature) int { return int(b.Jewel) - int(a.Jewel) })
	return features
}

func (f *Finder) appendInherited(
	features []Feature, k *kitty.Kitty, discoveries genetics.JewelPositions, wanted *lookUps,
) ([]Feature, error) {
	lookUp := false
	for t := genetics.Trait(0); f.census != nil && t < genetics.NumTraits && !lookUp; t++ {
		lookUp = wanted.all || wanted.inherited.has(k.Genes.Gene(t, genetics.Primary))
	}
	if !lookUp {
		return features, nil
	}
	positions, err := f.census.Positions(k)
	for t := range discoveries {
		positions.Value[t] -= discoveries[t]
	}
	return appendJewels(features, k, positions.Value, true), err
}

func (f *Finder) appendAwards(features []Feature, k *kitty.Kitty, wanted *lookUps) ([]Feature, error) {
	k, err := f.withBirth(k)
	if err != nil {
		return nil, err
	}
	for r := range f.awards(k) {
		award := Feature{Kind: Kind(r.Kind), Name: r.Name}
		if award.Unsure, err = f.unsureOf(k, r); err != nil {
			return nil, err
		}
		features = append(features, award)
		if award.Kind != Fancy || !wanted.all && !slices.Contains(wanted.numbered, r.Name) {
			continue
		}
		number, err := f.Number(k, award)
		if err != nil {
			return nil, err
		}
		if band := bandOf(numberBands, number); number > 0 && band < len(numberBands) {
			features = append(features, Feature{Kind: LowNumber, Name: r.Name}.inBand(numberBands, band))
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
