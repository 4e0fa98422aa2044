// This file tells a user whose search found too little where else the filter matches.

package browse

import (
	"regexp"

	"cattery/collection"
	"cattery/internal/app/session"
	"cattery/internal/count"
	"cattery/internal/display"
	"cattery/internal/hint"
	"cattery/kitty"
)

var asksForWriting = regexp.MustCompile(`(?i)(^|\s)(tag|name|note):`)

// noteMatchesElsewhere points to matches that are outside a search of the user's
// own kitties, if it found nothing or is for something that the user wrote.
func (r ListRequest) noteMatchesElsewhere(reading *session.Reading, found int, notes *hint.Notes) error {
	ofOwn := !r.Market && !r.All && !r.Game && !r.MaxPrice.Known
	if !ofOwn || r.Filter.Text == "" || found > 0 && !asksForWriting.MatchString(r.Filter.Text) {
		return nil
	}
	var matches, listed int
	err := reading.Collection.Each(collection.All&^r.scope(), func(k *kitty.Kitty) error {
		if r.Filter.Matches(k) {
			matches, listed = matches+1, listed+count.If(k.Auction != nil && k.Status.Known)
		}
		return nil
	})
	if err != nil || matches == 0 {
		return err
	}
	wider := hint.Remedy{Label: "search every kitty on record", Command: "list", Input: hint.Input{hint.All: "1"}}
	if reading.MarketSync.Known && listed == matches {
		wider.Label, wider.Input = "search the market", hint.Input{hint.Market: "1"}
	}
	wider.Input[hint.Filter] = r.Filter.Text
	notes.Add("the filter matches %s that you do not own: %s", display.Plural(matches, "kitty"), wider)
	return nil
}
