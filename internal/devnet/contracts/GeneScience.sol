pragma solidity ^0.8.28;

/// Stands in for the first GeneScience.
contract GeneScience {
    function mixGenes(uint256 matron, uint256 sire, uint256 target) public view virtual returns (uint256) {
        require(block.number > target, "too early");
        // Only the last 256 block hashes can be seen.
        target += ((block.number - 1 - target) / 256) * 256;
        return mixWithHash(matron, sire, target, blockhash(target));
    }

    /// Takes the hash as given, so that recorded births can be replayed.
    function mixWithHash(uint256 matron, uint256 sire, uint256 target, bytes32 hash) public pure returns (uint256 kitten) {
        uint256 dice = uint256(keccak256(abi.encode(hash, matron, sire, target)));
        unchecked {
            for (uint256 trait = 0; trait < 240; trait += 20) {
                for (uint256 back = 15; back > 0; back -= 5) {
                    if (dice & 3 == 0) matron = exchange(matron, trait + back - 5);
                    if (dice & 12 == 0) sire = exchange(sire, trait + back - 5);
                    dice >>= 4;
                }
            }
            for (uint256 shift = 0; shift < 240; shift += 5) {
                (uint256 m, uint256 s) = ((matron >> shift) & 31, (sire >> shift) & 31);
                if (shift % 20 == 0 && m % 2 != s % 2) {
                    uint256 roll = dice & 7;
                    dice >>= 3;
                    if (m / 2 == s / 2 && roll <= (m / 2 < 12 ? 1 : 0)) {
                        kitten |= (m / 2 + 16) << shift;
                        continue;
                    }
                }
                kitten |= (dice & 1 == 0 ? m : s) << shift;
                dice >>= 1;
            }
        }
    }

    /// Exchanges the gene at a bit offset with the gene above it.
    function exchange(uint256 genes, uint256 shift) private pure returns (uint256) {
        uint256 difference = ((genes >> shift) ^ (genes >> (shift + 5))) & 31;
        return genes ^ ((difference * 33) << shift);
    }
}

/// Stands in for the GeneScience of 2019, which makes ordinary callers wait.
contract DelayedGeneScience is GeneScience {
    function mixGenes(uint256 matron, uint256 sire, uint256 target) public view override returns (uint256) {
        require(block.number >= target + 6, "too early");
        return super.mixGenes(matron, sire, target);
    }
}

/// Mixes by other rules, as a replacement might: the parents change places.
contract AlteredGeneScience is GeneScience {
    function mixGenes(uint256 matron, uint256 sire, uint256 target) public view override returns (uint256) {
        return super.mixGenes(sire, matron, target);
    }
}

/// Answers nobody.
contract ClosedGeneScience {
    fallback() external {
        revert();
    }
}
