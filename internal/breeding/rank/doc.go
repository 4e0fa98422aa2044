// Package rank finds the best pairs among kitties in memory. The result is that
// of a loop over every pair, but it comes from branch and bound over k-d trees.
//
// For one target, all that matters of a kitty's genes is a few small numbers: its
// feature vector (vector.go, layout.go). Kitties with like vectors are grouped in
// a k-d tree (tree.go, split.go). The least and greatest features in two nodes
// bound the score of every pair between them (factor.go, scorer.go). The search
// (search.go) opens only the nodes whose bound could beat the pairs that it
// already has. Bounds use the same exact arithmetic as scores, so ties are ruled
// out as surely as worse pairs.
package rank
