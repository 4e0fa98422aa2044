// Package devnet runs a go-ethereum node on loopback, with stand-ins for the game's contracts at their mainnet addresses.
// [ForTest] starts one. Its methods play the game as any address, without keys, and each transaction is mined in a block
// of its own. They cost the sender nothing, but [Node.Transact] pays its way. Package proxy goes in front of the node, to
// count calls and to imitate providers' limits and faults.
//
// The chain id is 1337, the chain starts at block 10, and gas costs 1 gwei. As on mainnet, the birth fee is 0.008 ETH, a
// block counts for 12 seconds, and the auctions keep 3.75%. eth_sendTransaction sends from any address but a contract's.
// A transaction that names its gas is mined even if it reverts; without gas, a revert is an error that mines nothing.
//
// The stand-ins, in the directory contracts, share no code with the game's. Tests replay two games that were recorded on
// the real contracts, and every outcome, event and movement of ether agrees. The game's traps are kept: a hire reverts
// unless KittyCore's slot 11 is warm, and the auctions pay with 2,300 gas. These things differ:
//
//   - There are no auctions of generation 0, and the auctions have no pause and no withdrawal.
//   - Anybody can set the fee, the pause, the GeneScience and any ENS name.
//   - A Dapper wallet has no cosigned calls, recovery, change of keys or events of its own.
//   - A transaction's gas is the stand-in's own. Only two reads burn extra gas, to cost in a loop what was measured on the
//     real KittyCore: about 3,780 an id for kittyIndexToOwner, and 8,000 for getKitty.
//   - The filler kitties take no storage, so the node reads them faster than a mainnet node reads its disk.
package devnet
