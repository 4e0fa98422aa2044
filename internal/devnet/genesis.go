// This file builds the first block, with the contracts and the kitties in it.

package devnet

import (
	"cmp"
	"fmt"
	"math/big"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core"
	"github.com/ethereum/go-ethereum/core/types"
	"github.com/ethereum/go-ethereum/crypto"
	"github.com/ethereum/go-ethereum/params"

	"cattery/kitty"
)

// What the contracts start with.
const (
	birthFee     = 8e15 // 0.008 ether
	auctionCut   = 375  // in parts of 10,000
	defaultBirth = 1511417999
)

// Storage slots, as contracts/Core.sol and contracts/Auction.sol declare them.
const (
	slotRecords = iota
	slotHolders
	slotBalances
	slotSupply
	slotFee
	slotSecondsPerBlock
	slotScience
	slotStranger
	slotFillerKey = 10
	slotSale      = 11
	slotSiring    = 12
)

const (
	slotListings = iota
	slotCore
	slotCut
)

var (
	// operator pays for what [Node.Send] sends, and acts for contract wallets.
	operator = common.HexToAddress("0x09e7a702")
	// miner is paid for gas, so that no address of the game is.
	miner = common.HexToAddress("0x3173e2")
	// startingBalance is the ether of each wallet, and what KittyCore pays for births from.
	startingBalance = new(big.Int).Mul(big.NewInt(1000), big.NewInt(params.Ether))
)

type storage = map[common.Hash]common.Hash

func genesis(config Config, start time.Time, fillerKey uint64) (*core.Genesis, error) {
	rules := *params.AllDevChainProtocolChanges
	rules.ChainID = new(big.Int).SetUint64(cmp.Or(config.ChainID, 1337))
	rules.BogotaTime = nil
	if config.Amsterdam {
		rules.AmsterdamTime = new(uint64)
	}

	alloc := core.SystemContractAllocs()
	alloc[operator] = types.Account{Balance: new(big.Int).Lsh(big.NewInt(1), 200)}
	alloc[common.Address(Stranger)] = types.Account{Balance: startingBalance}
	for i := range config.Kitties {
		alloc[common.Address(cmp.Or(config.Kitties[i].Owner, Stranger))] = types.Account{Balance: startingBalance}
	}
	deploy := func(c contract) { alloc[c.address] = types.Account{Code: c.code(), Balance: new(big.Int)} }
	deploy(ensRegistry)
	deploy(walletCode)
	deploy(unpayableCode)
	if !config.NoUniversalResolver {
		deploy(universalResolver)
	}
	for name, address := range sciences {
		deploy(contract{string(name), address})
	}
	for _, wallet := range config.ContractWallets {
		deploy(contract{walletCode.name, common.Address(wallet)})
	}
	delegate := func(wallets []kitty.Address, to contract) {
		for _, wallet := range wallets {
			code := types.AddressToDelegation(to.address)
			alloc[common.Address(wallet)] = types.Account{Code: code, Nonce: 1, Balance: startingBalance}
		}
	}
	delegate(config.DelegatedWallets, walletCode)
	delegate(config.UnpayableWallets, unpayableCode)
	if !config.NoGame {
		if err := deployGame(alloc, config, start); err != nil {
			return nil, err
		}
		alloc[kittyCore.address].Storage[word(slotFillerKey)] = word(fillerKey)
	}
	if err := deployDapperWallets(alloc, config.DapperWallets); err != nil {
		return nil, err
	}
	return &core.Genesis{
		Config: &rules, Alloc: alloc, Timestamp: uint64(start.Unix()),
		GasLimit: 1 << 30, BaseFee: new(big.Int), Difficulty: new(big.Int),
	}, nil
}

