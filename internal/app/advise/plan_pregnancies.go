// This file tells the planner of the kittens that are already on the way.

package advise

import (
	"context"

	"cattery/internal/app/session"
	"cattery/internal/breeding/plan"
	"cattery/internal/display"
	"cattery/internal/hint"
	"cattery/kitty"
)

// kittensOnTheWay returns the pregnancies among the user's kitties. A kitten that is due is given exactly, if a node
// can be asked.
func kittensOnTheWay(
	ctx context.Context, reading *session.Reading, own []kitty.Kitty, notes *hint.Notes,
) (expected []plan.Pregnancy, err error) {
	matrons := session.Where(own, hasKnownSire)
	sires, err := reading.Find(ctx, session.Anywhere, siresOf(matrons)...)
	if err != nil {
		return nil, err
	}
	due, err := reading.Find(ctx, session.Afresh, kitty.IDs(session.Where(matrons, (*kitty.Kitty).KittenIsFixed))...)
	if err != nil {
		return nil, err
	}
	foretold := 0
	for i := range matrons {
		status := matrons[i].Status.Value
		p := plan.Pregnancy{Matron: &matrons[i], Sire: sires.Kitties[status.SiringWith]}
		if p.Sire == nil {
			continue
		}
		// Where the node cannot tell the kitten, the plan goes by its odds.
		if now := due.Live[p.Matron.ID]; now != nil && now.KittenIsFixed() && now.Status.Value.NextActionAt == status.NextActionAt {
			if forecast, err := Foretell(ctx, reading, now, p.Sire); err == nil {
				p.Kitten, foretold = kitty.Known(forecast.Kitten.Genes), foretold+1
			}
		}
		expected = append(expected, p)
	}
	if n := len(matrons) - len(expected); n > 0 {
		notes.Add("the plan cannot count on %s on the way, for want of the sire's genes: %v",
			display.Plural(n, "kitten"), sires.Missing())
	}
	if n := len(expected); n > 0 {
		notes.Add("the plan counts on %s on the way (%d foretold exactly), and its births and costs come on top",
			display.Plural(n, "kitten"), foretold)
	}
	return expected, nil
}
