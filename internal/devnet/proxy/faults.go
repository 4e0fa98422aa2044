// This file is the faults that the proxy can play, and when it plays them.

package proxy

import (
	"bytes"
	"encoding/json"
	"fmt"
	"net/http"
	"strconv"
	"sync"
	"time"

	"github.com/ethereum/go-ethereum/common/hexutil"
	"golang.org/x/time/rate"
)

// Every applies a fault to every nth call.
func Every(n int, fault Fault) Fault {
	return when(func(c *Call) bool { return c.Number%n == 0 }, fault)
}

// From applies a fault to the nth call and all after it.
func From(n int, fault Fault) Fault { return when(func(c *Call) bool { return c.Number >= n }, fault) }

// Until applies a fault to the calls up to the nth.
func Until(n int, fault Fault) Fault { return when(func(c *Call) bool { return c.Number <= n }, fault) }

// On applies a fault to the calls of one method.
func On(method string, fault Fault) Fault {
	return when(func(c *Call) bool { return c.Method == method }, fault)
}

func when(holds func(*Call) bool, fault Fault) Fault {
	return func(c *Call) {
		if holds(c) {
			fault(c)
		}
	}
}

// At does something when the nth call arrives. Later calls wait until it is done.
func At(n int, do func()) Fault {
	var once sync.Once
	return From(n, func(*Call) { once.Do(do) })
}

// Error answers with a JSON-RPC error under an HTTP status.
func Error(status, code int, text string) Fault { return func(c *Call) { c.Fail(status, code, text) } }

// Result answers with the same JSON whatever was asked.
func Result(json string) Fault { return func(c *Call) { c.Answer(json) } }

// Page answers with a web page.
func Page(status int) Fault {
	return func(c *Call) {
		c.Send(status, fmt.Appendf(nil, "<html><body>Cannot serve %s</body></html>", c.Request.RequestURI))
	}
}

// Busy answers with HTTP 429 and a Retry-After.
func Busy(seconds int) Fault {
	return func(c *Call) {
		c.Writer.Header().Set("Retry-After", strconv.Itoa(seconds))
		c.Send(http.StatusTooManyRequests, nil)
	}
}

// Delay holds a call up.
func Delay(d time.Duration) Fault { return func(*Call) { time.Sleep(d) } }

// Drop closes the connection without a reply.
func Drop(*Call) { panic(http.ErrAbortHandler) }

// Hang never answers.
func Hang(c *Call) {
	<-c.Request.Context().Done()
	Drop(c)
}

// CutOff sends the first half of the reply.
func CutOff(c *Call) {
	reply := c.Forward()
	c.Send(http.StatusOK, reply[:len(reply)/2])
}

// Garble changes one hex digit in the middle of an eth_call's result.
func Garble(c *Call) {
	if c.Method == "eth_call" {
		reply := c.Forward()
		digit := &reply[(bytes.Index(reply, []byte("0x"))+len(reply))/2]
		if *digit == '1' {
			*digit = '2'
		} else {
			*digit = '1'
		}
		c.Send(http.StatusOK, reply)
	}
}

// RateLimit lets a burst through and then so many calls a second.
func RateLimit(perSecond float64, burst int, refuse Fault) Fault {
	limiter := rate.NewLimiter(rate.Limit(perSecond), burst)
	return when(func(*Call) bool { return !limiter.Allow() }, refuse)
}

// CallsPer lets so many calls through in each period, and blocks the caller for the rest of it.
func CallsPer(period time.Duration, calls int, refuse Fault) Fault {
	var mu sync.Mutex
	var ends time.Time
	var made int
	return when(func(*Call) bool {
		mu.Lock()
		defer mu.Unlock()
		if time.Now().After(ends) {
			ends, made = time.Now().Add(period), 0
		}
		made++
		return made > calls
	}, refuse)
}

// GasCap gives every eth_call some gas, whatever it asks for.
func GasCap(gas uint64) Fault { return On("eth_call", func(c *Call) { c.setField("gas", gas) }) }

