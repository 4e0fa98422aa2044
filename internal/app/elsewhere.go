// This file tells a user whose search found too little where else the filter matches.

package app

import (
	"regexp"

	"cattery/collection"
	"cattery/internal/display"
	"cattery/internal/hint"
	"cattery/kitty"
)

var asksForWriting = regexp.MustCompile(`(?i)(^|\s)(tag|name|note):`)

// noteMatchesElsewhere points to matches that are outside a search of the user's
// own kitties, if it found nothing or is for something that the user wrote.
func (r ListRequest) noteMatchesElsewhere(v *collection.View, found int, notes *Notes) error {
	ofOwn := !r.Market && !r.All && !r.Game && !r.MaxPrice.Known
	if !ofOwn || r.Filter.text == "" || found > 0 && !asksForWriting.MatchString(r.Filter.text) {
		return nil
	}
	var matches, listed int
	err := v.Each(collection.All&^r.scope(), func(k *kitty.Kitty) error {
		if r.Filter.Matches(k) {
			matches, listed = matches+1, listed+count(k.Auction != nil && k.Status.Known)
		}
		return nil
	})
	if err != nil || matches == 0 {
		return err
	}
	market, err := v.LastMarketSync()
	wider := hint.Remedy{Label: "search every kitty on record", Command: "list", Input: hint.Input{hint.All: "1"}}
	if market.Known && listed == matches {
		wider.Label, wider.Input = "search the market", hint.Input{hint.Market: "1"}
	}
	wider.Input[hint.Filter] = r.Filter.text
	notes.add("the filter matches %s that you do not own: %s", display.Plural(matches, "kitty"), wider)
	return err
}
