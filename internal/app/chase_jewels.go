// This file tells when a chase for a jewel has been won. Such a target shrinks as jewels are taken, so the very kitten
// that takes the last diamond no longer meets it.

package app

import (
	"context"
	"regexp"
	"slices"

	"cattery/internal/hint"
	"cattery/kitty"
)

var jewelPrefix = regexp.MustCompile(`(?i)\b(jewel|mewtation):`)

// findDiscoverers notes the user's new kittens that met a chase's target by discovering a cattribute.
func (a *App) findDiscoverers(ctx context.Context, c *savedChase, f *chaseFacts) error {
	text, now := c.Settings[string(hint.Target)], a.Catalog().Tally()
	if now == nil || !jewelPrefix.MatchString(text) {
		return nil
	}
	return a.readingCensus(ctx, func(game *censusReader) error {
		for k := range f.everOwned {
			if !c.isOlderThan(k) {
				continue
			}
			standing, before, discovered := game.standing(k), *now, false
			for i := 0; standing != nil && i < len(standing.Jewels); i++ {
				if j := standing.Jewels[i]; j.Discoverer != nil && *j.Discoverer == k.ID {
					before.Genes[j.Code.Trait()][j.Code.Value()].Discoverers, discovered = j.Position-1, true
				}
			}
			if !discovered {
				continue
			}
			// The target is read as it stood just before this kitten's discoveries.
			target, err := a.catalog.WithTally(&before).ParseTarget(text)
			if err == nil {
				target, err = a.catalog.Without(target, c.Settings[string(hint.Without)])
			}
			if err == nil && target.Matches(k.Genes) {
				c.discoverers = append(c.discoverers, k.ID)
			}
		}
		return nil
	})
}

// isMetBy reports whether a kitty meets the chase's target, or did until it took the jewel.
func (c *savedChase) isMetBy(k *kitty.Kitty) bool {
	return c.broken == nil && c.request.Plan.Target.Matches(k.Genes) || slices.Contains(c.discoverers, k.ID)
}
