// Package breeding is what ranking and planning share: what it takes to breed two
// kitties, what that costs in ether and in time, and which genes a collection
// lacks. It does no I/O, and has no clock.
package breeding
