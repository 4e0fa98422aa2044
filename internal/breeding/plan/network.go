package plan

import "math"

// numUnits is the width of the network's one hidden layer.
const numUnits = 24

// A network turns signs into a number. Its units are bounded, so whatever the
// herd, it can overrule the look-ahead only so far.
type network [numUnits]unit

type unit struct {
	out, bias float64
	in        signs
}

// activate is a cheap function in the shape of tanh.
func activate(x float64) float64 { return x / math.Sqrt(1+x*x) }

func (u *unit) sum(s *signs) float64 {
	a, b := u.bias, 0.0
	for i := 0; i+1 < numSigns; i += 2 {
		a, b = a+u.in[i]*s[i], b+u.in[i+1]*s[i+1]
	}
	if numSigns%2 == 1 {
		a += u.in[numSigns-1] * s[numSigns-1]
	}
	return a + b
}

func (n *network) apply(s *signs) (y float64) {
	for i := range n {
		y += n[i].out * activate(n[i].sum(s))
	}
	return y
}
