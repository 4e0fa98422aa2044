// This file plays the providers that allow only the plainest form of eth_call.

package proxy

import (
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
