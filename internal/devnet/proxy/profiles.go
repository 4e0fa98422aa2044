// This file puts faults together as real endpoints show them.

package proxy

import (
	"net/http"
	"time"
)

// DeadEnds returns endpoints that old guides still name, and that serve nothing without a key, or at all.
func DeadEnds() map[string]Fault {
	const ok = http.StatusOK
	return map[string]Fault{
		"ankr": Error(ok, -32000, "Unauthorized: You must authenticate your request with an API key."),
		"cloudflare": when(func(c *Call) bool { return c.Method != "eth_chainId" },
			Error(ok, -32046, "Cannot fulfill request")),
		// The words of these two are not on record.
		"1rpc":       Page(http.StatusUnauthorized),
		"llamanodes": Page(http.StatusServiceUnavailable),
	}
}

// minute is how long a minute of a rate limit lasts in the profiles.
const minute = 300 * time.Millisecond

// Profiles returns the limits and wording of real endpoints, as their makers and users report them. Time is sped up, to
// keep tests short. The proxy takes no batches, which is stricter than any of them. An endpoint without KeepState is an
// archive, as far as the devnet behind it is one.
func Profiles() map[string][]Fault {
	const ok = http.StatusOK
	archiveOnly := Error(http.StatusForbidden, -32602, "Archive requests require a personal token")
	logsOf10000 := LogRange(10_000, Error(ok, -32602, "range 10001 exceeds limit of 10000"))
	return map[string][]Fault{
		"geth": {
			KeepState(128, Error(ok, -32000, "missing trie node 0f3a (path ) state 0x0f3a is not available")),
			WorkLimit(30e6, Error(ok, -32000, "execution aborted (timeout = 5s)")),
		},
		"erigon": {
			SizeLimit(200_000, Error(ok, -32000, "call returned result on length 100001 exceeding --rpc.returndata.limit 100000")),
		},
		"besu": {
			KeepState(128, Error(ok, -32603, "Internal error")), DefaultGas(1 << 24), Reword("out of gas", -32603, "Internal error"),
		},
		"gateway": {ByHash(Error(ok, -32602, "invalid type: map, expected BlockNumber")), OnlyData},
		// Neither its number of calls nor its reach for state is on record, only that both are limited.
		"publicnode": {CallsPer(minute, 20, Busy(0)), KeepState(128, archiveOnly), KeepLogs(10_000, archiveOnly)},
		"mevblocker": {logsOf10000},
		"pocket":     {CallsPer(minute, 2000, Busy(0))},
		"drpc": {
			LogRange(100, Error(http.StatusBadRequest, 35, "ranges over 100 blocks are not supported on the free tier")),
			WorkLimit(12e6, Error(http.StatusRequestTimeout, 30, "Request timeout on the free tier")),
		},
		"tenderly": {}, // It is no default because it tracks its users, and no limit of it is on record.
		"sepolia":  {GasCap(1 << 24)},
		"infura":   {RateLimit(40, 4, Error(ok, -32005, "project ID request rate exceeded")), logsOf10000},
		"alchemy": {
			RateLimit(40, 4, Error(http.StatusTooManyRequests, 429, "Your app has exceeded its compute units per second capacity.")),
			LogRange(10, Error(http.StatusBadRequest, -32600, "You can make eth_getLogs requests with up to a 10 block range.")),
		},
		"quicknode": {
			LogRange(5, Error(http.StatusRequestEntityTooLarge, -32615, "eth_getLogs is limited to a 5 range")),
		},
	}
}
