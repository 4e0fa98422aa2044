pragma solidity ^0.8.28;

/// A contract wallet. It acts for anybody, and so without using a nonce of its own.
contract Wallet {
    struct Call {
        address to;
        uint256 value;
        bytes data;
    }

    receive() external payable virtual {}

    function execute(address to, bytes calldata data) external payable {
        forward(to, msg.value, data);
    }

    /// Makes all of the calls from the wallet's own ether, or none of them.
    function executeBatch(Call[] calldata calls) external {
        for (uint256 i = 0; i < calls.length; i++) {
            forward(calls[i].to, calls[i].value, calls[i].data);
        }
    }

    function forward(address to, uint256 value, bytes calldata data) private {
        (bool ok, bytes memory reason) = to.call{value: value}(data);
        if (!ok) {
            assembly { revert(add(reason, 32), mload(reason)) }
        }
    }
}

/// Counts what it receives, which takes more than the 2,300 gas that the game pays with.
contract UnpayableWallet is Wallet {
    uint256 received;

    receive() external payable override {
        received += msg.value;
    }
}
