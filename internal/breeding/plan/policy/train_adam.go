// This file adjusts the network's weights by gradient descent, under the Adam rule.

package policy

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
)

// A learner is a network that descends its gradient by the Adam rule.
type learner struct {
	net, gradient network
	mean          network // of the latest steps, which is less noisy than the last

	weights, slopes, means []*float64
	momentum, variance     []float64
	steps                  float64
}

func newLearner(rng *rand.Rand) *learner {
	l := &learner{}
	l.net.linear.bias, l.net.linear.in[featureDistance] = 2, 1 // so that the first chases arrive
	for u := range l.net.units {
		for i := range l.net.units[u].in {
			l.net.units[u].in[i] = rng.NormFloat64() * 0.12
		}
	}
	l.mean = l.net
	l.weights, l.slopes, l.means = weightsOf(&l.net), weightsOf(&l.gradient), weightsOf(&l.mean)
	l.momentum, l.variance = make([]float64, len(l.weights)), make([]float64, len(l.weights))
	return l
}

func weightsOf(n *network) (weights []*float64) {
	add := func(u *unit) {
		weights = append(weights, &u.out, &u.bias)
		for i := range u.in {
			weights = append(weights, &u.in[i])
		}
	}
	add(&n.linear)
	for u := range n.units {
		add(&n.units[u])
	}
	return weights
}

// learn adds the gradient of an example's error, which counts for less in a long chase.
func (l *learner) learn(x *example) {
	births := l.net.births(&x.features)
	slope := max(-0.5, min(0.5, (births-x.births)/(max(births, 1)+10)))
	add := func(g *unit, slope float64) {
		g.bias += slope
		for i, s := range &x.features {
			g.in[i] += slope * s
		}
	}
	add(&l.gradient.linear, slope)
	for u := range l.net.units {
		sum, g := l.net.units[u].sum(&x.features), &l.gradient.units[u]
		g.out += slope * activate(sum)
		add(g, slope*l.net.units[u].out/((1+sum*sum)*math.Sqrt(1+sum*sum)))
	}
}

func (l *learner) step(rate float64) {
	l.steps++
	for i, w := range l.weights {
		slope := *l.slopes[i]
		l.momentum[i] += 0.1 * (slope - l.momentum[i])
		l.variance[i] += max(0.002, 1/l.steps) * (slope*slope - l.variance[i])
		*w -= rate * l.momentum[i] / (math.Sqrt(l.variance[i]) + 1e-8)
		*l.means[i] += 0.001 * (*w - *l.means[i])
	}
	l.gradient = network{}
}

// source writes the network as a Go value.
func (n *network) source() string {
	var b strings.Builder
	write := func(u *unit) {
		fmt.Fprintf(&b, "{out: %.4f, bias: %.4f, in: features{", u.out, u.bias)
		for i, w := range u.in {
			if i%10 == 0 {
				b.WriteString("\n")
			}
			fmt.Fprintf(&b, "%.4f, ", w)
		}
		b.WriteString("\n}},\n")
	}
	b.WriteString("network{\nlinear: unit")
	write(&n.linear)
	b.WriteString("units: [numUnits]unit{\n")
	for u := range n.units {
		write(&n.units[u])
	}
	b.WriteString("},\n}\n")
	return b.String()
}
