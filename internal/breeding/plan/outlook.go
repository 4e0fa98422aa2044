// This file sums up simulated chases, and says how well their means are known.

package plan

import (
	"math"
	"slices"

	"cattery/internal/breeding/plan/policy"
)

// A Spread sums up one figure of the simulated chases.
type Spread struct {
	Mean, Median, P90 float64
	Margin            float64 // the true mean lies within this of Mean, about 19 times in 20

	cleared []float64 // the figure of each chase, cleared of its luck
}

// An Outlook is what the whole chase is likely to take, for a user who follows the advice at every birth. It counts the
// pregnancies that are still to be started, whether or not the target comes before they end.
type Outlook struct {
	Pace            Pace
	Births, Seconds Spread
	Ether           Spread // with prices at auction, and gas if its price is known; zero if the fee is unknown

	Samples      []int     // the births of each simulated chase
	EtherSamples []float64 // the cost of each, which is infinite if it did not arrive
	Unfinished   float64   // the share of the chases that were cut off, or came to a dead end
}

// Cost is the Ether, or the Births where no ether is spent.
func (o *Outlook) Cost() Spread {
	if o.Ether.cleared == nil {
		return o.Births
	}
	return o.Ether
}

// SurerThan reports whether clearly more of its chases finish than of another's, whose figures then understate its cost.
func (o *Outlook) SurerThan(other *Outlook) bool { return other.Unfinished > o.Unfinished+0.1 }

func (p *planner) outlook(t *trial) Outlook {
	o := Outlook{Pace: t.pace, Unfinished: 1 - float64(count(t.chases)[reached])/float64(len(t.chases))}
	var births, ether, seconds, birthsLuck, secondsLuck []float64
	for _, c := range t.chases {
		if c.ending != deadEnd {
			o.Samples, births = append(o.Samples, c.births), append(births, float64(c.births))
			ether, seconds = append(ether, c.wei/1e18), append(seconds, c.seconds)
			birthsLuck, secondsLuck = append(birthsLuck, c.luck.Births), append(secondsLuck, c.luck.Seconds)
		}
	}
	if len(births) < len(t.chases) || len(births) < fewestToClear {
		// The chases that are left once the dead ends are taken out are luckier than most, and rightly so.
		clear(birthsLuck)
		clear(secondsLuck)
	}
	// A cheap chase never takes an option that is expected to cost more than the likeliest pair on its own.
	ceiling := policy.Estimate{SingleBirths: math.Inf(1), SingleWei: math.Inf(1)}
	if t.pace == Cheap {
		ceiling = p.policies[0].Estimate(t.State)
	}
	o.Births, o.Seconds = spreadOf(births, birthsLuck, ceiling.SingleBirths), spreadOf(seconds, secondsLuck, math.Inf(1))
	if !p.Prices.Fee.Known {
		return o
	}
	if slices.Max(ether) > 0 {
		o.Ether = spreadOf(ether, birthsLuck, ceiling.SingleWei/1e18)
	}
	for _, c := range t.chases {
		if c.ending != reached {
			c.wei = math.Inf(1)
		}
		o.EtherSamples = append(o.EtherSamples, c.wei/1e18)
	}
	return o
}

// fewestToClear is the fewest chases from which it can be told how much their luck counts.
const fewestToClear = 8

// spreadOf sums up a sample. Luck is zero on average, so taking away the part of each value
// that goes with it, by linear regression, leaves the true mean as it is and the values much closer together.
//
// The true mean should be at most the ceiling. One that is above it by little more than the margin is given as the ceiling.
func spreadOf(sample, luck []float64, ceiling float64) Spread {
	cleared := slices.Clone(sample)
	if variance := covariance(luck, luck); variance > 0 {
		slope := covariance(sample, luck) / variance
		for i := range cleared {
			cleared[i] -= slope * luck[i]
		}
	}
	sorted := slices.Sorted(slices.Values(sample))
	s := Spread{
		Mean: max(mean(cleared), sorted[0]), Margin: margin(covariance(cleared, cleared)/float64(len(sample)), len(sample)),
		Median: sorted[(len(sorted)-1)/2], P90: sorted[(9*len(sorted)-1)/10], cleared: cleared,
	}
	if s.Mean-ceiling <= 1.5*s.Margin {
		s.Mean = min(s.Mean, ceiling)
	}
	return s
}

// Over returns by how much the mean is above that of another outlook of the same plan, and the margin of that. The nth
// chases of the two had the same random numbers, so what they have in common cancels out.
func (s Spread) Over(other Spread) (more, within float64) {
	a, b := s.cleared, other.cleared
	n, na, nb := min(len(a), len(b)), float64(len(a)), float64(len(b))
	variance := covariance(a, a)/na + covariance(b, b)/nb - 2*covariance(a[:n], b[:n])/max(na, nb)
	return s.Mean - other.Mean, margin(max(variance, 0), n)
}

// margin returns half the 95% interval of a mean of n values, given the mean's variance. The factor is close to Student's.
func margin(variance float64, n int) float64 { return (2 + 4/float64(n)) * math.Sqrt(variance) }

func mean(values []float64) (sum float64) {
	for _, v := range values {
		sum += v - values[0] // which keeps the mean of equal values exact
	}
	return values[0] + sum/float64(len(values))
}

func covariance(a, b []float64) (sum float64) {
	meanA, meanB := mean(a), mean(b)
	for i := range a {
		sum += (a[i] - meanA) * (b[i] - meanB)
	}
	return sum / float64(max(len(a)-1, 1))
}
