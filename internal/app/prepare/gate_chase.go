// This file is the part of the gate that catches up with a chase. A chase knows only what the last sync told it, so
// what has been bred, born and bought since is read from the node.

package prepare

import (
	"context"
	"maps"
	"slices"

	"cattery/internal/app/chase"
	"cattery/internal/app/session"
	"cattery/internal/breeding"
	"cattery/internal/display"
	"cattery/internal/hint"
	"cattery/kitty"
)

var syncAgain = hint.Remedy{Label: "sync again", Command: "sync"}

// guardChase blocks an action for a chase that the chain has overtaken, or that it would take over its budget.
func (d *draft) guardChase(ctx context.Context, limits *chase.Limits) error {
	then := maps.Clone(limits.Kitties)
	maps.Copy(then, d.stored)
	now := then
	if d.state != nil {
		// Only a file told of a kitty that has no status, and the chain may not have it.
		maps.DeleteFunc(then, func(_ kitty.ID, k *kitty.Kitty) bool { return !k.Status.Known })
		live, err := d.state.Read(ctx, slices.Sorted(maps.Keys(then)))
		if err != nil {
			return err
		}
		now = session.Index{}
		for i := range live {
			now[live[i].ID] = &live[i]
		}
	}
	for _, id := range slices.Sorted(maps.Keys(now)) {
		if news := d.newsOf(id, then, now); news != "" {
			d.block(blockedStale, id, "%s %s since the last sync, so the chase %q is out of date and may be reached; %s",
				id, news, limits.Name, syncAgain)
			return nil
		}
	}
	if limits.Budget.Known && len(d.steps) > 0 {
		d.guardBudget(limits, then, now)
	}
	return nil
}

// newsOf says what one of the user's kitties has done that outdates its chase, or is "". The chase's other moves may be
// sent without a sync between them, so their breedings are no news until a kitten is born.
func (d *draft) newsOf(id kitty.ID, then, now session.Index) string {
	before, after := then[id].Status.Value, now[id].Status.Value
	if then[id].Relation != kitty.Own && !d.isYours(now[id]) {
		return ""
	}
	carries := func(k *kitty.Kitty) bool { return k.Pregnant() && (k.ID == id || k.Status.Value.SiringWith == id) }
	switch {
	case before.SiringWith != 0 && (after.SiringWith == 0 || after.NextActionAt != before.NextActionAt):
		return "has given birth"
	case after.NextActionAt == before.NextActionAt:
		return ""
	case slices.Contains(d.ids, id) || after.Cooldown > before.Cooldown+1 ||
		!slices.ContainsFunc(slices.Collect(maps.Values(now)), carries):
		return "has bred"
	}
	return ""
}

// guardBudget adds up what the chase has spent, what it has sent since the last sync, and what this action commits it to.
func (d *draft) guardBudget(limits *chase.Limits, then, now session.Index) {
	if !d.fee.Known {
		d.guard(blockedOverBudget, 0, "the budget of the chase %q cannot be weighed without the breeding fee; %s",
			limits.Name, syncAgain)
		return
	}
	for _, s := range d.steps {
		d.chaseCost = d.chaseCost.Add(s.call.Value).Add(d.gasCost(gasLimit(s.gas)))
	}
	breedingCost := d.fee.Value.Add(d.gasCost(gasLimit(breeding.HireGas)))
	var unsynced kitty.Wei
	counted := "with its gas"
	for _, move := range limits.Moves {
		matron := now[move.Matron]
		isThis := slices.Contains(d.ids, move.Matron) || slices.Contains(d.ids, move.Sire)
		bred := !isThis && (matron != nil && matron.Pregnant() || d.isOnTheWay(move.Matron) || d.isOnTheWay(move.Sire))
		// A purchase is of use only with the rest of its move, so the budget must hold that too.
		ahead := isThis && d.request.Action == Buy
		if bred {
			unsynced = unsynced.Add(breedingCost)
		} else if ahead {
			d.chaseCost, counted = d.chaseCost.Add(breedingCost), "with the breeding that it is for"
		}
		for _, id := range []kitty.ID{move.Matron, move.Sire} {
			switch listed := then[id]; {
			case listed == nil || listed.Auction == nil || listed.Relation == kitty.Own:
			case bred || d.isYours(now[id]):
				unsynced = unsynced.Add(d.priceIn(listed, 0))
			case ahead && id != d.request.Kitty && now[id].Auction != nil:
				d.chaseCost = d.chaseCost.Add(d.priceIn(now[id], 0))
			}
		}
	}
	others := unsynced.Add(d.request.committed)
	total := limits.Spent.Add(others).Add(d.chaseCost)
	if total.Compare(limits.Budget.Value) <= 0 {
		return
	}
	if others != (kitty.Wei{}) {
		counted += " and " + display.Price(others) + " for the chase's other moves"
	}
	d.guard(blockedOverBudget, 0, "%s, this would bring the chase %q to %s, over its budget of %s",
		counted, limits.Name, display.Price(total), display.ExactEther(limits.Budget.Value))
}
