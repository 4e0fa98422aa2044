// This file describes a kitty's features, with what sellers ask for others that have them.

package value

import (
	"cattery/internal/app/session"
	"cattery/internal/appraisal"
	"cattery/internal/display"
	"cattery/internal/nullable"
	"cattery/kitty"
)

// A Feature is one thing about a kitty that buyers search for, and what sellers ask for others that have it.
type Feature struct {
	Kind        appraisal.Kind      `json:"kind"`
	Label       string              `json:"label"`
	Notable     bool                `json:"notable"`
	Gene        *session.Gene       `json:"gene"`
	Number      *int                `json:"number"`  // of a fancy or a purrstige; a jewel's position
	InGame      kitty.Optional[int] `json:"in_game"` // how many kitties have a rare or a purebred gene so
	Listings    int                 `json:"listings"`
	Comparables []appraisal.Listing `json:"comparables"` // the cheapest few, one for each seller

	// The cheapest of the comparables and their median, if there are fewestSellers.
	Low  kitty.Optional[kitty.Wei] `json:"low_wei"`
	High kitty.Optional[kitty.Wei] `json:"high_wei"`
}

const fewestSellers = 3

// Detail words a feature's number, or how many kitties of the game have it. It is "" without a census.
func (f Feature) Detail() string {
	switch {
	case f.Number != nil && f.Kind == appraisal.Jewel:
		return "position " + display.Count(*f.Number)
	case f.Number != nil:
		return "number " + display.Count(*f.Number)
	case f.InGame.Known:
		return display.Count(f.InGame.Value) + " in the game"
	}
	return ""
}

// describe gives a kitty's features with their comparables, which the market must have been read for.
func (ap *Appraiser) describe(k *kitty.Kitty, features []appraisal.Feature) ([]Feature, error) {
	described, tally := make([]Feature, len(features)), ap.reading.Catalog.Tally()
	for i, f := range features {
		number, err := ap.reading.Finder().Number(k, f)
		if err != nil {
			return nil, err
		}
		found := ap.market.Of(f)
		d := Feature{
			Kind: f.Kind, Label: f.Label(ap.reading.Catalog), Notable: f.Notable(), Number: nullable.Of(number),
			Listings: found.Count, Comparables: append([]appraisal.Listing{}, found.Cheapest...),
		}
		if n := len(found.Cheapest); n >= fewestSellers {
			d.Low, d.High = kitty.Known(found.Cheapest[0].Price), kitty.Known(found.Cheapest[(n-1)/2].Price)
		}
		if f.Kind == appraisal.Jewel || f.Kind == appraisal.RareGene || f.Kind == appraisal.Purebred {
			d.Gene = new(ap.reading.Gene(f.Gene))
		}
		if tally != nil && f.Kind == appraisal.RareGene {
			d.InGame = kitty.Known(tally.Of(f.Gene).Shown)
		} else if tally != nil && f.Kind == appraisal.Purebred {
			d.InGame = kitty.Known(tally.Of(f.Gene).Purebred)
		}
		described[i] = d
	}
	return described, nil
}
