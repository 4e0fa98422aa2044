// This file tells a front end what an interrupted sync was for, so that it can offer to go on with it.

package chain

import (
	"bytes"
	"maps"
	"slices"

	"cattery/kitty"
)

// UnfinishedSweep returns what the latest sweep in a checkpoint looks for. A
// sync of the same wallets, with the market or without it alike, goes on with it.
func UnfinishedSweep(checkpoint []byte) (wallets []kitty.Address, market, found bool) {
	sweeps := decodeSweeps(checkpoint)
	if len(sweeps) == 0 {
		return nil, false, false
	}
	state := sweeps[0]
	byAddress := func(a, b kitty.Address) int { return bytes.Compare(a[:], b[:]) }
	return slices.SortedFunc(maps.Keys(state.Wallets), byAddress), state.Market, true
}