func deployGame(alloc types.GenesisAlloc, config Config, start time.Time) error {
	game := storage{
		word(slotFee):             word(birthFee),
		word(slotSecondsPerBlock): word(kitty.DefaultSecondsPerBlock),
		word(slotScience):         addressWord(sciences[cmp.Or(config.Science, OriginalScience)]),
		word(slotSale):            addressWord(auctions[kitty.Sale].address),
		word(slotSiring):          addressWord(auctions[kitty.Siring].address),
		word(slotStranger):        addressWord(common.Address(Stranger)),
	}
	alloc[kittyCore.address] = types.Account{Code: kittyCore.code(), Storage: game, Balance: startingBalance}
	for _, auction := range auctions {
		terms := storage{word(slotCore): addressWord(kittyCore.address), word(slotCut): word(auctionCut)}
		alloc[auction.address] = types.Account{Code: auction.code(), Storage: terms, Balance: new(big.Int)}
	}

	supply := config.Supply
	balances := map[common.Address]uint64{{}: 1} // the zero address holds kitty 0
	for i := range config.Kitties {
		k := &config.Kitties[i]
		id := word(uint64(k.ID))
		if _, twice := game[entry(slotHolders, id)]; twice || k.ID == 0 {
			return fmt.Errorf("kitty %s is given twice or has no id", k.ID)
		}
		holder := common.Address(cmp.Or(k.Owner, Stranger))
		if k.Auction != nil {
			if max(k.Auction.StartPrice.Big().BitLen(), k.Auction.EndPrice.Big().BitLen()) > 128 {
				return fmt.Errorf("the price of kitty %s does not fit in 128 bits", k.ID)
			}
			seller := holder
			holder = auctions[k.Auction.Kind].address
			putStruct(alloc[holder].Storage, entry(slotListings, id), listingWords(seller, k.Auction, start))
		}
		putStruct(game, entry(slotRecords, id), recordWords(k))
		game[entry(slotHolders, id)] = addressWord(holder)
		balances[holder]++
		supply = max(supply, k.ID)
	}
	balances[common.Address(Stranger)] += uint64(supply) - uint64(len(config.Kitties))
	for holder, n := range balances {
		game[entry(slotBalances, addressWord(holder))] = word(n)
	}
	game[word(slotSupply)] = word(uint64(supply))
	return nil
}

func recordWords(k *kitty.Kitty) []common.Hash {
	status, parents := k.Status.Value, k.Parents.Value
	return []common.Hash{common.Hash(k.Genes), packed(
		field{64, uint64(cmp.Or(k.BirthTime.Value, defaultBirth))}, field{64, status.NextActionAt},
		field{32, uint64(parents.Matron)}, field{32, uint64(parents.Sire)}, field{32, uint64(status.SiringWith)},
		field{16, uint64(k.Cooldown())}, field{16, uint64(k.Generation.Value)},
	)}
}

func listingWords(seller common.Address, a *kitty.Auction, start time.Time) []common.Hash {
	prices := new(big.Int).Lsh(a.EndPrice.Big(), 128)
	return []common.Hash{
		addressWord(seller),
		common.BigToHash(prices.Or(prices, a.StartPrice.Big())),
		packed(field{64, cmp.Or(a.Duration, defaultDuration)}, field{64, uint64(cmp.Or(a.StartedAt, start.Unix()))}),
	}
}

type field struct {
	bits  uint
	value uint64
}

// packed lays fields into one slot as Solidity does, the first lowest.
func packed(fields ...field) common.Hash {
	var slot big.Int
	var shift uint
	for _, f := range fields {
		slot.Or(&slot, new(big.Int).Lsh(new(big.Int).SetUint64(f.value), shift))
		shift += f.bits
	}
	return common.BigToHash(&slot)
}

func putStruct(s storage, at common.Hash, words []common.Hash) {
	slot := at.Big()
	for _, w := range words {
		s[common.BigToHash(slot)] = w
		slot.Add(slot, common.Big1)
	}
}

// entry returns the slot of a key in the mapping declared at a slot.
func entry(mapping uint64, key common.Hash) common.Hash {
	return crypto.Keccak256Hash(key[:], word(mapping).Bytes())
}

func word(n uint64) common.Hash                { return packed(field{64, n}) }
func addressWord(a common.Address) common.Hash { return common.BytesToHash(a[:]) }
