// This file tells a front end what an interrupted sync was for, so that it can offer to go on with it.

package chain

import (
	"bytes"
	"encoding/json"
	"maps"
	"slices"

	"cattery/kitty"
)

// UnfinishedSweep returns what the latest sweep in a checkpoint looks for. A
// sync of the same wallets, with the market or without it alike, goes on with it.
func UnfinishedSweep(checkpoint []byte) (wallets []kitty.Address, market, found bool) {
	var state syncState
	if json.NewDecoder(bytes.NewReader(checkpoint)).Decode(&state) != nil || state.Format != checkpointFormat {
		return nil, false, false
	}
	byAddress := func(a, b kitty.Address) int { return bytes.Compare(a[:], b[:]) }
	return slices.SortedFunc(maps.Keys(state.Wallets), byAddress), state.Market, true
}
