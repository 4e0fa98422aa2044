pragma solidity ^0.8.28;

/// Stands in for a Dapper wallet, as far as a key that acts alone can use one.
/// dapper.go writes this storage directly, so the order of variables matters.
contract Dapper {
    uint256 public authVersion; // slot 0: a multiple of 2^160, so that an address can be added to it
    mapping(uint256 => uint256) public authorizations; // 1: from the version plus a key, to who must sign with that key

    /// An inner call begins with its address, its value and the length of its data.
    uint256 constant HEADER = 20 + 32 + 32;

    receive() external payable {}

    /// Makes calls from the wallet's own ether. If the first byte is 1, a call that
    /// fails undoes them all. Otherwise it is passed over.
    function invoke0(bytes calldata script) external {
        uint256 cosigner = authorizations[authVersion + uint160(msg.sender)];
        require(address(uint160(cosigner)) == msg.sender, "not a key that acts alone");
        require(script.length > HEADER, "no call");
        for (bytes calldata rest = script[1:]; rest.length > 0;) {
            uint256 end = HEADER + uint256(bytes32(rest[52:HEADER]));
            (bool ok,) = address(bytes20(rest[:20])).call{value: uint256(bytes32(rest[20:52]))}(rest[HEADER:end]);
            require(ok || script[0] != 0x01, "an inner call failed");
            rest = rest[end:];
        }
    }
}
