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
// Long jobs report their stages, fail-overs and waits to the context's reporter: see [cattery/internal/progress].
//
// # Why a sync is exact
//
// The contract cannot list a wallet's kitties: tokensOfOwner runs out of gas, and no event has an indexed argument. So a
// sync gathers ids, by a sweep that runs inside eth_call or from the last sync and the logs since. It reads those kitties
// at one block, which drops any that are no longer wanted, and confirms that the block is still on the chain. The only
// danger is then a missing kitty.
//
// Held kitties are counted by balanceOf. Kitties at auction are in no wallet's balance, but a sweep finds all that are
// listed at its block, and another can appear only if the wallet lists it. A wallet without code acts only by using a
// nonce, so an unchanged nonce proves that there is none. Otherwise the logs must show what moved, or the sync sweeps.
// With the market, the auction contracts' own balanceOf counts every listing.
//
// That rule carries a result from a block to any descendant of it: from the last sync, from an interrupted sweep, or
// within a sweep, which moves to the latest block every few minutes because nodes forget old state.
//
// Logs are believed only if they explain the change in the supply, in each wallet's balance, in the number of kitties at
// auction and in the auction contracts' ether. The ether matters because a kitty that is bought and listed again changes
// no count, but leaves a cut of its price behind. Each reply of the scanner carries its block's number and a checksum
// over the request and the result, which catches one that is cut off, damaged, swapped or from another block.
//
// A node that lies on purpose can forge all of this, and a nonce has no checksum. Dropped logs go unnoticed if their
// events cancel out in every count and earned the auctions nothing, or if the earnings were withdrawn meanwhile. So a
// dropped cancellation and new listing of one kitty leave its old price on record, on which no transaction relies.
package chain
