// This file makes the demo's collection: wallets, states, a market and sales.

package sample

import (
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"time"

	"cattery/kitty"
)

// idOffset puts the sample's ids far past the game's, so that none can be taken
// for a real kitty.
const idOffset = 5_000_000

// stranger owns the market's kitties.
var stranger = kitty.Address{0: 0x5a, 19: 3}

// shifted raises every id in a family.
func shifted(family []kitty.Kitty, by kitty.ID) []kitty.Kitty {
	for i := range family {
		k := &family[i]
		if k.ID += by; k.Generation.Value > 0 {
			k.Parents.Value.Matron += by
			k.Parents.Value.Sire += by
		}
	}
	return family
}

// Snapshot returns the demo's collection: two wallets with 120 kitties in every
// state, and a market of 80 more. Only its times depend on now.
func Snapshot(now time.Time) kitty.Snapshot {
	const own, listed, block = 120, 80, 1_000_000
	rng := rand.New(rand.NewPCG(2, 0))
	finney := func(n int) kitty.Wei { return kitty.WeiFromBig(big.NewInt(int64(n) * 1e15)) }
	s := kitty.Snapshot{
		Game: kitty.Game{
			Block: kitty.Block{Number: block, Time: now}, Supply: idOffset + own + listed,
			Fee: finney(8), SecondsPerBlock: kitty.DefaultSecondsPerBlock,
		},
		Wallets: []kitty.Wallet{{Address: kitty.Address{0: 0x5a, 19: 1}}, {Address: kitty.Address{0: 0x5a, 19: 2}}},
	}
	kitties := shifted(Family(1, own+listed, 24, 16), idOffset)
	for i := range kitties {
		k := &kitties[i]
		status := kitty.Status{Block: block, Cooldown: kitty.CooldownAtBirth(k.Generation.Value)}
		for j := range kitties {
			if p := kitties[j].Parents.Value; p.Matron == k.ID || p.Sire == k.ID {
				status.Cooldown, status.NextActionAt = status.Cooldown.Next(), block-1000
			}
		}
		k.Owner = s.Wallets[0].Address
		if i%10 == 9 {
			k.Owner = s.Wallets[1].Address
		}
		switch resting := rng.IntN(5) == 0; {
		case i >= own || i%40 == 39:
			price := 5 + rng.IntN(60)
			k.Auction = &kitty.Auction{
				Kind: kitty.Sale, StartPrice: finney(price), EndPrice: finney(price / 2),
				StartedAt: now.Unix() - 3600, Duration: 2 * 86400,
			}
			if rng.IntN(2) == 0 {
				k.Auction.Kind = kitty.Siring
			}
		case resting:
			status.NextActionAt = block + 1 + rng.Uint64N(uint64(status.Cooldown.Rest(0)/kitty.BlockTime))
			status.Cooldown = status.Cooldown.Next()
			if sire := &kitties[rng.IntN(own)]; rng.IntN(4) == 0 && kitty.CanBreed(k, sire) {
				status.SiringWith = sire.ID
			}
		}
		k.Status = kitty.Known(status)
		if i >= own {
			k.Relation, k.Owner = kitty.Other, stranger
		}
	}
	s.Kitties, s.Market = kitties[:own], kitty.Known(kitties[own:])
	return s
}

// Sales returns the demo's sales: each kitty of a snapshot once, over the last half year. Their prices are made up.
func Sales(s kitty.Snapshot) (sales []kitty.SaleRecord) {
	rng := rand.New(rand.NewPCG(3, 0))
	for _, k := range slices.Concat(s.Kitties, s.Market.Value) {
		ether := 0.008 * math.Exp(0.7*rng.NormFloat64())
		if k.Generation.Value == 0 {
			ether *= 30
		}
		at := s.Game.Block.Time.Add(-time.Duration(2+rng.IntN(180*24)) * time.Hour)
		sales = append(sales, kitty.SaleRecord{Kitty: k.ID, At: at, Price: kitty.WeiFromEther(ether).TwoFigures()})
	}
	return sales
}
