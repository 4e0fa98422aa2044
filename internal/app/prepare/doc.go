// Package prepare turns an action in the game into calls for the user's own wallet. It is the only source of calls:
// [Prepare] gives those of an action, [TryMoves] those of a chase's board, and [PairOdds] those of a pair.
//
// All three work through one draft. The game's rules give the draft its steps (breed.go, auction.go, transfer.go), the
// gate holds those to the user's own limits (gate.go), and the steps that pass become calls that are tried on the node
// (calls.go). The gate needs the chases and the estimates, so this package stands above those that give them.
//
// [BeginPayment], [ReportPayment] and [FollowPayment] follow the calls that the page hands to a wallet.
package prepare
