pragma solidity ^0.8.28;

/// Stands in for the ENS registry, and is the resolver of every name too.
contract Names {
    mapping(bytes32 => address) public resolver;
    mapping(bytes32 => address) public addr;

    function register(string[] calldata labels, address account) external {
        bytes32 node;
        for (uint256 i = labels.length; i > 0; i--) {
            node = keccak256(abi.encode(node, keccak256(bytes(labels[i - 1]))));
        }
        (resolver[node], addr[node]) = (address(this), account);
    }
}

/// Stands in for the ENS Universal Resolver. Names whose first label is
/// "offchain" are kept by a gateway.
contract UniversalResolver {
    Names constant registry = Names(0x00000000000C2E074eC69A0dFb2997BA6C7d2e1e);

    error ResolverNotFound(bytes name);
    error OffchainLookup(address sender, string[] urls, bytes callData, bytes4 callback, bytes extra);

    function resolve(bytes calldata name, bytes calldata query) external view returns (bytes memory, address) {
        if (bytes9(name) == "\x08offchain") revert OffchainLookup(address(this), new string[](0), query, 0, "");
        address resolver = registry.resolver(namehash(name));
        if (resolver == address(0)) revert ResolverNotFound(name);
        (bool ok, bytes memory answer) = resolver.staticcall(query);
        require(ok);
        return (answer, resolver);
    }

    function namehash(bytes calldata name) private pure returns (bytes32) {
        uint256 end = 1 + uint256(uint8(name[0]));
        return end == 1 ? bytes32(0) : keccak256(abi.encode(namehash(name[end:]), keccak256(name[1:end])));
    }
}
