// This file evaluates the value network. Its weights are in network_table.go.

package policy

import "math"

// numUnits is the width of the network's one hidden layer.
const numUnits = 16

// A network estimates from a state's features how many births are left. It is the sum
// of a linear term, which extrapolates sensibly beyond the states that it was fitted
// on, and one hidden layer of bounded units.
type network struct {
	linear unit
	units  [numUnits]unit
}

type unit struct {
	out, bias float64
	in        features
}

// activate is a cheap function in the shape of tanh.
func activate(x float64) float64 { return x / math.Sqrt(1+x*x) }

func (u *unit) sum(s *features) float64 {
	a, b, c, d := u.bias, 0.0, 0.0, 0.0
	for i := 0; i+3 < numFeatures; i += 4 {
		a, b, c, d = a+u.in[i]*s[i], b+u.in[i+1]*s[i+1], c+u.in[i+2]*s[i+2], d+u.in[i+3]*s[i+3]
	}
	return a + b + c + d
}

// The sum above takes the features four at a time.
var _ = [1]struct{}{}[numFeatures%4]

// birthsScale keeps the weights near 1.
const birthsScale = 10

func (n *network) births(s *features) float64 {
	y := n.linear.sum(s)
	for i := range n.units {
		y += n.units[i].out * activate(n.units[i].sum(s))
	}
	return birthsScale * y
}
