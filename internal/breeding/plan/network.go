package plan

import "math"

// numUnits is the width of the network's one hidden layer.
const numUnits = 16

// A network estimates from a herd's signs how many births are left. It is a
// straight line in the signs, which carries on sensibly beyond the herds that it
// was fitted on, plus bounded units that bend it.
type network struct {
	line  unit
	units [numUnits]unit
}

type unit struct {
	out, bias float64
	in        signs
}

// activate is a cheap function in the shape of tanh.
func activate(x float64) float64 { return x / math.Sqrt(1+x*x) }

func (u *unit) sum(s *signs) float64 {
	a, b, c, d := u.bias, 0.0, 0.0, 0.0
	for i := 0; i+3 < numSigns; i += 4 {
		a, b, c, d = a+u.in[i]*s[i], b+u.in[i+1]*s[i+1], c+u.in[i+2]*s[i+2], d+u.in[i+3]*s[i+3]
	}
	return a + b + c + d
}

// The sum above takes the signs four at a time.
var _ = [1]struct{}{}[numSigns%4]

// birthsScale keeps the weights near 1.
const birthsScale = 10

func (n *network) births(s *signs) float64 {
	y := n.line.sum(s)
	for i := range n.units {
		y += n.units[i].out * activate(n.units[i].sum(s))
	}
	return birthsScale * y
}
