// This file tells whether a kitten that is yet to be born would get into the pool.

package policy

// An entrance holds what a pair's kitten must beat to get into the pool, by the rules of [pool.fill].
//
// The look ahead adds a kitten to the pool without taking a member out, so any kitten at all would seem to be a small
// gain. Unless those that would stay outside count for nothing, a hasty pace breeds useless pairs without end while its
// best pair rests.
type entrance struct {
	solo  float64 // a score with an average mate
	slack int     // the kitten's
}

func (l *lookahead) entranceFor(st *State, p *pairing) entrance {
	var all [minPool]entry
	var siblings [2][maxSiblings]entry
	var strongest [numStrongest]entry
	for i := range l.members {
		m := &l.members[i]
		if m.slack < l.kittenSlack(p) {
			continue // Kitties that are closer to the generation limit have places of their own.
		}
		weighted := entry{i, m.solo * m.speed}
		keepBest(all[:], weighted)
		keepBest(strongest[:], entry{i, m.solo})
		for role, parent := range [2]*member{p.a, p.b} {
			if of := m.Parents.Value; of.Matron == parent.ID || of.Sire == parent.ID {
				keepBest(siblings[role][:], weighted)
			}
		}
	}
	const overTie = 1.001 // Of two equals, the older keeps its place.
	allRound := max(all[minPool-1].worth, siblings[0][maxSiblings-1].worth, siblings[1][maxSiblings-1].worth)
	allRound /= st.speeds[p.kittenCooldown()][min(p.generation(), slowestGeneration)]
	return entrance{overTie * min(allRound, strongest[numStrongest-1].worth), l.kittenSlack(p)}
}

// getsIn reports whether the kth sample kitten, which has this score with an average mate, would get into the pool.
func (l *lookahead) getsIn(e entrance, samples []*traitSample, k int, solo float64) bool {
	if solo > e.solo {
		return true
	}
	for g, sample := range samples {
		for i, s := range sample.kinds[sample.kind[k]].strengths {
			for part, worth := range [...]float64{s.gene, s.x, s.y} {
				if best := &l.carriers[l.groups[g].first+i][e.slack][part]; worth > best[len(best)-1].worth {
					return true
				}
			}
		}
	}
	return false
}
