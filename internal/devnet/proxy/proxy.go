// Package proxy stands between a test and its devnet. It counts JSON-RPC calls,
// and plays the limits and failures of real nodes.
package proxy

import (
	"encoding/json"
	"errors"
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"slices"
	"sync"
	"testing"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"
	"github.com/ethereum/go-ethereum/rpc"
)

// A Fault sees each call before the node does. It may answer the call, which
// ends it, or change it, or leave it alone. Faults run side by side.
type Fault func(*Call)

// A Proxy is an HTTP endpoint on loopback. It takes any path, and no batches.
type Proxy struct {
	server *httptest.Server
	node   *rpc.Client

	mu     sync.Mutex
	faults []Fault
	counts Counts
	busy   int
}

// Counts are what a proxy has seen since its faults were last set.
type Counts struct {
	Calls    int
	ByMethod map[string]int
	Busiest  int // the most calls under way at once
}

// Start starts a proxy for a node, and closes it when the test ends.
func Start(tb testing.TB, nodeURL string, faults ...Fault) *Proxy {
	tb.Helper()
	// Compressing replies on loopback would only cost time.
	transport := &http.Transport{DisableCompression: true, MaxIdleConnsPerHost: 16}
	tb.Cleanup(transport.CloseIdleConnections)
	node, err := rpc.DialOptions(tb.Context(), nodeURL, rpc.WithHTTPClient(&http.Client{Transport: transport}))
	if err != nil {
		tb.Fatal(err)
	}
	p := &Proxy{node: node}
	p.Set(faults...)
	p.server = httptest.NewServer(http.HandlerFunc(p.serve))
	tb.Cleanup(p.server.Close)
	return p
}

// URL returns the proxy's endpoint.
func (p *Proxy) URL() string { return p.server.URL }

// Set replaces the faults, and counts from zero again.
func (p *Proxy) Set(faults ...Fault) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.faults, p.counts = faults, Counts{ByMethod: map[string]int{}}
}

// Counts returns what the proxy has seen.
func (p *Proxy) Counts() Counts {
	p.mu.Lock()
	defer p.mu.Unlock()
	counts := p.counts
	counts.ByMethod = maps.Clone(counts.ByMethod)
	return counts
}

func (p *Proxy) serve(w http.ResponseWriter, r *http.Request) {
	c := &Call{Request: r, Writer: w, node: p.node}
	body, _ := io.ReadAll(r.Body)
	if json.Unmarshal(body, &c.message) != nil {
		c.Fail(http.StatusOK, -32600, "batch too large")
		return
	}
	p.mu.Lock()
	p.busy++
	p.counts.Calls++
	p.counts.ByMethod[c.Method]++
	p.counts.Busiest = max(p.counts.Busiest, p.busy)
	c.Number = p.counts.Calls
	faults := p.faults
	p.mu.Unlock()
	defer func() {
		p.mu.Lock()
		defer p.mu.Unlock()
		p.busy--
	}()

	for _, fault := range faults {
		if fault(c); c.answered {
			return
		}
	}
	c.Send(http.StatusOK, c.Forward())
}

// A Call is one JSON-RPC call on its way to the node.
type Call struct {
	message
	Number  int // from 1
	Request *http.Request
	Writer  http.ResponseWriter

	node     *rpc.Client
	answered bool
}

type message struct {
	Version string            `json:"jsonrpc"`
	ID      json.RawMessage   `json:"id"`
	Method  string            `json:"method,omitempty"`
	Params  []json.RawMessage `json:"params,omitempty"`
	Result  json.RawMessage   `json:"result,omitempty"`
	Error   *callError        `json:"error,omitempty"`
}

type callError struct {
	Code    int    `json:"code"`
	Message string `json:"message"`
	Data    any    `json:"data,omitempty"`
}

func encode(v any) []byte {
	data, err := json.Marshal(v)
	if err != nil {
		panic(err)
	}
	return data
}

// Forward returns the node's reply, without passing it on.
func (c *Call) Forward() []byte {
	reply := message{Version: "2.0", ID: c.ID}
	args := make([]any, len(c.Params))
	for i, param := range c.Params {
		args[i] = param
	}
	if err := c.node.CallContext(c.Request.Context(), &reply.Result, c.Method, args...); err != nil {
		reply.Error = &callError{Code: -32000, Message: err.Error()}
		if coded, ok := errors.AsType[rpc.Error](err); ok {
			reply.Error.Code = coded.ErrorCode()
			if detailed, ok := coded.(rpc.DataError); ok {
				reply.Error.Data = detailed.ErrorData()
			}
		}
	}
	return encode(reply)
}

// Send answers with any status and body.
func (c *Call) Send(status int, body []byte) {
	c.answered = true
	c.Writer.WriteHeader(status)
	_, _ = c.Writer.Write(body)
}

// Answer answers with a result, given in JSON.
func (c *Call) Answer(result string) {
	c.Send(http.StatusOK, encode(message{Version: "2.0", ID: c.ID, Result: json.RawMessage(result)}))
}

// Fail answers with a JSON-RPC error.
func (c *Call) Fail(status, code int, text string) {
	c.Send(status, encode(message{Version: "2.0", ID: c.ID, Error: &callError{Code: code, Message: text}}))
}

// Head returns the number of the node's latest block.
func (c *Call) Head() uint64 {
	var head hexutil.Uint64
	_ = c.node.Call(&head, "eth_blockNumber")
	return uint64(head)
}

// Blocks returns the first and last block that a call names, by number or hash.
// ok is false if it names none, or only the latest.
func (c *Call) Blocks() (first, last uint64, ok bool) {
	var at rpc.BlockNumberOrHash
	switch {
	case c.readsState():
		_ = json.Unmarshal(c.Params[1], &at)
	case c.Method == "eth_getBlockByNumber":
		_ = json.Unmarshal(c.Params[0], &at)
	case c.Method == "eth_getLogs":
		var query struct {
			FromBlock, ToBlock hexutil.Uint64
			BlockHash          *common.Hash
		}
		if _ = json.Unmarshal(c.Params[0], &query); query.BlockHash == nil {
			return uint64(query.FromBlock), uint64(query.ToBlock), true
		}
		at.BlockHash = query.BlockHash
	}
	if hash, byHash := at.Hash(); byHash {
		var block struct{ Number hexutil.Uint64 }
		err := c.node.Call(&block, "eth_getBlockByHash", hash, false)
		return uint64(block.Number), uint64(block.Number), err == nil
	}
	number, byNumber := at.Number()
	return uint64(number), uint64(number), byNumber && number >= 0
}

func (c *Call) readsState() bool {
	return slices.Contains([]string{"eth_call", "eth_getTransactionCount", "eth_getBalance", "eth_getCode"}, c.Method)
}

// setField changes a field of the call's first parameter.
func (c *Call) setField(name string, value uint64) {
	var fields map[string]json.RawMessage
	_ = json.Unmarshal(c.Params[0], &fields)
	fields[name] = encode(hexutil.Uint64(value))
	c.Params[0] = encode(fields)
}
