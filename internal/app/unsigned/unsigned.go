// Package unsigned has the forms in which an answer gives the transactions for the user's wallet, or why it gives none.
// Any answer may have a place for them, but only package prepare fills that in, so that every call has passed its gate.
package unsigned

import (
	"encoding/json"

	"github.com/ethereum/go-ethereum/core/types"

	"cattery/internal/hint"
	"cattery/kitty"
)

// A Call is an unsigned transaction, for the user's own wallet to send.
type Call struct {
	Function   string                    `json:"function"`
	From       *kitty.Address            `json:"from"`
	To         kitty.Address             `json:"to"`
	Data       string                    `json:"data"`
	Value      kitty.Optional[kitty.Wei] `json:"value_wei"`   // unknown without the fee
	Gas        kitty.Optional[uint64]    `json:"gas"`         // a limit with room to spare; unknown if untried
	AccessList types.AccessList          `json:"access_list"` // empty unless the call needs one
	Cast       *string                   `json:"cast"`        // a command line for Foundry; nil without the value
	Tried      bool                      `json:"tried"`       // it succeeded in a dry run
	Inner      []InnerCall               `json:"inner"`       // empty unless To is a Dapper wallet
}

// An InnerCall is one that a Dapper wallet makes for its key, from the wallet's own ether.
type InnerCall struct {
	Function string        `json:"function"`
	To       kitty.Address `json:"to"`
	Data     string        `json:"data"`
	Value    kitty.Wei     `json:"value_wei"`
}

// AccessListJSON returns the access list as JSON-RPC spells it.
func (c Call) AccessListJSON() string {
	text, _ := json.Marshal(c.AccessList) // addresses and hashes always encode
	return string(text)
}

// A Blocker is a reason why no call is given.
type Blocker struct {
	Kind     BlockerKind `json:"kind"`
	Kitty    *kitty.ID   `json:"kitty"`
	Message  hint.Text   `json:"message"`
	Liftable bool        `json:"liftable"` // it is a guard, which the user may overrule
}

// A BlockerKind sorts blockers for scripts.
type BlockerKind string
