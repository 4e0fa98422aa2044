// Package policy chooses which pairs to breed next on the way to a target.
//
// A choice depends on nothing but a [State], and is made in five steps:
//
//  1. The target becomes an aim: the target itself, or the next rung of a mutation ladder (need.go, ladder.go, kin.go).
//  2. Kitties are scored for that aim (score.go, index.go), and the best few dozen form a pool (pool.go).
//  3. About fifteen pairs of the pool are shortlisted (shortlist.go).
//  4. For each pair, a sample of kittens (sample.go) shows what the pool would be like after its birth (entrance.go,
//     lookahead.go, features.go). Two networks estimate the births and the time that would then be left (estimate.go).
//  5. Each pair is given its best moment (timing.go). The pace prices time in births (pace.go), and the cheapest pair
//     and moment are taken (policy.go).
//
// events.go moves a state on, candidates.go cuts a large collection down, market.go and shop.go choose listings, and
// train.go fits the networks. docs/methods.md has its limits and measured figures.
package policy
