// This file turns the policy's choices into advice: the pairs to breed now, or the wait.

package plan

import (
	"cmp"
	"context"

	"cattery/internal/breeding"
	"cattery/internal/breeding/plan/policy"
	"cattery/kitty"
)

// Advice is what to do at this moment.
type Advice struct {
	Now  []Move // all are ready, and no kitty is in two of them
	Next *Move  // the first of Now, or else the pair that looks best after the wait; nil if only a birth can tell

	WaitSeconds float64 // until there may be more to do, once the pairs of Now have bred

	// If Now is empty: the kitty to wait for, and whether for her to give birth or for its rest to end.
	WaitFor  *kitty.Kitty
	ForBirth bool
}

// A Move is one breeding.
type Move struct {
	Matron, Sire  Parent
	NeedsApproval bool
	Chance        float64 // of the target; exact
	Wei           float64 // the fee, the deals, and gas if its price is known

	Hope Hope

	choice policy.Choice
}

// An Adviser gives advice without estimates. It keeps what it has worked out of the genes, so it is quicker when it is
// asked often. It serves one goroutine and one target, and its zero value is ready to use.
type Adviser struct{ policy *policy.Policy }

// Next returns [Make]'s advice, without the estimates and the hopes. It is empty if there is nothing to breed or to wait for. Some
// targets are shown to be out of reach only by the simulated chases, and for those it still names pairs.
func (a *Adviser) Next(ctx context.Context, r Request) (Advice, error) {
	if err := ctx.Err(); err != nil {
		return Advice{}, err
	}
	p := newPlanner(&r)
	a.policy = cmp.Or(a.policy, p.policies[0])
	p.policies[0] = a.policy
	return p.advise(p.open(p.Pace, p.market)), nil
}

// advise takes the policy's choices for as long as they are for this moment.
func (p *planner) advise(from opening) (advice Advice) {
	st, choose := from.Clone(), p.policies[0].Choose
	for {
		choice, ok := from.next(st, choose)
		if ok && choice.At == 0 {
			move := p.move(st, choice)
			move.Wei = st.Breed(choice.Pair)
			advice.Now, choose = append(advice.Now, move), p.policies[0].ChooseNow
			continue
		}
		if len(advice.Now) > 0 {
			advice.Next, advice.WaitSeconds = &advice.Now[0], choice.At
		} else if ok {
			advice.Next, advice.WaitSeconds = new(p.move(st, choice)), choice.At
			matron, sire := &st.Kitties[choice.Pair[0]], &st.Kitties[choice.Pair[1]]
			advice.WaitFor = matron.Kitty
			if sire.ReadyAt > matron.ReadyAt {
				advice.WaitFor = sire.Kitty
			}
		}
		if len(st.Pregnancies) > 0 && (!ok || st.Pregnancies[0].Due <= choice.At) {
			advice.WaitSeconds, advice.WaitFor, advice.ForBirth = st.Pregnancies[0].Due, st.Pregnancies[0].Matron, true
		}
		return advice
	}
}

func (p *planner) move(st *policy.State, choice policy.Choice) Move {
	matron, sire := &st.Kitties[choice.Pair[0]], &st.Kitties[choice.Pair[1]]
	return Move{
		Matron: parentOf(matron), Sire: parentOf(sire), NeedsApproval: breeding.NeedsApproval(matron.Kitty, sire.Kitty),
		Chance: p.Target.Chance(matron.Genes, sire.Genes).Float64(), choice: choice,
	}
}
