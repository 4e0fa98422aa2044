// This file plays the providers that refuse some forms of eth_call.

package proxy

import (
	"bytes"
	"encoding/json"
	"net/http"
)

// NoOverrides refuses an eth_call that has a state override.
func NoOverrides(refuse Fault) Fault {
	return On("eth_call", when(func(c *Call) bool { return len(c.Params) > 2 }, refuse))
}

// NoRevertData passes on that an eth_call reverted, but not what with.
func NoRevertData(c *Call) {
	if c.Method != "eth_call" {
		return
	}
	var reply message
	if json.Unmarshal(c.Forward(), &reply) == nil && reply.Error != nil {
		reply.Error.Data = nil
	}
	c.Send(http.StatusOK, encode(reply))
}

// NeedsTo refuses an eth_call that names no contract.
func NeedsTo(refuse Fault) Fault {
	return On("eth_call", when(func(c *Call) bool { return !bytes.Contains(c.Params[0], []byte(`"to"`)) }, refuse))
}
