// This file turns the policy's choices into advice: the pairs to breed now, or the wait.

package plan

import (
	"cmp"
	"context"
	"slices"

	"cattery/genetics"
	"cattery/internal/breeding"
	"cattery/internal/breeding/plan/policy"
	"cattery/kitty"
)

// Advice is what to do at this moment.
type Advice struct {
	Reachable bool
	Missing   []genetics.Gene // genes that it lacks: the target's, then those that mutate into them
	Reason    string          // why it is out of reach, or a caveat on a plan that is not; may be empty
	Have      []kitty.ID      // kitties that meet the target already; the plan is for one more
	Keep      []kitty.ID      // the user's kitties that the chase may well breed with

	Now  []Move // all are ready, and no kitty is in two of them
	Next *Move  // the first of Now, or else the pair that looks best after the wait; nil if only a birth can tell

	WaitSeconds float64 // until there may be more to do, once the pairs of Now have bred

	// If Now is empty: the kitty to wait for, and whether for her to give birth or for its rest to end.
	WaitFor  *kitty.Kitty
	ForBirth bool
}

// pairs returns the moves of Now, or else the one that is waited for, if any.
func (a *Advice) pairs() (moves []*Move) {
	for i := range a.Now {
		moves = append(moves, &a.Now[i])
	}
	if moves == nil && a.Next != nil {
		moves = append(moves, a.Next)
	}
	return moves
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

// Advise returns [Make]'s advice without simulating anything. Some targets are shown to be out of reach only by the
// simulated chases, and for those it still names pairs. The only error is the context's.
func Advise(ctx context.Context, r Request) (Advice, error) {
	p := newPlanner(&r)
	return p.advise(p.open(p.Pace, p.market)), ctx.Err()
}

// An Adviser is for benchmarks, which ask for the pairs of thousands of states. It keeps what it has worked out of the
// genes. It serves one goroutine and one target, and its zero value is ready to use.
type Adviser struct{ policy *policy.Policy }

// Next returns the pairs and the wait of [Advise], and nothing else.
func (a *Adviser) Next(ctx context.Context, r Request) (Advice, error) {
	if err := ctx.Err(); err != nil {
		return Advice{}, err
	}
	p := newPlanner(&r)
	a.policy = cmp.Or(a.policy, p.policies[0])
	p.policies[0] = a.policy
	return p.moves(p.open(p.Pace, p.market)), nil
}

func (p *planner) advise(from opening) Advice {
	advice := p.moves(from)
	if advice.Next == nil && (!advice.ForBirth || !p.birthMayHelp()) {
		return p.outOfReach()
	}
	advice.Reachable, advice.Reason, advice.Have = true, p.caveats([endings]int{}), p.have()
	advice.Keep = p.keep(advice, p.policies[0].Prospects(from.State))
	for _, m := range advice.pairs() {
		m.Hope = p.hope(m)
	}
	return advice
}

// have returns the user's kitties that meet the target.
func (p *planner) have() (ids []kitty.ID) {
	for i := range p.Own {
		if p.Target.Matches(p.Own[i].Genes) {
			ids = append(ids, p.Own[i].ID)
		}
	}
	slices.Sort(ids)
	return ids
}

// keep returns the user's own among some kitties and those that are to breed next.
func (p *planner) keep(advice Advice, kitties []*kitty.Kitty) (ids []kitty.ID) {
	for _, m := range advice.pairs() {
		kitties = append(kitties, m.Matron.Kitty, m.Sire.Kitty)
	}
	for _, k := range p.candidates {
		if slices.Contains(kitties, k) {
			ids = append(ids, k.ID)
		}
	}
	return ids
}

// moves takes the policy's choices for as long as they are for this moment.
func (p *planner) moves(from opening) (advice Advice) {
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
		if len(st.Pregnancies) > 0 && (!ok || st.NextDue() <= choice.At) {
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
