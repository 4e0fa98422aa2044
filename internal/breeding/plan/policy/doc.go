// Package policy chooses which pairs to breed next on the way to a target.
//
// A choice depends on nothing but a [State], and is made in five steps:
//
//  1. The target becomes an aim: the target itself, or the next rung of a mutation ladder (need.go, ladder.go, kin.go).
//  2. Kitties are scored for that aim (score.go, index.go), and the best few dozen form a pool (pool.go).
//  3. About twenty pairs of the pool are shortlisted (shortlist.go).
//  4. For each pair, a sample of kittens is drawn (sample.go). A value network estimates the births that would be left
//     with each kitten in the pool (lookahead.go, features.go, network.go).
//  5. The best pair is taken (policy.go).
//
// market.go and bargains.go choose listings, and train.go fits the network. docs/planning.md has the method in full.
package policy
