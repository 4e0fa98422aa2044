// Package chain reads CryptoKitties from an Ethereum node, and builds transactions for the user's own wallet to send.
// It never signs or sends anything.
//
// [Dial] returns a [Client], whose methods are the entry points:
//
//   - [Client.Sync] reads all that some wallets own, and the market, at one block.
//   - [Client.Follow] watches the blocks after a sync, to tell when another is worth making.
//   - [Client.Books] reads what the game has cost and earned those wallets.
//   - [Client.Births] reads every kitty of the game, for a census.
//   - [Client.Kitties], [Client.Game], [Client.Block], [Client.Chain], [Client.Resolve] and [Client.MixGenes] each
//     answer one short question.
//   - [Client.WithState] gives a [State], on which a [Call] such as [BreedWithAuto] can be tried before it is sent.
//     [Client.UpdateTrace] then finds out what became of it.
//
// The contract cannot list a wallet's kitties, so a sync sweeps the ids with a program that runs inside eth_call. Free
// nodes limit, lag and fail, and a sync gives either the exact collection at one block or an error. docs/nodes.md
// explains how.
//
// Long jobs report their stages, fail-overs and waits to the context's reporter: see [cattery/internal/progress].
package chain
