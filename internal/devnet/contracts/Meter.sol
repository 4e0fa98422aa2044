pragma solidity ^0.8.28;

/// Measures what a call of one id costs in a loop, for the tests of the stand-ins.
contract Meter {
    function gasPerId(address target, bytes4 selector, uint256 ids) external view returns (uint256) {
        uint256 before = gasleft();
        assembly {
            mstore(0, selector)
            for { let id := 1 } iszero(gt(id, ids)) { id := add(id, 1) } {
                mstore(4, id)
                if iszero(staticcall(gas(), target, 0, 36, 0, 0)) { revert(0, 0) }
            }
        }
        return (before - gasleft()) / ids;
    }
}
