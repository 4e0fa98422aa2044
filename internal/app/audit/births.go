// This file compares the exact odds with the births in the collection and in the census, period by period.

package audit

import (
	"maps"
	"math"
	"slices"
	"strconv"
	"time"

	"cattery/collection"
	"cattery/collection/census"
	"cattery/genetics"
	"cattery/internal/app/session"
	"cattery/internal/count"
	"cattery/internal/display"
	"cattery/internal/hint"
	"cattery/kitty"
)

// A BirthAudit compares the exact odds with births whose parents are both known.
type BirthAudit struct {
	BirthCount
	Impossible  []kitty.ID `json:"impossible"`
	Calibration []Band     `json:"calibration"`
	Periods     []Period   `json:"periods"` // the earliest first; births of unknown date are in none

	periods map[int]*Period // by the year and month in which each starts, as in 202312
}

// Examples returns the first few of the impossible births.
func (audit *BirthAudit) Examples() []kitty.ID {
	return audit.Impossible[:min(len(audit.Impossible), 10)]
}

// A BirthCount counts births and their mutations. A mutation is counted where the primary is a gene that neither parent
// carries in that trait, since any other cannot be told from inheritance.
type BirthCount struct {
	Births   int     `json:"checked"`
	Expected float64 `json:"expected_mutations"`
	Observed int     `json:"observed_mutations"`

	variance float64 // of the number of mutations
}

func (c *BirthCount) add(d BirthCount) {
	*c = BirthCount{c.Births + d.Births, c.Expected + d.Expected, c.Observed + d.Observed, c.variance + d.variance}
}

// A Band gathers every prediction "this kitten shows this gene" whose chance is above From and at most To.
type Band struct {
	From        float64 `json:"from"`
	To          float64 `json:"to"`
	Predictions int     `json:"predictions"`
	Expected    float64 `json:"expected"`
	Observed    int     `json:"observed"`
}

// A Period is the births of one year. 2023 is split, because the game's GeneScience was replaced in that December.
type Period struct {
	Name string `json:"period"`
	BirthCount
	Impossible int `json:"impossible"`
	// Deviation is how many standard deviations the observed mutations lie above the expected.
	Deviation float64 `json:"deviation"`
}

// unlikelyDeviation is passed by chance in about one period of 16,000.
const unlikelyDeviation = 4

func auditBirths(reading *session.Reading) (BirthAudit, error) {
	audit := BirthAudit{Impossible: []kitty.ID{}, Periods: []Period{}, periods: map[int]*Period{}}
	from := 0.0
	for _, to := range []float64{0.01, 0.05, 0.1, 0.2, 0.3, 0.4, 0.5, 0.7, 0.9, 1} {
		audit.Calibration, from = append(audit.Calibration, Band{From: from, To: to}), to
	}
	kitties, err := reading.Collection.Kitties(collection.All)
	if err != nil {
		return audit, err
	}
	if err = audit.addCollection(kitties, reading.Census); err == nil && reading.Census != nil {
		err = reading.Census.EachBirth(audit.addBirth)
	}
	slices.Sort(audit.Impossible)
	audit.Impossible = slices.Compact(audit.Impossible)
	for _, start := range slices.Sorted(maps.Keys(audit.periods)) {
		p := audit.periods[start]
		if p.variance > 0 {
			p.Deviation = (float64(p.Observed) - p.Expected) / math.Sqrt(p.variance)
		}
		audit.Periods = append(audit.Periods, *p)
	}
	return audit, err
}

// addCollection adds the births among some kitties, but for those that the census, which may be nil, has too.
func (audit *BirthAudit) addCollection(kitties []kitty.Kitty, game *census.View) error {
	index, inCensus := make(session.Index, len(kitties)), map[kitty.ID]bool{}
	for i := range kitties {
		k := &kitties[i]
		if index[k.ID] = k; game != nil {
			covered, err := game.Covers(k)
			if err != nil {
				return err
			}
			inCensus[k.ID] = covered
		}
	}
	for i := range kitties {
		k := &kitties[i]
		matron, sire := index[k.Parents.Value.Matron], index[k.Parents.Value.Sire]
		if matron != nil && sire != nil && (!inCensus[k.ID] || !inCensus[matron.ID] || !inCensus[sire.ID]) {
			audit.addBirth(k, matron.Genes, sire.Genes)
		}
	}
	return nil
}

func (audit *BirthAudit) addBirth(kitten *kitty.Kitty, matron, sire genetics.Genome) {
	birth, possible := BirthCount{Births: 1}, true
	for t := range genetics.Trait(genetics.NumTraits) {
		possible = audit.addTrait(&birth, matron.Quad(t), sire.Quad(t), kitten.Genes.Quad(t)) && possible
	}
	audit.add(birth)
	if !possible {
		audit.Impossible = append(audit.Impossible, kitten.ID)
	}
	if kitten.BirthTime.Known {
		period := audit.period(time.Unix(kitten.BirthTime.Value, 0).UTC())
		period.add(birth)
		period.Impossible += count.If(!possible)
	}
}

func (audit *BirthAudit) period(born time.Time) *Period {
	year, month, _ := born.Date()
	start, name := year*100+1, strconv.Itoa(year)
	if year == 2023 && month == time.December {
		start, name = 202312, "2023, December"
	} else if year == 2023 {
		name = "2023, to November"
	}
	if audit.periods[start] == nil {
		audit.periods[start] = &Period{Name: name}
	}
	return audit.periods[start]
}

// addTrait counts one trait of one birth, and reports whether the model allows it: the primary has a chance, and each
// hidden gene is a parent's.
func (audit *BirthAudit) addTrait(birth *BirthCount, matron, sire, kitten genetics.Quad) bool {
	carried, shown := matron.Values()|sire.Values(), kitten[genetics.Primary]
	shows, mutates := genetics.Shows(matron, sire), 0.0
	for value, odds := range shows {
		if odds == 0 {
			continue
		}
		chance, band := odds.Float64(), 0
		for chance > audit.Calibration[band].To {
			band++
		}
		audit.Calibration[band].Predictions++
		audit.Calibration[band].Expected += chance
		audit.Calibration[band].Observed += count.If(uint8(value) == shown)
		if !carried.Has(uint8(value)) {
			mutates += chance
		}
	}
	birth.add(BirthCount{Expected: mutates, Observed: count.If(!carried.Has(shown)), variance: mutates * (1 - mutates)})
	return shows[shown] > 0 &&
		carried.Has(kitten[genetics.H1]) && carried.Has(kitten[genetics.H2]) && carried.Has(kitten[genetics.H3])
}

// noteOutliers names the periods whose mutations chance cannot explain. With few expected, the deviation means little.
func (audit *BirthAudit) noteOutliers(notes *hint.Notes) {
	for _, p := range audit.Periods {
		if p.Expected >= 20 && math.Abs(p.Deviation) > unlikelyDeviation {
			notes.Add("%s had %s mutations where %s were expected, which is more than chance explains",
				p.Name, display.Count(p.Observed), display.Decimal(p.Expected))
		}
	}
}
