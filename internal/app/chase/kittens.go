// This file judges each new kitten: what it has of a chase's target, and whether the chase has a use for it.

package chase

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"

	"cattery/genetics"
	"cattery/internal/app/session"
	"cattery/internal/count"
	"cattery/internal/hint"
	"cattery/kitty"
)

// maxVerdicts is how many of the newest kittens a chase reports on.
const maxVerdicts = 50

// A Verdict is what one kitten has of a target. Each list names terms of the
// target, or needs of its recipe.
type Verdict struct {
	ID    kitty.ID `json:"kitty"`
	Has   []string `json:"has"`
	Near  []string `json:"near"` // not met, but it carries a gene for it, as in "hides dali (H1)"
	Lacks []string `json:"lacks"`
	Meets bool     `json:"meets"` // the whole target
	Keep  bool     `json:"keep"`

	Kitty *kitty.Kitty `json:"-"`

	bredFor      bool // its parents' breeding counts for the chase
	forDiscovery bool // the target asks for a jewel's discoverer
}

// LatestKitten returns the verdict on the newest kitten that was bred for a chase that is not yet reached, or nil.
func (c Chase) LatestKitten() *Verdict {
	if i := slices.IndexFunc(c.Kittens, func(v Verdict) bool { return v.bredFor }); i >= 0 && c.State != Reached {
		return &c.Kittens[i]
	}
	return nil
}

// Holds says what the kitten has, as what follows its name in a sentence.
func (v Verdict) Holds() string {
	terms := len(v.Has) + len(v.Near) + len(v.Lacks)
	var clauses []string
	switch {
	case v.Meets:
		return "meets the target"
	case len(v.Has) == terms && v.forDiscovery:
		return "has every term, but the census does not show it to be a discoverer"
	case len(v.Has) == terms:
		return "has every term, but shows what must not show"
	case len(v.Lacks) == terms:
		return "has nothing of the target"
	case len(v.Has) > 0:
		clauses = append(clauses, fmt.Sprintf("has %d of %d (%s)", len(v.Has), terms, strings.Join(v.Has, ", ")))
	}
	clauses = append(clauses, v.Near...)
	if len(v.Lacks) > 0 {
		clauses = append(clauses, "lacks "+strings.Join(v.Lacks, ", "))
	}
	return strings.Join(clauses, "; ")
}

// Worth says whether to keep the kitten.
func (v Verdict) Worth() string {
	if v.Keep {
		return "keep it"
	}
	return "not needed for this chase"
}

// verdicts judges the user's kitties that are newer than the chase, the newest first.
func verdicts(reading *session.Reading, c *savedChase, f *facts) []Verdict {
	all := []Verdict{}
	if len(f.AtHome) == 0 || f.AtHome[len(f.AtHome)-1].ID <= c.HighestID {
		return all
	}
	// What must not show is left out of the terms, or one such gene would fail them all.
	wanted, err := reading.Catalog.ParseTarget(c.Settings[string(hint.Target)])
	if err != nil {
		return all
	}
	terms, err := reading.Parts(wanted)
	for i := len(f.AtHome) - 1; err == nil && i >= 0 && len(all) < maxVerdicts; i-- {
		k := &f.AtHome[i]
		if c.isOlderThan(k) && (c.winner == 0 || k.ID <= c.winner || c.isMetBy(k)) {
			v := judge(reading, k, terms)
			v.Meets, v.forDiscovery = c.isMetBy(k), len(wanted.Discoveries()) > 0
			v.Keep = v.Meets || slices.Contains(c.advice.Keep, k.ID)
			v.bredFor = f.chaseOf(f.Block(), f.ChainNow, k.Parents.Value.Matron, k.Parents.Value.Sire) == c
			all = append(all, v)
		}
	}
	return all
}

