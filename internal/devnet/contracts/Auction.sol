pragma solidity ^0.8.28;

import {Core} from "./Core.sol";

/// Stands in for the sale auction and the siring auction. genesis.go writes
/// this storage directly, so the order of variables matters.
contract Auction {
    struct Listing {
        address seller;
        uint128 start;
        uint128 end;
        uint64 duration;
        uint64 startedAt;
    }

    mapping(uint256 => Listing) listings; // slot 0
    Core core; // 1
    uint256 public ownerCut; // 2: in parts of 10,000, kept here from each sale

    event AuctionCreated(uint256 id, uint256 start, uint256 end, uint256 duration);
    event AuctionSuccessful(uint256 id, uint256 price, address winner);
    event AuctionCancelled(uint256 id);

    function getAuction(uint256 id) external view returns (address, uint256, uint256, uint256, uint256) {
        Listing memory l = listing(id);
        return (l.seller, l.start, l.end, l.duration, l.startedAt);
    }

    function getCurrentPrice(uint256 id) public view returns (uint256) {
        Listing memory l = listing(id);
        uint256 age = block.timestamp > l.startedAt ? block.timestamp - l.startedAt : 0;
        if (age >= l.duration) return l.end;
        if (l.end > l.start) return l.start + ((l.end - l.start) * age) / l.duration;
        return l.start - ((l.start - l.end) * age) / l.duration;
    }

    function open(uint256 id, uint256 start, uint256 end, uint256 duration, address seller) external {
        require(msg.sender == address(core));
        require((start | end) >> 128 == 0 && duration >> 64 == 0 && duration >= 60, "bad terms");
        listings[id] = Listing(seller, uint128(start), uint128(end), uint64(duration), uint64(block.timestamp));
        emit AuctionCreated(id, start, end, duration);
    }

    function cancelAuction(uint256 id) external {
        require(listing(id).seller == msg.sender, "not the seller");
        delete listings[id];
        core.transfer(msg.sender, id);
        emit AuctionCancelled(id);
    }

    /// A sold kitty goes to the bidder. A hired sire goes home, and only the
    /// core may bid for one.
    function bid(uint256 id) external payable {
        bool siring = address(core.siringAuction()) == address(this);
        require(!siring || msg.sender == address(core));
        address seller = listing(id).seller;
        uint256 price = getCurrentPrice(id);
        require(msg.value >= price, "bid too low");
        delete listings[id];
        if (price > 0) pay(seller, price - (price * ownerCut) / 10000);
        pay(msg.sender, msg.value - price);
        emit AuctionSuccessful(id, price, msg.sender);
        core.transfer(siring ? seller : msg.sender, id);
    }

    /// Gives the recipient 2,300 gas, as the game does, even for an amount of
    /// zero. The EVM itself adds that much to a call that carries ether.
    function pay(address to, uint256 amount) private {
        (bool ok,) = to.call{value: amount, gas: amount == 0 ? 2300 : 0}("");
        require(ok, "payment refused");
    }

    function listing(uint256 id) private view returns (Listing memory l) {
        l = listings[id];
        require(l.startedAt != 0);
    }
}
