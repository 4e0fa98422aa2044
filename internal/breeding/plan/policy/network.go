// This file evaluates the two networks, and adjusts their weights. The fitted weights are in network_table.go.

package policy

import "math"

// A Network estimates from a pool's features what is left of a chase. It is the sum of a linear unit, the first, which
// extrapolates sensibly beyond the states that it was fitted on, and one hidden layer of 16 bounded units.
type Network [17]unit

// A unit is the weight of its output, its bias, and a weight for each feature.
type unit [firstWeight + numFeatures]float64

const outWeight, bias, firstWeight = 0, 1, 2

func (u *unit) sum(s *features) float64 {
	even, odd := u[bias], 0.0
	for i := 0; i < numFeatures; i += 2 { // Two sums take half as long as one.
		even, odd = even+u[firstWeight+i]*s[i], odd+u[firstWeight+i+1]*s[i+1]
	}
	return even + odd
}

// activate is a cheap function in the shape of tanh.
func activate(x float64) float64 { return x / math.Sqrt(1+x*x) }

func (n *Network) output(s *features) float64 {
	y := n[0].sum(s)
	for u := 1; u < len(n); u++ {
		y += n[u][outWeight] * activate(n[u].sum(s))
	}
	return y
}

// The outputs stand for tens of births and for the logarithm of hours, which keeps the weights near 1.
func (n *Network) births(s *features) float64  { return max(1, 10*n.output(s)) }
func (n *Network) seconds(s *features) float64 { return hour * math.Exp(n.output(s)) }

// A learner is a network that descends its gradient by the Adam rule.
type learner struct {
	net, gradient, momentum, variance Network
	mean                              Network // of the latest steps, which is less noisy than the last
	steps                             float64
}

// learn adds the gradient of an example's error, given the error's slope in the output.
func (l *learner) learn(s *features, slope float64) {
	for u := range l.net {
		g, inner := &l.gradient[u], slope
		if sum := l.net[u].sum(s); u > 0 {
			g[outWeight] += slope * activate(sum)
			inner *= l.net[u][outWeight] / ((1 + sum*sum) * math.Sqrt(1+sum*sum))
		}
		g[bias] += inner
		for i, x := range s {
			g[firstWeight+i] += inner * x
		}
	}
}

func (l *learner) step(rate float64) {
	l.steps++
	for u := range l.net {
		for i, slope := range l.gradient[u] {
			l.momentum[u][i] += 0.1 * (slope - l.momentum[u][i])
			l.variance[u][i] += max(0.002, 1/l.steps) * (slope*slope - l.variance[u][i])
			l.net[u][i] -= rate * l.momentum[u][i] / (math.Sqrt(l.variance[u][i]) + 1e-8)
			l.mean[u][i] += 0.001 * (l.net[u][i] - l.mean[u][i])
		}
	}
	l.gradient = Network{}
}
