pragma solidity ^0.8.28;

import {Auction} from "./Auction.sol";
import {GeneScience} from "./GeneScience.sol";

/// Stands in for KittyCore: the same calls, events, traps and gas for an id.
/// genesis.go writes this storage directly, so the order of variables matters.
contract Core {
    struct Record {
        uint256 genes;
        uint64 born; // 0 for a filler kitty that nothing has touched
        uint64 restsUntil;
        uint32 matron;
        uint32 sire;
        uint32 mate;
        uint16 cooldown;
        uint16 generation;
    }

    mapping(uint256 => Record) records; // slot 0
    mapping(uint256 => address) holders; // 1
    mapping(address => uint256) public balanceOf; // 2
    uint256 public totalSupply; // 3
    uint256 public autoBirthFee; // 4
    uint256 public secondsPerBlock; // 5
    GeneScience public geneScience; // 6
    address stranger; // 7: holds each id that has no entry in holders
    mapping(uint256 => address) public sireAllowedToAddress; // 8
    bool public paused; // 9
    uint256 fillerKey; // 10: tells fillers.go which devnet asks
    Auction public saleAuction; // 11, as in the game, since a hire's access list names this slot
    Auction public siringAuction; // 12
    mapping(uint256 => address) public kittyIndexToApproved; // 13

    event Transfer(address from, address to, uint256 id);
    event Approval(address owner, address approved, uint256 id);
    event Birth(address owner, uint256 id, uint256 matron, uint256 sire, uint256 genes);
    event Pregnant(address owner, uint256 matron, uint256 sire, uint256 restsUntil);

    modifier byHolder(uint256 id) {
        require(!paused, "paused");
        require(holder(id) == msg.sender, "not the holder");
        _;
    }

    /// Takes the change from a bid for a sire, which comes with 2,300 gas. As in
    /// the game, that is too little unless the transaction has already read
    /// saleAuction or names it in its access list.
    receive() external payable {
        require(isAuction(msg.sender));
        burnGas(2);
    }

    /// Anybody may do on the devnet what only the game's officers can.
    function govern(uint256 fee, bool pause, GeneScience science) external {
        (autoBirthFee, paused, geneScience) = (fee, pause, science);
    }

    function kittyIndexToOwner(uint256 id) external view returns (address) {
        // The real contract finds its function by a long linear search. This
        // burns as much gas, in far less time.
        assembly {
            if or(or(tload(1), tload(2)), tload(3)) { invalid() }
        }
        return holder(id);
    }

    function ownerOf(uint256 id) external view returns (address owner) {
        owner = holder(id);
        require(owner != address(0));
    }

    function tokensOfOwner(address owner) external view returns (uint256[] memory ids) {
        ids = new uint256[](balanceOf[owner]);
        uint256 found;
        for (uint256 id = 1; ids.length > 0 && id <= totalSupply; id++) {
            if (holder(id) == owner) ids[found++] = id;
        }
    }

    function getKitty(uint256 id)
        external
        view
        returns (bool, bool, uint256, uint256, uint256, uint256, uint256, uint256, uint256, uint256)
    {
        burnGas(9); // to cost what the real call does
        Record memory r = record(id);
        bool rested = r.restsUntil <= block.number;
        return (r.mate != 0, rested, r.cooldown, r.restsUntil, r.mate, r.born, r.matron, r.sire, r.generation, r.genes);
    }

    function canBreedWith(uint256 matron, uint256 sire) public view returns (bool) {
        require(matron != 0 && sire != 0);
        address breeder = holder(matron);
        return !kin(matron, sire) && (holder(sire) == breeder || sireAllowedToAddress[sire] == breeder);
    }

    function transfer(address to, uint256 id) external byHolder(id) {
        require(to != address(0) && to != address(this) && !isAuction(to), "bad recipient");
        move(msg.sender, to, id);
    }

    function approve(address to, uint256 id) external byHolder(id) {
        kittyIndexToApproved[id] = to;
        emit Approval(msg.sender, to, id);
    }

    /// As in the game, even the holder needs the approval.
    function transferFrom(address from, address to, uint256 id) external {
        require(!paused && to != address(0) && to != address(this));
        require(kittyIndexToApproved[id] == msg.sender && holder(id) == from, "not approved");
        move(from, to, id);
    }

    /// Sends a kitty anywhere, even to an auction contract without an auction.
    function strand(address to, uint256 id) external byHolder(id) {
        move(msg.sender, to, id);
    }

    function createSaleAuction(uint256 id, uint256 start, uint256 end, uint256 duration) external byHolder(id) {
        require(record(id).mate == 0, "pregnant");
        move(msg.sender, address(saleAuction), id);
        saleAuction.open(id, start, end, duration, msg.sender);
    }

    function createSiringAuction(uint256 id, uint256 start, uint256 end, uint256 duration) external byHolder(id) {
        require(ready(id), "not ready");
        move(msg.sender, address(siringAuction), id);
        siringAuction.open(id, start, end, duration, msg.sender);
    }

    function approveSiring(address breeder, uint256 sire) external byHolder(sire) {
        sireAllowedToAddress[sire] = breeder;
    }

    function breedWithAuto(uint256 matron, uint256 sire) external payable byHolder(matron) {
        require(msg.value >= autoBirthFee, "fee not paid");
        require(canBreedWith(matron, sire), "kin, or no permission");
        conceive(matron, sire);
    }

    function bidOnSiringAuction(uint256 sire, uint256 matron) external payable byHolder(matron) {
        require(!kin(matron, sire), "kin");
        require(msg.value >= siringAuction.getCurrentPrice(sire) + autoBirthFee, "price and fee not paid");
        siringAuction.bid{value: msg.value - autoBirthFee}(sire);
        conceive(matron, sire);
    }

    function giveBirth(uint256 matron) external returns (uint256 id) {
        Record memory m = record(matron);
        require(!paused && m.mate != 0 && m.restsUntil <= block.number, "not due");
        Record memory s = record(m.mate);
        uint256 genes = geneScience.mixGenes(m.genes, s.genes, m.restsUntil - 1);
        uint16 generation = (m.generation > s.generation ? m.generation : s.generation) + 1;
        uint16 cooldown = generation > 26 ? 13 : generation / 2;

        id = ++totalSupply;
        records[id] = Record(genes, uint64(block.timestamp), 0, uint32(matron), m.mate, 0, cooldown, generation);
        records[matron].mate = 0;
        emit Birth(holder(matron), id, matron, m.mate, genes);
        move(address(0), holder(matron), id);

        // The caller is paid with 2,300 gas, and the birth stands even if that fails.
        uint256 fee = autoBirthFee;
        assembly { pop(call(mul(iszero(fee), 2300), caller(), fee, 0, 0, 0, 0)) }
    }

    function conceive(uint256 matron, uint256 sire) private {
        require(ready(matron) && ready(sire), "not ready");
        tire(sire);
        tire(matron);
        records[matron].mate = uint32(sire);
        emit Pregnant(holder(matron), matron, sire, records[matron].restsUntil);
    }

    function tire(uint256 id) private {
        uint16[14] memory minutesOfRest = [uint16(1), 2, 5, 10, 30, 60, 120, 240, 480, 960, 1440, 2880, 5760, 10080];
        Record memory r = record(id);
        r.restsUntil = uint64(block.number + (60 * uint256(minutesOfRest[r.cooldown])) / secondsPerBlock);
        if (r.cooldown < 13) r.cooldown++;
        records[id] = r;
        delete sireAllowedToAddress[id];
    }

    function move(address from, address to, uint256 id) private {
        if (from != address(0)) balanceOf[from]--;
        balanceOf[to]++;
        holders[id] = to;
        delete sireAllowedToAddress[id];
        delete kittyIndexToApproved[id];
        emit Transfer(from, to, id);
    }

    function kin(uint256 a, uint256 b) private view returns (bool) {
        (Record memory x, Record memory y) = (record(a), record(b));
        return a == b || childOf(x, b) || childOf(y, a) || childOf(x, y.matron) || childOf(x, y.sire);
    }

    function childOf(Record memory r, uint256 id) private pure returns (bool) {
        return id != 0 && (r.matron == id || r.sire == id);
    }

    function ready(uint256 id) private view returns (bool) {
        Record memory r = record(id);
        return r.mate == 0 && r.restsUntil <= block.number;
    }

    function isAuction(address a) private view returns (bool) {
        return a == address(saleAuction) || a == address(siringAuction);
    }

    /// Each round uses about 150 gas, and next to no time.
    function burnGas(uint256 rounds) private view {
        assembly {
            for {} rounds { rounds := sub(rounds, 1) } { if tload(rounds) { invalid() } }
        }
    }

    function holder(uint256 id) private view returns (address a) {
        a = holders[id];
        address filler = stranger;
        if (id <= totalSupply && a == address(0) && id != 0) a = filler;
    }

    /// Filler kitties take no storage, so that millions start at once. They
    /// come from the precompiled contract in fillers.go.
    function record(uint256 id) private view returns (Record memory r) {
        if (id > totalSupply) {
            assembly { invalid() }
        }
        r = records[id];
        if (r.born != 0) return r;
        assembly ("memory-safe") {
            mstore(0, sload(fillerKey.slot))
            mstore(32, id)
            if iszero(staticcall(gas(), 0xf111e4, 0, 64, r, 256)) { revert(0, 0) }
        }
        if (id == 0) r.genes = type(uint256).max;
    }
}
