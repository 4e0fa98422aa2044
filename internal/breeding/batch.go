package breeding

import (
	"math"
	"math/rand/v2"
	"slices"

	"cattery"
	"cattery/genetics"
)

// The work that a batch may take. It is counted and not timed, so that every
// machine gives the same answer. Tests lower it.
var (
	maxGreedySteps = 4_000_000 // for taking the best pair again and again
	maxRivals      = 250_000   // pairs that the exact matching may choose from
	maxSwaps       = 4_000_000 // exchanges of partners to try, failing that
)

// batch returns at most top pairs that share no kitty, with the highest total
// score unless it says that they are approximate.
//
// Only a few pairs can be in the best batch of k. Take 2k-1 pairs greedily. The
// other k-1 pairs of a batch cannot touch them all, so one is always free to
// replace a pair that is no better than the last of them. Every better pair has
// a kitty among them. For the same reason, it is one of that kitty's best 2k-1.
func (s *search) batch(own, market []cattery.Kitty, top int) (_ []couple, approximate bool) {
	if top == 0 {
		return nil, false
	}
	f := s.newField(own, market)
	picks, done := s.greedy(f, nil, top)
	if done && (len(picks) == 0 || len(picks) == top && picks[0].score == picks[top-1].score) {
		return picks, false
	}
	if !done {
		picks = s.hasty(f, picks, top)
	} else if cover, done := s.greedy(f, picks, 2*top-1); done {
		if rivals, ok := s.rivals(own, market, cover, 2*top-1); ok {
			if best, ok := s.bestOf(rivals, top); ok {
				if total(best).Compare(total(picks)) > 0 {
					return best, false
				}
				return picks, false
			}
		}
	}
	return s.swapped(withSpares(picks, own, top)), true
}

func total(couples []couple) (sum genetics.Chance) {
	for _, c := range couples {
		sum = sum.Add(c.score)
	}
	return sum
}

// greedy takes the best pair left in the field until it has enough or there is
// none. It reports false if it ran out of steps first.
func (s *search) greedy(f field, picks []couple, enough int) (_ []couple, done bool) {
	// One run gives several picks, unless its best pairs all share a kitty.
	const findsPerPick = 16
	for taken := 4; len(picks) < enough && s.steps < maxGreedySteps; {
		finds, before := s.run(f.blocks(f.own.root), findsPerPick*min(taken, enough-len(picks)), nil), len(picks)
		if len(finds) == 0 {
			return picks, true
		}
		picks = take(picks, finds, enough)
		taken = len(picks) - before
	}
	return picks, len(picks) == enough
}

// take moves finds from the field to the picks, in order, while their kitties last.
func take(picks []couple, finds []find, enough int) []couple {
	for _, f := range finds {
		if len(picks) < enough && !f.a.removed() && !f.b.removed() {
			f.a.node.remove(f.a.index)
			f.b.node.remove(f.b.index)
			picks = append(picks, f.couple())
		}
	}
	return picks
}

// hasty gives the most potent kitty left its best partner, again and again.
func (s *search) hasty(f field, picks []couple, enough int) []couple {
	for len(picks) < enough && f.own.root.size > 0 && s.err == nil {
		n := f.own.root
		for n.numRows() > 1 {
			n.split()
			if low, high := n.low, n.high; high.size == 0 || low.size > 0 && low.hi.potency() > high.hi.potency() {
				n = low
			} else {
				n = high
			}
		}
		if finds := s.run(f.blocks(n), 1, nil); len(finds) > 0 {
			picks = take(picks, finds, enough)
		} else {
			n.remove(n.row(0).index())
		}
	}
	return picks
}

