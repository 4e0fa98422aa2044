// Package breeding finds the best pairs among kitties in memory. It does no I/O.
//
// For one target, all that matters of a kitty's genes is a few small numbers:
// its row (row.go). Kitties with like rows are grouped in a tree (tree.go), and
// the least and greatest numbers in two groups bound the score of every pair
// between them (factor.go, scorer.go). The search (search.go) opens only the
// groups whose bound could beat the pairs it already has. Bounds use the same
// exact arithmetic as scores, so ties are ruled out as surely as worse pairs.
package breeding
