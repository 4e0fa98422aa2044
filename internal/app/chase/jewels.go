// This file tells when a chase for a jewel has been won. Such a target shrinks as jewels are taken, so the very kitten
// that takes the last diamond no longer meets it.

package chase

import (
	"slices"

	"cattery/genetics"
	"cattery/internal/app/session"
	"cattery/internal/hint"
	"cattery/kitty"
)

// findDiscoverers notes the user's new kittens that met a chase's target by discovering a cattribute.
func findDiscoverers(reading *session.Reading, c *savedChase, f *facts) {
	text, now := c.Settings[string(hint.Target)], reading.Catalog.Tally()
	if now == nil || !session.NamesJewel(text) {
		return
	}
	for k := range f.everOwned {
		if !c.isOlderThan(k) {
			continue
		}
		standing, before, discovered := reading.Standing(k), *now, false
		var inherited []genetics.Gene
		for i := 0; standing != nil && i < len(standing.Jewels); i++ {
			if j := standing.Jewels[i]; j.Inherited {
				inherited = append(inherited, j.Code)
			} else {
				before.Genes[j.Code.Trait()][j.Code.Value()].Discoverers, discovered = j.Position-1, true
			}
		}
		if !discovered {
			continue
		}
		// The target is read as it stood just before this kitten's discoveries.
		target, err := reading.Catalog.WithTally(&before).ParseTarget(text)
		if err == nil {
			target, err = reading.Catalog.Without(target, c.Settings[string(hint.Without)])
		}
		if err == nil {
			target, err = target.Inheriting(inherited)
		}
		if err == nil && target.Matches(k.Genes) {
			c.discoverers = append(c.discoverers, k.ID)
		}
	}
}

// isMetBy reports whether a kitty meets the chase's target, or did until it took the jewel. Genes alone never make a
// kitty the discoverer that "mewtation:" asks for.
func (c *savedChase) isMetBy(k *kitty.Kitty) bool {
	if discovered := slices.Contains(c.discoverers, k.ID); discovered || c.broken != nil {
		return discovered
	}
	target := c.request.Plan.Target.Target
	if wanted := target.Discoveries(); len(wanted) > 0 && target.Matches(k.Genes) {
		target, _ = target.Inheriting(wanted) // it has no more cases than it had, so this cannot fail
	}
	return target.Matches(k.Genes)
}
