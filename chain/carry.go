package chain

import (
	"context"
	"fmt"
)

// A loss is what keeps a trail from being carried whole to another block.
type loss struct {
	why         string
	reorganised bool
}

// carry returns a trail as it stands at another block, or nil if a kitty could
// have gone to auction unseen. With a trail and a loss, held kitties may be
// missing, which balanceOf will show.
func (s *syncer) carry(ctx context.Context, from *trail, to *survey) (*trail, loss, error) {
	t := *from
	t.ledger, t.Unswept = to.ledger, from.Unswept.union(between(from.Supply, to.Supply))
	if from.Block.Hash == to.Block.Hash {
		return &t, loss{}, nil
	}
	if from.Unswept.count() == uint64(from.Supply) {
		t.Unswept = between(0, to.Supply)
		return &t, loss{}, nil // nothing is known, so nothing can be lost
	}
	t.Moved = true

	ancestor, seen := to.ancestors[from.Block.Number]
	descends := seen && ancestor == from.Block.Hash
	if !seen && from.Block.Number < to.Block.Number {
		var err error
		if descends, err = s.onChain(ctx, from.Block); err != nil {
			return nil, loss{}, err
		}
	}
	if !descends {
		return nil, loss{fmt.Sprintf("block %d, which was read earlier, is not found on the node's chain", from.Block.Number), true}, nil
	}

	doubt := s.mayHaveListed(&from.ledger, to)
	if doubt == "" && t.Origin == lastSync {
		if t.unlogged == nil {
			t.unlogged = &from.ledger
		}
		return &t, loss{}, nil
	}
	moved, whyNot, err := s.moves(ctx, &from.ledger, to)
	if err != nil {
		return nil, loss{}, err
	}
	if whyNot != "" && doubt != "" {
		return nil, loss{why: doubt + ", and " + whyNot}, nil
	}
	t.Found = t.Found.union(moved)
	return &t, loss{why: whyNot}, nil
}

// mayHaveListed says why a wallet could have put a kitty up for auction between
// two blocks, or is "". Only a kitty's holder can, and an account without code
// acts only by using a nonce. Setting or clearing an EIP-7702 delegation uses one too.
func (s *syncer) mayHaveListed(from *ledger, to *survey) string {
	if s.request.Market {
		return "" // every listing is counted, by the auction contracts' balanceOf
	}
	for _, wallet := range s.wallets {
		switch now := to.Wallets[wallet]; {
		case now.HasCode:
			return fmt.Sprintf("%s has code and may have listed a kitty since block %d", wallet, from.Block.Number)
		case now.Nonce != from.Wallets[wallet].Nonce:
			return fmt.Sprintf("%s has sent transactions and may have listed a kitty since block %d", wallet, from.Block.Number)
		}
	}
	return ""
}