// isOlderThan reports whether a kitty was born since the chase began. For a
// chase that is older than every sync, only the time of birth can tell, or else parents that it advised.
func (c *savedChase) isOlderThan(k *kitty.Kitty) bool {
	switch p := k.Parents.Value; {
	case k.ID <= c.HighestID:
		return false
	case c.StartBlock > 0:
		return true
	case k.BirthTime.Known:
		return k.BirthTime.Value >= c.Saved.Unix()
	default:
		return slices.Contains(c.advised, p) || slices.Contains(c.advised, kitty.Parents{Matron: p.Sire, Sire: p.Matron})
	}
}

func judge(reading *session.Reading, k *kitty.Kitty, terms []genetics.Target) Verdict {
	v := Verdict{ID: k.ID, Kitty: k, Has: []string{}, Near: []string{}, Lacks: []string{}}
	for _, term := range terms {
		carried := slices.DeleteFunc(withIngredients(term.Genes()), func(g genetics.Gene) bool { return !k.Carries(g) })
		switch {
		case term.Matches(k.Genes):
			v.Has = append(v.Has, term.Label())
		case len(carried) == 0:
			v.Lacks = append(v.Lacks, term.Label())
		case slices.Contains(term.Genes(), carried[0]) && isPure(term):
			v.Near = append(v.Near, copiesOf(reading, k, term))
		case slices.Contains(term.Genes(), carried[0]):
			v.Near = append(v.Near, holding(reading, k, carried[0]))
		default:
			var ingredients []string
			for _, g := range carried {
				ingredients = append(ingredients, fmt.Sprintf("%s (%s)", reading.Catalog.Label(g), frontSlot(k, g)))
			}
			v.Near = append(v.Near, "carries "+nameSome(ingredients, mostIngredients)+", on the way to "+term.Label())
		}
	}
	return v
}

// mostIngredients is how many a verdict names. Nearly every gene is one for a target such as "jewel:any".
const mostIngredients = 4

// nameSome joins the first names of a list, and counts the rest.
func nameSome(names []string, most int) string {
	if len(names) > most {
		names = append(slices.Clip(names[:most-1]), fmt.Sprintf("%d more", len(names)-most+1))
	}
	return english.WordSeries(names, "and")
}

// isPure reports whether a term can only be met by a purebred.
func isPure(term genetics.Target) bool {
	mixed := func(c genetics.Case) bool { return !slices.ContainsFunc(c, genetics.Condition.Pure) }
	return !slices.ContainsFunc(term.Cases(), mixed)
}

// copiesOf says how near a kitty is to a purebred, by that gene of the term of which it has the most copies.
func copiesOf(reading *session.Reading, k *kitty.Kitty, term genetics.Target) string {
	copies := func(g genetics.Gene) (n int) {
		for _, value := range k.Genes.Quad(g.Trait()) {
			n += count.If(value == g.Value())
		}
		return n
	}
	best := slices.MaxFunc(term.Genes(), func(g, h genetics.Gene) int { return cmp.Compare(copies(g), copies(h)) })
	return fmt.Sprintf("has %d of the %d copies of %s", copies(best), genetics.NumSlots, reading.Catalog.Label(best))
}

// holding says where a kitty has a gene that it carries.
func holding(reading *session.Reading, k *kitty.Kitty, g genetics.Gene) string {
	if slot := frontSlot(k, g); slot != genetics.Primary {
		return fmt.Sprintf("hides %s (%s)", reading.Catalog.Label(g), slot)
	}
	return "shows " + reading.Catalog.Label(g)
}

// frontSlot returns the first slot in which a kitty has a gene that it carries.
func frontSlot(k *kitty.Kitty, g genetics.Gene) genetics.Slot {
	quad := k.Genes.Quad(g.Trait())
	return genetics.Slot(slices.Index(quad[:], g.Value()))
}

// withIngredients returns the genes, then those that mutate into them, and so on down to base genes.
func withIngredients(genes []genetics.Gene) []genetics.Gene {
	for i := 0; i < len(genes); i++ {
		x, y, ok := genes[i].MutatesFrom()
		for _, g := range []genetics.Gene{x, y} {
			if ok && !slices.Contains(genes, g) {
				genes = append(genes, g)
			}
		}
	}
	return genes
}
