// This file says where a kitty stands in the whole game: its rarity, its jewels and its numbers.

package session

import (
	"fmt"
	"slices"

	"cattery/collection/census"
	"cattery/genetics"
	"cattery/internal/display"
	"cattery/internal/nullable"
	"cattery/kitty"
)

// A Standing is what the census says of one kitty. Jewels and Awards are nil for a kitty that it does not cover.
type Standing struct {
	Jewels []Jewel       `json:"jewels"` // the best first
	Awards []Award       `json:"awards"`
	Rarity int           `json:"rarity"` // how many kitties show its rarest cattribute
	Rarest genetics.Gene `json:"rarest"` // that cattribute

	RarestGene Gene `json:"-"`
	tally      *genetics.Tally
}

// A Jewel is one family jewel.
type Jewel struct {
	Code       genetics.Gene  `json:"code"`
	Name       *string        `json:"name"`
	Kind       genetics.Jewel `json:"jewel"`
	Position   int            `json:"position"`
	Discoverer *kitty.ID      `json:"discoverer"` // null for a jewel that is still to be had

	Gene      Gene `json:"-"`
	Inherited bool `json:"-"` // by the kitty whose standing this is
}

// String returns the jewel in brief, as in "gilded laperm".
func (j Jewel) String() string { return j.Kind.String() + " " + j.Gene.Label() }

// Brief is String, and says so if the jewel was inherited.
func (j Jewel) Brief() string {
	if j.Inherited {
		return "inherited " + j.String()
	}
	return j.String()
}

// Detail gives the position, and who discovered the cattribute unless that was the kitty itself.
func (j Jewel) Detail(holder kitty.ID) string {
	switch {
	case j.Discoverer == nil:
		return fmt.Sprintf("no. %d, still to be had", j.Position)
	case *j.Discoverer == holder:
		return fmt.Sprintf("no. %d, its own discovery", j.Position)
	}
	return fmt.Sprintf("no. %d, inherited from %s", j.Position, j.Discoverer)
}

// An Award is a fancy or a purrstige that a kitty was born as, with its number.
type Award struct {
	Key    string              `json:"key"`
	Number int                 `json:"number"`
	Kind   genetics.RecipeKind `json:"kind"`
	Name   string              `json:"name"`
	Cap    *int                `json:"cap"`
}

// String returns the award in brief, as in "Du Cat no. 12 of 10,000".
func (a Award) String() string {
	text := a.Name + " no. " + display.Count(a.Number)
	if a.Cap != nil {
		text += " of " + display.Count(*a.Cap)
	}
	return text
}

// InGame says how many kitties show a gene, and what share of them that is, as in "412 (0.0203%)".
func (s *Standing) InGame(g genetics.Gene) string {
	shown := s.tally.Of(g).Shown
	return fmt.Sprintf("%s (%s)", display.Count(shown), display.Percent(float64(shown)/float64(s.tally.Kitties)))
}

// Standing returns what the census says of a kitty, or nil without a census. If the census cannot be read it
// returns nil too: see [Reading.Failure].
func (r *Reading) Standing(k *kitty.Kitty) (s *Standing) {
	if r.Census != nil && r.failure == nil {
		s, r.failure = r.standing(k)
	}
	return s
}

// jewelPositions gives a filter a kitty's jewels. It fails as [Reading.Standing] does.
func (r *Reading) jewelPositions(k *kitty.Kitty) (positions kitty.Optional[genetics.JewelPositions]) {
	if r.Census != nil && r.failure == nil {
		positions, r.failure = r.Census.Positions(k)
	}
	return positions
}

func (r *Reading) standing(k *kitty.Kitty) (*Standing, error) {
	s := &Standing{tally: r.Catalog.Tally()}
	s.Rarest, s.Rarity = r.Catalog.Rarest(k.Genes)
	s.RarestGene = r.Gene(s.Rarest)
	if covered, err := r.Census.Covers(k); !covered {
		return s, err
	}
	jewels, err := r.Census.Jewels(k)
	if err != nil {
		return nil, err
	}
	s.Jewels, s.Awards = make([]Jewel, len(jewels)), []Award{}
	for i, jewel := range jewels {
		s.Jewels[i] = r.Jewel(jewel)
		s.Jewels[i].Inherited = jewel.Discoverer != k.ID
	}
	awards, err := r.Census.Awards(k)
	for _, award := range awards {
		// A census that cannot be written may have been counted by other dates than the catalog's.
		if recipe, err := r.Catalog.Recipe(award.Kind, award.Key); err == nil && k.Earned(r.Catalog, &recipe) {
			s.Awards = append(s.Awards, Award{recipe.Key, award.Number, recipe.Kind, recipe.Name, nullable.Of(recipe.Cap)})
		}
	}
	return s, err
}

// Jewel describes a jewel of the census.
func (f *Facts) Jewel(j census.Jewel) Jewel {
	gene := f.Gene(j.Gene)
	return Jewel{
		Code: j.Gene, Name: gene.Name, Kind: j.Kind(), Position: j.Position, Discoverer: nullable.Of(j.Discoverer), Gene: gene,
	}
}

// SiteIsAuthority goes with every jewel and number that is shown.
const SiteIsAuthority = "jewels and numbers are worked out by the game's rules and can be a few places off: " +
	"the game's site is the authority"

// JewelsToBeHad lists the cattributes that still earn a new jewel, with the next position of each, the best first.
func (f *Facts) JewelsToBeHad() (jewels []Jewel) {
	tally := f.Catalog.Tally()
	if tally == nil {
		return nil
	}
	for g := range genetics.AllGenes() {
		if kind, position := tally.NextJewel(g); kind != genetics.NoJewel {
			jewels = append(jewels, f.Jewel(census.Jewel{Gene: g, Position: position}))
		}
	}
	slices.SortStableFunc(jewels, func(x, y Jewel) int { return x.Position - y.Position })
	return jewels
}
