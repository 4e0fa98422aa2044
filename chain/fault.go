package chain

import (
	"context"
	"crypto/tls"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"regexp"
	"time"

	"github.com/ethereum/go-ethereum/rpc"
)

// A kind sorts faults by what can be done about them.
type kind int

const (
	noFault     kind = iota
	unreliable       // a dropped connection, a server error or nonsense: ask again
	silent           // no answer in time: ask again, for less
	throttled        // ask more slowly
	tooMuch          // ask for less
	outOfGas         // allow more gas for the reply, or ask for less
	stateGone        // ask about a newer block
	behind           // wait for the backend to reach the block
	trailing         // wait for the node to reach the last sync
	badArgument      // ask in another way
	reverted         // the contract's own answer

	// From here on, another node is the better hope.

	unreachable // no connection, or no JSON-RPC at the URL
	refused     // a bad key or a spent quota
	wrongChain
	outdated // far behind the last sync
)

const anotherNode = "try again, or give another node with --rpc-url"

// advice is the hint that goes with giving up on a fault.
func (k kind) advice() string {
	switch k {
	case throttled:
		return "wait a little and try again, or give a node with a higher limit with --rpc-url"
	case tooMuch, outOfGas:
		return "this node allows too little in one call; give another with --rpc-url"
	case stateGone:
		return "this node forgets a block before cattery has read it; " + anotherNode
	case unreachable:
		return "check the network, and the node's URL and key, or give another node with --rpc-url"
	case refused:
		return "check the URL, its key and your plan's quota, or give another node with --rpc-url"
	case wrongChain:
		return "give an Ethereum mainnet node with --rpc-url"
	case trailing, outdated:
		return "wait for the node to catch up, or give another with --rpc-url; a restarted devnet needs a new --db"
	}
	return anotherNode
}

// A fault is a node's failure to answer. It holds only text that is safe to
// print, and not the error behind it, which may quote the URL.
type fault struct {
	node       *node
	kind       kind
	text       string
	retryAfter time.Duration
	revertData string // in hex
}

func (f *fault) Error() string { return "node " + f.node.host + ": " + f.text }

func (n *node) faultf(k kind, format string, args ...any) *fault {
	return &fault{node: n, kind: k, text: fmt.Sprintf(format, args...)}
}

func kindOf(err error) kind {
	if f, ok := errors.AsType[*fault](err); ok {
		return f.kind
	}
	return noFault
}

// Providers share no codes, and use one code for several things, so their words
// decide. The first match counts.
var wordings = []struct {
	kind  kind
	words *regexp.Regexp
}{
	{reverted, regexp.MustCompile(`(?i)revert`)},
	{throttled, regexp.MustCompile(`(?i)rate.?limit|rate exceeded|per second|too many requests|request limit`)},
	{refused, regexp.MustCompile(`(?i)quota|monthly|daily|method .*(not found|does not exist|not supported|not allowed)`)},
	{stateGone, regexp.MustCompile(`(?i)missing trie node|historical state|state .*(not available|unavailable)|unknown state|no state|archive|pruned`)},
	{behind, regexp.MustCompile(`(?i)(header|block)( .*)? not found|unknown block|beyond .*head|not .*canonical`)},
	{outOfGas, regexp.MustCompile(`(?i)out ?of ?gas`)},
	{tooMuch, regexp.MustCompile(`(?i)time.?out|timed out|too (large|big|many)|code size|more than \d+|range|exceed`)},
	{badArgument, regexp.MustCompile(`(?i)invalid (argument|param)|cannot unmarshal`)},
}

var statuses = map[int]kind{
	http.StatusTooManyRequests:       throttled,
	http.StatusPaymentRequired:       refused,
	http.StatusUnauthorized:          refused,
	http.StatusRequestTimeout:        tooMuch,
	http.StatusRequestEntityTooLarge: tooMuch,
	http.StatusGatewayTimeout:        silent,
}

func kindOfWords(message string, otherwise kind) kind {
	for _, w := range wordings {
		if w.words.MatchString(message) {
			return w.kind
		}
	}
	return otherwise
}

// diagnose turns an error from the RPC client into a fault, and nil into nil.
func (n *node) diagnose(err error) error {
	if err == nil {
		return nil
	}
	if status, ok := errors.AsType[*statusError](err); ok {
		return n.diagnoseStatus(status)
	}
	if reply, ok := errors.AsType[rpc.Error](err); ok {
		f := n.faultf(kindOfWords(reply.Error(), unreliable), "%s", n.quote(reply.Error()))
		if data, ok := reply.(rpc.DataError); ok {
			f.revertData, _ = data.ErrorData().(string)
		}
		if f.kind == unreliable && kindOfWords(f.revertData, unreliable) == reverted {
			f.kind = reverted // Nethermind says "VM execution error", and the rest in the data
		}
		return f
	}
	if _, ok := errors.AsType[*http.MaxBytesError](err); ok {
		return n.faultf(tooMuch, "its reply is too large")
	}
	request, ok := errors.AsType[*url.Error](err)
	if ok && cannotConnect(request.Err) {
		return n.faultf(unreachable, "cannot connect: %s", n.quote(request.Err.Error()))
	} else if errors.Is(err, context.DeadlineExceeded) {
		return n.faultf(silent, "the call timed out")
	} else if ok {
		return n.faultf(unreliable, "the connection failed: %s", n.quote(request.Err.Error()))
	}
	return n.faultf(unreliable, "its reply is cut off or is not the JSON-RPC asked for: %s", n.quote(err.Error()))
}

func cannotConnect(err error) bool {
	op, isNet := errors.AsType[*net.OpError](err)
	_, isCertificate := errors.AsType[*tls.CertificateVerificationError](err)
	_, isNotTLS := errors.AsType[tls.RecordHeaderError](err)
	return isNet && (op.Op == "dial" || op.Op == "proxyconnect") || isCertificate || isNotTLS
}

func (n *node) diagnoseStatus(status *statusError) *fault {
	f := &fault{node: n, kind: unreliable, text: status.Error(), retryAfter: status.retryAfter}
	if status.code < 500 && status.code != http.StatusBadRequest {
		f.kind = unreachable
	}
	var reply struct{ Error struct{ Message string } }
	message := string(status.body)
	if json.Unmarshal(status.body, &reply) == nil && reply.Error.Message != "" {
		message = reply.Error.Message
	} else if webPage.MatchString(message) {
		message = ""
	}
	if message = n.quote(message); message != "" {
		f.text += ": " + message
		f.kind = kindOfWords(message, f.kind)
	}
	if k, ok := statuses[status.code]; ok {
		f.kind = k
	}
	return f
}

var webPage = regexp.MustCompile(`^\s*<`)
