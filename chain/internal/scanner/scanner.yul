// The scanner is sent as the creation code of an eth_call, so it runs at any
// block without being deployed. wire.go is the other end of this format.
//
// Its request is appended to the code. All but its items are 32-byte words:
//
//     job, gas for a byte of reply, main contract, sale auction, siring auction,
//     number of wallets, wallets..., items...
//
// Its reply is:
//
//     4 bytes   how many items it did; the first byte is 0, never the banned 0xEF
//     numbers   the block's number, then the job's results; each is a length
//               byte and that many bytes, big-endian
//     8 bytes   the start of keccak256(request, all of the above)
//
// The reply is returned, or with 256 added to the job is the data of a revert.
// Where a byte of reply is free, it is not taken for code and has no limit.
//
// A job stops early when gas or room runs low, so it fits any gas cap.
object "Scanner" {
    code {
        // Memory: 0x000 calls and their results, 0x200 the end of the reply,
        // 0x220 the request, and then the reply.
        {
            let size := sub(codesize(), datasize("Scanner"))
            codecopy(0x220, datasize("Scanner"), size)
            mstore(0x200, add(replyStart(), 4))
            put(number())

            let done
            switch and(mload(0x220), 0xff)
            case 1 { done := survey() }
            case 2 { done := sweep() }
            case 3 { done := read() }
            case 4 { done := mix() }
            case 5 { done := births() }
            default { revert(0, 0) }

            mstore(replyStart(), or(mload(replyStart()), shl(224, done)))
            let end := mload(0x200)
            mstore(end, keccak256(0x220, sub(end, 0x220)))
            if and(mload(0x220), 0x100) { revert(replyStart(), sub(add(end, 8), replyStart())) }
            return(replyStart(), sub(add(end, 8), replyStart()))
        }

        function bytePrice() -> gasPerByte { gasPerByte := mload(0x240) }
        function game() -> a { a := mload(0x260) }
        function sale() -> a { a := mload(0x280) }
        function siring() -> a { a := mload(0x2a0) }
        function wallets() -> p { p := 0x2e0 }
        function items() -> p { p := add(wallets(), shl(5, mload(0x2c0))) }
        function replyStart() -> p { p := add(0x220, sub(codesize(), datasize("Scanner"))) }

        // survey gives the game's own state and each wallet's. Its items are
        // block numbers, whose hashes it gives where the EVM can see them.
        function survey() -> done {
            put(extcodesize(game()))
            if iszero(extcodesize(game())) { leave }
            put(ask(game(), 0x18160ddd, 0)) // totalSupply
            put(ask(game(), 0xb0c35c05, 0)) // autoBirthFee
            put(ask(game(), 0x7a7d4937, 0)) // secondsPerBlock
            put(ask(game(), 0x5c975abb, 0)) // paused
            put(ask(game(), 0xf2b47d52, 0)) // geneScience
            surveyAuction(ask(game(), 0xe6cbe351, 0)) // saleAuction
            surveyAuction(ask(game(), 0x21717ebf, 0)) // siringAuction
            for { let p := wallets() } lt(p, items()) { p := add(p, 32) } {
                put(ask(game(), 0x70a08231, mload(p))) // balanceOf
                put(extcodesize(mload(p)))
            }
            for { let p := items() } lt(p, replyStart()) { p := add(p, 32) } {
                put(ancestor(mload(p)))
                done := add(done, 1)
            }
        }

        // The opcode sees 256 blocks back, and the contract of EIP-2935 8,191.
        function ancestor(n) -> hash {
            hash := blockhash(n)
            if hash { leave }
            mstore(0, n)
            let ok := staticcall(50000, 0x0000F90827F1C53a10cb7A02335B175320002935, 0, 32, 0, 32)
            if and(ok, eq(returndatasize(), 32)) { hash := mload(0) }
        }

        function surveyAuction(auction) {
            put(auction)
            put(ask(game(), 0x70a08231, auction)) // balanceOf
            put(balance(auction))
            let cut := 10000
            if attempt(auction, 0x83b5ff8b, 0, 0, 32) { cut := mload(0) } // ownerCut
            put(cut)
        }

        // sweep gives the ids that a wallet or an auction contract holds. Each is
        // twice its distance from the one before, plus 1 if a wallet holds or
        // sells it. An item is a range of ids: the first and last, 4 bytes each.
        function sweep() -> done {
            // One bit for each last byte that matters turns most strangers
            // away at the same small cost, however many wallets there are.
            let sieve := or(bit(sale()), bit(siring()))
            for { let p := wallets() } lt(p, items()) { p := add(p, 32) } {
                sieve := or(sieve, bit(mload(p)))
            }
            let previous
            let floor := gasFloor(60000)
            for { let p := items() } lt(p, replyStart()) { p := add(p, 8) } {
                let last := and(shr(192, mload(p)), 0xffffffff)
                for { let id := shr(224, mload(p)) } iszero(gt(id, last)) { id := add(id, 1) } {
                    if lt(gas(), floor) { leave }
                    let holder := ask(game(), 0xa45f4bfc, id) // kittyIndexToOwner
                    if and(sieve, bit(holder)) {
                        let ours := isOurs(holder, id)
                        if or(ours, or(eq(holder, sale()), eq(holder, siring()))) {
                            put(or(shl(1, sub(id, previous)), ours))
                            previous := id
                            floor := gasFloor(60000)
                        }
                    }
                    done := add(done, 1)
                }
            }
        }

        function bit(account) -> b { b := shl(and(account, 0xff), 1) }

        function isOurs(holder, id) -> yes {
            yes := isWallet(holder)
            if iszero(yes) {
                if listing(holder, id) { yes := isWallet(mload(0x140)) }
            }
        }

        function isWallet(account) -> yes {
            let end := items()
            for { let p := wallets() } lt(p, end) { p := add(p, 32) } {
                if eq(mload(p), account) { yes := 1 leave }
            }
        }

        // listing gives 1 for a kitty on sale and 2 for a sire on offer, and
        // leaves the auction at 0x140. A kitty that was merely sent to an
        // auction contract gives 0, as any other does.
        function listing(holder, id) -> kind {
            if eq(holder, sale()) { kind := 1 }
            if eq(holder, siring()) { kind := 2 }
            if kind { kind := mul(kind, attempt(holder, 0x78bd7935, id, 0x140, 160)) } // getAuction
        }

        // read gives all that is known of each kitty. Items are as in sweep.
        function read() -> done {
            let previous
            for { let p := items() } lt(p, replyStart()) { p := add(p, 8) } {
                let last := and(shr(192, mload(p)), 0xffffffff)
                for { let id := shr(224, mload(p)) } iszero(gt(id, last)) { id := add(id, 1) } {
                    if lt(gas(), gasFloor(add(100000, mul(200, bytePrice())))) { leave }
                    previous := readKitty(id, previous)
                    done := add(done, 1)
                }
            }
        }

        // The owner is given XOR the one before, which is mostly a single byte.
        function readKitty(id, previous) -> owner {
            owner := ask(game(), 0xa45f4bfc, id) // kittyIndexToOwner
            let kind := listing(owner, id)
            put(kind)
            if kind {
                owner := mload(0x140)
                putWords(0x160, 0x1e0)
            }
            put(xor(owner, previous))
            if iszero(attempt(game(), 0xe98b7f4d, id, 0, 320)) { revert(0, 0) } // getKitty
            putWords(0x40, 0x140)
        }

        // births gives what never changes about each kitty. Items are as in sweep.
        // To fit as many as it can, it gives no numbers but 44 bytes a kitty:
        // genes (32), birth time (4), matron (3), sire (3) and generation (2).
        function births() -> done {
            let reserve := add(100000, mul(44, bytePrice()))
            for { let p := items() } lt(p, replyStart()) { p := add(p, 8) } {
                let last := and(shr(192, mload(p)), 0xffffffff)
                for { let id := shr(224, mload(p)) } iszero(gt(id, last)) { id := add(id, 1) } {
                    if lt(gas(), gasFloor(reserve)) { leave }
                    if iszero(attempt(game(), 0xe98b7f4d, id, 0, 320)) { revert(0, 0) } // getKitty
                    if or(shr(32, mload(0xa0)), shr(24, or(mload(0xc0), mload(0xe0)))) { revert(0, 0) }
                    let end := mload(0x200)
                    mstore(end, mload(0x120))
                    let parents := or(shl(200, mload(0xc0)), shl(176, mload(0xe0)))
                    mstore(add(end, 32), or(or(shl(224, mload(0xa0)), parents), shl(160, mload(0x100))))
                    mstore(0x200, add(end, 44))
                    done := add(done, 1)
                }
            }
        }

        // mix gives mixGenes of the main contract. An item is its three arguments.
        function mix() -> done {
            for { let p := items() } lt(p, replyStart()) { p := add(p, 96) } {
                if lt(gas(), gasFloor(600000)) { leave }
                mstore(0, shl(224, 0x0d9f5aed))
                mstore(4, mload(p))
                mstore(36, mload(add(p, 32)))
                mstore(68, mload(add(p, 64)))
                // Its cost is not known, so only a failure with all the gas is a refusal.
                let ok := call(sub(gas(), gasFloor(20000)), game(), 0, 0, 100, 0, 32)
                if iszero(and(ok, gt(returndatasize(), 31))) {
                    if done { leave }
                    revert(0, 0)
                }
                put(mload(0))
                done := add(done, 1)
            }
        }

        // gasFloor is the gas needed to do one more item and still pay for the
        // reply's checksum. A reply that is taken for code is also charged by the
        // byte, and may not pass 24,576 of them.
        function gasFloor(item) -> floor {
            let length := sub(mload(0x200), replyStart())
            floor := add(add(item, shr(2, length)), mul(add(length, 16), bytePrice()))
            if and(gt(length, 24300), gt(bytePrice(), 0)) { floor := not(0) }
        }

        function ask(target, selector, argument) -> word {
            mstore(0, shl(224, selector))
            mstore(4, argument)
            let ok := staticcall(gas(), target, 0, 36, 0, 32)
            if iszero(and(ok, gt(returndatasize(), 31))) { revert(0, 0) }
            word := mload(0)
        }

        // attempt makes a call that may revert. One that used up its gas must
        // not pass for "no such auction", so it fails the whole job.
        function attempt(target, selector, argument, out, length) -> ok {
            mstore(0, shl(224, selector))
            mstore(4, argument)
            let before := gas()
            ok := staticcall(before, target, 0, 36, out, length)
            if lt(gas(), shr(5, before)) { revert(0, 0) }
            if lt(returndatasize(), length) { ok := 0 }
        }

        function putWords(p, end) {
            for {} lt(p, end) { p := add(p, 32) } { put(mload(p)) }
        }

        function put(x) {
            let length
            if x {
                // A binary search for the highest byte that is not zero.
                length := shl(4, gt(shr(128, x), 0))
                length := or(length, shl(3, gt(shr(add(shl(3, length), 64), x), 0)))
                length := or(length, shl(2, gt(shr(add(shl(3, length), 32), x), 0)))
                length := or(length, shl(1, gt(shr(add(shl(3, length), 16), x), 0)))
                length := add(or(length, gt(shr(add(shl(3, length), 8), x), 0)), 1)
            }
            let p := mload(0x200)
            mstore8(p, length)
            mstore(add(p, 1), shl(sub(256, shl(3, length)), x))
            mstore(0x200, add(p, add(length, 1)))
        }
    }
}
