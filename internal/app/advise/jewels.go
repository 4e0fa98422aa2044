// This file says which family jewels a kitten can still get: by inheriting them, or as a new discoverer.

package advise

import (
	"slices"

	"cattery/collection/census"
	"cattery/genetics"
	"cattery/internal/app/session"
	"cattery/internal/hint"
)

// A KittenJewel is a jewel that a kitten gets if it shows the cattribute.
type KittenJewel struct {
	session.Jewel
	Chance float64 `json:"chance"`
}

// addKittenJewels lists the jewels that a kitten of the pair can inherit or discover, the best first.
func addKittenJewels(reading *session.Reading, o *Odds) error {
	reading.NoteCensus(&o.Notes, "")
	if !reading.HasCensus() {
		return nil
	}
	tally := reading.Catalog.Tally()
	heritage, covered, err := reading.Census.Heritage(o.Matron, o.Sire)
	if err != nil {
		return err
	} else if !covered {
		o.Notes.AddOn(hint.OnCensus, "the census does not have both parents, so the jewels that a kitten can get are unknown")
		return nil
	}
	o.Jewels = []KittenJewel{}
	for _, outcome := range o.Outcomes {
		jewel := census.Jewel{Gene: outcome.Code}
		_, jewel.Position = tally.NextJewel(outcome.Code)
		if i := slices.IndexFunc(heritage, func(j census.Jewel) bool { return j.Gene == outcome.Code }); i >= 0 {
			jewel = heritage[i]
		}
		if jewel.Kind() != genetics.NoJewel {
			o.Jewels = append(o.Jewels, KittenJewel{reading.Jewel(jewel), outcome.Chance})
		}
	}
	slices.SortStableFunc(o.Jewels, func(x, y KittenJewel) int { return x.Position - y.Position })
	if len(o.Jewels) > 0 {
		o.Notes.AddOn(hint.OnCensus, session.SiteIsAuthority)
	}
	return nil
}
