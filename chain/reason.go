// This file lists the reasons for which a sync cannot rely on what it knew, and words them.

package chain

import (
	"fmt"

	"cattery/kitty"
)

// A reason says why a syncState may lack a kitty. A nil *reason means that there is none.
type reason struct {
	cause       cause
	block       uint64        // the earlier block
	address     kitty.Address // the wallet or auction contract
	want, found uint64        // by balanceOf, and among the kitties read
	detail      error         // what is wrong with the logs
	also        *reason       // why the logs could not make up for it
}

type cause int

const (
	reorganised cause = iota
	walletHasCode
	walletHasSent
	walletCountDiffers
	auctionCountDiffers
	logsNotServed
	logsIncomplete
)

func (r *reason) String() string {
	if r.also != nil {
		alone := *r
		alone.also = nil
		return alone.String() + ", and " + r.also.String()
	}
	switch r.cause {
	case reorganised:
		return fmt.Sprintf("block %d, which was read earlier, is not found on the node's chain", r.block)
	case walletHasCode:
		return fmt.Sprintf("%s has code and may have listed a kitty since block %d", r.address, r.block)
	case walletHasSent:
		return fmt.Sprintf("%s has sent transactions and may have listed a kitty since block %d", r.address, r.block)
	case walletCountDiffers:
		return fmt.Sprintf("%s holds %d kitties by balanceOf, but %d were found", r.address, r.want, r.found)
	case auctionCountDiffers:
		return fmt.Sprintf("the auction contract %s holds %d kitties by balanceOf, but %d were found",
			r.address, r.want, r.found)
	case logsNotServed:
		return fmt.Sprintf("the logs since block %d are not served (%v)", r.block, r.detail)
	}
	return fmt.Sprintf("the node's logs since block %d are incomplete (%v)", r.block, r.detail)
}