// rivals returns the greedy pairs and all that could take their place, or false
// if they are too many.
func (s *search) rivals(own, market []cattery.Kitty, cover []couple, each int) ([]couple, bool) {
	var bar *standing
	if len(cover) == each {
		bar = &standing{score: cover[each-1].score}
	}
	f := s.newField(own, market)
	rivals := slices.Clone(cover)
	seen := map[[2]cattery.ID]bool{}
	ids := func(c couple) [2]cattery.ID { return [2]cattery.ID{min(c.a.ID, c.b.ID), max(c.a.ID, c.b.ID)} }
	for _, c := range cover {
		seen[ids(c)] = true
	}
	for _, c := range cover {
		for _, k := range [...]*cattery.Kitty{c.a, c.b} {
			for _, rival := range s.partners(f, k, each, bar) {
				if !seen[ids(rival)] {
					rivals, seen[ids(rival)] = append(rivals, rival), true
				}
			}
			if len(rivals) > maxRivals || s.err != nil {
				return nil, false
			}
		}
	}
	return rivals, true
}

// bestOf returns the best batch among pairs of which the first is the best, or
// false if finding it takes too long.
func (s *search) bestOf(couples []couple, top int) ([]couple, bool) {
	vertices := map[cattery.ID]int32{}
	vertex := func(k *cattery.Kitty) int32 {
		if _, ok := vertices[k.ID]; !ok {
			vertices[k.ID] = int32(len(vertices))
		}
		return vertices[k.ID]
	}
	_, scale := math.Frexp(couples[0].score.Float64())
	edges := make([]edge, len(couples))
	for i, c := range couples {
		edges[i] = edge{vertex(c.a), vertex(c.b), int64(math.Ceil(math.Ldexp(c.score.Float64(), weightBits-scale)))}
	}
	chosen, ok := heaviestMatching(s.ctx, len(vertices), edges, top)
	best := make([]couple, len(chosen))
	for i, e := range chosen {
		best[i] = couples[e]
	}
	return best, ok
}

// withSpares fills a short batch with pairs of the user's unused kitties. They
// have no score, but can trade partners with pairs that do.
func withSpares(picks []couple, own []cattery.Kitty, top int) []couple {
	used := map[cattery.ID]bool{}
	for _, c := range picks {
		used[c.a.ID], used[c.b.ID] = true, true
	}
	var waiting *cattery.Kitty
	for i := 0; i < len(own) && len(picks) < top; i++ {
		switch {
		case used[own[i].ID]:
		case waiting == nil:
			waiting = &own[i]
		default:
			picks, waiting = append(picks, couple{a: waiting, b: &own[i]}), nil
		}
	}
	return picks
}

// swapped improves a batch by letting two pairs at a time exchange partners.
func (s *search) swapped(batch []couple) []couple {
	type parent struct {
		*cattery.Kitty
		box
	}
	parents := make([][2]parent, len(batch))
	for i, c := range batch {
		for j, k := range [...]*cattery.Kitty{c.a, c.b} {
			r := s.scorer.rows([]cattery.Kitty{*k}, 1, nil)
			parents[i][j] = parent{k, box{r, r, &k.Genes}}
		}
	}
	join := func(a, b *parent) couple {
		c := couple{a: a.Kitty, b: b.Kitty}
		if cattery.CanBreed(c.a, c.b) && (dealFor(c.a) == "" || dealFor(c.b) == "") {
			c.score = s.scorer.score(&a.box, &b.box)
		}
		return c
	}
	rng := rand.New(rand.NewPCG(1, 1))
	for try := range min(int64(maxSwaps), 16*int64(len(batch))*int64(len(batch))) {
		if try%1024 == 0 && s.ctx.Err() != nil {
			break
		}
		i, j, side := rng.IntN(len(batch)), rng.IntN(len(batch)), rng.IntN(2)
		if i == j {
			continue
		}
		p, q := &parents[i], &parents[j]
		c, d := join(&p[0], &q[side]), join(&p[1], &q[1-side])
		if c.score.Add(d.score).Compare(batch[i].score.Add(batch[j].score)) > 0 {
			batch[i], batch[j] = c, d
			*p, *q = [2]parent{p[0], q[side]}, [2]parent{p[1], q[1-side]}
		}
	}
	return slices.DeleteFunc(batch, func(c couple) bool { return c.score.IsZero() })
}