// WorkLimit refuses an eth_call that needs more than some gas. It plays a time
// limit, without depending on the speed of the machine.
func WorkLimit(gas uint64, refuse Fault) Fault {
	return On("eth_call", func(c *Call) {
		unlimited := c.Forward()
		if c.setField("gas", gas); bytes.Equal(c.Forward(), unlimited) {
			c.Send(http.StatusOK, unlimited)
		} else {
			refuse(c)
		}
	})
}

// SizeLimit refuses a call whose reply would be too long.
func SizeLimit(size int, refuse Fault) Fault {
	return func(c *Call) {
		if reply := c.Forward(); len(reply) <= size {
			c.Send(http.StatusOK, reply)
		} else {
			refuse(c)
		}
	}
}

// KeepState refuses to read the state of all but the latest blocks.
func KeepState(blocks uint64, refuse Fault) Fault {
	return when(func(c *Call) bool { return c.readsState() && c.older(blocks) }, refuse)
}

// KeepReceipts knows the transactions of only the latest blocks.
func KeepReceipts(blocks uint64) Fault {
	return when(func(c *Call) bool {
		var reply struct {
			Result struct{ BlockNumber *hexutil.Uint64 }
		}
		byHash := c.Method == "eth_getTransactionReceipt" || c.Method == "eth_getTransactionByHash"
		return byHash && json.Unmarshal(c.Forward(), &reply) == nil && reply.Result.BlockNumber != nil &&
			uint64(*reply.Result.BlockNumber)+blocks <= c.Head()
	}, Result("null"))
}

// KeepLogs refuses the logs of all but the latest blocks.
func KeepLogs(blocks uint64, refuse Fault) Fault {
	return when(func(c *Call) bool { return c.Method == "eth_getLogs" && c.older(blocks) }, refuse)
}

func (c *Call) older(blocks uint64) bool {
	first, _, ok := c.Blocks()
	return ok && first+blocks <= c.Head()
}

// LogRange refuses the logs of more than some blocks at once.
func LogRange(blocks uint64, refuse Fault) Fault {
	return On("eth_getLogs", when(func(c *Call) bool {
		first, last, _ := c.Blocks()
		return last-first >= blocks
	}, refuse))
}

// Lag answers as a backend that lacks the latest blocks. It cuts a range of logs
// short without a word.
func Lag(blocks uint64) Fault {
	return func(c *Call) {
		head := c.Head() - blocks
		first, last, named := c.Blocks()
		switch {
		case c.Method == "eth_getBlockByNumber" && !named:
			c.Params[0] = encode(hexutil.Uint64(head))
		case !named || last <= head:
		case c.Method == "eth_getBlockByNumber":
			c.Answer("null")
		case c.Method != "eth_getLogs":
			c.Fail(http.StatusOK, -32000, "header not found")
		case bytes.Contains(c.Params[0], []byte("blockHash")):
			c.Fail(http.StatusOK, -32000, "Unknown block")
		case first > head:
			c.Answer("[]")
		default:
			c.setField("toBlock", head)
		}
	}
}

// ByHash applies a fault to the calls that name a block by its hash (EIP-1898).
func ByHash(fault Fault) Fault {
	return when(func(c *Call) bool { return len(c.Params) > 1 && c.Params[1][0] == '{' }, fault)
}

// DefaultGas gives an eth_call that names no gas less than the node's cap.
func DefaultGas(gas uint64) Fault {
	return On("eth_call", func(c *Call) {
		if !bytes.Contains(c.Params[0], []byte(`"gas"`)) {
			c.setField("gas", gas)
		}
	})
}

// Reword replaces each of the node's errors that has some words.
func Reword(words string, code int, text string) Fault {
	return func(c *Call) {
		if reply := c.Forward(); bytes.Contains(reply, []byte(words)) {
			c.Fail(http.StatusOK, code, text)
		} else {
			c.Send(http.StatusOK, reply)
		}
	}
}

// OnlyData reads a call's "data" and ignores its "input", as old backends do.
func OnlyData(c *Call) {
	if c.Method == "eth_call" || c.Method == "eth_estimateGas" {
		c.Params[0] = bytes.Replace(c.Params[0], []byte(`"input"`), []byte(`"ignored"`), 1)
	}
}
