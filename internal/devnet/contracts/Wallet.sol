pragma solidity ^0.8.28;

/// A contract wallet. It acts for anybody, and so without using a nonce of its own.
contract Wallet {
    receive() external payable {}

    function execute(address to, bytes calldata data) external payable {
        (bool ok, bytes memory reason) = to.call{value: msg.value}(data);
        if (!ok) {
            assembly { revert(add(reason, 32), mload(reason)) }
        }
    }
}
