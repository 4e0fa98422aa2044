// Package count turns a condition into a number, for sums and orderings.
package count

// If returns 1 if the condition holds, and otherwise 0.
func If(holds bool) int {
	if holds {
		return 1
	}
	return 0
}
